"""Beleaguered Castle solitaire and its family, to play, script, solve and teach in a notebook."""

from importlib import import_module
from typing import TYPE_CHECKING

from .coach.grades import difficulty
from .coach.hints import Hint, hint
from .coach.plans import plan
from .coach.ratings import rate_moves
from .coach.reviews import Review, review
from .display import reports  # noqa: F401  Importing the reports registers their drawings.
from .display.pages.worksheet import worksheet
from .formats import load, read_board, read_moves, save
from .keeping.log import GameLog
from .lessons.gradebook import gradebook
from .lessons.gradebook.gathering import gather_results
from .lessons.lesson import Lesson
from .lessons.library.course import course
from .lessons.library.puzzles import puzzles
from .lessons.step import Step
from .model.cards import Card, Suit
from .model.errors import CastleError, IllegalMoveError, InvalidPositionError, NotationError
from .model.game import Game
from .model.moves import Move, Pile, PileKind
from .model.position import Position
from .model.variants import Variant
from .pictures.export import picture
from .pictures.replay import replay
from .pictures.trace import trace
from .solver import Analysis, Verdict, solve
from .surveys import Survey, survey

if TYPE_CHECKING:
    from .widget.board import CastleWidget
    from .widget.lesson import LessonWidget

__all__ = [
    "Analysis",
    "Card",
    "CastleError",
    "CastleWidget",
    "Game",
    "GameLog",
    "Hint",
    "IllegalMoveError",
    "InvalidPositionError",
    "Lesson",
    "LessonWidget",
    "Move",
    "NotationError",
    "Pile",
    "PileKind",
    "Position",
    "Review",
    "Step",
    "Suit",
    "Survey",
    "Variant",
    "Verdict",
    "course",
    "difficulty",
    "gather_results",
    "gradebook",
    "hint",
    "load",
    "picture",
    "plan",
    "puzzles",
    "rate_moves",
    "read_board",
    "read_moves",
    "replay",
    "review",
    "save",
    "solve",
    "survey",
    "trace",
    "worksheet",
]

if not TYPE_CHECKING:
    # anywidget takes half a second to import, which scripts and survey workers need not pay.
    _WIDGET_MODULES = {"CastleWidget": ".widget.board", "LessonWidget": ".widget.lesson"}

    def __getattr__(name: str) -> object:
        if name not in _WIDGET_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_WIDGET_MODULES[name], __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
