"""A plain best-first search on the model, for the goals that the solver knows nothing of.

It prunes only what the move limit rules out, so running dry is a proof.
"""

from __future__ import annotations

import heapq
import time
from collections.abc import Hashable
from typing import NamedTuple

from ..model.moves import Move
from ..model.position import Position
from ..solver import Steps
from .goals import Target, Win

_SLICE_SECONDS = 0.02

_Trail = tuple[Move, "_Trail"] | None
"""The moves that led to a position, last first. Siblings share their tails."""


class Outlook(NamedTuple):
    """A line that reaches a target, or a proof that none does, or neither: unknown."""

    line: tuple[Move, ...] | None = None
    hopeless: bool = False

    @property
    def unknown(self) -> bool:
        return self.line is None and not self.hopeless


UNKNOWN = Outlook()
HOPELESS = Outlook(hopeless=True)


def searching(
    target: Target, start: Position, moves_left: int | None, *, positions: int, seconds: float
) -> Steps[Outlook]:
    """Look for the target among at most that many positions."""

    def key_of(position: Position) -> Hashable:
        return position if target.names_piles else position.key()

    # A win is far away and any will do, so its search is greedier.
    greed = 2 if isinstance(target, Win) else 1
    depths = {key_of(start): 0}
    frontier: list[tuple[int, int, int, Position, _Trail]] = [(0, 0, 0, start, None)]
    pushed = 0
    slice_began = time.perf_counter()
    while frontier:
        _, _, depth, position, trail = heapq.heappop(frontier)
        if target.met(position):
            return Outlook(_unwound(trail))
        for move in position.legal_moves if depth != moves_left else ():
            child = position.after(move)
            known = depths.get(key := key_of(child))
            # Under a limit, a shorter way to a known position may now reach the target in time.
            if known is not None and (moves_left is None or known <= depth + 1):
                continue
            depths[key] = depth + 1
            least = target.least_moves(child)
            if moves_left is None or depth + 1 + least <= moves_left:
                pushed += 1
                score = depth + 1 + greed * least
                order = least * 10**9 + pushed
                heapq.heappush(frontier, (score, order, depth + 1, child, (move, trail)))
        if (spent := time.perf_counter() - slice_began) > _SLICE_SECONDS:
            seconds -= spent
            yield
            slice_began = time.perf_counter()
        if frontier and (len(depths) > positions or seconds <= 0):
            return UNKNOWN
    return HOPELESS


def _unwound(trail: _Trail) -> tuple[Move, ...]:
    moves = []
    while trail is not None:
        move, trail = trail
        moves.append(move)
    return tuple(reversed(moves))
