"""A lesson on a board."""

from .widget import LessonWidget

__all__ = ["LessonWidget"]
