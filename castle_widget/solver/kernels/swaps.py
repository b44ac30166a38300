"""Holding back the moves that need a swap, so that a win is real for as long as it can be."""

from .moves import cards_in_question, needs_swap
from .space import CONTESTED, POSTPONED, REVISITING, SWAPPING, Space
from .witnesses import is_witnessed


def postpone_swaps(space: Space, node: int, count: int) -> int:
    """Drop the listed moves whose swaps are not allowed yet, and return how many are left.

    A node that lost some is kept on a list, to be expanded again for its swaps alone.
    """
    kept, is_postponed = 0, False
    for index in range(count):
        move = space.moves[index]
        if needs_swap(move):
            is_kept = _may_swap(space, node, move)
            is_postponed |= not is_kept
        else:
            is_kept = space.counters[REVISITING] == 0
        space.moves[kept] = move
        kept += is_kept
    if is_postponed:
        space.nodes.next_waiting[node] = space.counters[POSTPONED]
        space.counters[POSTPONED] = node
    return kept


def _may_swap(space: Space, node: int, move: int) -> bool:
    if not space.counters[SWAPPING]:
        space.counters[CONTESTED] |= cards_in_question(move)
        return False
    return space.method.witnessed_cards == 0 or is_witnessed(space, node, move)
