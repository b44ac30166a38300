"""Boards, solutions and saved games, as people and other programs write them."""

from .boards import read_board
from .move_lists import read_moves
from .saved_games import load, save

__all__ = ["load", "read_board", "read_moves", "save"]
