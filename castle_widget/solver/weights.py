"""The scores that steer the search. They change how soon a verdict comes, never what it is.

They were tuned by CMA-ES on deals from 500,001 up, as benchmarks/tune_weights.py does.
"""

from ..model.variants import Variant
from .kernels.space import Weights

_ONE_DECK = Weights(
    card=29,
    anchor=9,
    fixed_over_lower=8,
    loose_over_lower=18,
    over_own_suit=-8,
    loose_on_anchor=-3,
    burial=17,
    over_wanted=9,
    anchored_row=14,
    low_head=9,
    filled_row=4,
    no_empty_row=0,
    shortest_row=18,
    suit_change=0,
    uneven=-5,
    stranded=8,
    waste=18,
    crowding=4,
    repetition=0,
)
_THREE_DECKS = Weights(
    card=26,
    anchor=13,
    fixed_over_lower=21,
    loose_over_lower=18,
    over_own_suit=-4,
    loose_on_anchor=-5,
    burial=3,
    over_wanted=4,
    anchored_row=3,
    low_head=2,
    filled_row=36,
    no_empty_row=4,
    shortest_row=24,
    suit_change=9,
    uneven=12,
    stranded=13,
    waste=14,
    crowding=7,
    repetition=10,
)

_ONE_DECK_RESTARTS = (_ONE_DECK._replace(waste=3, crowding=6, repetition=6),)
_THREE_DECK_RESTARTS = (
    _THREE_DECKS._replace(waste=4, crowding=10, repetition=30),
    _THREE_DECKS._replace(waste=22, repetition=0),
    _THREE_DECKS._replace(waste=4, crowding=0, repetition=70),
    _THREE_DECKS._replace(waste=4, crowding=24, repetition=0),
)


def first_weights(variant: Variant) -> Weights:
    """Weights that find a short line quickly on most deals."""
    return _ONE_DECK if variant.decks == 1 else _THREE_DECKS


def restart_weights(variant: Variant) -> tuple[Weights, ...]:
    """Weights for the deals on which those are slow. They care less for a short line."""
    return _ONE_DECK_RESTARTS if variant.decks == 1 else _THREE_DECK_RESTARTS
