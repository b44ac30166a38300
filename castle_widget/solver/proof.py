"""What an exhausted search shows can never happen, besides a win.

The search notes each card that it lifts, each rank that it uncovers and each card that it plays
up. It plays an easier game than the real one, so the argument that it misses no win also shows
that it misses none of these. Follow any real line in the search, as `kernels.piles.safe_cards`
and `kernels.swaps` do. At each step the search has a position with the real one's fixed cards
and loose ranks, but for safe cards that it has already played up, and those lie only at the free
ends of piles. So:

- A card that moves in the real line is lifted by the search, then or earlier, from a row with the
  same anchor. Rows with no anchor can stand for one another, so they share one record.
- A row or free cell that is empty in the real line is empty in the search.
- No real foundation is higher than the search's.
- A row's real free card was free at the start, was uncovered by the search, or has come to the
  row from a free cell or a foundation. The search does not follow safe cards along those last
  two ways, so they are allowed here wherever the card could have found a place.

Only "never" carries over. What the search did see may be impossible in the real game.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ..model.cards import SUIT_CARDS, SUITS, Card, Suit
from ..model.position import Position


@dataclass(frozen=True)
class Proof:
    """Bounds on all that can follow a lost position. Whatever lies outside them never happens."""

    position: Position
    _lifted: Sequence[int] = field(repr=False)
    """For each anchor's number, a bit for each rank that was lifted from its row."""
    _uncovered: int = field(repr=False)
    """A bit for each rank that a move left free in a row, and bit 0 for an empty row."""
    _cell_opened: bool = field(repr=False)
    _played_up: int = field(repr=False)
    """A bit for each card's code."""

    @property
    def empty_row(self) -> bool:
        """Whether a row may ever be empty."""
        return bool(self._uncovered & 1) or not all(self.position.rows)

    @property
    def open_free_cell(self) -> bool:
        """Whether a free cell may ever be empty."""
        return self._cell_opened or not all(self.position.free_cells)

    @cached_property
    def heights(self) -> Mapping[Suit, int]:
        """The highest that a foundation of each suit may come."""
        tops = [pile[-1] for pile in self.position.foundations if pile]
        for suit in SUITS:
            tops += [card for card in SUIT_CARDS[suit] if self._played_up >> card.code & 1]
        return {
            suit: max((card.rank for card in tops if card.suit is suit), default=0)
            for suit in SUITS
        }

    @cached_property
    def unmoved(self) -> tuple[int, ...]:
        """For each row, how many of its first cards never move."""
        counts = []
        for row, anchors in zip(self.position.rows, self._anchors(), strict=True):
            count = len(row)
            while count and self._may_move(row[count - 1], anchors[count - 1]):
                count -= 1
            counts.append(count)
        return tuple(counts)

    @cached_property
    def free_ranks(self) -> frozenset[int]:
        """The ranks that may ever be the free card of a row."""
        ranks = {row[-1].rank for row in self.position.rows if row}
        ranks.update(rank for rank in range(1, 14) if self._uncovered >> rank & 1)
        arrivals = {card.rank for card in (*self._cell_cards(), *self._cards_to_take_back())}
        for rank in sorted(arrivals, reverse=True):
            if self.empty_row or rank + 1 in ranks:
                ranks.add(rank)
        return frozenset(ranks)

    def never_freed(self) -> tuple[Card, ...]:
        """The cards of which every copy lies under an anchor that never moves."""
        buried: Counter[Card] = Counter()
        for row, unmoved in zip(self.position.rows, self.unmoved, strict=True):
            anchors = [index for index in range(unmoved) if _is_anchor(row, index)]
            buried.update(row[: max(anchors, default=0)])
        decks = self.position.variant.decks
        cards = (card for card, copies in buried.items() if copies == decks)
        return tuple(sorted(cards, key=lambda card: card.code))

    def _may_move(self, card: Card, anchor: int) -> bool:
        # The search never moves a whole row into an empty one, and the real game may.
        return bool(self._lifted[anchor] >> card.rank & 1) or (anchor == 0 and self.empty_row)

    def _anchors(self) -> Iterator[list[int]]:
        """For each row, the number of the anchor that each card is or lies on, or 0 for none."""
        first_number = 1
        for row in self.position.rows:
            anchors = [0] * len(row)
            for index in range(1, len(row)):
                is_anchor = _is_anchor(row, index)
                anchors[index] = first_number + index if is_anchor else anchors[index - 1]
            yield anchors
            first_number += len(row) + 1

    def _cell_cards(self) -> list[Card]:
        return [card for cell in self.position.free_cells for card in cell]

    def _cards_to_take_back(self) -> list[Card]:
        if not self.position.variant.take_back:
            return []
        return [card for suit in SUITS for card in SUIT_CARDS[suit][: self.heights[suit]]]


def _is_anchor(row: Sequence[Card], index: int) -> bool:
    return index > 0 and row[index - 1].rank != row[index].rank + 1
