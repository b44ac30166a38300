"""What every kind of exercise does: take an answer, mark it, and prove that it can be passed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ..coach.hints import HintStep
from ..coach.transfers import Piece
from ..model.errors import CastleError
from ..model.position import Position
from ..solver import Steps
from ..solver.budget import DEFAULT_SECONDS

UNSETTLED = "The solver could not tell, in the time it had, whether"


@dataclass(frozen=True)
class Mark:
    """How an answer fared. It is true only if it passed."""

    outcome: Literal["passed", "failed", "unfinished", "unknown"]
    reason: str
    bad_move: int | None = None
    """The number, from 1, of the first move that is illegal or leaves the goal out of reach."""
    pieces: tuple[Piece, ...] = field(default=(), compare=False, repr=False)
    """The cards that the reason is about, as they lay before the bad move."""

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def _repr_html_(self) -> str:
        from ..pictures.results import mark_html

        return mark_html(self)


class Exercise:
    """An attempt is text, as results files hold it. `seconds` always limits each search."""

    kind: Literal["moves", "question", "player"]
    words: str
    """The goal as the learner reads it."""
    signature: str
    """What tells this exercise from others on the same position, in results files."""
    choices: tuple[str, ...] = ()
    """The answers that a question offers."""

    def attempt(self, answer: object) -> str:
        """What is recorded of an answer that was given in a cell."""
        raise NotImplementedError

    def counts(self, attempt: str) -> bool:
        """Whether this is an attempt at all, and so is worth recording."""
        return bool(attempt)

    def marking(self, attempt: str, seconds: float) -> Steps[Mark]:
        raise NotImplementedError

    def solution(self, seconds: float) -> str:
        """An attempt that passes."""
        raise NotImplementedError

    def faults(self, seconds: float) -> Iterator[str]:
        """What is wrong with the exercise, or could not be proved right, in sentences.

        The last fault may be raised as a CastleError, as it is by a solution that is not found.
        """
        self.solution(seconds)
        yield from ()

    def hinting(self, position: Position, ply: int, seconds: float) -> Steps[list[HintStep]]:
        """Hints for once the teacher's own have run out, each telling more than the last."""
        yield from ()
        return []

    def marking_saved(self, attempt: str) -> Steps[Mark]:
        """If the teacher's function fails the mark is unknown: that says nothing of the learner."""
        try:
            return (yield from self.marking(attempt, DEFAULT_SECONDS))
        except CastleError as error:
            return Mark("unknown", str(error))

    def unsettled(self, seconds: float) -> str:
        return (
            f'The goal "{self.words}" was not settled in {seconds:g} s: '
            "allow more seconds, or simplify it."
        )
