"""One search: its arrays, which grow as it does, and what can be read from them."""

from __future__ import annotations

from collections import Counter

from ..model.cards import Card
from ..model.position import Position
from .encoding import most_nodes, new_nodes, new_space, new_table
from .engine import Engine
from .kernels.space import (
    CONTESTED,
    FULL,
    NEXT_NODE,
    PAUSED,
    POSTPONED,
    RECORDS,
    REOPENED,
    SWAPPING,
    WINNER,
    Integers,
    Method,
    Weights,
)
from .kernels.start import ROOT
from .steps import Steps

# Growing holds the old arrays and the new at once. A large factor keeps that peak near the limit.
_GROWTH = 8
_FIRST_CAPACITY = 3000
_MOST_NODES = 1 << 30
_COPY_CHUNK = 1 << 19


class Search:
    def __init__(
        self, engine: Engine, position: Position, method: Method, weights: Weights, memory: int
    ) -> None:
        """`memory` is the most that it may take, in bytes."""
        self._engine = engine
        self._position = position
        most = most_nodes(position.variant, memory)
        self._capacities = [min(max(most, 64), _MOST_NODES)]
        while self._capacities[-1] >= _GROWTH * _FIRST_CAPACITY:
            self._capacities.append(self._capacities[-1] // _GROWTH)
        self._space = new_space(engine, position, method, weights, self._capacities.pop(), memory)
        self._nodes_when_dry = 0
        self.is_out_of_memory = False

    @property
    def nodes(self) -> int:
        return max(0, int(self._space.counters[NEXT_NODE] - self._space.counters[RECORDS]) - ROOT)

    @property
    def contested_cards(self) -> int:
        """The set of cards that a swap would have let move, before any swap was allowed."""
        return int(self._space.counters[CONTESTED])

    @property
    def is_swapping(self) -> bool:
        return bool(self._space.counters[SWAPPING])

    def running(self, nodes: int) -> Steps[int]:
        """Search until WON or DRY, or until FULL of memory or of `nodes` more nodes."""
        allowed = max(ROOT, int(self._space.counters[NEXT_NODE])) + nodes
        while True:
            capacity = len(self._space.nodes.parent)
            limit = min(allowed, capacity)
            status = self._engine.advance(self._space, self._engine.slice_effort, limit)
            if status == PAUSED:
                yield
            elif status != FULL or allowed <= capacity:
                return status
            elif self._capacities:
                yield from self._growing(self._capacities.pop())
            else:
                self.is_out_of_memory = True
                return FULL

    def allow_swaps(self) -> bool:
        """After running dry, go on with the postponed moves. False if there is no more to try."""
        counters = self._space.counters
        # More swaps become allowed only as witnesses are added.
        if not counters[POSTPONED] or self.nodes == self._nodes_when_dry:
            return False
        self._nodes_when_dry = self.nodes
        counters[SWAPPING], counters[REOPENED], counters[POSTPONED] = 1, counters[POSTPONED], 0
        return True

    def limit_waste(self, waste: int) -> None:
        """Go on, past any win, in search of lines that waste fewer moves than this."""
        self._space.counters[WINNER] = 0
        self._space = self._space._replace(method=self._space.method._replace(waste_limit=waste))

    def winning_path(self) -> list[int]:
        """The packed moves to the win, without the safe cards."""
        nodes, node, path = self._space.nodes, self._space.counters[WINNER], []
        while node != ROOT:
            path.append(int(nodes.move[node]))
            node = nodes.parent[node]
        return path[::-1]

    def winning_line(self) -> list[int]:
        """The packed moves to the win, to the last King."""
        path = self.winning_path()
        line = self._engine.blank(2 * len(path) + len(self._space.start), "i")
        length = self._engine.write_line(self._space, self._engine.filled(path, "i"), line)
        return _as_list(line)[:length]

    def never_freed(self) -> tuple[Card, ...]:
        """After a proof: the cards of which every copy lies under an anchor that never moved."""
        lifted = _as_list(self._space.anchors.lifted)
        buried: Counter[Card] = Counter()
        first_number = 1
        for row in self._position.rows:
            for index in range(len(row) - 1, 0, -1):
                is_anchor = row[index - 1].rank != row[index].rank + 1
                if is_anchor and not lifted[first_number + index]:
                    buried.update(row[:index])
                    break
            first_number += len(row) + 1
        decks = self._position.variant.decks
        cards = (card for card, copies in buried.items() if copies == decks)
        return tuple(sorted(cards, key=lambda card: card.code))

    def _growing(self, capacity: int) -> Steps[None]:
        engine, old = self._engine, self._space
        try:
            nodes = new_nodes(engine, self._position.variant, capacity)
            table = new_table(engine, capacity)
        except MemoryError:
            self._capacities.clear()
            return
        for small, large in zip(old.nodes, nodes, strict=True):
            for first in range(0, len(small), _COPY_CHUNK):
                last = min(first + _COPY_CHUNK, len(small))
                large[first:last] = small[first:last]
                yield
        for first in range(0, len(old.seen), chunk := 8 * engine.slice_effort):
            engine.copy_entries(old.seen, table, first, min(first + chunk, len(old.seen)))
            yield
        self._space = old._replace(nodes=nodes, seen=table, seen_slots=len(table))


def _as_list(integers: Integers) -> list[int]:
    return memoryview(integers).tolist()  # type: ignore[arg-type]
