"""The way that the cards came since the last snapshot, so that a view can show it move by move."""

from __future__ import annotations

from ...display.view_data import Json
from ...model.history import Change

LONGEST_TRAIL = 1000
LONGEST_UNDO = 12
"""With more moves played or undone than these, the cards glide straight to where they end up."""


class Trail:
    """The moves since the last snapshot, or none if the cards have jumped since then."""

    def __init__(self) -> None:
        self._steps: list[list[str | int]] | None = None
        self._since = -1

    def follow(self, change: Change) -> None:
        """Take note of moves that were undone or played."""
        if self._steps is None:
            return
        length = len(self._steps) + len(change.played)
        if len(change.undone) > LONGEST_UNDO or length > LONGEST_TRAIL:
            self.cut()
            return
        self._steps += ([str(m.target), str(m.source), m.count] for m in change.undone)
        self._steps += ([str(m.source), str(m.target), m.count] for m in change.played)

    def cut(self) -> None:
        """The cards jump, so the next snapshot has no trail."""
        self._steps = None

    def take(self, revision: int) -> Json:
        """The trail for the snapshot of this revision. A new one starts there."""
        trail = {"since": self._since, "steps": self._steps or []}
        self._since, self._steps = revision, []
        return trail
