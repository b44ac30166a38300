"""A lesson: steps in order, and one learner's results on them."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, cast

from ..formats.files import FilePath, read_file
from ..formats.text import MAX_BYTES
from ..model.errors import CastleError, prefixed, quoted, whole_number
from ..model.wording import counted
from ..solver import Budget, finish
from ..solver.budget import DEFAULT_SECONDS
from .checks import MAX_STEPS, MAX_TITLE, checked_items, checked_text, step_name
from .exercise import Mark
from .lesson_file import read_lesson, write_lesson
from .results import Results, progress_of
from .step import ONLY_READ, Answer, Step, board_for, exercise_of, is_withheld


class Lesson:
    """A title and some steps. As the last line of a cell it shows itself, ready to be taken.

    Args:
        title: The lesson's name. Results files use it to tell one week's lesson from another's.
        steps: From 1 to 1,000 `Step` objects, in order.
    """

    def __init__(self, title: str, steps: Iterable[Step]) -> None:
        self._title = checked_text("A lesson's title", title, MAX_TITLE)
        self._steps = cast("tuple[Step, ...]", checked_items("steps", steps, MAX_STEPS))
        for step in self._steps:
            if not isinstance(step, Step):
                raise CastleError(f"A lesson is made of Steps, and {quoted(step)} is not one.")
        if not self._steps:
            raise CastleError("A lesson needs at least one step.")
        _check_ids(self._steps)
        self._results = Results(self._title, self._steps)
        self._widget: Any = None

    @property
    def title(self) -> str:
        """The lesson's name."""
        return self._title

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps in order. `submit` and the results count them from 1."""
        return self._steps

    @property
    def results(self) -> Results:
        """What the learner has done so far."""
        return self._results

    def validate(self, *, seconds: float = DEFAULT_SECONDS) -> None:
        """Prove that the lesson is sound, before it is handed out.

        Each goal can be met and is not met already, an only move is the only one, each listed
        mistake is one, arrows and remarks follow plays that can pass, and enough of a player's
        deals can be won.

        Args:
            seconds: The limit on each search. A goal that is not settled in time is a fault too.

        Raises:
            CastleError: There are faults. The message has a line for each, naming its step.
        """
        seconds = Budget(seconds).seconds
        found = []
        for number, step in enumerate(self._steps, 1):
            exercise = exercise_of(step)
            try:
                faults = [] if exercise is None else list(exercise.faults(seconds))
            except CastleError as error:
                faults = [str(error)]
            found += [f"{step_name(number, step.title)}: {fault}" for fault in faults]
        if found:
            raise CastleError("\n".join(found))

    def submit(self, step: int | str, answer: Answer) -> Mark:
        """Mark an answer as `Step.check` does, and record it as an attempt.

        An empty answer is not recorded, nor is one that a question cannot take, such as text that
        is none of its choices. The same answer twice running is one attempt. A board that shows the
        lesson goes to the step.

        Args:
            step: The step's number, from 1, or its `id`.
            answer: Moves, "yes" or "no", a choice, a number, or a player.

        Returns:
            The answer's `Mark`.
        """
        index = self._index_of(step)
        exercise, progress = exercise_of(self._steps[index]), progress_of(self._results)
        if exercise is None:
            mark = ONLY_READ
            progress.change(index, lambda work: work._replace(read=True))
        else:
            with prefixed(step_name(index + 1, self._steps[index].title)):
                # Whatever is recorded must leave the file readable, with room for more.
                attempt = exercise.attempt(answer)
                checked_text("The answer", attempt, MAX_BYTES // 4)
                mark = finish(exercise.marking(attempt, DEFAULT_SECONDS))
            if not exercise.counts(attempt):
                return mark
            if is_withheld(self._steps[index]):
                # The last answer counts, so this one must follow any from another notebook.
                with suppress(CastleError):
                    progress.sync(write=False)
            progress.add_answer(index, attempt)
        progress.place = index
        try:
            progress.sync()
        finally:
            progress.announce(mark)
        return mark

    def save(self, path: FilePath) -> None:
        """Write the teacher's whole copy as TOML, with its answers and without results.

        Raises:
            CastleError: The file holds something other than a lesson, or a students' copy, or it
                cannot be written. It is left as it was.
        """
        for_students = any(map(is_withheld, self._steps))
        write_lesson(self._title, self._steps, path, for_students=for_students)

    def hand_out(self, path: FilePath) -> None:
        """Write the students' copy as TOML, which `Lesson.load` reads.

        Its questions have no `answer`, `explanation`, `mistakes` or `formerly`, and results that
        are made from it hold no trace of them. An answer is only recorded, so the student may
        change it, and the last one counts. Goals on the table keep their marking and advice.

        Raises:
            CastleError: The file holds something other than a lesson, or a lesson with answers, or
                it cannot be written. It is left as it was.
        """
        write_lesson(self._title, self._steps, path, for_students=True)

    @staticmethod
    def load(path: FilePath) -> Lesson:
        """The lesson in a TOML file. Nothing in the file is run."""
        text = read_file(path, prose=True)
        with prefixed(path):
            return Lesson(*read_lesson(text))

    def resume(self, path: FilePath, *, student: str | None = None) -> Lesson:
        """Take up the results in that file, if it exists, and keep them there from now on.

        Work that another cell or notebook saves there is merged, and never overwritten. Work that
        was done before this call joins the file's, unless it was another student's.

        Args:
            path: The results file. It may also hold the results of other lessons.
            student: The name under which the gradebook lists the work.

        Returns:
            The lesson, so that `course().resume("progress.json")` is a whole cell.

        Raises:
            CastleError: The file is damaged, bears another student's name, or is for a lesson that
                has this title and none of these steps. It is left as it was.
        """
        progress_of(self._results).resume(path, student)
        return self

    def _index_of(self, step: int | str) -> int:
        if not isinstance(step, str):
            return whole_number("step", step, 1, len(self._steps)) - 1
        for index, each in enumerate(self._steps):
            if each.id == step:
                return index
        raise CastleError(
            f"No step has the id {quoted(step)}. Give a step's id, or its number with no quotes."
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lesson):
            return NotImplemented
        return (self._title, self._steps) == (other._title, other._steps)

    def __hash__(self) -> int:
        return hash((self._title, self._steps))

    def __reduce__(self) -> tuple[object, ...]:
        """A copy starts with no results."""
        return Lesson, (self._title, self._steps)

    def __repr__(self) -> str:
        return f"<Lesson {quoted(self._title)}: {counted(len(self._steps), 'step')}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # Shown twice, it is two views of one board. A closed widget has no comm.
        if self._widget is None or self._widget.comm is None:
            self._widget = board_for(self)
        return self._widget._repr_mimebundle_(**options)


def _check_ids(steps: Iterable[Step]) -> None:
    numbers: dict[str, int] = {}
    for number, step in enumerate(steps, 1):
        if step.id is not None and numbers.setdefault(step.id, number) != number:
            raise CastleError(
                f"Steps {numbers[step.id]} and {number} both have the id {quoted(step.id)}. "
                "Give each its own."
            )
