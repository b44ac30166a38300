"""What is known of a game besides its moves: its key in a log, and how it was played."""

from __future__ import annotations

import math
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field


def new_key() -> str:
    """A name for a game that no other game has."""
    return secrets.token_hex(8)


@dataclass(eq=False)
class Facts:
    """They belong to one deal of one `Game`, so boards that share the game share them too."""

    key: str = ""
    """The name of the game's entry in a log. The first board to show the game chooses it."""
    seconds: float | None = None
    """The time spent on it. None until a move is made by hand."""
    helped: bool = False
    set_up: bool = False
    """Whether the player set out the cards in the editor, so that no number brings them back."""
    grade: str | None = None
    by_hand: bool = False
    """Whether a person has worked on it in this kernel, which is what the user's folder keeps."""
    moved_at: float = field(default_factory=time.monotonic)
    versions: set[str] = field(default_factory=set)
    """The `Tree.digest` of each version that was read or stored. The game may replace these."""
    safe: set[str] = field(default_factory=set)
    """Those that need no entry of their own, since a log, a file or another kernel has them."""
    logged: str = ""
    """The one that the log has. An autosave file keeps it, to go on with that entry."""

    def to_data(self) -> dict[str, object]:
        """The facts that a file keeps beside the game."""
        data: dict[str, object] = {"key": self.key, "seconds": self.seconds, "helped": self.helped}
        return data | ({"set_up": True} if self.set_up else {})

    @staticmethod
    def from_data(data: Mapping[str, object], digest: str) -> Facts:
        """The facts of a game that has been read. Wrong values in the file are passed over."""
        key, seconds = data.get("key"), data.get("seconds")
        return Facts(
            key=key if isinstance(key, str) else "",
            seconds=seconds
            if isinstance(seconds, int | float) and 0 <= seconds < math.inf
            else None,
            helped=data.get("helped") is True,
            set_up=data.get("set_up", data.get("set up")) is True,
            versions={digest},
            safe={digest},
        )
