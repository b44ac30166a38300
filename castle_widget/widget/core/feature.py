"""How anything is added to a board: commands, a section of the snapshot, and news of the game."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from ...model.errors import CastleError, quoted, true_or_false, whole_number
from ...model.game import Game
from ...model.moves import Move

if TYPE_CHECKING:
    from .session import Session

MAX_TEXT = 200


class Request:
    """A message from a view. The browser can send anything, so each value is checked when read."""

    def __init__(self, message: Mapping[str, object]) -> None:
        self._message = message

    def has(self, name: str) -> bool:
        return self._message.get(name) is not None

    def unchecked(self, name: str) -> object:
        return self._message.get(name)

    def text(self, name: str, longest: int = MAX_TEXT) -> str:
        value = self._message.get(name)
        if not isinstance(value, str) or len(value) > longest:
            raise CastleError(
                f"{name} must be text of at most {longest:,} characters, not {quoted(value)}."
            )
        return value

    def integer(self, name: str, low: int, high: int | None = None) -> int:
        return whole_number(name, self._message.get(name), low, high)

    def flag(self, name: str) -> bool:
        return true_or_false(name, self._message.get(name))

    def choice(self, name: str, options: Collection[str]) -> str:
        value = self.text(name)
        if value not in options:
            raise CastleError(f"This board offers no {name} {quoted(value)}.")
        return value


Command = Callable[[Request], object]
"""Returns the reply, as JSON values. Raising a `CastleError` refuses, and the board shows why."""


class Action(NamedTuple):
    """Something that the player did on the board, with the moves that it played or undid."""

    kind: Literal["move", "undo", "redo", "restart", "finish"]
    moves: tuple[Move, ...]


class Feature:
    """Every hook runs under the session's lock, so slow work belongs in `session.jobs`."""

    name = ""
    """The key of its section in the snapshot. Empty if it has none."""

    any_revision: frozenset[str] = frozenset()
    """Its commands that are accepted from a view that has not yet seen the latest cards."""

    unlocked: frozenset[str] = frozenset()
    """Its commands that read or write files, and so run outside the lock, at any revision."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def commands(self) -> Mapping[str, Command]:
        return {}

    def section(self) -> object:
        """JSON values, built afresh for each snapshot."""
        return None

    def traits(self) -> Mapping[str, object]:
        """Values for the widget's traits."""
        return {}

    def changed(self) -> None:
        """The cards have moved, by any route. A loop in a cell may call this very often."""

    def shown(self) -> None:
        """The mode has changed, or the position on show has. It also follows each `changed`."""

    def replaced(self, left: Game) -> None:
        """Another game has taken the place of `left`. `changed` is called next."""

    def noted(self) -> None:
        """The note on the game's position has changed."""

    def acted(self, action: Action) -> None:
        """The change just reported was made by the player."""

    def option_changed(self, name: str) -> None:
        """That one of `session.options` has a new value, from the board or from Python."""

    def poll_ms(self) -> int | None:
        """The longest that views should wait between polls, if it needs them to poll."""
        return None

    def polled(self) -> None:
        """A view has polled. This hook alone runs outside the lock."""

    def settled(self) -> None:
        """A burst of changes is over, so work that was put off can be done."""

    def close(self) -> None:
        """The board is closing."""
