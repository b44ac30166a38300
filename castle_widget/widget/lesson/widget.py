"""The widget in which a lesson is taken."""

from __future__ import annotations

from ...lessons.lesson import Lesson
from ...lessons.step import Step
from ...model.errors import CastleError, quoted
from ...model.game import Game
from ..table_widget import TableWidget
from .teaching import Teaching


class LessonWidget(TableWidget):
    """A lesson, or one step, on a board. What the learner does goes into `lesson.results`.

    A `Lesson` shows itself with one of these. Make your own for a layout of widgets.
    """

    def __init__(self, lesson: Lesson | Step) -> None:
        if isinstance(lesson, Step):
            lesson = Lesson(lesson.title or "One step", [lesson])
        if not isinstance(lesson, Lesson):
            raise CastleError(f"A Lesson or a Step is needed, not {quoted(lesson)}.")
        super().__init__(Game.from_position(lesson.steps[0].position))
        self._lesson = lesson
        teaching = Teaching(self._table, lesson)
        with self._table.changing():
            self._table.add(teaching)
            teaching.take_up_results()

    @property
    def lesson(self) -> Lesson:
        return self._lesson
