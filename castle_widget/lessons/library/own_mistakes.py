"""A player's own losing moves, handed back as exercises."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from typing import Protocol

from ...coach.coach import Coach
from ...coach.narration import describe_move
from ...coach.reviews import PlayedGame, finding_losing_move
from ...model.errors import CastleError
from ...model.game import Game, at_each_line
from ...model.position import Position
from ...solver import Budget, Work
from ...solver.budget import DEFAULT_SECONDS
from ..checks import MAX_STEPS
from ..exercise import Mark
from ..lesson import Lesson
from ..step import Answer, Step

_SHARES = 4
"""Each line gets a quarter of the time that is left, so one hard position cannot take it all."""


class NoPuzzlesError(CastleError):
    """The games hold no losing move that is still to be put right."""


class SolvedExercises(Protocol):
    """Where the exercises that a player has solved are remembered. A game log is one."""

    def is_solved(self, exercise: str) -> bool: ...

    def note_solved(self, exercise: str) -> None: ...


class MistakesLesson(Lesson):
    """A lesson whose exercises are not set again once they have been solved."""

    def __init__(self, steps: Iterable[Step], solved: SolvedExercises) -> None:
        super().__init__("Learn from your mistakes", steps)
        self._solved = solved

    def submit(self, step: int | str, answer: Answer) -> Mark:
        """Mark and record an attempt, as any lesson does, and remember it if it passes."""
        mark = super().submit(step, answer)
        if mark.passed:
            self.note_passed(self._index_of(step))
        return mark

    def note_passed(self, index: int) -> None:
        """Remember that the step with this index, from 0, has been solved."""
        if position := self.steps[index].position:
            self._solved.note_solved(_exercise_name(position))


def mistakes_lesson(games: Iterable[Game], n: int, solved: SolvedExercises) -> Work[Lesson]:
    """Make up to n exercises from the losing moves in the games, and in their side lines.

    Exercises that are in `solved` are left out. The search ends early if ten seconds of solving
    pass without a losing move being found.
    """
    steps: dict[Position, Step] = {}
    budget = Budget()
    excuse = "There are no puzzles yet: no logged game was thrown away by a move."
    for game, played in _at_each_line_not_won(games):
        if budget.seconds < 1:
            excuse = (
                "There are no puzzles yet: "
                f"no losing move was found in {DEFAULT_SECONDS:g} seconds."
            )
            break
        yield
        number = yield from finding_losing_move(played, budget.share(_SHARES))
        if not number or (position := played.positions[number - 1]) in steps:
            continue
        budget = Budget()
        if solved.is_solved(_exercise_name(position)):
            excuse = "There are no puzzles left: you have put right every losing move so far."
            continue
        steps[position] = _exercise(game, number)
        if len(steps) == min(n, MAX_STEPS):
            break
    if not steps:
        raise NoPuzzlesError(excuse)
    return MistakesLesson(steps.values(), solved)


def _exercise_name(position: Position) -> str:
    """What stands for an exercise in a game log. Logs keep these, so it must never change."""
    variant = position.variant
    piles = "/".join(" ".join(map(str, position.cards_in(pile))) for pile in position.piles())
    return hashlib.sha256(f"{variant.name}/{piles}".encode()).hexdigest()[:16]


def _at_each_line_not_won(games: Iterable[Game]) -> Iterator[tuple[Game, PlayedGame]]:
    for game in games:
        # A game's lines begin alike, so they share a coach, and no position is searched twice.
        coach = Coach()
        for line in at_each_line(game):
            if line.ply and line.status != "won":
                yield line, PlayedGame(coach, line.positions, line.moves)


def _exercise(game: Game, number: int) -> Step:
    position, move = game.positions[number - 1], game.moves[number - 1]
    origin = game.variant.name + ("" if game.deal is None else f" deal {game.deal}")
    return Step(
        f"Here you moved {describe_move(position, move)}, and the game could no longer be won. "
        "Find a move that keeps the win.",
        position,
        goal="keep the win",
        title=f"{origin}, move {number}",
    )
