"""Turning the starting position into anchors and the first node."""

from .moves import position_at
from .piles import EMPTY, free_rank, joined, single
from .space import Space

SCRATCH = 0
ROOT = 1


def read_start(space: Space, node: int) -> None:
    """Write the starting position to the node. A card's anchor number is its index + 1."""
    at, index = position_at(space, node), 0
    for row in range(space.rules.rows):
        first, pile = index, EMPTY
        while space.start[index]:
            card = space.start[index]
            _note_card(space, index + 1, index - first + 1, card, pile)
            if pile == EMPTY or free_rank(pile) == (card >> 2) + 1:
                pile = joined(pile, single(card))
            else:
                pile = single(card) | (index + 1) << 8
            _note_place(space, card, (index - first + 1) * 16 + row)
            index += 1
        space.nodes.positions[at + row] = pile
        index += 1
    foundations = 0
    for foundation in range(4 * space.rules.decks):
        foundations |= space.start[index + foundation] << 4 * foundation
    space.nodes.positions[at + space.rules.rows] = foundations


def _note_card(space: Space, number: int, depth: int, card: int, under: int) -> None:
    """Fill in the facts about the starting cards of a row up to this one."""
    anchors, weights = space.anchors, space.weights
    rank = card >> 2
    previous = number - 1 if depth > 1 else 0
    lowest_under = anchors.lowest_rank[previous] if depth > 1 else rank
    blocked = anchors.blockers[previous] >> card & 1
    breaks_sequence = depth > 1 and free_rank(under) != rank + 1

    anchors.under[number] = under
    anchors.depth[number] = depth
    anchors.lowest_rank[number] = min(lowest_under, rank)
    higher_of_suit = (0x11111111111110 << (card & 3)) >> (4 * rank + 4) << (4 * rank + 4)
    anchors.blockers[number] = anchors.blockers[previous] | higher_of_suit
    anchors.blocked[number] = anchors.blocked[previous] + blocked
    anchors.lowness[number] = anchors.lowness[previous] + 13 - rank
    anchors.score[number] = (
        (anchors.score[previous] if depth > 1 else weights.anchored_row)
        + weights.card
        + weights.anchor * breaks_sequence
        + weights.fixed_over_lower * (rank > lowest_under)
        + weights.over_own_suit * blocked
        + (weights.burial * anchors.lowness[previous] >> 6)
    )


def _note_place(space: Space, card: int, place: int) -> None:
    index = card * space.rules.decks
    while space.places[index] and space.places[index] != place:
        index += 1
    space.places[index] = place
