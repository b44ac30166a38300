"""What every kind of exercise does: take an answer, mark it, and prove that it can be passed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..coach.hints import HintStep
from ..coach.transfers import Piece
from ..model.errors import CastleError
from ..model.position import Position
from ..solver import Steps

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
    key: str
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
        """What is wrong with the exercise, or could not be proved right, in sentences."""
        raise NotImplementedError

    def hinting(self, position: Position, ply: int, seconds: float) -> Steps[list[HintStep]]:
        """Hints for once the teacher's own have run out, each telling more than the last."""
        yield from ()
        return []

    def marking_best(self, attempts: Sequence[str], seconds: float) -> Steps[Mark | None]:
        """The mark of an attempt that passes, or else might pass, or else of the last one."""
        marks = []
        for attempt in dict.fromkeys(reversed(attempts)):
            try:
                marks.append((yield from self.marking(attempt, seconds)))
            except CastleError as error:
                # The teacher's function failed, which says nothing of the learner.
                marks.append(Mark("unknown", str(error)))
            if marks[-1].passed:
                break
            yield
        return best_mark(marks)

    def unsettled(self, seconds: float) -> str:
        return (
            f'The goal "{self.words}" was not settled in {seconds:g} s: '
            "allow more seconds, or simplify it."
        )


def best_mark(marks: Sequence[Mark]) -> Mark | None:
    """A pass, or else a mark that is unknown, or else the first."""
    return min(marks, key=lambda mark: (not mark.passed, mark.outcome != "unknown"), default=None)
