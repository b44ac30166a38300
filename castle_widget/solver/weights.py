"""The scores that steer the search."""

import random
from typing import NamedTuple

from ..model.variants import Variant
from .kernels.space import Weights

ONE_DECK = Weights(
    card=16,
    anchor=8,
    fixed_over_lower=12,
    loose_over_lower=12,
    over_own_suit=0,
    loose_on_anchor=0,
    burial=0,
    over_wanted=4,
    anchored_row=0,
    low_head=0,
    filled_row=24,
    no_empty_row=0,
    nearest_clearing=0,
    suit_change=0,
    uneven=0,
    stranded=0,
    waste=10,
    crowding=6,
)
MOUNT = ONE_DECK._replace(waste=0, crowding=16, suit_change=4)


class Turn(NamedTuple):
    weights: Weights
    thorough_nodes: int
    fresh_nodes: int


def portfolio(variant: Variant, turn: int) -> Turn:
    base = ONE_DECK if variant.decks == 1 else MOUNT
    if turn:
        rng = random.Random(turn)
        base = Weights(*(round(w * 2 ** rng.uniform(-1, 1)) for w in base._replace(waste=0)))
    nodes = (20_000 if variant.decks == 1 else 100_000) * turn
    return Turn(base, nodes, nodes)
