"""How a search shares out its memory among the arrays whose lengths are not fixed.

They lie in this order: the crowds, the bounds, the tables, the nodes, and the set of keys seen. To
grow, the nodes run on over the old set, and a larger set is made beyond them. So no node is ever
copied, and no memory is left unused behind them.
"""

from functools import lru_cache
from typing import NamedTuple

from .addresses import FIRST_ADDRESS, FREE_ADDRESS, WORD
from .kernels.nodes import WORDS_BESIDES_PILES
from .kernels.space import Rules

_GROWTH = 4
"""Large enough that a new set always begins beyond the end of the old one."""
_FIRST_CAPACITY = 6500
_LEAST_CAPACITY = 64
_SLOTS_PER_NODE = 1.5
_MOST_MEMORY = (1 << 32) - (1 << 26)
"""WebAssembly's addresses end at 4 GB, and a winning line is written beyond the other arrays."""


class Arrays(NamedTuple):
    """The arrays of a search at one stage of its growth."""

    capacity: int
    """How many nodes there is room for."""
    words: tuple[int, ...]
    """The address and the length of each array of the `Space`, from `crowds` to `outgrown`."""
    nodes_at: int
    """The address of the first node."""
    end: int
    """The first address beyond them."""


@lru_cache(maxsize=256)
def arrays_of(rules: Rules, limits_waste: bool, cards: int, memory: int) -> tuple[Arrays, ...]:
    """Each stage of a search's growth. The last takes about `memory` bytes.

    `cards` is how many the pool game has, or 0 in a search that does not play it.
    """
    memory = min(memory, _MOST_MEMORY)
    crowds, bounds = _crowd_slots(rules, memory), _bound_slots(rules, limits_waste, memory)
    bounds_at = FREE_ADDRESS + 4 * crowds
    # An ending has few tables, and should not wait for a large cache to be cleared.
    tables = (1 + rules.rows) * min(bounds // 2, memory >> 11, 64 << cards // 4) if cards else 0
    tables_at = bounds_at + WORD * bounds
    nodes_at = tables_at + WORD * tables
    node_words = rules.piles + WORDS_BESIDES_PILES
    most = int((memory - nodes_at + FIRST_ADDRESS) / (WORD * (node_words + _SLOTS_PER_NODE)))
    capacities = [max(most, _LEAST_CAPACITY)]
    while capacities[0] >= _GROWTH * _FIRST_CAPACITY:
        capacities.insert(0, capacities[0] // _GROWTH)
    stages, outgrown = [], (0, 0)
    for capacity in capacities:
        nodes = nodes_at, capacity * node_words
        seen = nodes_at + WORD * nodes[1], int(capacity * _SLOTS_PER_NODE)
        words = FREE_ADDRESS, crowds, bounds_at, bounds, tables_at, tables, *nodes, *seen, *outgrown
        stages.append(Arrays(capacity, words, nodes_at, seen[0] + WORD * seen[1]))
        outgrown = seen
    return tuple(stages)


def _crowd_slots(rules: Rules, memory: int) -> int:
    """A power of two: more for the longer searches of several decks, where memory allows."""
    return 1 << min(14 if rules.decks == 1 else 19, memory.bit_length() - 7)


def _bound_slots(rules: Rules, limits_waste: bool, memory: int) -> int:
    """A power of two. A cache too small for the steps of one bound would be worse than none."""
    if not limits_waste or rules.decks > 1 or memory < 1 << 23:
        return 0
    return 1 << min(18, memory.bit_length() - 7)
