"""A lower bound on the waste that any win from a position still needs.

Every card that does not go straight from its place to a foundation wastes a move. So count the
fewest that would have to be *set aside* even if there were endless free cells:

- each card over a lower one of its suit, fixed or loose, which is *blocked*;
- the fewest other fixed cards. That depends only on which cards are still fixed, so it is cached.

With several decks a card may have a twin, and a run moves as one, so nothing is counted.
"""

from .piles import CLUBS, anchor_of, loose_cards, lowest_bit
from .seen import scrambled
from .space import BLOCKED, Space

NOT_CACHED = -1
_VALUE_BITS = 6
_FRAME = 3


def waste_to_come(space: Space, at: int) -> int:
    if space.rules.decks > 1:
        return 0
    fixed, blocked = 0, 0
    for row in range(space.rules.rows):
        pile = space.nodes[at + row]
        anchor = anchor_of(pile)
        fixed |= space.anchors.cards[anchor]
        blocked |= loose_cards(pile) & space.anchors.blockers[anchor]
    total = (blocked | fixed & space.counters[BLOCKED]).bit_count()
    return total + fewest_set_aside(space, fixed) if len(space.bounds) else total


def fewest_set_aside(space: Space, fixed: int) -> int:
    """How many of these cards, blocked ones apart, must be set aside for the rest to go up.

    The first to go up is the lowest of some suit, and until then only the cards over it need move.
    So each step is a choice of suit. The recursion has its own stack, as kernels cannot recurse.
    A frame is a set of cards, the next suit to try, and the best count so far.
    """
    stack = space.bound_stack
    count = cached(space, fixed)
    if count != NOT_CACHED:
        return count
    top = 0
    stack[0], stack[1], stack[2] = fixed, 0, 63
    while top >= 0:
        cards, suit = stack[top], stack[top + 1]
        if suit == 4:
            count = stack[top + 2]
            remember(space, cards, count)
            top -= _FRAME
        elif cards & CLUBS << suit == 0:
            stack[top + 1] += 1
        else:
            lowest = _lowest(cards, suit)
            cover = cards & space.covers[lowest_bit(lowest)]
            rest = _without_costless(space, cards & ~(cover | lowest))
            count = cached(space, rest)
            if count == NOT_CACHED:
                top += _FRAME
                stack[top], stack[top + 1], stack[top + 2] = rest, 0, 63
            else:
                count += (cover & ~space.counters[BLOCKED]).bit_count()
                stack[top + 2] = min(stack[top + 2], count)
                stack[top + 1] += 1
    return count


def _without_costless(space: Space, cards: int) -> int:
    """The cards that are left once all have gone up that only blocked cards cover."""
    while True:
        before = cards
        for suit in range(4):
            lowest = _lowest(cards, suit)
            if lowest:
                cover = cards & space.covers[lowest_bit(lowest)]
                if cover & ~space.counters[BLOCKED] == 0:
                    cards &= ~(cover | lowest)
        if cards == before:
            return cards


def _lowest(cards: int, suit: int) -> int:
    """The set of just the suit's lowest card, or 0."""
    of_suit = cards & CLUBS << suit
    return of_suit & -of_suit


def cached(space: Space, cards: int) -> int:
    if cards == 0:
        return 0
    entry = space.bounds[_slot(space, cards)]
    return entry & (1 << _VALUE_BITS) - 1 if entry >> _VALUE_BITS == cards else NOT_CACHED


def remember(space: Space, cards: int, count: int) -> None:
    space.bounds[_slot(space, cards)] = cards << _VALUE_BITS | count


def _slot(space: Space, cards: int) -> int:
    return scrambled(cards) >> 20 & len(space.bounds) - 1
