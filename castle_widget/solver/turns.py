"""How the thorough search and the fresh starts share the work."""

import random
from functools import lru_cache
from typing import NamedTuple

from ..model.variants import Variant
from .kernels.space import Weights
from .weights import restart_weights


class Turn(NamedTuple):
    thorough_nodes: int
    fresh_nodes: int
    weights: Weights
    takes_back: bool
    """Whether the fresh start tries taking back, which few wins need, where the rules allow it."""


@lru_cache(maxsize=32)
def turn_plan(variant: Variant, number: int, fresh_starts_ran_dry: bool) -> Turn:
    """The turn with that number, from 1. It is the same on every run."""
    shuffler = random.Random(number)
    choices = restart_weights(variant)
    weights = choices[(number - 1) % len(choices)]
    if number > len(choices):
        weights = Weights(*(round(each * (0.5 + shuffler.random())) for each in weights))
    if variant.decks == 1:
        fresh_nodes = 3000 * 2 ** min(number - 1, 8)
        thorough_nodes = 2 * fresh_nodes
    else:
        fresh_nodes = 30_000 * min(number, 15)
        thorough_nodes = fresh_nodes // 2
    if fresh_starts_ran_dry:
        # There are few positions and no easy win, so a proof is the likelier end.
        thorough_nodes *= 8
    return Turn(thorough_nodes, fresh_nodes, weights, fresh_starts_ran_dry or number % 4 == 0)
