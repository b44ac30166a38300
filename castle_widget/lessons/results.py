"""One learner's results, with every mark worked out afresh from the moves."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TypedDict

from ..formats.files import FilePath
from ..model.errors import CastleError, prefixed
from ..solver import finish
from .checks import MAX_TITLE, checked_text
from .progress import Progress
from .results_file import read_saved
from .step import Step


class StepResult(TypedDict):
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
        self.progress = Progress(title, steps)

    @property
    def student(self) -> str:
        """The name that is saved with the results."""
        return self.progress.student

    @student.setter
    def student(self, name: str) -> None:
        self.progress.student = checked_text("student", name, MAX_TITLE)
        self.progress.sync()

    @property
    def records(self) -> list[StepResult]:
        """A dict for each exercise, ready for pandas. `moves` has each attempt's."""
        progress = self.progress
        # If the file is in trouble the next save says so, and the work in hand is still true.
        with suppress(CastleError):
            progress.sync(write=False)
        records = []
        for index, step in enumerate(progress.steps):
            if step.exercise is None:
                continue
            work, mark = progress.total(index), finish(progress.marking(index))
            records.append(
                StepResult(
                    step=index + 1,
                    title=step.title,
                    goal=step.exercise.words,
                    outcome="not tried" if mark is None else mark.outcome,
                    attempts=len(work.attempts),
                    hints=work.hints,
                    undos=work.undos,
                    moves=work.attempts,
                    reason="" if mark is None else mark.reason,
                )
            )
        return records

    def save(self, path: FilePath) -> None:
        """Write the results as JSON. If that fails, an earlier file is left as it was."""
        self.progress.save(path)

    def restore(self, path: FilePath) -> None:
        """Replace these results with those in the file."""
        saved = read_saved(path)
        with prefixed(path):
            self.progress.restore(saved)

    def __repr__(self) -> str:
        return f"<Results: {summary(self.records)}>"

    def _repr_html_(self) -> str:
        from ..pictures.results import results_html

        return results_html(self)


def summary(records: Sequence[StepResult]) -> str:
    return f"{sum(each['outcome'] == 'passed' for each in records)} of {len(records)} passed"
