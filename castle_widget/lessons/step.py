"""One step of a lesson: some words, a position and, if it is an exercise, a goal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Protocol

from ..coach.narration import positions_along
from ..formats import read_board
from ..model.cards import Card
from ..model.checks import whole_number
from ..model.deals import Deal
from ..model.errors import CastleError, quoted
from ..model.game import Game, as_position
from ..model.moves import FOUNDATION, ROW, Move, Pile
from ..model.position import Position, table_of
from ..model.timeline import Moves, follow, list_moves
from ..model.variants import Variant, as_variant
from ..solver import finish
from ..solver.budget import DEFAULT_SECONDS
from .checks import MAX_ITEMS, MAX_TITLE, blaming, checked_items, checked_seconds, checked_text
from .exercise import Exercise, Mark
from .goals import MAX_MOVES, KeepWin, Question, Test, card_in_game, read_goal


class _Board(Protocol):
    @property
    def game(self) -> Game: ...


@dataclass(frozen=True, init=False, repr=False)
class Step:
    """Text to read beside a position and, given a `goal`, an exercise to play there.

    The position is board text, a `Position`, a `Game` or a board as it now stands; or else a
    `deal`. Any `moves` are played from there first. docs/teaching.md lists the goals.
    """

    text: str
    position: Position
    goal: str | Test | None
    max_moves: int | None
    title: str
    chapter: str
    hints: tuple[str, ...]
    arrows: tuple[tuple[Move, ...], ...]
    """Lines of play. Each shows an arrow for its next move while the learner follows it."""
    highlights: tuple[Card | Pile, ...]
    mistakes: Mapping[str, str] = field(hash=False)
    """What to say after each of some wrong plays."""
    explanation: str
    """What to say once the step is passed."""

    _exercise: Exercise | None = field(compare=False)
    _origin: tuple[Deal, tuple[Move, ...]] | None = field(compare=False)

    def __init__(
        self,
        text: str,
        position: str | Position | Game | _Board | None = None,
        *,
        goal: str | Test | None = None,
        max_moves: int | None = None,
        variant: Variant | str | None = None,
        deal: Deal | None = None,
        moves: Moves = (),
        title: str = "",
        chapter: str = "",
        hints: str | Iterable[str] = (),
        arrows: str | Iterable[Moves] = (),
        highlights: str | Iterable[str | int | Card | Pile] = (),
        mistakes: Mapping[str, str] | None = None,
        explanation: str = "",
    ) -> None:
        game = _game_at(position, variant, deal)
        with blaming("moves"):
            game.play(_listed(moves))
        start = game.position
        comments, outcomes = _mistakes({} if mistakes is None else mistakes, start)
        limit = None if max_moves is None else whole_number("max_moves", max_moves, 1, MAX_MOVES)
        members = {
            "text": checked_text("text", text),
            "position": start,
            "goal": goal,
            "max_moves": limit,
            "title": checked_text("title", title, MAX_TITLE),
            "chapter": checked_text("chapter", chapter, MAX_TITLE),
            "hints": tuple(checked_text("A hint", each) for each in checked_items("hints", hints)),
            "arrows": _arrows(arrows, start),
            "highlights": _highlights(highlights, start),
            "mistakes": MappingProxyType(comments),
            "explanation": checked_text("explanation", explanation),
            "_exercise": _exercise(start, goal, limit, outcomes),
            "_origin": None if game.deal is None else (game.deal, game.moves),
        }
        if goal is None and (members["hints"] or members["explanation"]):
            raise CastleError(
                "A step with no goal is only read, so it has no hints or explanation."
            )
        self.__dict__.update(members)

    def check(self, moves: Moves | bool, *, seconds: float = DEFAULT_SECONDS) -> Mark:
        """Mark an answer: moves as `Game.play` takes them or, for a question, "yes" or "no".

        `seconds` limits each search. What that does not settle is marked "unknown".
        """
        seconds = checked_seconds(seconds)
        answer = _listed(("yes" if moves else "no") if isinstance(moves, bool) else moves)
        if self._exercise is None:
            return Mark("passed", "This step is only to be read.")
        return finish(self._exercise.marking(answer, seconds))

    def solution(self, *, seconds: float = DEFAULT_SECONDS) -> str:
        """One answer that passes: "yes" or "no", or move text that follows any arrows."""
        if self._exercise is None:
            return ""
        seconds = checked_seconds(seconds)
        for line in () if isinstance(self._exercise.goal, Question) else self.arrows:
            end = positions_along(self.position, line)[-1]
            rest = finish(self._exercise.outlook(end, len(line), seconds)).line
            if rest is not None and self.check(line + rest, seconds=seconds):
                return move_text(line + rest)
        found = finish(self._exercise.outlook(self.position, 0, seconds))
        if found.unknown:
            raise CastleError(f"The goal was not settled in {seconds:g} s: allow more seconds.")
        if isinstance(self._exercise.goal, Question):
            return "no" if found.hopeless else "yes"
        if found.line is None:
            raise CastleError(f"The goal cannot be met: {self._exercise.words}.")
        return move_text(found.line)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "mistakes": dict(self.mistakes)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, mistakes=MappingProxyType(state["mistakes"]))

    def __repr__(self) -> str:
        goal = "to read" if self._exercise is None else self._exercise.words
        return f"<Step {quoted(self.title or self.text)}: {goal}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from ..widget.lesson import LessonWidget

        return LessonWidget(self)._repr_mimebundle_(**options)


def exercise_of(step: Step) -> Exercise | None:
    """What marks the step. One that is only read has none."""
    return step._exercise


def origin_of(step: Step) -> tuple[Deal, tuple[Move, ...]] | None:
    """The deal and moves that the position was given as, if it was."""
    return step._origin


def move_text(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def _listed(moves: Any) -> list[Move | str]:
    listed = list_moves(moves)
    if len(listed) > MAX_MOVES:
        raise CastleError(f"There are {len(listed):,} moves, and the most is {MAX_MOVES:,}.")
    return listed


def _game_at(position: Any, variant: Variant | str | None, deal: Deal | None) -> Game:
    if (position is None) == (deal is None):
        raise CastleError("A step needs either a position or a deal, and not both.")
    if position is None:
        return Game(deal=deal) if variant is None else Game(variant, deal)
    if isinstance(position, str):
        with blaming("position"):
            return Game.from_position(read_board(position, variant))
    start = as_position(getattr(position, "game", position))
    if variant is not None and as_variant(variant) != start.variant:
        raise CastleError(f"The position is of {start.variant}, not of {as_variant(variant)}.")
    return Game.from_position(start)


def _exercise(
    start: Position, written: object, max_moves: int | None, mistakes: Mapping[Position, str]
) -> Exercise | None:
    goal = None if written is None else read_goal(written, start)
    if (goal is None or isinstance(goal, Question)) and (max_moves or mistakes):
        raise CastleError("max_moves and mistakes need a goal that is met by playing moves.")
    if isinstance(goal, KeepWin) and max_moves is not None and max_moves < goal.moves:
        raise CastleError(f"The goal takes {goal.moves} moves, but max_moves is {max_moves}.")
    return None if goal is None else Exercise(start, goal, max_moves, mistakes)


def _line(name: str, moves: object, start: Position) -> tuple[list[Move], list[Position]]:
    with blaming(name):
        line, positions = follow(start, _listed(moves))
        if not line:
            raise CastleError("No move is given.")
    return line, positions


def _arrows(arrows: object, start: Position) -> tuple[tuple[Move, ...], ...]:
    return tuple(tuple(_line("arrows", line, start)[0]) for line in checked_items("arrows", arrows))


def _mistakes(mistakes: object, start: Position) -> tuple[dict[str, str], dict[Position, str]]:
    """The comments by move text, and by the position that those moves reach."""
    if not isinstance(mistakes, Mapping) or len(mistakes) > MAX_ITEMS:
        raise CastleError(
            f'mistakes pairs up to {MAX_ITEMS} plays with comments, as in {{"3-5": "Too soon."}}, '
            f"not {quoted(mistakes)}."
        )
    comments, outcomes = {}, {}
    for moves, comment in mistakes.items():
        line, positions = _line("mistakes", moves, start)
        text = checked_text("The comment on a mistake", comment)
        comments[move_text(line)] = outcomes[positions[-1]] = text
    return comments, outcomes


def _highlights(highlights: object, start: Position) -> tuple[Card | Pile, ...]:
    items = (
        (highlights,) if isinstance(highlights, Pile) else checked_items("highlights", highlights)
    )
    found: list[Card | Pile] = []
    with blaming("highlights"):
        for item in items:
            if not isinstance(item, str | int | Card | Pile):
                raise CastleError(f'{quoted(item)} is not a card or a pile, such as "7H" or "f1".')
            for word in checked_text("A highlight", str(item)).replace(",", " ").split():
                if match := re.fullmatch("(f?)([0-9]{1,3})", word.lower()):
                    found.append(pile := Pile(FOUNDATION if match[1] else ROW, int(match[2])))
                    table_of(start).cards_in(pile)
                else:
                    found.append(card_in_game(word, start.variant))
    return tuple(dict.fromkeys(found))
