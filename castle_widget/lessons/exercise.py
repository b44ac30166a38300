"""What every kind of exercise does: take an answer, mark it, and say what pages need to know."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..coach.hints import HintStep
from ..coach.transfers import Piece
from ..model.drawing import html_of
from ..model.errors import CastleError
from ..model.moves import Move
from ..model.position import Position
from ..solver import Work
from ..solver.budget import DEFAULT_SECONDS
from .parts import Part

UNSETTLED = "The solver could not tell, in the time it had, whether"


@dataclass(frozen=True)
class Mark:
    """How an answer fared, as `Step.check` and `Lesson.submit` return it.

    A mark is true only if it passed, so `assert step.check(answer)` works in pytest or nbgrader.
    """

    outcome: Literal["passed", "failed", "unfinished", "unknown", "recorded"]
    """One of five words.

    - "passed": the goal was met. Legal moves after that are ignored.
    - "failed": a move is illegal, the goal is proved out of reach, or the answer is wrong.
    - "unfinished": the goal is not met yet, and is not known to be out of reach.
    - "unknown": the mark depends on a search that ran out of time.
    - "recorded": the question is in a students' copy, so only the teacher can mark the answer.
    """
    reason: str
    """Why the answer got this mark, in sentences for the learner."""
    bad_move: int | None = None
    """The number, from 1, of the first move that is illegal or leaves the goal out of reach.

    It is None if no move is to blame.
    """
    pieces: tuple[Piece, ...] = field(default=(), compare=False, repr=False)
    """The cards that the reason is about, as they lay before the bad move."""
    score: float = field(default=0.0, kw_only=True, repr=False)
    """The share of the goal that was reached, from 0 to 1.

    It is 1 for every pass. Only a player's goal can be reached in part, so any other mark has 0.
    """
    notes: tuple[str, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """What a teacher should know of how the answer was made, such as by calling the solver."""

    def __post_init__(self) -> None:
        if self.passed:
            self.__dict__.update(score=1.0)

    @property
    def passed(self) -> bool:
        """Whether the outcome is "passed"."""
        return self.outcome == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def _repr_html_(self) -> str:
        return html_of(self)


class Mistake(NamedTuple):
    """What went wrong in a failed attempt, as a teacher would count it over a class."""

    did: str
    """Words that follow "3 students", such as "played 2-4"."""
    reason: str = ""
    position: Position | None = None
    move: Move | None = None


class AnswerKey(NamedTuple):
    """What an answer key prints under a step, and the line of play to draw on its position."""

    parts: list[Part]
    arrows: tuple[Move, ...] = ()


class Exercise:
    """The part of a step that marks answers.

    An answer is first turned into an attempt, which is the text that a results file holds. Marks
    come from that text alone. In every method, `seconds` is the limit on each search.
    """

    kind: str
    """The sort of answer that it takes, as results files name it."""
    control: str
    """The name of the control in js/lesson/ by which an answer is given on a board."""
    words: str
    """The goal as the learner reads it."""
    signature: str
    """What tells this exercise from others on the same position, in results files."""
    deals: str = ""
    """The deals that it is played on, as in "1-20", if it has no one position."""
    takes_moves = False
    """Whether its answer is moves, so that a worksheet must say how they are written."""
    gives_hints = False
    """Whether `hinting` has more to say once the teacher's hints have run out."""

    def attempt(self, answer: object) -> str:
        """What is recorded of an answer that was given in a cell."""
        raise NotImplementedError

    def counts(self, attempt: str) -> bool:
        """Whether this is an attempt at all, and so is worth recording."""
        return bool(attempt)

    def shown(self, attempt: str) -> str:
        """The attempt as a table of results lists it."""
        return attempt

    def can_replay(self, attempt: str) -> bool:
        """Whether an attempt that was made on other cards means anything on these."""
        return False

    def marking(self, attempt: str, seconds: float) -> Work[Mark]:
        """The mark that an attempt gets."""
        raise NotImplementedError

    def solution(self, seconds: float) -> str:
        """An attempt that passes."""
        raise NotImplementedError

    def faults(self, seconds: float) -> Iterator[str]:
        """What is wrong with the exercise, or could not be proved right, in sentences.

        The last fault may be raised as a CastleError, as it is by a solution that is not found.
        """
        raise NotImplementedError

    def hinting(self, position: Position, ply: int, seconds: float) -> Work[list[HintStep]]:
        """Hints for once the teacher's own have run out, each telling more than the last."""
        yield from ()
        return []

    def remark_on(self, attempt: str) -> str | None:
        """The teacher's words on this very attempt, which stand in for the step's explanation."""
        return None

    def mistakes_in(self, attempt: str, mark: Mark) -> dict[Hashable, Mistake]:
        """What is wrong with a failed attempt. Students who erred alike get equal keys."""
        raise NotImplementedError

    def as_given(self, attempt: str) -> Iterator[Part]:
        """The attempt, as a feedback page quotes it to its author."""
        raise NotImplementedError

    def details(self, attempt: str, mark: Mark) -> Iterator[Part]:
        """What a feedback page shows after the mark's reason."""
        yield from ()

    def room(self, lesson_name: str, number: int) -> Iterator[Part]:
        """The place for the answer on a worksheet, given the lesson's variable and step number."""
        raise NotImplementedError

    def answer_key(self, explanation: str) -> AnswerKey:
        """A solution, with the step's explanation and the teacher's words on mistakes."""
        raise NotImplementedError

    def marking_saved(self, attempt: str) -> Work[Mark]:
        """The mark of an attempt from a results file, which never raises an error.

        If the teacher's own goal function fails, the mark is "unknown", since the failure says
        nothing about the learner.
        """
        try:
            return (yield from self.marking(attempt, DEFAULT_SECONDS))
        except CastleError as error:
            return Mark("unknown", str(error))

    def unsettled(self, seconds: float) -> str:
        """What to tell a teacher when the search for a solution runs out of time."""
        return (
            f'The goal "{self.words}" was not settled in {seconds:g} s: '
            "allow more seconds, or simplify it."
        )
