"""The widget in which a lesson is taken."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ...display.view_data import Json
from ...lessons.lesson import Lesson
from ...lessons.markup import markdown_html
from ...lessons.results import progress_of
from ...lessons.results.editions import label_of
from ...lessons.step import Step
from ...model.errors import CastleError, quoted
from ...model.game import Game
from ..base import BaseBoard
from ..core.options import Options
from ..core.session import Session
from ..play.playing import Playing
from .display import handing_in, teachers_overlay
from .kept_work import KeptWork
from .teaching import Teaching

__all__ = ["LessonWidget"]


def lesson_session(
    lesson: Lesson,
    options: Options,
    *,
    kept: KeptWork | None = None,
    hand_in: Callable[[int], Json] | None = None,
) -> Session:
    """A session in which the lesson is taken, open at the step where its results left off."""
    session = Session(Game(deal=1), (), options)
    hand_in = hand_in or partial(handing_in, lesson=lesson)
    teaching = Teaching(session, lesson, hand_in, kept)
    session.add(Playing(session), teaching)
    teaching.open_place()
    return session


class LessonWidget(BaseBoard):
    """A lesson, or one step, on a board. What the learner does goes into `lesson.results`.

    A `Lesson` shows itself with one of these. Make your own to put it in a layout of widgets.

    Args:
        lesson: The lesson to take, or a single step.
        height: The whole board's height in pixels. By default it fits the notebook's pane.
    """

    def __init__(self, lesson: Lesson | Step, *, height: int | None = None) -> None:
        lone_step = lesson if isinstance(lesson, Step) else None
        if isinstance(lesson, Step):
            lesson = Lesson(lesson.title or "One step", [lesson])
        if not isinstance(lesson, Lesson):
            raise CastleError(f"A Lesson or a Step is needed, not {quoted(lesson)}.")
        self._lesson = lesson
        # Single steps mostly have no title by which to tell one's work from another's.
        name = lesson.title if lone_step is None else label_of(lone_step, 1).key
        session = lesson_session(
            lesson,
            Options().choosing(height=height),
            kept=KeptWork(progress_of(lesson.results), name),
            hand_in=partial(handing_in, lesson=lesson, board=self, lone_step=lone_step),
        )
        self._teaching = session.feature(Teaching)
        super().__init__(session)

    @property
    def lesson(self) -> Lesson:
        """The lesson on this board. A single step has been made into a lesson of one step."""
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
