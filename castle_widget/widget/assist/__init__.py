"""The solver behind the board: verdict, hints, move ratings, the solution player and review."""

from .assist import Assist

__all__ = ["Assist"]
