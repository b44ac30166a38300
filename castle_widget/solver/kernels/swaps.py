"""Which swaps of suits a search allows, and when.

Moves that need a swap are held back until the real moves are exhausted, so that a win is real for
as long as it can be. After that, witnesses can limit them.

A key stands for very many positions, which differ in where each loose card lies. Of those, keep
each one that shows a card in a place where no kept position with that key has it: a *witness* to
that place. A key then needs a handful of positions, not every permutation.

A swap is allowed only if the cards that it brings have been witnessed there. That still proves a
loss, because by the search's end each card's place in each reachable position has a witness.
Suppose that holds for a position, and take any move from it and any one card. The card's witness
has the same key, so it can make the same move, since the cards that move have witnesses of their
own, which allow the swap. Some such swap leaves our card alone (every row that holds a twin is
tried), so the card's place after the move has a witness too. A win would thus have been found.

Safe cards may leave a witness from other rows than they leave the position it stands for. The loose
cards of their rank are then all free, so they can be moved to match, and moves keep places
witnessed.

A free cell is a place like any other here. Its pile has a mark that keys keep, so that a card
witnessed in a free cell is never taken to have been alone in a row.
"""

from .moves import (
    HOME,
    card_of,
    cards_in_question,
    count_of,
    needs_swap,
    source_of,
    target_of,
)
from .nodes import position_at, set_next_waiting, set_origin
from .piles import free_rank, is_loose, loose_cards, suit_at
from .seen import find_slot, key_hash, node_in
from .space import CONTESTED, POSTPONED, REVISITING, SWAPPING, Space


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
        set_next_waiting(space, node, space.counters[POSTPONED])
        space.counters[POSTPONED] = node
    return kept


def _may_swap(space: Space, node: int, move: int) -> bool:
    if not space.counters[SWAPPING]:
        space.counters[CONTESTED] |= cards_in_question(move)
        return False
    return space.method.witnessed_cards == 0 or _is_witnessed(space, node, move)


# The first node with a key is followed by its *record*: for each of its piles, the set of loose
# cards that have been witnessed there. Piles that the key cannot tell apart share the first's set.


def clear_record(space: Space, first: int) -> None:
    for row in range(space.rules.piles):
        space.nodes[position_at(space, first + 1) + row] = 0
    # A record has no parent, which is how a trace tells it from a position.
    set_origin(space, first + 1, 0, 0, 0)


def add_to_record(space: Space, first: int, at: int) -> bool:
    """Record where the position's loose cards lie, and say whether any of that is new."""
    nodes = space.nodes
    news = 0
    for row in range(space.rules.piles):
        cards = loose_cards(nodes[at + row]) & space.method.witnessed_cards
        if cards:
            entry = _entry_for(space, first, nodes[at + row])
            news |= cards & ~nodes[entry]
            nodes[entry] |= cards
    return news != 0


def _is_witnessed(space: Space, node: int, move: int) -> bool:
    """Whether the record has the cards that the move needs, in the row that it leaves."""
    nodes, at = space.nodes, position_at(space, node)
    pile = nodes[at + source_of(move)]
    first = node_in(space, find_slot(space, at, key_hash(space, at)))
    possible = nodes[_entry_for(space, first, pile)] | ~space.method.witnessed_cards
    if target_of(move) == HOME:
        return possible >> card_of(move) & 1 != 0
    suits = 15
    for rank in range(free_rank(pile), free_rank(pile) + count_of(move)):
        suits &= possible >> 4 * rank if is_loose(pile, rank) else 1 << suit_at(pile, rank)
    return suits != 0


def _entry_for(space: Space, first: int, pile: int) -> int:
    place = position_at(space, first)
    while (space.nodes[place] ^ pile) & space.method.key_mask:
        place += 1
    return place + position_at(space, 1)
