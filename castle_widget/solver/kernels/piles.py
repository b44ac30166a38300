"""A pile in one integer.

An *anchor* is a starting card that is out of sequence with the card under it. No move makes a
new one, so a pile is always the starting cards up to some anchor (its *fixed* cards), topped by
a descending sequence of *loose* cards; or it is loose cards alone. Its *tail* is the anchor, if
it has one, and the loose cards.

    bits 0-3    the rank of the free card
    bits 4-7    the rank of the tail's first card
    bits 8-15   the anchor's number, or 0
    bits 16 on  two for each rank: the suit of the tail's card of that rank

An empty row is 0. A card is `4 * rank + suit`, and a set of cards has a bit for each.
"""

EMPTY = 0
SUITS_AT = 16


def free_rank(pile: int) -> int:
    return pile & 15


def head_rank(pile: int) -> int:
    return pile >> 4 & 15


def anchor_of(pile: int) -> int:
    return pile >> 8 & 255


def suit_at(pile: int, rank: int) -> int:
    return pile >> (SUITS_AT + 2 * rank) & 3


def free_card(pile: int) -> int:
    """The pile's free card, or 0 for an empty row."""
    return 4 * free_rank(pile) + suit_at(pile, free_rank(pile))


def loose_count(pile: int) -> int:
    if pile == EMPTY:
        return 0
    return head_rank(pile) - free_rank(pile) + (anchor_of(pile) == 0)


def is_loose(pile: int, rank: int) -> bool:
    """Whether the pile has a loose card of that rank."""
    return free_rank(pile) <= rank < free_rank(pile) + loose_count(pile)


def suit_bits(low: int, high: int) -> int:
    """The bits that hold the suits of the ranks from low to high."""
    return (1 << (SUITS_AT + 2 * high + 2)) - (1 << (SUITS_AT + 2 * low))


def single(card: int) -> int:
    """A pile of one loose card."""
    rank = card >> 2
    return rank | rank << 4 | (card & 3) << (SUITS_AT + 2 * rank)


def end_from(pile: int, rank: int) -> int:
    """The tail's cards from that rank down, as a pile of loose cards."""
    return free_rank(pile) | rank << 4 | pile & suit_bits(free_rank(pile), rank)


def without_end(pile: int, rank: int) -> int:
    """The pile less its cards from that rank down, which must leave some of its tail."""
    return pile & ~(suit_bits(free_rank(pile), rank) | 15) | rank + 1


def joined(pile: int, end: int) -> int:
    """The pile with loose cards that fit laid on it."""
    if pile == EMPTY:
        return end
    return pile & ~15 | end & ~0xF0


def with_card(pile: int, card: int) -> int:
    """The pile with this card in place of its tail's card of the same rank."""
    shift = SUITS_AT + 2 * (card >> 2)
    return pile & ~(3 << shift) | (card & 3) << shift


def loose_cards(pile: int) -> int:
    """The set of the pile's loose cards."""
    cards = 0
    for rank in range(free_rank(pile), free_rank(pile) + loose_count(pile)):
        cards |= 1 << (4 * rank + suit_at(pile, rank))
    return cards


def suit_changes(pile: int) -> int:
    """How many neighbours in the tail differ in suit."""
    differences = (pile ^ pile >> 2) & suit_bits(free_rank(pile), head_rank(pile) - 1)
    return count_bits((differences | differences >> 1) >> SUITS_AT & 0x5555555)


def count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count
