"""One search: from a `Position` to the kernels' memory, and back to a line or a proof."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from functools import lru_cache

from ..model.moves import Move
from ..model.position import Position
from .addresses import FIELDS, FIRST_ADDRESS, WORD
from .arrays import arrays_of
from .engines import Instance
from .kernels.nodes import WORDS_BESIDES_PILES
from .kernels.piles import IN_FREE_CELL, SUITS_AT, suit_bits
from .kernels.space import (
    CELL_OPENED,
    CONTESTED,
    COUNTERS,
    DEPTH,
    FIRST_SWAP,
    FULL,
    MOST_PLACES,
    NEXT_NODE,
    NO_LIMIT,
    PAUSED,
    PLAYED_UP,
    POSTPONED,
    RECORDS,
    REOPENED,
    RESULT,
    ROOT,
    SEEN_PREPARED,
    SWAPPING,
    UNCOVERED,
    WINNER,
    Method,
    Weights,
)
from .proof import Proof
from .supported_rules import kernel_rules
from .unpacking import replayed
from .work import Work

ALL_RANKS = (1 << 14) - 2

_COUNTERS_AT = FIELDS["counters"].address


@lru_cache(maxsize=256)
def method(
    *,
    known_ranks: int = 0,
    tries_swaps: bool = True,
    takes_back: bool = True,
    witnessed_cards: int = 0,
    focused: bool = False,
    coarse: bool = False,
    a_star: bool = False,
    waste_limit: int = NO_LIMIT,
    plays_safe_cards: bool = True,
    one_empty_row: bool = True,
) -> Method:
    """The choices that make one search differ from another. Only tests turn off the last two."""
    key_mask = IN_FREE_CELL | (1 << SUITS_AT) - 1
    for rank in range(known_ranks.bit_length()):
        if known_ranks >> rank & 1:
            key_mask |= suit_bits(rank, rank)
    return Method(
        known_ranks=known_ranks,
        key_mask=key_mask,
        tries_swaps=int(tries_swaps),
        takes_back=int(takes_back),
        witnessed_cards=witnessed_cards,
        plays_safe_cards=int(plays_safe_cards),
        one_empty_row=int(one_empty_row),
        coarse=int(coarse),
        focused=int(focused),
        a_star=int(a_star),
        waste_limit=waste_limit,
    )


class Search:
    """A best-first search that can be run a little at a time. Its memory grows as it does."""

    def __init__(
        self,
        instance: Instance,
        slice_effort: int,
        position: Position,
        method: Method,
        weights: Weights,
        memory: int,
    ) -> None:
        """It takes over the instance from any earlier search, and at most `memory` bytes there."""
        self._instance = instance
        self._slice_effort = slice_effort
        self._position = position
        self.method = method
        rules = kernel_rules(position.variant)
        cards = sum(map(len, position.rows)) if method.a_star else 0
        limits_waste = method.waste_limit != NO_LIMIT
        self._arrays, *self._larger = arrays_of(rules, limits_waste, cards, memory)
        self._counters = array("q", bytes(COUNTERS * WORD))
        self._nodes_when_exhausted = 0
        self.is_out_of_memory = False
        instance.reserve(self._arrays.end)
        settings = rules, method, weights, (0, 0), self._arrays.words, (0, 0), self._counters
        instance.write(FIRST_ADDRESS, b"".join(map(_packed, (*settings, _start_of(position)))))

    @property
    def nodes(self) -> int:
        """How many positions it has stored."""
        return max(0, self._counters[NEXT_NODE] - self._counters[RECORDS] - ROOT)

    @property
    def contested_cards(self) -> int:
        """The set of cards that a swap would have let move, before any swap was allowed."""
        return self._counters[CONTESTED]

    @property
    def is_swapping(self) -> bool:
        """Whether `allow_swaps` has let it try the moves that need a swap."""
        return bool(self._counters[SWAPPING])

    @property
    def first_swap(self) -> int:
        """After a win, the first packed move that needed a swap, or 0 if the win is real."""
        return self._counters[FIRST_SWAP]

    def run(self, nodes: int) -> Work[int]:
        """Search until WON or EXHAUSTED, or until FULL of memory or of `nodes` more nodes."""
        allowed = max(ROOT, self._counters[NEXT_NODE]) + nodes
        while True:
            capacity = self._arrays.capacity
            self._write("turn.effort", (self._slice_effort, min(allowed, capacity)))
            self._instance.call("advance")
            self._counters = self._read(_COUNTERS_AT, COUNTERS)
            status = self._counters[RESULT]
            if status == PAUSED:
                yield
            elif status != FULL or allowed <= capacity:
                return status
            elif self._grow():
                yield
            else:
                self.is_out_of_memory = True
                return FULL

    def allow_swaps(self) -> bool:
        """Once exhausted, go on with the postponed moves. False if there is no more to try."""
        counters = self._counters
        # More swaps become allowed only as witnesses are added.
        if not counters[POSTPONED] or self.nodes == self._nodes_when_exhausted:
            return False
        self._nodes_when_exhausted = self.nodes
        counters[SWAPPING], counters[REOPENED], counters[POSTPONED] = 1, counters[POSTPONED], 0
        self._write("counters", counters)
        return True

    def limit_waste(self, waste: int) -> None:
        """Go on, past any win, in search of lines with less waste than this."""
        self._counters[WINNER] = 0
        self._write("counters", self._counters)
        self._write("method.waste_limit", [waste])

    def winning_line(self) -> tuple[Move, ...]:
        """The moves to the last King, each checked by the model's own rules."""
        # Each card goes up once, and once more for each move that takes it back.
        address, room = self._arrays.end, 2 * self._counters[DEPTH] + MOST_PLACES
        self._instance.reserve(address + 4 * room)
        self._write("line", (address, room))
        self._instance.call("write_line")
        length = self._read(_COUNTERS_AT, COUNTERS)[RESULT]
        return replayed(self._position, array("i", self._instance.read(address, 4 * length)))

    def stored(self) -> tuple[array[int], int]:
        """For each node from 0, the word that holds its parent and move; and the node that won."""
        piles = kernel_rules(self._position.variant).piles
        width, end = piles + WORDS_BESIDES_PILES, self._counters[NEXT_NODE]
        origins = array("q")
        # The nodes may fill hundreds of megabytes, so they are copied a part at a time.
        for first in range(0, end, 1 << 16):
            address = self._arrays.nodes_at + first * width * WORD
            origins += self._read(address, min(1 << 16, end - first) * width)[piles + 1 :: width]
        return origins, self._counters[WINNER]

    def proof(self) -> Proof:
        """What the search never saw. It holds once the swaps are exhausted too."""
        return Proof(
            self._position,
            tuple(self._read(FIELDS["anchors.lifted"].address, len(_start_of(self._position)))),
            self._counters[UNCOVERED],
            bool(self._counters[CELL_OPENED]),
            self._counters[PLAYED_UP],
        )

    def _grow(self) -> bool:
        """Make room for more nodes. False if the budget or the computer has no more memory."""
        if not self._larger:
            return False
        try:
            self._instance.reserve(self._larger[0].end)
        except MemoryError:
            return False
        self._arrays = self._larger.pop(0)
        self._counters[SEEN_PREPARED] = 0
        self._write("crowds", self._arrays.words)
        self._write("counters", self._counters)
        return True

    def _write(self, first_field: str, words: Iterable[int]) -> None:
        self._instance.write(FIELDS[first_field].address, _packed(words))

    def _read(self, address: int, words: int) -> array[int]:
        return array("q", self._instance.read(address, words * WORD))


def _packed(words: Iterable[int]) -> bytes:
    return array("q", words).tobytes()


def _start_of(position: Position) -> list[int]:
    start: list[int] = []
    for pile in position.rows + position.free_cells:
        start += [card.code for card in pile]
        start.append(0)
    heights, decks = position.heights, position.variant.decks
    for first in range(0, len(heights), decks):
        start += sorted(heights[first : first + decks], reverse=True)
    return start
