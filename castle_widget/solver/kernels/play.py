"""Making moves on a stored position."""

from .foundations import after_playing_up, after_taking_back, safe_cards
from .moves import HOME, card_of, holder_of, needs_swap, pack_move, source_of, target_of
from .piles import (
    anchor_of,
    end_from,
    free_card,
    head_rank,
    joined,
    single,
    with_card,
    without_end,
)
from .space import Space


def copy_position(space: Space, source_at: int, target_at: int) -> None:
    for offset in range(space.rules.rows + 1):
        space.nodes.positions[target_at + offset] = space.nodes.positions[source_at + offset]


def make_move(space: Space, at: int, move: int) -> None:
    positions, decks = space.nodes.positions, space.rules.decks
    home = at + space.rules.rows
    source, target, card = source_of(move), target_of(move), card_of(move)
    if source == HOME:
        positions[home] = after_taking_back(positions[home], decks, card)
        end = single(card)
    else:
        # A run that needs swaps is moved as it is: the key is the same either way.
        if target == HOME and needs_swap(move):
            holder_at = at + holder_of(move)
            positions[holder_at] = with_card(
                positions[holder_at], free_card(positions[at + source])
            )
        end = _lift(space, at + source, card >> 2)
    if target == HOME:
        positions[home] = after_playing_up(positions[home], decks, card)
    else:
        positions[at + target] = joined(positions[at + target], end)


def play_safe_cards(space: Space, at: int) -> int:
    """Play up safe cards until none is free. Lists them in `played_up`, and returns how many.

    This wins any position whose rows all descend, since the lowest card is always safe.
    """
    if not space.method.plays_safe_cards:
        return 0
    positions, rows, decks = space.nodes.positions, space.rules.rows, space.rules.decks
    count = 0
    while True:
        count_before = count
        safe = safe_cards(positions[at + rows], decks)
        for row in range(rows):
            card = free_card(positions[at + row])
            if safe >> card & 1:
                _lift(space, at + row, card >> 2)
                positions[at + rows] = after_playing_up(positions[at + rows], decks, card)
                space.played_up[count] = pack_move(row, HOME, card, 1, False)
                count += 1
        if count == count_before:
            return count


def is_won(space: Space, at: int) -> bool:
    piles = 0
    for row in range(space.rules.rows):
        piles |= space.nodes.positions[at + row]
    return piles == 0


def _lift(space: Space, pile_at: int, rank: int) -> int:
    """Take off and return the pile's cards from that rank down."""
    pile = space.nodes.positions[pile_at]
    if rank == head_rank(pile):
        space.anchors.lifted[anchor_of(pile)] = 1
        space.nodes.positions[pile_at] = space.anchors.under[anchor_of(pile)]
    else:
        space.nodes.positions[pile_at] = without_end(pile, rank)
    return end_from(pile, rank)
