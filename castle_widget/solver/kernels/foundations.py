"""All the foundations in one integer: four bits for each height, a suit's highest first."""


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
    foundation more than one rank below them. Every copy of such a card that is still in the rows
    has a foundation of its own waiting, so one that goes up takes no twin's place.

    Take any winning line, play the safe card up first, and follow the line with a ghost where the
    card would be. A ghost needs no moves. A card laid on a ghost has rank at most m + 1, so it is
    safe too: play it up instead, and it is another ghost. Likewise leave up any safe card that
    the line takes back. Only ghosts lie on ghosts, so every other move of the line (a run, less
    its ghosts) is still legal. The new line wins, is no longer, and frees the same cards.

    Where loose cards may swap, a swap with a ghost is matched by moving the real card to the
    ghost's place, once any safe card on it has gone up.
    """
    highest_safe = lowest_height(foundations, decks) + 2
    safe = 0
    for suit in range(4):
        rank = min(height_of(foundations, suit * decks + decks - 1) + 1, highest_safe, 13)
        safe |= (0x11111111111110 << suit) & ((1 << 4 * rank + 4) - 1)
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
