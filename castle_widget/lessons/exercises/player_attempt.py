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

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ...players.source import MAX_SOURCE

_GAME = re.compile(r"^([0-9]{1,20}):([^#\n]*)(?:# (.{0,300}))?", re.MULTILINE)
_SOURCE_LINE = re.compile(r"^\| ?(.*)", re.MULTILINE)
_CALLED_SOLVER = "called the solver"
_AS_TEXT = "handed in as text"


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
