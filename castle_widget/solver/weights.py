"""The scores that steer the search. They change how soon a verdict comes, never what it is.

They were tuned on deals from 500,001 to 601,000, as benchmarks/tune_weights.py does. The first set
for each number of decks also aims for a short line. The others are for restarts, and were tuned
on deals on which the first is slow.
"""

from ..model.variants import Variant
from .kernels.space import Weights

# fmt: off
_COLUMNS = {
    #                        one deck                three decks
    "card":               (  62,   80,   39,   29,      19,   61),
    "anchor":             (  26,   21,   22,    9,       3,   -3),
    "fixed_over_lower":   (   9,    4,   14,    8,      44,   46),
    "loose_over_lower":   (  38,   23,   20,   18,      17,   24),
    "over_own_suit":      (   1,   -3,   10,   -8,      -8,    9),
    "loose_on_anchor":    (   3,  -17,   -8,   -3,     -10,  -12),
    "burial":             (  27,   11,   12,   17,      27,   20),
    "over_wanted":        (  24,   21,   16,    9,       7,    8),
    "anchored_row":       (  20,   11,   28,   14,      38,    1),
    "low_head":           (  21,    3,    5,    9,      11,   -9),
    "filled_row":         (   4,   57,   27,    4,      26,   34),
    "no_empty_row":       (  -5,   -9,  -15,    0,      16,   23),
    "shortest_row":       (  62,   22,   27,   18,      54,   46),
    "suit_change":        (   0,    0,    0,    0,      37,   36),
    "uneven":             (  -6,   40,   26,   -5,       0,   10),
    "stranded":           (  19,   13,   14,    8,       5,   10),
    "waste":              (  28,    2,    2,   18,      26,    8),
    "crowding":           (   7,   11,    7,    4,       9,   15),
    "repetition":         (   7,   14,   10,    0,       6,    6),
    "filled_cell":        (  30,   40,   30,   20,      30,   30),
    "kinship":            (   0,    0,    0,    0,       0,   16),
    "missing_rank":       (  11,    5,    5,    0,       0,   28),
    "lacking_place":      (  17,   20,   20,    0,       0,   96),
    "king":               (  12,   15,   15,    0,       0,   77),
    "next_row":           (   6,    2,    2,    0,       0,   12),
    "shuffle":            (  -2,    0,    0,    0,       0,  -28),
    "waste_to_come":      (   0,    0,    0,    0,       0,    0),
}
# fmt: on

_SETS = [Weights(**{name: row[index] for name, row in _COLUMNS.items()}) for index in range(6)]
NO_WEIGHTS = Weights(*[0] * len(_COLUMNS))
_BY_DECKS = {1: _SETS[:4], 3: _SETS[4:]}
_FIRST_BY_GAME = {"Beleaguered Castle": _SETS[0]._replace(waste=46)}
"""This game is solved so soon that it can afford a few more positions for a shorter line."""


def first_weights(variant: Variant) -> Weights:
    """The weights of the search that runs first, and finds most wins."""
    return _FIRST_BY_GAME.get(variant.name, _BY_DECKS[variant.decks][0])


def restart_weights(variant: Variant) -> list[Weights]:
    """The weights that the restarts take in turn."""
    return _BY_DECKS[variant.decks][1:]


def shortening_weights(variant: Variant, patience: int) -> Weights:
    """Weights that care more for a line's length as `patience` grows from 1."""
    base = _BY_DECKS[variant.decks][0]
    if variant.decks > 1:
        return base._replace(waste=base.waste + 10 * patience)
    return base._replace(waste=20 + 35 * patience, waste_to_come=10 + 35 * patience)
