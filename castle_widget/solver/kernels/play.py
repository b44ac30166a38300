"""Setting up the starting position, and making moves on a stored one."""

from .frontier import clear_frontier
from .moves import (
    HOME,
    card_of,
    holder_of,
    needs_swap,
    pack_move,
    source_of,
    target_of,
)
from .nodes import position_at
from .piles import (
    CLUBS,
    EMPTY,
    IN_FREE_CELL,
    after_playing_up,
    after_taking_back,
    anchor_of,
    end_from,
    free_card,
    free_rank,
    head_rank,
    joined,
    safe_cards,
    single,
    with_card,
    without_end,
)
from .seen import scrambled
from .shapes import note_shapes
from .space import BLOCKED, CELL_OPENED, IN_PLAY, NEXT_NODE, PLAYED_UP, ROOT, UNCOVERED, Space


def begin(space: Space) -> None:
    """Clear what an earlier search left in this memory, and write the start to the root."""
    clear_frontier(space)
    for slot in range(len(space.crowds)):
        space.crowds[slot] = 0
    for slot in range(len(space.bounds)):
        space.bounds[slot] = 0
    for index in range(len(space.places)):
        space.places[index] = 0
    for card in range(len(space.covers)):
        space.covers[card] = 0
    for anchor in range(len(space.anchors.lifted)):
        space.anchors.lifted[anchor] = 0
    for slot in range(len(space.tables)):
        space.tables[slot] = 0
    space.counters[NEXT_NODE] = ROOT
    read_start(space, ROOT)
    for head in range(14):
        note_shapes(space, 0, head)


def copy_position(space: Space, source_at: int, target_at: int) -> None:
    for offset in range(space.rules.piles + 1):
        space.nodes[target_at + offset] = space.nodes[source_at + offset]


def make_move(space: Space, at: int, move: int) -> None:
    nodes, decks = space.nodes, space.rules.decks
    home = at + space.rules.piles
    source, target, card = source_of(move), target_of(move), card_of(move)
    if source == HOME:
        nodes[home] = after_taking_back(nodes[home], decks, card)
        end = single(card)
    else:
        # A run that needs swaps is moved as it is: the key is the same either way.
        if target == HOME and needs_swap(move):
            holder_at = at + holder_of(move)
            nodes[holder_at] = with_card(nodes[holder_at], free_card(nodes[at + source]))
        end = _lift(space, at + source, card >> 2)
    if target == HOME:
        _play_up(space, at, card)
    elif target < space.rules.rows:
        nodes[at + target] = joined(nodes[at + target], end)
    else:
        nodes[at + target] = end | IN_FREE_CELL


def play_safe_cards(space: Space, at: int) -> int:
    """Play up safe cards until none is free. Lists them in `played_up`, and returns how many.

    This wins any position whose rows all descend, since the lowest card is always safe.
    """
    if not space.method.plays_safe_cards:
        return 0
    nodes, piles = space.nodes, space.rules.piles
    count = 0
    while True:
        count_before = count
        safe = safe_cards(nodes[at + piles], space.rules.decks)
        for source in range(piles):
            card = free_card(nodes[at + source])
            if safe >> card & 1:
                _lift(space, at + source, card >> 2)
                _play_up(space, at, card)
                space.played_up[count] = pack_move(source, HOME, card, 1, False)
                count += 1
        if count == count_before:
            return count


def is_won(space: Space, at: int) -> bool:
    piles = 0
    for index in range(space.rules.piles):
        piles |= space.nodes[at + index]
    return piles == 0


def _play_up(space: Space, at: int, card: int) -> None:
    home = at + space.rules.piles
    nodes = space.nodes
    nodes[home] = after_playing_up(nodes[home], space.rules.decks, card)
    space.counters[PLAYED_UP] |= 1 << card


def left_by(space: Space, pile: int, rank: int) -> int:
    """What is left of the pile when its cards from that rank down are lifted."""
    is_whole_tail = rank == head_rank(pile)
    return space.anchors.under[anchor_of(pile)] if is_whole_tail else without_end(pile, rank)


def _lift(space: Space, pile_at: int, rank: int) -> int:
    """Take off and return the pile's cards from that rank down, and note what that shows."""
    pile = space.nodes[pile_at]
    anchor, rest = anchor_of(pile), left_by(space, pile, rank)
    space.nodes[pile_at] = rest
    if pile & IN_FREE_CELL:
        space.counters[CELL_OPENED] = 1
    else:
        space.anchors.lifted[anchor] |= (2 << rank) - (1 << free_rank(pile))
        space.counters[UNCOVERED] |= 1 << free_rank(rest)
    return end_from(pile, rank)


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
                note_shapes(space, index + 1, card >> 2)
            _note_place(space, card, (index - first + 1) * 16 + row)
            index += 1
        space.nodes[at + row] = pile
        space.row_starts[row] = first
        space.row_cards[row] = space.anchors.cards[index] if pile else 0
        space.counters[IN_PLAY] |= space.row_cards[row]
        index += 1
    for cell in range(space.rules.rows, space.rules.piles):
        card = space.start[index]
        space.nodes[at + cell] = single(card) | IN_FREE_CELL if card else EMPTY
        space.counters[IN_PLAY] |= 1 << card
        index += 2 if card else 1
    foundations = 0
    for foundation in range(4 * space.rules.decks):
        height = space.start[index + foundation]
        foundations |= height << 4 * foundation
        if space.rules.take_back:
            suit = foundation // space.rules.decks
            space.counters[IN_PLAY] |= CLUBS << suit & (16 << 4 * height) - 1
    space.nodes[at + space.rules.piles] = foundations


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
    anchors.hashed[number] = scrambled(number)
    anchors.lowest_rank[number] = min(lowest_under, rank)
    higher_of_suit = (CLUBS << (card & 3)) >> (4 * rank + 4) << (4 * rank + 4)
    anchors.blockers[number] = anchors.blockers[previous] | higher_of_suit
    anchors.cards[number] = anchors.cards[previous] | 1 << card
    space.counters[BLOCKED] |= blocked << card
    for index in range(number - depth, number - 1):
        space.covers[space.start[index]] |= 1 << card
    # Once this card has moved it is a place for those under it. A run needs only one place.
    needs = anchors.needs[previous]
    in_run = space.rules.moves_runs and free_card(under) == card + 4
    anchors.needs[number] = needs if in_run else needs & ~(1 << rank) | 2 << rank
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
