"""How anything is added to a board: commands, a section of the snapshot, and news of the game."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..model.errors import IllegalMoveError
from ..model.moves import Move
from .request import Request

if TYPE_CHECKING:
    from .table import Table

Command = Callable[[Request], object]
"""Returns the reply, as JSON values. Raising a `CastleError` refuses, and the board shows why."""


class Action(NamedTuple):
    """Something that the player did on the board, with the moves that it played or undid."""

    kind: Literal["move", "undo", "redo", "restart", "finish"]
    moves: tuple[Move, ...]


class Feature:
    """Every hook runs under the table's lock, so slow work belongs in `table.jobs`."""

    name = ""
    """The key of its section in the snapshot. Empty if it has none."""

    timeless: frozenset[str] = frozenset()
    """Its commands that are accepted from a view that has not yet seen the latest cards."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def commands(self) -> Mapping[str, Command]:
        return {}

    def section(self) -> object:
        """JSON values, built afresh for each snapshot."""
        return None

    def traits(self) -> Mapping[str, object]:
        """Values for the widget's traits."""
        return {}

    def changed(self) -> None:
        """The game has changed, by any route. A loop in a cell may call this very often."""

    def acted(self, action: Action) -> None:
        """The change just reported was made by the player."""

    def refused(self, error: IllegalMoveError) -> None:
        """The player tried an illegal move."""

    def settled(self) -> None:
        """A burst of changes is over, so work that was put off can be done."""

    def close(self) -> None:
        """The board is closing."""
