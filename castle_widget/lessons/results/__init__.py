"""One learner's results, with every mark worked out afresh from the moves."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypedDict

from ...formats.files import FilePath
from ...model.drawing import html_of
from ...model.errors import CastleError, prefixed
from ...solver import finish
from ..checks import MAX_TITLE, checked_text
from ..exercise import Exercise
from ..exercises.player_attempt import PlayerAttempt
from ..step import Step
from .progress import Progress
from .results_file import read_saved
from .scoring import total

FIRST_ANSWER = "Only the first answer to a question earns points."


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
        self.progress = Progress(title, steps)
        """The work as the lesson's board keeps it.

        :meta private:
        """
        self.made_for = ""
        """The seed, such as a student's name, that `puzzles` made the lesson from, if it did.

        :meta private:
        """

    @property
    def student(self) -> str:
        """The name that is saved with the results. Set it to correct the name in a resumed file."""
        return self.progress.student

    @student.setter
    def student(self, name: str) -> None:
        self.progress.student = checked_text("student", name, MAX_TITLE)
        self.progress.note_spelling(name)
        self.progress.sync()

    @property
    def records(self) -> list[StepResult]:
        """A dict for each exercise, ready for pandas.

        - `step`, `title`, `goal`: the step's number, its title, and its goal in words.
        - `outcome`, `reason`: the mark of the best attempt, or "not tried" if there is none. Of
          attempts that score alike, the best is one whose mark is unknown, or else the last.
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
            self.progress.sync(write=False)
        steps = enumerate(self.progress.steps)
        return [self._record(index, step, step.exercise) for index, step in steps if step.exercise]

    def save(self, path: FilePath) -> None:
        """Write the results as JSON. If that fails, an earlier file is left as it was."""
        self.progress.save(path)

    def restore(self, path: FilePath) -> None:
        """Replace these results with those in a file, and stop saving to any that was resumed.

        Raises:
            CastleError: The file is damaged, or its work is all for other steps.
        """
        saved = read_saved(path)
        with prefixed(path):
            self.progress.restore(saved)

    def _record(self, index: int, step: Step, exercise: Exercise) -> StepResult:
        work, score = self.progress.total(index), self.progress.score(index)
        mark = finish(self.progress.marking(index)) if exercise.kind == "question" else score.mark
        notes = [f"Step {index + 1} {note}" for note in score.notes]
        if mark and not score.mark:
            notes.append(FIRST_ANSWER)
        attempts = work.attempts
        if exercise.kind == "player":
            attempts = tuple(str(replace(PlayerAttempt.read(a), source="")) for a in attempts)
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


def summary(records: Sequence[StepResult]) -> str:
    """Such as "2 of 3 passed". The points follow, unless they would only repeat those figures."""
    passes = sum(each["outcome"] == "passed" for each in records), len(records)
    points = total(each["points"] for each in records), total(each["out_of"] for each in records)
    words = "{} of {} passed".format(*passes)
    return words if points == passes else "{}, {:g} of {:g} points".format(words, *points)
