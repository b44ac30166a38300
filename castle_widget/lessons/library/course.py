"""The built-in course."""

from importlib import resources

from ..lesson import Lesson
from ..lesson_file import read_lesson


def course() -> Lesson:
    """Make the built-in course, which goes from the rules to winning a deal and to scripting.

    Returns:
        A new `Lesson`, with no progress. Its board offers to carry on from any earlier visit.
    """
    text = resources.files(__package__).joinpath("course.toml").read_text(encoding="utf-8")
    return Lesson(*read_lesson(text))
