"""Beleaguered Castle solitaire and its family, to play, script, solve and teach in a notebook."""

from .coach.grades import difficulty
from .coach.hints import Hint, hint
from .coach.ratings import rate_moves
from .coach.reviews import Review, review
from .formats import load, read_board, read_moves, save
from .model.cards import Card, Suit
from .model.errors import CastleError, IllegalMoveError, InvalidPositionError, NotationError
from .model.game import Game
from .model.moves import Move, Pile, PileKind
from .model.position import Position
from .model.variants import Variant
from .solver import Analysis, Verdict, solve
from .surveys import Survey, survey

__all__ = [
    "Analysis",
    "Card",
    "CastleError",
    "Game",
    "Hint",
    "IllegalMoveError",
    "InvalidPositionError",
    "Move",
    "NotationError",
    "Pile",
    "PileKind",
    "Position",
    "Review",
    "Suit",
    "Survey",
    "Variant",
    "Verdict",
    "difficulty",
    "hint",
    "load",
    "rate_moves",
    "read_board",
    "read_moves",
    "review",
    "save",
    "solve",
    "survey",
]
