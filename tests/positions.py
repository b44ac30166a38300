"""Positions for tests: written out, or reached by random play."""

import csv
from pathlib import Path

from hypothesis import strategies as st

from castle_widget import Game, Position, Variant
from castle_widget.model.cards import SUITS, parse_card
from castle_widget.model.variants import VARIANTS

REFERENCE = Path(__file__).parent / "reference"


def reference_table(name):
    with (REFERENCE / name).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def layout(name, *rows, cells=None, **house_rules):
    """The position with these rows, and every other card on the foundations.

    `cells` gives the free cells as board text does: "- QS".
    """
    held = None if cells is None else [[parse_card(c)] if c != "-" else [] for c in cells.split()]
    if held is not None:
        house_rules["free_cells"] = len(held)
    variant = Variant.named(name).replace(rows=len(rows), **house_rules)
    piles = [[parse_card(text) for text in row.split()] for row in rows]
    heights = []
    for suit in SUITS:
        ranks = [card.rank for pile in piles + (held or []) for card in pile if card.suit is suit]
        for copies in range(variant.decks, 0, -1):
            out = [rank for rank in ranks if ranks.count(rank) >= copies]
            heights.append(min(out, default=variant.top_rank + 1) - 1)
    return Position(variant, piles, heights, free_cells=held)


def wander(game, rng, moves):
    """Play up to that many random moves."""
    for _ in range(moves):
        if game.legal_moves:
            game.play(rng.choice(game.legal_moves))
    return game


variants = st.sampled_from(VARIANTS) | st.builds(
    Variant.replace,
    st.sampled_from(VARIANTS),
    take_back=st.booleans(),
    top_rank=st.integers(2, 13),
    rows=st.integers(1, 16),
    free_cells=st.none() | st.integers(0, 4),
)

games = st.builds(
    wander,
    st.builds(Game, variants, st.integers(1, 10**6)),
    st.randoms(use_true_random=False),
    st.integers(0, 40),
)
