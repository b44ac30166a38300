"""The memory of lines that reach a goal, and of positions from which none does."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from ..model.lines import replay
from ..model.moves import Move
from ..model.position import Position
from ..solver import Verdict

MOST_POSITIONS = 100_000
"""When more positions than this are held, all are forgotten but the line that is being added."""


class _NextMove(NamedTuple):
    position: Position
    move: Move
    length: int
    """The goal is at most this many moves away."""


class KnownLines:
    """What has been found out about one goal, which by default is to win.

    A position keeps the first move of its shortest known line. Each such move leads to a position
    with a shorter one, so following them never goes round in circles. Threads may share this.
    """

    def __init__(
        self, goal: Callable[[Position], bool] | None = None, *, pile_order_matters: bool = False
    ) -> None:
        self._is_met = goal or (lambda position: position.won)
        self._pile_order_matters = pile_order_matters
        self._next_moves: dict[Hashable, _NextMove] = {}
        self._losses: dict[Hashable, float] = {}
        """The number of moves that was proved too few, which is infinite for an outright loss."""
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._next_moves) + len(self._losses)

    def verdict(self, position: Position, moves_left: int | None = None) -> Verdict:
        """Whether the goal can be reached in that many moves, as far as is known with no search."""
        if self._is_met(position):
            return Verdict.WINNABLE
        key, limit = self._key(position), math.inf if moves_left is None else moves_left
        known = self._next_moves.get(key)
        if known and (known.length <= limit or len(self.line(position)) <= limit):
            return Verdict.WINNABLE
        if self._losses.get(key, 0) >= limit or not position.legal_moves:
            return Verdict.UNWINNABLE
        return Verdict.UNKNOWN

    def line(self, position: Position) -> tuple[Move, ...]:
        """The shortest known way to the goal. It is empty if the goal is met, or none is known."""
        return tuple(move for _, move in self.following(position))

    def following(self, position: Position) -> Iterator[tuple[Position, Move]]:
        """Each position along the shortest known way to the goal, with the move to make there."""
        next_moves = self._next_moves
        while known := next_moves.get(self._key(position)):
            move = known.move
            if position != known.position:
                # The same piles lie in another order, so the move is found by their cards.
                wanted = _by_cards(known.position, move)
                move = next(m for m in position.legal_moves if _by_cards(position, m) == wanted)
            yield position, move
            position = position.after(move)

    def add_line(self, position: Position, moves: Sequence[Move]) -> None:
        """Remember moves that lead to the goal, or to a position with a known line."""
        line = replay(position, moves)
        with self._lock:
            if len(self) > MOST_POSITIONS:
                line = replay(position, (*moves, *self.line(line.end)))
                self._next_moves, self._losses = {}, {}
            if self.verdict(line.end) is not Verdict.WINNABLE:
                return  # The line that these moves join has just been forgotten.
            known = self._next_moves.get(self._key(line.end))
            length = known.length if known else 0
            for before, move in zip(line.positions[-2::-1], reversed(line.moves), strict=True):
                known = self._next_moves.get(key := self._key(before))
                if self._is_met(before):
                    length = 0
                elif known and known.length <= length + 1:
                    length = known.length
                else:
                    length += 1
                    self._next_moves[key] = _NextMove(before, move, length)

    def add_loss(self, position: Position, moves_left: int | None = None) -> None:
        """Remember a proof that the goal cannot be reached, at all or in that many moves."""
        key, limit = self._key(position), math.inf if moves_left is None else moves_left
        if len(self._losses) > MOST_POSITIONS:
            self._losses = {}
        self._losses[key] = max(limit, self._losses.get(key, 0))

    def _key(self, position: Position) -> Hashable:
        return position if self._pile_order_matters else position.key()


def _by_cards(position: Position, move: Move) -> Hashable:
    piles = ((pile.kind, position.cards_in(pile)) for pile in (move.source, move.target))
    return (*piles, move.count)
