"""Beleaguered Castle solitaire and its family, to play, script, solve and teach in a notebook."""

from .formats import load, read_board, read_moves, save
from .model.cards import Card, Suit
from .model.errors import CastleError, IllegalMoveError, InvalidPositionError, NotationError
from .model.game import Game
from .model.moves import Move, Pile, PileKind
from .model.position import Position
from .model.variants import Variant

__all__ = [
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
    "load",
    "read_board",
    "read_moves",
    "save",
]
