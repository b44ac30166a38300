"""The game log."""

from ..game_log import GameLog

Logbook = GameLog

__all__ = ["GameLog", "Logbook"]
