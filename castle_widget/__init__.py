"""Beleaguered Castle solitaire and its family, to play, script, solve and teach in a notebook."""

from .formats import load, read_board, read_moves, save
from .model.cards import Card, Suit
from .model.errors import CastleError, IllegalMoveError, InvalidPositionError, NotationError
from .model.game import Game
from .model.moves import Move, Pile, PileKind
from .model.position import Position
from .model.variants import Variant
from .solver import Analysis, Verdict, solve

__all__ = [
    "Analysis",
    "Card",
    "CastleError",
    "Game",
    "IllegalMoveError",
    "InvalidPositionError",
    "Move",
    "NotationError",
    "Pile",
    "PileKind",
    "Position",
    "Suit",
    "Variant",
    "Verdict",
    "load",
    "read_board",
    "read_moves",
    "save",
    "solve",
]
