"""One learner's results, with every mark worked out afresh from the moves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

from ..formats.disk import FilePath, naming_file
from ..model.errors import CastleError
from ..model.notation import split_moves
from ..solver import Steps, finish
from ..solver.budget import DEFAULT_SECONDS
from .checks import MAX_TITLE, checked_text
from .exercise import Exercise, Mark
from .goals import MAX_MOVES
from .logbook import Logbook, read_saved
from .step import Step, exercise_of


class Record(TypedDict):
    step: int
    title: str
    goal: str
    outcome: str
    attempts: int
    hints: int
    undos: int
    moves: tuple[str, ...]
    reason: str


class Results:
    """What has been done in a lesson. Get it from `lesson.results`."""

    def __init__(self, title: str, steps: Sequence[Step]) -> None:
        self._steps = steps
        self._logbook = Logbook(title, steps)

    @property
    def student(self) -> str:
        """The name that is saved with the results."""
        return self._logbook.student

    @student.setter
    def student(self, name: str) -> None:
        self._logbook.student = checked_text("student", name, MAX_TITLE)
        self._logbook.autosave()

    @property
    def records(self) -> list[Record]:
        """A dict for each step that has a goal, ready for pandas. `moves` has each attempt's."""
        records = []
        for index, step in enumerate(self._steps):
            if (exercise := exercise_of(step)) is None:
                continue
            work = self._logbook[index]
            attempts = tuple(work.attempts)
            mark = finish(marking_attempts(exercise, attempts, DEFAULT_SECONDS))
            records.append(
                Record(
                    step=index + 1,
                    title=step.title,
                    goal=exercise.words,
                    outcome="not tried" if mark is None else mark.outcome,
                    attempts=len(attempts),
                    hints=work.hints,
                    undos=work.undos,
                    moves=attempts,
                    reason="" if mark is None else mark.reason,
                )
            )
        return records

    def save(self, path: FilePath) -> None:
        """Write the results as JSON. If that fails, an earlier file is left as it was."""
        self._logbook.save(path)

    def restore(self, path: FilePath) -> None:
        """Replace these results with those in the file."""
        saved = read_saved(path)
        with naming_file(path):
            self._logbook.take_up(saved)
        # They may be someone else's, and must not be written over the file being resumed.
        self._logbook.path = None

    def __repr__(self) -> str:
        return f"<Results: {summary(self.records)}>"

    def _repr_html_(self) -> str:
        from ..pictures.results import results_html

        return results_html(self)


def logbook_of(results: Results) -> Logbook:
    return results._logbook


def summary(records: Sequence[Record]) -> str:
    return f"{sum(each['outcome'] == 'passed' for each in records)} of {len(records)} passed"


def marking_attempts(
    exercise: Exercise, attempts: Sequence[str], seconds: float
) -> Steps[Mark | None]:
    """The mark of an attempt that passes, or else might pass, or else of the last one."""
    marks = []
    for attempt in dict.fromkeys(reversed(attempts)):
        try:
            mark = yield from exercise.marking(split_moves(attempt)[:MAX_MOVES], seconds)
        except CastleError as error:
            # The teacher's function failed, which says nothing of the learner.
            mark = Mark("unknown", str(error))
        if mark.passed:
            return mark
        marks.append(mark)
        yield
    return min(marks, key=lambda mark: mark.outcome != "unknown", default=None)
