"""The set of keys met so far: nodes in slots, by open addressing.

A position's key is its foundations and its piles in any order, less the forgotten suits. The hash
only finds the slot. Whole keys are compared, so no position is ever mistaken for another.
"""

from .moves import position_at
from .space import Integers, Space

_LOW_62 = (1 << 62) - 1
_HASH_BITS = 31
_NODE_MASK = (1 << 32) - 1


def scrambled(word: int) -> int:
    """A well-mixed 56-bit value. Masking makes overflow the same compiled and interpreted."""
    word = (word ^ word >> 23) * 0x2545F4914F6CDD1D & _LOW_62
    return ((word ^ word >> 31) * 0x1B873593CC9E2D51 & _LOW_62) >> 6


def key_hash(space: Space, at: int) -> int:
    positions, piles = space.nodes.positions, space.rules.piles
    total = scrambled(positions[at + piles] | 1 << 60)
    for index in range(piles):
        total += scrambled(positions[at + index] & space.method.key_mask)
    return total >> 20 & (1 << _HASH_BITS) - 1


def find_slot(space: Space, at: int, hashed: int) -> int:
    """The slot that holds a node with this position's key, or else the free slot for it."""
    slot = _first_slot(space.seen_slots, hashed)
    while space.seen[slot]:
        if space.seen[slot] >> 32 == hashed and _same_key(
            space, at, position_at(space, node_in(space, slot))
        ):
            break
        slot = _next_slot(space.seen_slots, slot)
    return slot


def node_in(space: Space, slot: int) -> int:
    return space.seen[slot] & _NODE_MASK


def fill_slot(space: Space, slot: int, hashed: int, node: int) -> None:
    space.seen[slot] = hashed << 32 | node


def copy_entries(old: Integers, new: Integers, first: int, last: int) -> None:
    """Enter the old set's slots, from first to before last, in a larger set."""
    for index in range(first, last):
        if old[index]:
            slot = _first_slot(len(new), old[index] >> 32)
            while new[slot]:
                slot = _next_slot(len(new), slot)
            new[slot] = old[index]


def _first_slot(slots: int, hashed: int) -> int:
    return hashed * slots >> _HASH_BITS


def _next_slot(slots: int, slot: int) -> int:
    return slot + 1 if slot + 1 < slots else 0


def _same_key(space: Space, at: int, other_at: int) -> bool:
    positions, piles, mask = space.nodes.positions, space.rules.piles, space.method.key_mask
    if positions[at + piles] != positions[other_at + piles]:
        return False
    for index in range(piles):
        pile = positions[at + index] & mask
        if pile != positions[other_at + index] & mask:
            surplus = 0
            for each in range(piles):
                surplus += pile == positions[at + each] & mask
                surplus -= pile == positions[other_at + each] & mask
            if surplus:
                return False
    return True
