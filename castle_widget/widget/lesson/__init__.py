"""The widget in which a lesson is taken."""

from __future__ import annotations

from typing import Any

from ...lessons.lesson import Lesson
from ...lessons.markup import markdown_html
from ...lessons.step import Step
from ...model.errors import CastleError, quoted
from ...model.game import Game
from ..base import BaseBoard
from ..options import Options
from .display import teachers_overlay
from .teaching import Teaching

__all__ = ["LessonWidget"]


class LessonWidget(BaseBoard):
    """A lesson, or one step, on a board. What the learner does goes into `lesson.results`.

    A `Lesson` shows itself with one of these. Make your own for a layout of widgets.
    """

    def __init__(self, lesson: Lesson | Step, *, height: int | None = None) -> None:
        lone_step = isinstance(lesson, Step)
        if isinstance(lesson, Step):
            lesson = Lesson(lesson.title or "One step", [lesson])
        if not isinstance(lesson, Lesson):
            raise CastleError(f"A Lesson or a Step is needed, not {quoted(lesson)}.")
        super().__init__(Game(deal=1), options=Options().choosing(height=height))
        self._lesson = lesson
        self._teaching = Teaching(self._session, lesson.results.progress)
        self._teaching.mentions_saving = not lone_step
        with self._session.changing():
            self._session.add(self._teaching)
            self._teaching.take_up_results()

    @property
    def lesson(self) -> Lesson:
        return self._lesson

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """Pages that cannot run a widget get a step's words, if it has no position to draw."""
        bundle, step = super()._repr_mimebundle_(**kwargs), self._teaching.visit.step
        if bundle and step.position is None:
            del bundle[0]["image/svg+xml"]
            bundle[0]["text/html"] = markdown_html(step.text)
        return bundle

    def _static_overlay(self) -> dict[str, Any]:
        highlights, arrows = teachers_overlay(self._teaching.visit)
        return {"highlights": highlights, "arrows": arrows}
