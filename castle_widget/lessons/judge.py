"""Whether a target can still be reached, by the cheapest means that settles it."""

from __future__ import annotations

from ..coach.narration import positions_along
from ..model.moves import Move
from ..model.position import Position
from ..solver import Steps, Verdict, solving
from .goals import Target, Win
from .search import HOPELESS, UNKNOWN, Outlook, searching

_GLANCE = 2_000
"""Positions searched before the solver is asked. Small exercises never wait for its compiler."""
_MOST_CARDS_FOR_A_GLANCE = 28
_MOST_POSITIONS = 200_000
_MOST_REMEMBERED = 20_000


class Judge:
    """Answers for one target. It remembers its lines, so hints follow one and never circle."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self._lines: dict[Position, tuple[Move, ...]] = {}
        self._hopeless: set[tuple[Position, int | None]] = set()

    def outlook(self, position: Position, moves_left: int | None, seconds: float) -> Steps[Outlook]:
        if self.target.met(position):
            return Outlook(())
        line = self._lines.get(position)
        if line is not None and (moves_left is None or len(line) <= moves_left):
            return Outlook(line)
        if (position, moves_left) in self._hopeless or (position, None) in self._hopeless:
            return HOPELESS
        if moves_left is not None and max(1, self.target.least_moves(position)) > moves_left:
            return HOPELESS
        found = yield from self._finding(position, moves_left, seconds)
        if len(self._lines) + len(self._hopeless) > _MOST_REMEMBERED:
            self._lines, self._hopeless = {}, set()
        if found.hopeless:
            self._hopeless.add((position, moves_left))
        self._remember(position, found.line or ())
        return found

    def _remember(self, position: Position, line: tuple[Move, ...]) -> None:
        # Keeping the shorter of two lines means that each hint brings the target nearer.
        for ply, move in enumerate(line):
            known = self._lines.get(position)
            if known is None or len(known) > len(line) - ply:
                self._lines[position] = line[ply:]
            position = position.after(move)

    def _finding(self, start: Position, moves_left: int | None, seconds: float) -> Steps[Outlook]:
        target = self.target
        to_win = isinstance(target, Win)
        if not to_win or sum(map(len, start.rows)) <= _MOST_CARDS_FOR_A_GLANCE:
            found = yield from searching(
                target, start, moves_left, positions=_GLANCE, seconds=seconds
            )
            if not found.unknown:
                return found

        analysis = yield from solving(start, seconds=seconds)
        if (found := self._along(start, analysis.moves, moves_left)).line is not None:
            return found
        if to_win and analysis.verdict is not Verdict.WINNABLE:
            return HOPELESS if analysis.verdict is Verdict.UNWINNABLE else UNKNOWN
        found = yield from searching(
            target, start, moves_left, positions=_MOST_POSITIONS, seconds=seconds
        )
        if not (to_win and found.unknown):
            return found

        analysis = yield from solving(start, seconds=seconds, shortest=True)
        found = self._along(start, analysis.moves, moves_left)
        return HOPELESS if found.unknown and analysis.optimal else found

    def _along(
        self, start: Position, win: tuple[Move, ...] | None, moves_left: int | None
    ) -> Outlook:
        """The beginning of a winning line, if that passes the target in time."""
        line = (win or ())[:moves_left]
        for ply, position in enumerate(positions_along(start, line)):
            if self.target.met(position):
                return Outlook(line[:ply])
        return UNKNOWN
