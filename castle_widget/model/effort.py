"""Counting what a player does while it thinks: the moves that it tries, and any use of the solver.

The count belongs to the thread that runs the player, so a board or a survey on another thread adds
nothing to it.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any


@dataclass(slots=True)
class Effort:
    """What a player has done in one game."""

    tried: int = 0
    """The number of moves that it gave to `Position.after` or `Game.play`."""
    called_solver: bool = False
    """Whether it started a search by this package's solver, directly or through the coach."""
    record: Callable[[Any, Any, Any], object] | None = None
    """In a trace, this is given each legal move that is tried, between its two positions."""


EFFORT: ContextVar[Effort | None] = ContextVar("effort", default=None)
"""The effort of the player whose code is running, or None if no player's is."""


def note_solver_call() -> None:
    """Record that the running player has used the solver, if a player is running."""
    if (effort := EFFORT.get()) is not None:
        effort.called_solver = True
