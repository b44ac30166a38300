"""One learner's results, with every mark worked out afresh from the moves."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TypedDict

from ...formats.files import FilePath
from ...model.drawing import html_of
from ...model.errors import CastleError, prefixed
from ...model.wording import counted
from ...solver import finish
from ..exercise import Exercise
from ..exercises.questions import Question
from ..step import Step, exercise_of
from .progress import Progress
from .results_file import Saved, read_saved
from .scoring import FIRST_ANSWER, total


class StepResult(TypedDict):
    """One of `Results.records`."""

    step: int
    title: str
    goal: str
    outcome: str
    attempts: int
    hints: int
    undos: int
    moves: tuple[str, ...]
    reason: str
    points: float
    out_of: float
    note: str


class Results:
    """What has been done in a lesson. Get it from `lesson.results`. In a cell it shows a table."""

    def __init__(self, title: str, steps: Sequence[Step]) -> None:
        self._progress = Progress(title, steps)

    @property
    def student(self) -> str:
        """The name that is saved with the results. Set it to correct the name in a resumed file."""
        return self._progress.student

    @student.setter
    def student(self, name: str) -> None:
        self._progress.rename(name)

    @property
    def records(self) -> list[StepResult]:
        """A dict for each exercise, ready for pandas.

        - `step`, `title`, `goal`: the step's number, its title, and its goal in words.
        - `outcome`, `reason`: the mark of the best attempt, or "not tried" if there is none. Of
          attempts that score alike, the best is one whose mark is unknown, or else the last. An
          answer to a question in a students' copy is "recorded", and has no points yet.
        - `attempts`: how many were made. One begins with a move, and ends when it passes, fails or
          is restarted. Each answer to a question is one, and so is each submission.
        - `hints`, `undos`: how many were used before the step was passed. A hint counts once,
          however often it is read. "Try again" is not an undo, nor is one on a question.
        - `moves`: the move text, the answer or the player's games of each attempt.
        - `points`, `out_of`: the points as the gradebook counts them. A question that was passed
          after a wrong first answer has none.
        - `note`: why a pass has no points, or why some work is not counted. It is usually empty.
        """
        # If the file is in trouble the next save says so, and the work in hand is still true.
        with suppress(CastleError):
            self._progress.sync(write=False)
        exercises = enumerate(map(exercise_of, self._progress.steps))
        return [self._record(index, exercise) for index, exercise in exercises if exercise]

    def save(self, path: FilePath) -> None:
        """Write the results as JSON. They join any that are in the file already.

        Raises:
            CastleError: The file holds something else, or another student's results, or cannot be
                written. It is left as it was.
        """
        self._progress.save(path)

    def restore(self, path: FilePath) -> None:
        """Replace these results with those in a file, and stop saving to any that was resumed.

        Raises:
            CastleError: The file is damaged, or its work is all for other steps.
        """
        saved = read_saved(path)
        with prefixed(path):
            self._progress.restore(saved)

    def _record(self, index: int, exercise: Exercise) -> StepResult:
        progress = self._progress
        step, work, score = progress.steps[index], progress.total(index), progress.score(index)
        is_question = isinstance(exercise, Question)
        mark = finish(progress.marking(index)) if is_question else score.mark
        notes = [f"Step {index + 1}: {remark}" for remark in score.remarks]
        if mark and not score.mark:
            notes.append(FIRST_ANSWER)
        attempts = tuple(map(exercise.shown, work.attempts))
        return StepResult(
            step=index + 1,
            title=step.title,
            goal=exercise.words,
            outcome="not tried" if mark is None else mark.outcome,
            attempts=len(attempts),
            hints=work.hints,
            undos=work.undos,
            moves=attempts,
            reason="" if mark is None else mark.reason,
            points=score.points,
            out_of=step.points,
            note=" ".join(notes),
        )

    def __repr__(self) -> str:
        return f"<Results: {summary(self.records)}>"

    def _repr_html_(self) -> str:
        return html_of(self)


def progress_of(results: Results) -> Progress:
    """The work behind the results, as a board and a gradebook use it."""
    return results._progress


def marked_results(title: str, steps: Sequence[Step], saved: Saved, *, seed: str = "") -> Results:
    """A file's results on that lesson. Even a file with no work in it must be of the lesson."""
    results = Results(title, steps)
    results._progress.seed = seed
    results._progress.restore(saved, even_if_empty=False)
    return results


def summary(records: Sequence[StepResult]) -> str:
    """Such as "2 of 3 passed". The points follow, unless they would only repeat those figures."""
    marked = [each for each in records if each["outcome"] != "recorded"]
    passes = sum(each["outcome"] == "passed" for each in marked), len(marked)
    points = total(each["points"] for each in marked), total(each["out_of"] for each in marked)
    words = ["{} of {} passed".format(*passes)] if marked or not records else []
    if points != passes:
        words.append("{:g} of {:g} points".format(*points))
    if recorded := len(records) - len(marked):
        words.append(f"{counted(recorded, 'answer')} recorded")
    return ", ".join(words)
