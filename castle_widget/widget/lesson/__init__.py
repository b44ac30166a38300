"""The widget in which a lesson is taken."""

from __future__ import annotations

from typing import Any

from ...lessons.lesson import Lesson
from ...lessons.markup import markdown_html
from ...lessons.step import Step
from ...model.errors import CastleError, quoted
from ...model.game import Game
from ...pictures.blocks import image
from ...pictures.position import position_svg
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
        self._teaching = Teaching(self._session, lesson.results.progress, lone_step=lone_step)
        with self._session.changing():
            self._session.add(self._teaching)
            self._teaching.take_up_results()

    @property
    def lesson(self) -> Lesson:
        return self._lesson

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """Pages that cannot run a widget get the step's picture, or else its words."""
        if (bundle := super()._repr_mimebundle_(**kwargs)) is None:
            return None
        data, visit = bundle[0], self._teaching.visit
        if visit.step.position is None:
            del data["image/svg+xml"]
            data["text/html"] = markdown_html(visit.step.text)
        else:
            highlights, arrows = teachers_overlay(visit)
            drawing = position_svg(visit.game.position, highlights=highlights, arrows=arrows)
            data |= {"image/svg+xml": drawing, "text/html": str(image(drawing))}
        return bundle
