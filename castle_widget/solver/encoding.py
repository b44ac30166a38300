"""From a `Position` to the arrays of a search, and how much memory those take."""

from ..model.position import Position, heights_of
from ..model.variants import Variant
from .engine import Engine
from .kernels.space import (
    BUCKETS,
    COUNTERS,
    Anchors,
    Integers,
    Method,
    Nodes,
    Rules,
    Space,
    Weights,
)

_SLOTS_PER_NODE = 1.5
_CARD_CODES = 64


def new_space(
    engine: Engine, position: Position, method: Method, weights: Weights, capacity: int, memory: int
) -> Space:
    """A search of the position that has not begun, with room for `capacity` nodes."""
    variant = position.variant
    decks = variant.decks
    start = _start_of(position)
    crowd_slots = _crowd_slots(variant, memory)
    seen = new_table(engine, capacity)
    return Space(
        rules=Rules(variant.rows, decks, int(variant.moves_runs), int(variant.take_back)),
        method=method,
        weights=weights,
        start=engine.filled(start, "q"),
        places=engine.zeros(_CARD_CODES * decks, "q"),
        anchors=Anchors(*[engine.zeros(len(start), "q") for _ in Anchors._fields]),
        nodes=new_nodes(engine, variant, capacity),
        seen=seen,
        seen_slots=len(seen),
        crowds=engine.zeros(crowd_slots, "i"),
        crowd_slots=crowd_slots,
        buckets=engine.zeros(BUCKETS, "i"),
        moves=engine.blank(_most_moves(variant), "q"),
        played_up=engine.blank(len(start) + 1, "q"),
        counters=engine.zeros(COUNTERS, "q"),
    )


def new_nodes(engine: Engine, variant: Variant, capacity: int) -> Nodes:
    return Nodes(
        positions=engine.blank(capacity * (variant.rows + 1), "q"),
        parent=engine.blank(capacity, "i"),
        move=engine.blank(capacity, "i"),
        waste=engine.blank(capacity, "i"),
        next_waiting=engine.blank(capacity, "i"),
    )


def new_table(engine: Engine, capacity: int) -> Integers:
    return engine.zeros(int(capacity * _SLOTS_PER_NODE), "q")


def most_nodes(variant: Variant, memory: int) -> int:
    """How many nodes fit in that many bytes, with the rest of a search."""
    fixed_bytes = 4 * (_crowd_slots(variant, memory) + BUCKETS)
    node_bytes = 8 * (variant.rows + 1) + 4 * 4 + int(8 * _SLOTS_PER_NODE)
    return (memory - fixed_bytes) // node_bytes


def _crowd_slots(variant: Variant, memory: int) -> int:
    """A power of two: more for the longer searches of several decks, where memory allows."""
    return 1 << min(14 if variant.decks == 1 else 19, memory.bit_length() - 7)


def _most_moves(variant: Variant) -> int:
    """A bound on the moves from one position: to each row from each card that could move, or up."""
    liftable = variant.rows * (variant.top_rank if variant.moves_runs else 1) + 4 * variant.decks
    return (liftable + variant.rows) * variant.rows


def _start_of(position: Position) -> list[int]:
    start: list[int] = []
    for row in position.rows:
        start += [card.code for card in row]
        start.append(0)
    heights, decks = heights_of(position), position.variant.decks
    for first in range(0, len(heights), decks):
        start += sorted(heights[first : first + decks], reverse=True)
    return start
