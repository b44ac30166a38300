"""A lesson: steps in order, and one learner's results on them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..formats.atomic import write_atomically
from ..formats.disk import FilePath, naming_file, read_file
from ..model.errors import CastleError, quoted
from ..solver.budget import DEFAULT_SECONDS
from .checks import MAX_STEPS, MAX_TITLE, checked_items, checked_seconds, checked_text, step_name
from .lesson_file import lesson_text, read_lesson
from .results import Results, logbook_of
from .step import Step
from .validation import faults


class Lesson:
    """A title and some steps. As the last line of a cell it shows itself, ready to be taken."""

    def __init__(self, title: str, steps: Iterable[Step]) -> None:
        self._title = checked_text("A lesson's title", title, MAX_TITLE)
        self._steps: tuple[Step, ...] = ()
        for step in checked_items("steps", steps, MAX_STEPS):
            if not isinstance(step, Step):
                raise CastleError(f"A lesson is made of Steps, and {quoted(step)} is not one.")
            self._steps += (step,)
        if not self._steps:
            raise CastleError("A lesson needs at least one step.")
        self._results = Results(self._title, self._steps)
        self._widget: Any = None

    @property
    def title(self) -> str:
        return self._title

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._steps

    @property
    def results(self) -> Results:
        """What the learner has done so far."""
        return self._results

    def validate(self, *, seconds: float = DEFAULT_SECONDS) -> None:
        """Prove that each goal can be met and is not met already, or name the steps at fault.

        `seconds` limits each search. A goal that is not settled in that time is a fault too.
        """
        seconds = checked_seconds(seconds)
        found = [
            f"{step_name(number, step.title)}: {fault}"
            for number, step in enumerate(self._steps, 1)
            for fault in faults(step, seconds)
        ]
        if found:
            raise CastleError("\n".join(found))

    def save(self, path: FilePath) -> None:
        """Write the lesson, without results, as TOML. If that fails an earlier file stays whole."""
        write_atomically(path, lesson_text(self._title, self._steps))

    @staticmethod
    def load(path: FilePath) -> Lesson:
        """The lesson in a TOML file. Nothing in the file is run."""
        text = read_file(path, prose=True)
        with naming_file(path):
            return Lesson(*read_lesson(text))

    def resume(self, path: FilePath, *, student: str | None = None) -> Lesson:
        """Take up the results in that file, if it exists, and keep them there from now on.

        It returns the lesson, so `course().resume("progress.json")` is a whole cell.
        """
        logbook_of(self._results).resume(path, student)
        return self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lesson):
            return NotImplemented
        return (self._title, self._steps) == (other._title, other._steps)

    def __hash__(self) -> int:
        return hash((self._title, self._steps))

    def __reduce__(self) -> tuple[object, ...]:
        """Copies and pickles start with no results."""
        return Lesson, (self._title, self._steps)

    def __repr__(self) -> str:
        return (
            f"<Lesson {quoted(self._title)}: {len(self._steps)} step{'s' * (len(self._steps) > 1)}>"
        )

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from ..widget.lesson import LessonWidget

        # Shown twice, it is two views of one board. A closed widget has no comm.
        if self._widget is None or self._widget.comm is None:
            self._widget = LessonWidget(self)
        return self._widget._repr_mimebundle_(**options)
