"""What a results file keeps of a player: its games, what they cost, and its source text.

An attempt is one text, like every other attempt:

    3: 4-f 7-4 # Move 3 raised KeyError
    4: 1-f
    tried: 3=120 4=77
    ended: 3=raised 4=gave_up
    called the solver
    handed in as text
    | def depth_first(position):

Only the lines that begin with a deal are sure to be there.
"""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from types import CodeType
from typing import Any, NamedTuple

MAX_SOURCE = 20_000
"""The most characters of a player's source text that are kept."""

_GAME = re.compile(r"^([0-9]{1,20}):([^#\n]*)(?:# (.{0,300}))?", re.MULTILINE)
_SOURCE_LINE = re.compile(r"^\| ?(.*)", re.MULTILINE)
_CALLED_SOLVER = "called the solver"
_AS_TEXT = "handed in as text"
_PACKAGE = __name__.partition(".")[0]


class SavedGame(NamedTuple):
    """One deal as a player left it."""

    moves: str
    """Move text, which is not trusted to be legal."""
    fault: str = ""
    """What the player did wrong, in a sentence, or "" if it did nothing wrong."""
    tried: int | None = None
    """The number of moves that the player tried, or None if they were not counted."""
    ending: str = ""
    """How the referee said that the game ended, or "" if that was not recorded."""


@dataclass(frozen=True)
class PlayerAttempt:
    """One attempt at a player's goal. `str(attempt)` is the text that a results file holds."""

    games: Mapping[int, SavedGame]
    """The games by their deal numbers."""
    source: str = ""
    """The player's source text, or "" if Python did not have it."""
    called_solver: bool = False
    """Whether the player used this package's solver while it played."""
    as_text: bool = False
    """Whether the student handed in the games themselves, so that no player was run."""

    @staticmethod
    def is_games(answer: object) -> bool:
        """Whether an answer is text that begins with a deal's game."""
        return isinstance(answer, str) and bool(_GAME.match(answer))

    @staticmethod
    def read(text: str) -> PlayerAttempt:
        """The attempt that the text holds. A line that is not understood is passed over."""
        tried, ended = _by_deal(text, "tried", "[0-9]"), _by_deal(text, "ended", "[a-z_]")
        games = {
            int(deal): SavedGame(
                moves.strip(),
                fault.strip(),
                int(tried[deal]) if deal in tried else None,
                ended.get(deal, "").replace("_", " "),
            )
            for deal, moves, fault in _GAME.findall(text)
        }
        lines = text.split("\n")
        source = "\n".join(_SOURCE_LINE.findall(text))[:MAX_SOURCE]
        return PlayerAttempt(games, source, _CALLED_SOLVER in lines, _AS_TEXT in lines)

    def __str__(self) -> str:
        lines, counts, endings = [], [], []
        for deal, (moves, fault, tried, ending) in self.games.items():
            lines.append(" ".join(filter(None, [f"{deal}:", moves, fault and f"# {fault}"])))
            if tried is not None:
                counts.append(f"{deal}={tried}")
            if ending not in ("", "won"):
                endings.append(f"{deal}={ending.replace(' ', '_')}")
        if counts:
            lines.append(" ".join(["tried:", *counts]))
        if endings:
            lines.append(" ".join(["ended:", *endings]))
        if self.called_solver:
            lines.append(_CALLED_SOLVER)
        if self.as_text:
            lines.append(_AS_TEXT)
        lines += (f"| {line}".rstrip() for line in self.source.splitlines())
        return "\n".join(lines)


def _by_deal(text: str, name: str, characters: str) -> dict[str, str]:
    """The values on a line such as "tried: 3=120 4=77", by their deals."""
    line = "".join(re.findall(f"^{name}:(.*)", text, re.MULTILINE))
    return dict(re.findall(rf" ([0-9]{{1,20}})=({characters}{{1,20}})\b", line))


def source_of(player: object) -> str:
    """The text of a player and of the student's own functions and classes that it names.

    A player such as `lambda position: a_star(position, estimate)` shows a teacher nothing unless
    `a_star` and `estimate` come with it. Whatever Python has no text for is left out.
    """
    texts: list[str] = []
    for definition in _definitions(player):
        with suppress(OSError, TypeError, SyntaxError, ValueError):
            text = textwrap.dedent(inspect.getsource(definition)).strip()
            # A nested function is already part of the text of the function around it.
            if not any(_unindented(text) in _unindented(other) for other in texts):
                texts.append(text)
    source = "\n\n".join(texts).expandtabs(4)[:MAX_SOURCE]
    return "".join(c if c.isprintable() or c == "\n" else " " for c in source)


def _unindented(text: str) -> str:
    return " ".join(text.split())


def _definitions(player: object) -> list[Any]:
    """The player's own function or class, and then those from its module that it leads to."""
    found: list[Any] = [*_callables_in(player)] or [type(player)]
    modules = {each.__module__ for each in found if not str(each.__module__).startswith(_PACKAGE)}
    # The list grows as it is read, so the functions that a helper names are found too.
    for definition in found:
        for value in _named_by(definition):
            for each in _callables_in(value):
                if each.__module__ in modules and each not in found:
                    found.append(each)
    return found


def _callables_in(value: object) -> Iterator[Any]:
    """The functions and classes that a value is made of, looking through partials and caches."""
    if isinstance(value, partial):
        for part in value.func, *value.args, *value.keywords.values():
            yield from _callables_in(part)
    elif inspect.isfunction(value) or inspect.isclass(value):
        yield value
    elif inspect.ismethod(value):
        yield value.__func__
    elif callable(value):
        # Python has the text of a class's methods, but not of a class that a cell defined.
        function = getattr(value, "__wrapped__", type(value).__call__)
        if inspect.isfunction(function):
            yield function


def _named_by(definition: Any) -> Iterator[object]:
    """The values that a function's code refers to, or the members of a class."""
    if inspect.isclass(definition):
        yield from vars(definition).values()
        return
    yield from definition.__defaults__ or ()
    yield from (definition.__kwdefaults__ or {}).values()
    for cell in definition.__closure__ or ():
        with suppress(ValueError):  # The variable has not been given a value.
            yield cell.cell_contents
    for name in _global_names(definition.__code__):
        yield definition.__globals__.get(name)


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)
