"""Whether a goal can still be reached, by the cheapest means that settles it."""

from __future__ import annotations

import heapq
import time
from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import permutations

from ...coach.memory import KnownLines
from ...model.errors import IllegalMoveError
from ...model.lines import replay
from ...model.moves import FOUNDATION, Move, pile_move
from ...model.position import Position
from ...model.shortcuts import other_targets
from ...solver import Budget, Verdict, Work, solving
from .goals import PositionGoal, Predicate, Win

Found = tuple[Verdict, tuple[Move, ...]]
"""A verdict in which "winnable" means that the goal can be reached, and the way there."""

_SHORT_SEARCH = 2_000
"""Positions searched before the solver is asked, so that small exercises never need it."""
_MOST_CARDS_FOR_A_SHORT_SEARCH = 28
_LONG_SEARCH = 200_000
_SLICE_SECONDS = 0.02


class Judge:
    """Says whether one goal can be reached from a position.

    It remembers the lines that it finds, so that hints keep to one of them and never go in circles.
    """

    def __init__(self, goal: PositionGoal, lines: KnownLines | None = None) -> None:
        self._goal = goal
        if lines is None:
            lines = KnownLines(goal.met, pile_order_matters=goal.names_piles)
        self.lines = lines

    def judging(self, position: Position, moves_left: int | None, seconds: float) -> Work[Verdict]:
        """Say whether the goal can be reached in `moves_left` moves, or at all if that is None.

        If it can, the verdict is "winnable" and `lines` then has a way there. `seconds` limits each
        search.
        """
        if (verdict := self.lines.verdict(position, moves_left)) is not Verdict.UNKNOWN:
            return verdict
        if moves_left is not None and max(1, self._goal.least_moves(position)) > moves_left:
            return Verdict.UNWINNABLE
        verdict, line = yield from self._finding(position, moves_left, seconds)
        if verdict is Verdict.WINNABLE:
            self.lines.add_line(position, line)
        elif verdict is Verdict.UNWINNABLE:
            self.lines.add_loss(position, moves_left)
        return verdict

    def _finding(self, start: Position, moves_left: int | None, seconds: float) -> Work[Found]:
        """Try a short search, the solver, a long search and a shortest win, in that order."""
        goal = self._goal
        to_win = isinstance(goal, Win)
        if not to_win or sum(map(len, start.rows)) <= _MOST_CARDS_FOR_A_SHORT_SEARCH:
            found = yield from _searching(
                goal, start, moves_left, positions=_SHORT_SEARCH, seconds=seconds
            )
            if found[0] is not Verdict.UNKNOWN:
                return found

        analysis = yield from solving(start, Budget(seconds))
        if line := self._as_far_as_the_goal(start, analysis.moves, moves_left):
            return Verdict.WINNABLE, line
        if to_win and analysis.verdict is not Verdict.WINNABLE:
            return analysis.verdict, ()
        found = yield from _searching(
            goal, start, moves_left, positions=_LONG_SEARCH, seconds=seconds
        )
        if not to_win or found[0] is not Verdict.UNKNOWN:
            return found

        analysis = yield from solving(start, Budget(seconds), shortest=True)
        if line := self._as_far_as_the_goal(start, analysis.moves, moves_left):
            return Verdict.WINNABLE, line
        return Verdict.UNWINNABLE if analysis.optimal else Verdict.UNKNOWN, ()

    def _as_far_as_the_goal(
        self, start: Position, win: tuple[Move, ...] | None, moves_left: int | None
    ) -> tuple[Move, ...]:
        """The beginning of a winning line, if that meets the goal in time."""
        line = (win or ())[:moves_left]
        positions = replay(start, line).positions
        return next((line[:ply] for ply, at in enumerate(positions) if self._goal.met(at)), ())


def _searching(
    goal: PositionGoal, start: Position, moves_left: int | None, *, positions: int, seconds: float
) -> Work[Found]:
    """A best-first search among at most that many positions, for goals that the solver lacks.

    It prunes only what the move limit rules out, so running out of positions to try is a proof.
    """

    def key_of(position: Position) -> Hashable:
        return position if goal.names_piles else position.key()

    # A win is far away and any will do, so its search is greedier.
    greed = 2 if isinstance(goal, Win) else 1
    depths = {key_of(start): 0}
    frontier: list[tuple[int, int, Position, tuple[Move, ...]]] = [(0, 0, start, ())]
    pushed = 0
    slice_began = time.perf_counter()
    while frontier:
        _, _, position, line = heapq.heappop(frontier)
        depth = len(line)
        if goal.met(position):
            return Verdict.WINNABLE, line
        for move in _moves_to_try(goal, position) if depth != moves_left else ():
            child = position.after(move)
            known = depths.get(key := key_of(child))
            # Under a limit, a shorter way to a known position may now reach the goal in time.
            if known is not None and (moves_left is None or known <= depth + 1):
                continue
            depths[key] = depth + 1
            least = goal.least_moves(child)
            if moves_left is None or depth + 1 + least <= moves_left:
                pushed += 1
                score = depth + 1 + greed * least
                order = least * 10**9 + pushed
                heapq.heappush(frontier, (score, order, child, (*line, move)))
        if (spent := time.perf_counter() - slice_began) > _SLICE_SECONDS:
            seconds -= spent
            yield
            slice_began = time.perf_counter()
        if frontier and (len(depths) > positions or seconds <= 0):
            return Verdict.UNKNOWN, ()
    return Verdict.UNWINNABLE, ()


def _moves_to_try(goal: PositionGoal, position: Position) -> Iterator[Move]:
    """The legal moves, and for a goal that is a teacher's function, their twins too.

    `legal_moves` leaves out moves that differ only in which foundation or free cell they use. No
    other goal can tell those apart, but a function can.
    """
    yield from position.legal_moves
    if not isinstance(goal, Predicate):
        return
    yield from other_targets(position)
    if position.variant.decks > 1 and position.variant.take_back:
        for (source, height), (onto, below) in permutations(enumerate(position.heights), 2):
            if height == below + 1:
                with suppress(IllegalMoveError):
                    yield position.mutable().play(pile_move(FOUNDATION, source, FOUNDATION, onto))
