"""Difficulty: the weakest named strategy that wins."""

from __future__ import annotations

from typing import Literal, get_args

from ..model.errors import CastleError, quoted
from ..model.game import Game, as_position
from ..model.position import Position
from ..solver import Budget, Verdict, Work, finish
from .coach import Coach
from .strategies import CASUAL, PATIENT, playing

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


def difficulty(
    position_or_game: Position | Game, *, seconds: float | None = None, nodes: int | None = None
) -> str:
    """Grade a position by how much patience a player needs to win it by trial and error.

    The solver is asked only if such a player gives up, and the limits are the solver's.

    Args:
        position_or_game: A position, or a game, whose present position is used.
        seconds: The most time to search. With neither limit there are ten seconds.
        nodes: The most positions to search.

    Returns:
        "easy", "medium" or "hard" if it can be won, and otherwise "unwinnable" or "unknown".
    """
    return finish(finding_difficulty(as_position(position_or_game), Budget(seconds, nodes)))


def finding_difficulty(position: Position, budget: Budget) -> Work[str]:
    """Do the work of `difficulty`."""
    if (grade := (yield from grading(position))) != "hard":
        return grade
    verdict = yield from Coach().judging(position, budget)
    return grade if verdict is Verdict.WINNABLE else verdict.value


def check_difficulty(difficulty: object) -> Difficulty | None:
    """The grade that was asked for, in capitals or not. None stands for any grade."""
    if difficulty is None:
        return None
    for grade in DIFFICULTIES:
        if isinstance(difficulty, str) and difficulty.strip().lower() == grade:
            return grade
    raise CastleError(f'A difficulty is "easy", "medium" or "hard", not {quoted(difficulty)}.')


def grading(position: Position) -> Work[Difficulty]:
    """Grade a position by the strategies alone.

    "Hard" means only that they gave up. The caller must find out whether the position can be won.
    """
    tried = yield from playing(position, PATIENT)
    if tried is None:
        return "hard"
    return "easy" if tried <= CASUAL.tries(position.variant) else "medium"
