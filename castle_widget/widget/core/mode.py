"""What a board is doing: playing, or showing a solution, a review, a draft or exercises."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

from ...model.game import history_of
from ...model.moves import Move
from ...model.position import Position
from .feature import Command

if TYPE_CHECKING:
    from .session import Session

ModeName = Literal["playing", "solution", "review", "editing", "practice"]


class Mode:
    """The owner of the position on show. A session has one, and entering another leaves it.

    This class is the playing mode, which shows the game's own position. The others extend it,
    and call `session.show()` whenever they have changed their position.
    """

    name: ModeName = "playing"

    any_revision: frozenset[str] = frozenset()
    """Its commands that are accepted from a view that has not yet seen the latest cards."""

    no_moves = ""
    """Why no move can be played from the position on show. It is empty if one can."""

    is_draft = False
    """Whether the cards on show come from the editor, and so are not those of the game's deal."""

    is_ready = True
    """False while it waits for the solver, in which case a later question takes its place."""

    outlasts_changes = False
    """Whether the mode stays when the game changes. Most give way, so that the change is seen."""

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def position(self) -> Position:
        """The position on show."""
        return self.session.game.position

    @property
    def ply(self) -> int | None:
        """How many moves led to the position on show, or None if it was not reached by play."""
        return self.session.game.ply

    @property
    def last_move(self) -> Move | None:
        """The move that led to the position on show, if there was one."""
        return history_of(self.session.game).node.move

    def commands(self) -> Mapping[str, Command]:
        """The commands that a view may send for as long as the mode lasts."""
        return {}

    def section(self) -> dict[str, Any]:
        """The mode's part of the snapshot, as JSON values."""
        return {}

    def take_over(self) -> None:
        """Bring the game to the position on show.

        This must still work once the mode has been left, because a solution that starts from
        this position is reached by way of it.
        """

    def record_help(self) -> None:
        """The player has been shown something that the solver found about the position on show."""
        self.session.record_help()

    def close(self) -> None:
        """The mode is being left, so it stops any work that it has started."""
