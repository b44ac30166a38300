"""The named strategies that define difficulty: one way of playing, with more or less patience.

The player plays up any safe card. Otherwise they try a move from the tidiest position that they
have seen, undoing as far as that takes. They never try a position twice, nor one that differs only
in suits, and they never take a card back.

Any change here changes what "easy" means, and the shipped list of deals with it. That is why this
shares nothing with the solver, whose scores are tuned.
"""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ..model.cards import KING
from ..model.moves import FOUNDATION, FREE_CELL, ROW, Move, Pile
from ..model.position import Position
from ..model.rules import Row
from ..model.shortcuts import finishing_moves, is_safe
from ..model.variants import Variant
from ..solver import Work

_EMPTY_ROW_WORTH = 3
"""An empty row makes a position this much tidier. Each card in a row makes it less tidy by 1."""
_FREE_CELL_COST = 2
"""A card in a free cell counts as much as one that lies above a lower card."""
_BOREDOM = 2
"""A penalty for going round in circles.

It grows with the logarithm of how often the same cards have been rearranged.
"""
_TRIES_PER_SLICE = 100


class Strategy(NamedTuple):
    """A player who gives up after trying a certain number of positions."""

    patience: int
    """How many positions it tries before it gives up, with one full deck."""
    patience_with_three_decks: int

    def tries(self, variant: Variant) -> int:
        """How many positions it tries in that game.

        A small pack has both shorter lines and fewer choices, so this shrinks with the square of
        the top rank.
        """
        patience = self.patience if variant.decks == 1 else self.patience_with_three_decks
        return patience * variant.top_rank**2 // KING**2


CASUAL = Strategy(300, 4500)
PATIENT = Strategy(1000, 9000)


class _RowLook(NamedTuple):
    """What the player notices about a row."""

    untidiness: int
    blockers: int
    """Cards that lie above a lower card."""
    ranks: bytes
    out_of_sequence: int
    """Cards beneath the descending sequence at the free end."""


def playing(position: Position, strategy: Strategy) -> Work[int | None]:
    """How many positions the strategy tries before it wins, or None if it gives up.

    Every move is made by the model's rules, so a win here shows that the position can be won.
    """
    # Of equally tidy positions the newest comes first, so the player undoes no more than they must.
    waiting = [(0, 0, position)]
    seen: set[Hashable] = set()
    rearrangements: Counter[Hashable] = Counter()
    if finishing_moves(position) is not None:
        return 0
    for tried in range(1, strategy.tries(position.variant) + 1):
        if not waiting:
            break
        *_, current = heapq.heappop(waiting)
        for move in _choices(current):
            child = current.after(move)
            untidiness, blockers, ranks, unsorted = zip(*map(_look, child.rows), strict=True)
            if not any(blockers) and finishing_moves(child) is not None:
                return tried
            in_cells = bytes(sorted(card.rank for cell in child.free_cells for card in cell))
            if (look := (tuple(sorted(ranks)), in_cells, child.heights)) not in seen:
                seen.add(look)
                rearrangements[unsorted] += 1
                score = sum(untidiness) + _BOREDOM * rearrangements[unsorted].bit_length()
                score += _FREE_CELL_COST * len(in_cells)
                heapq.heappush(waiting, (score, -len(seen), child))
        if tried % _TRIES_PER_SLICE == 0:
            yield
    return None


def _choices(position: Position) -> Iterator[Move]:
    """The moves that the player considers: one safe play up if there is any, or else the rest."""
    moves = position.legal_moves
    for move in moves:
        if move.target.kind is FOUNDATION and is_safe(position, position.cards_in(move.source)[-1]):
            yield move
            return
    # One empty row is as good as another, and so is one empty free cell.
    spare = [
        Pile(kind, number)
        for kind, piles in ((ROW, position.rows), (FREE_CELL, position.free_cells))
        for number in [number for number, pile in enumerate(piles, 1) if not pile][1:]
    ]
    for move in moves:
        if move.source.kind is not FOUNDATION and move.target not in spare:
            yield move


@lru_cache(maxsize=8192)
def _look(row: Row) -> _RowLook:
    blockers = out_of_sequence = 0
    lowest = KING
    for index, card in enumerate(row):
        blockers += card.rank > lowest
        lowest = min(lowest, card.rank)
        if index and row[index - 1].rank != card.rank + 1:
            out_of_sequence = index
    untidiness = len(row) + blockers if row else -_EMPTY_ROW_WORTH
    return _RowLook(untidiness, blockers, bytes(card.rank for card in row), out_of_sequence)
