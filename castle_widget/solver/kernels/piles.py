"""A pile in one integer, and all the foundations in another.

An *anchor* is a starting card that is out of sequence with the card under it. No move makes a
new one, so a pile is always the starting cards up to some anchor (its *fixed* cards), topped by
a descending sequence of *loose* cards; or it is loose cards alone. Its *tail* is the anchor, if
it has one, and the loose cards.

    bits 0-3    the rank of the free card
    bits 4-7    the rank of the tail's first card
    bits 8-15   the anchor's number, or 0
    bits 16-43  two for each rank: the suit of the tail's card of that rank
    bit 48      set for a card in a free cell, which is a pile of one loose card

An empty row or free cell is 0. A card is `4 * rank + suit`, and a set of cards has a bit for each.
The foundations have four bits for each height, with a suit's highest first.
"""

EMPTY = 0
CLUBS = 0x11111111111110
"""The set of all the clubs. Shifted by a suit's number, it is the set of that suit."""
SUITS_AT = 16
IN_FREE_CELL = 1 << 48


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
    # Spread the suits out to four bits for each rank, and turn each into one bit of its four.
    suits = pile >> SUITS_AT & 0xFFFFFFF
    suits = (suits | suits << 16) & 0xFFFF0000FFFF
    suits = (suits | suits << 8) & 0xFF00FF00FF00FF
    suits = (suits | suits << 4) & 0xF0F0F0F0F0F0F
    suits = suits | suits << 2
    cards = CLUBS + (suits & CLUBS)
    cards += 3 * (cards & 3 * (suits >> 1 & CLUBS))
    return cards & ((1 << 4 * loose_count(pile)) - 1) << 4 * free_rank(pile)


def suit_differences(pile: int) -> int:
    """Bit 2r is set if the tail's cards of ranks r and r + 1 differ in suit."""
    in_tail = (1 << 2 * head_rank(pile)) - (1 << 2 * free_rank(pile))
    differences = (pile ^ pile >> 2) >> SUITS_AT
    return (differences | differences >> 1) & 0x5555555 & in_tail


def lowest_bit(bits: int) -> int:
    """The number of the lowest bit that is set."""
    return ((bits & -bits) - 1).bit_count()


def height_of(foundations: int, index: int) -> int:
    return foundations >> 4 * index & 15


def lowest_height(foundations: int, decks: int) -> int:
    lowest = 15
    for suit in range(4):
        lowest = min(lowest, height_of(foundations, suit * decks + decks - 1))
    return lowest


def wanted_cards(foundations: int, decks: int) -> int:
    """The set of cards that some foundation accepts."""
    wanted = 0
    for suit in range(4):
        for index in range(suit * decks, suit * decks + decks):
            wanted |= 1 << (4 * height_of(foundations, index) + 4 + suit)
    return wanted


def safe_cards(foundations: int, decks: int) -> int:
    """The set of cards that can be played up at once, and never taken back, at no cost.

    With m the lowest height, these are the cards of rank at most m + 2 whose suit has no
    foundation more than one rank below them. Every copy of such a card that is still in play
    has a foundation of its own waiting, so one that goes up takes no twin's place.

    Take any winning line, play the safe card up first, and follow the line with a ghost where the
    card would be. A ghost needs no moves. A card laid on a ghost has rank at most m + 1, so it is
    safe too: play it up instead, and it is another ghost. Likewise leave up any safe card that
    the line takes back. Only ghosts lie on ghosts, so every other move of the line (a run, less
    its ghosts) is still legal. The new line wins, is no longer, and frees the same cards.

    Free cells change nothing in this. A ghost that the line puts in one leaves it open, and any
    other card that the line puts in one finds it open, as it did before.

    Where loose cards may swap, a swap with a ghost is matched by moving the real card to the
    ghost's place, once any safe card on it has gone up.
    """
    highest_safe = lowest_height(foundations, decks) + 2
    safe = 0
    for suit in range(4):
        rank = min(height_of(foundations, suit * decks + decks - 1) + 1, highest_safe, 13)
        safe |= (CLUBS << suit) & ((1 << 4 * rank + 4) - 1)
    return safe


def after_playing_up(foundations: int, decks: int, card: int) -> int:
    index = (card & 3) * decks
    while height_of(foundations, index) != (card >> 2) - 1:
        index += 1
    return foundations + (1 << 4 * index)


def after_taking_back(foundations: int, decks: int, card: int) -> int:
    index = (card & 3) * decks + decks - 1
    while height_of(foundations, index) != card >> 2:
        index -= 1
    return foundations - (1 << 4 * index)
