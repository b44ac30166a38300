"""The way that the cards came since the last snapshot, so that a view can show it move by move."""

from __future__ import annotations

from ..model.moves import Move
from ..model.timeline import Timeline
from .snapshot import Json, pile_id

LONGEST_TRAIL = 1000
LONGEST_UNDO = 12
"""Past these the cards glide straight to where they end up."""

Transfer = tuple[str, str, int]


class Trail:
    def __init__(self, timeline: Timeline) -> None:
        self._steps: list[Transfer] | None = None
        self._since = -1
        self._mark(timeline)

    def follow(self, timeline: Timeline) -> None:
        """Take note of one change to the game."""
        was, now = self._ply, timeline.ply
        # Another board's observer may have changed the game again before this one heard.
        in_step = timeline.positions is self._positions and timeline.revision == self._revision + 1
        room = LONGEST_TRAIL - len(self._steps or ())
        if not (in_step and -LONGEST_UNDO <= now - was <= room):
            self.cut()
        elif self._steps is not None:
            self._steps += map(_forward, timeline.moves[was:now])
            self._steps += map(_backward, reversed(timeline.moves[now:was]))
        self._mark(timeline)

    def cut(self) -> None:
        """The cards jump, so the next snapshot has no trail."""
        self._steps = None

    def take(self, revision: int) -> Json:
        """The trail for the snapshot of this revision. A new one starts there."""
        trail = {"since": self._since, "steps": [list(step) for step in self._steps or ()]}
        self._since, self._steps = revision, []
        return trail

    def _mark(self, timeline: Timeline) -> None:
        self._positions, self._ply = timeline.positions, timeline.ply
        self._revision = timeline.revision


def _forward(move: Move) -> Transfer:
    return pile_id(move.source), pile_id(move.target), move.count


def _backward(move: Move) -> Transfer:
    return pile_id(move.target), pile_id(move.source), move.count
