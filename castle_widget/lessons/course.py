"""The built-in course."""

from importlib import resources

from .lesson import Lesson
from .lesson_file import read_lesson


def course() -> Lesson:
    """A first course in the game, from the table to scripting. Each call starts afresh."""
    text = resources.files(__package__).joinpath("course.toml").read_text(encoding="utf-8")
    return Lesson(*read_lesson(text))
