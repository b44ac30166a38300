"""The choices that make one search differ from another."""

from .kernels.piles import SUITS_AT, suit_bits
from .kernels.space import NO_LIMIT, Method

NO_RANKS = 0
ALL_RANKS = (1 << 14) - 2


def method(
    *,
    known_ranks: int = NO_RANKS,
    proves: bool = True,
    takes_back: bool = True,
    witnessed_cards: int = 0,
    waste_limit: int = NO_LIMIT,
    plays_safe_cards: bool = True,
    one_empty_row: bool = True,
) -> Method:
    """The pruning rules are switched off only to test them."""
    key_mask = (1 << SUITS_AT) - 1
    for rank in range(known_ranks.bit_length()):
        if known_ranks >> rank & 1:
            key_mask |= suit_bits(rank, rank)
    return Method(
        known_ranks=known_ranks,
        key_mask=key_mask,
        proves=int(proves),
        takes_back=int(takes_back),
        witnessed_cards=witnessed_cards,
        plays_safe_cards=int(plays_safe_cards),
        one_empty_row=int(one_empty_row),
        waste_limit=waste_limit,
    )
