"""The positions in which only one move keeps the win, in a game or in a lesson's step."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from ..model.moves import Move
from ..model.position import Position
from ..solver import Budget, Verdict, Work
from .coach import Coach
from .memory import KnownLines

_SHARE = 8
"""No one search may take more than this fraction of the time that is left."""


class OnlyMove(NamedTuple):
    """A moment of a game at which one move kept the win, and every other is proved to lose."""

    number: int
    """The number, from 1, of the move that the player was about to make."""
    move: Move
    """The move that kept the win."""
    found: bool
    """Whether the player made it."""


class Choices(NamedTuple):
    """The moves of a winnable position that are not proved to lose.

    Both lists are empty if the position has a single move, since then there is nothing to choose.
    """

    winning: list[Move]
    undecided: list[Move]

    @property
    def only_move(self) -> Move | None:
        """The move that keeps the win, if there are others and each of them is proved to lose."""
        return self.winning[0] if len(self.winning) == 1 and not self.undecided else None


def judging_choices(
    position: Position,
    known: KnownLines,
    judging: Callable[[Position], Work[Verdict]],
    *,
    enough: int | None = None,
) -> Work[Choices]:
    """Find the moves that keep the win in a winnable position, stopping once there are `enough`.

    Moves that differ only in which empty pile they use are one choice. `judging` is asked about
    the position after a move only if neither `known` nor the move itself shows that it wins.
    """
    yield
    seen: set[Hashable] = set()
    winning, to_search, undecided = [], [], []
    for move in position.legal_moves:
        child = position.after(move)
        if (key := child.key()) in seen:
            continue
        seen.add(key)
        can_be_undone = Move(move.target, move.source, move.count) in child.legal_moves
        if can_be_undone or known.verdict(child) is Verdict.WINNABLE:
            winning.append(move)
        else:
            to_search.append((move, child))
        if len(winning) == enough:
            break
    if len(seen) < 2:
        return Choices([], [])
    for move, child in to_search:
        if len(winning) == enough:
            break
        verdict = yield from judging(child)
        if verdict is Verdict.WINNABLE:
            winning.append(move)
        elif verdict is Verdict.UNKNOWN:
            undecided.append(move)
    return Choices(sorted(winning, key=position.legal_moves.index), undecided)


def finding_only_moves(
    coach: Coach, positions: Sequence[Position], last_winnable: int, budget: Budget
) -> Work[tuple[tuple[OnlyMove, ...], int]]:
    """Find a game's only moves, and count the other moments that the budget left in doubt.

    A position that comes again is counted only the first time.
    """

    def judging(parent: Position, child: Position) -> Work[Verdict]:
        if budget.spent:
            return Verdict.UNKNOWN
        return (yield from coach.judging(child, budget.share(_SHARE), near=parent))

    moments, in_doubt = [], 0
    seen: set[Hashable] = set()
    for ply, position in enumerate(positions[: min(last_winnable + 1, len(positions) - 1)]):
        if position.key() in seen:
            continue
        seen.add(position.key())
        choices = yield from judging_choices(
            position, coach.lines, partial(judging, position), enough=2
        )
        if choices.only_move:
            moments.append(OnlyMove(ply + 1, choices.only_move, found=ply < last_winnable))
        elif len(choices.winning) < 2 and choices.undecided:
            in_doubt += 1
    return tuple(moments), in_doubt
