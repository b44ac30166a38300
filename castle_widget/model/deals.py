"""Deal numbers, which are PySolFC's, and dealing."""

from __future__ import annotations

import random
import re
from collections.abc import Callable

from .cards import ACE, SUIT_CARDS, SUITS, Card
from .errors import CastleError, as_integer, quoted
from .position import Position
from .rules import MutablePosition
from .variants import Variant

Deal = int | str
"""A deal number, or "ms" and a number for the Microsoft shuffle."""

FIRST_TWISTER_DEAL = 32000
"""PySolFC shuffles lower deals as Microsoft FreeCell does, and the rest by Mersenne Twister."""
MAX_DEAL = 10**20 - 1
MAX_MICROSOFT_DEAL = 2**33 - 1

_DEAL_TEXT = re.compile(r"(?:#\s*)?(ms)?([0-9]{1,40})")
_UNSEEDED = random.SystemRandom()


def check_deal(deal: object) -> Deal:
    """The deal in its one spelling: 99 for "99" or "#99", and "ms99" for "MS099".

    Raises:
        CastleError: If there is no such deal.
    """
    if isinstance(deal, str) and (match := _DEAL_TEXT.fullmatch(deal.strip().lower())):
        prefix, number = match[1] or "", int(match[2])
    else:
        prefix, number = "", as_integer(deal) or 0
    if 1 <= number <= (MAX_MICROSOFT_DEAL if prefix else MAX_DEAL):
        return f"ms{number}" if prefix else number
    raise CastleError(
        f"There is no deal {quoted(deal)}: a deal is a whole number from 1, of up to 20 digits, "
        f'or "ms1" to "ms{MAX_MICROSOFT_DEAL}".'
    )


def random_deal() -> int:
    """A deal number short enough to read out to a class."""
    return _UNSEEDED.randint(1, 999_999)


def deal_position(variant: Variant, deal: Deal) -> Position:
    """The position in which that deal starts."""
    cards = [card for card in _shuffled(variant.decks, deal) if card.rank <= variant.top_rank]
    if variant.aces_start_up:
        cards = [card for card in cards if card.rank != ACE]
    heights = [int(variant.aces_start_up)] * 4 * variant.decks
    dealt = MutablePosition(variant, [()] * variant.rows, heights, [()] * variant.free_cells)
    deals_up = variant.deals_to_foundations
    for turn, card in enumerate(cards):
        if deals_up and (foundation := dealt.first_fit(card)) is not None:
            dealt.heights[foundation] += 1
        else:
            dealt.rows[turn % variant.rows] += (card,)
    return Position.of(dealt)


def _shuffled(decks: int, deal: Deal) -> list[Card]:
    """The full pack, in the order in which it is dealt."""
    deal = check_deal(deal)
    pack: list[Card] = [card for suit in SUITS for card in SUIT_CARDS[suit]] * decks
    if isinstance(deal, int) and deal >= FIRST_TWISTER_DEAL:
        pick = _twister(deal)
    else:
        pick = _microsoft(int(str(deal).removeprefix("ms")))
        if decks == 1:
            # Microsoft FreeCell's pack starts with the Aces, and has its suits in bridge order.
            pack.sort(key=lambda card: (card.rank, "CDHS".index(card.suit)))
    dealt = []
    while pack:
        index = pick(len(pack))
        dealt.append(pack[index])
        pack[index] = pack[-1]
        pack.pop()
    return dealt


def _twister(seed: int) -> Callable[[int], int]:
    """A function that picks an index below a given count, by Mersenne Twister.

    It uses only `random()`, which Python promises will stay the same for a seed in every release.
    """
    generator = random.Random(seed)
    return lambda count: int(generator.random() * count)


def _microsoft(seed: int) -> Callable[[int], int]:
    """A function that picks an index below a given count, by Microsoft C's `rand`.

    `rand` has only 2**31 seeds. Larger ones change its result in the way that PySolFC does.
    """
    state = seed

    def pick(count: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) % 2**32
        high = state >> 16
        if seed >= 2**32:
            return (high + 1) % count
        return (high | 0x8000 if seed >= 2**31 else high & 0x7FFF) % count

    return pick
