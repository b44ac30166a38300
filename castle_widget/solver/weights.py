"""The scores that steer the search. They change how soon a verdict comes, never what it is.

They were tuned by CMA-ES on deals from 500,001 up, as benchmarks/tune_weights.py does. The first
set for each number of decks also aims for a short line. The others are for restarts, and
were chosen because they win deals on which the first is slow.
"""

from ..model.variants import Variant
from .kernels.space import Weights

# fmt: off
_COLUMNS = {
    #                        one deck           three decks
    "card":               (  29,  80,  39,      19,  26,  35,  26,  19,  26),
    "anchor":             (   9,  21,  22,       3,  13,   6,  -8,   3,  13),
    "fixed_over_lower":   (   8,   4,  14,      44,  21,  31,  56,  44,  21),
    "loose_over_lower":   (  18,  23,  20,      17,  18,  23,  27,  17,  18),
    "over_own_suit":      (  -8,  -3,  10,      -8,  -4,  -1, -16,  -8,  -4),
    "loose_on_anchor":    (  -3, -17,  -8,     -10,  -5, -10, -13, -10,  -5),
    "burial":             (  17,  11,  12,      27,   3,  18,  33,  27,   3),
    "over_wanted":        (   9,  21,  16,       7,   4,   9,   7,   7,   4),
    "anchored_row":       (  14,  11,  28,      38,   3,   2,  46,  38,   3),
    "low_head":           (   9,   3,   5,      11,   2,   0,  11,  11,   2),
    "filled_row":         (   4,  57,  27,      26,  36,  33,  26,  26,  36),
    "no_empty_row":       (   0,  -9, -15,      16,   4,  14,   5,  16,   4),
    "shortest_row":       (  18,  22,  27,      54,  24,  31,  51,  54,  24),
    "suit_change":        (   0,   0,   0,      37,   9,  17,  44,  37,   9),
    "uneven":             (  -5,  40,  26,       0,  12,  13, -15,   0,  12),
    "stranded":           (   8,  13,  14,       5,  13,  -8,   1,   5,  13),
    "waste":              (  18,   2,   2,      26,  14,  20,  23,   8,   4),
    "crowding":           (   4,  11,   7,       9,   7,  12,  11,  14,  24),
    "repetition":         (   0,  14,  10,       6,  10,  17,  11,  30,  10),
    "filled_cell":        (  20,  40,  30,      30,  30,  30,  30,  30,  30),
}
# fmt: on

_SETS = [Weights(**{name: row[index] for name, row in _COLUMNS.items()}) for index in range(9)]
_BY_DECKS = {1: _SETS[:3], 3: _SETS[3:]}


def first_weights(variant: Variant) -> Weights:
    return _BY_DECKS[variant.decks][0]


def restart_weights(variant: Variant) -> list[Weights]:
    return _BY_DECKS[variant.decks][1:]
