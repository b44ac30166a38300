"""One game of a game log. The log itself is in `keeping`."""

from __future__ import annotations

from typing import Any, NamedTuple

from .formats.saved_games import game_from_data
from .model.facts import Facts
from .model.game import Game, history_of


class LogEntry(NamedTuple):
    """One game of a log. Its moves are replayed only when `game` is called."""

    key: str
    """The name under which a later version of the game replaces this one."""
    record: dict[str, Any]
    """The game's item in `GameLog.records`."""
    saved: dict[str, Any]
    """The game as a saved game's JSON."""

    @property
    def played(self) -> bool:
        """Whether it has a move. A position that was only set up is neither won nor lost."""
        return any(self.saved.get(name) for name in ("moves", "redo", "continuation"))

    def game(self) -> Game:
        """The game as the player left it. On a board it goes on with this entry."""
        game = game_from_data(self.saved)
        data = self.record | {"key": self.key, "set_up": game.deal is None}
        history_of(game).facts = Facts.from_data(data, history_of(game).tree.digest())
        history_of(game).facts.grade = self.record["grade"]
        return game
