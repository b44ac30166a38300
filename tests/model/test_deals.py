import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysol_cards.cards import ms_rearrange
from pysol_cards.random import LCRandom31, MTRandom

from castle_widget import CastleError, Game, Variant
from tests.positions import REFERENCE, reference_table

DEALS = json.loads((REFERENCE / "deals.json").read_text())


@pytest.mark.parametrize("name", DEALS)
def test_deals_are_pysolfcs(name):
    assert {deal: str(Game(name, deal).start) for deal in DEALS[name]} == DEALS[name]


@pytest.mark.parametrize(
    "row",
    [
        pytest.param(row, marks=[pytest.mark.slow] * (int(row["positions"]) > 10_000))
        for row in reference_table("position_counts.tsv")
    ],
    ids=lambda row: "-".join(row.values()),
)
def test_position_counts(row):
    variant = Variant.named(row["variant"]).replace(take_back=row["take_back"] == "yes")
    frontier = [Game(variant, int(row["deal"])).start]
    seen = {(frontier[0].rows, frontier[0].free_cells)}
    for _ in range(int(row["moves"])):
        children = [position.after(move) for position in frontier for move in position.legal_moves]
        found = {(each.rows, each.free_cells): each for each in children}
        frontier = [each for look, each in found.items() if look not in seen]
        seen.update(found)
    assert len(seen) == int(row["positions"])


@pytest.mark.parametrize(
    ("name", "plain", "cells"),
    [
        ("siegecraft", "beleaguered_castle", "-"),
        ("stronghold", "streets_and_alleys", "-"),
        ("private lane", "streets_and_alleys", "- -"),
    ],
)
def test_games_with_free_cells_share_their_deals(name, plain, cells):
    for deal, text in DEALS[plain].items():
        assert str(Game(name, deal).start) == text.replace("\n", f"\nFreecells: {cells}\n", 1)


@pytest.mark.parametrize(
    ("prefix", "first", "last"),
    [
        ("", 1, 31999),
        ("", 32000, 10**20 - 1),
        ("ms", 1, 2**31 - 1),
        ("ms", 2**31, 2**32 - 1),
        ("ms", 2**32, 2**33 - 1),
    ],
)
@given(data=st.data())
def test_the_shuffles_are_those_of_pysol_cards(prefix, first, last, data):
    number = data.draw(st.sampled_from([first, last]) | st.integers(first, last))
    for name, decks in ("streets and alleys", 1), ("castle mount", 3):
        pack = [rank + suit for suit in "CSHD" for rank in "A23456789TJQK"] * decks
        if first == 32000:
            pack = MTRandom(number).shuffle(pack)
        else:
            pack = LCRandom31(number).shuffle(ms_rearrange(pack))
        (row,) = Game(Variant.named(name).replace(rows=1), f"{prefix}{number}").start.rows
        assert [*map(str, row)] == [card for card in pack[::-1] if decks == 1 or card[0] != "A"]


def test_a_small_game_drops_high_cards_from_the_full_shuffle():
    pack = Game(Variant.named("streets and alleys").replace(rows=1), 7).start.rows[0]
    low = tuple(card for card in pack if 1 < card.rank <= 5)
    small = Game(Variant.named("beleaguered castle").replace(top_rank=5, rows=3), 7)
    assert small.start.rows == (low[0::3], low[1::3], low[2::3])


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (99, 99),
        (" 99 ", 99),
        ("#12345", 12345),
        ("# 99", 99),
        ("MS099", "ms99"),
        (10**20 - 1, 10**20 - 1),
    ],
)
def test_a_deal_has_one_spelling(given, kept):
    assert Game(deal=given).deal == kept


@pytest.mark.parametrize(
    "deal",
    [
        0,
        -1,
        10**20,
        1.0,
        True,
        "",
        "ms0",
        f"ms{2**33}",
        "12a",
        "#",
        "##9",
        "٣",
        [1],
        pytest.param(10**5000, id="huge"),
    ],
)
def test_deals_past_the_limits_are_refused(deal):
    with pytest.raises(CastleError, match=r"There is no deal .* 20 digits"):
        Game(deal=deal)


def test_no_deal_means_a_random_one():
    assert len({Game().deal for _ in range(5)}) > 1


def test_an_array_is_refused_as_a_number():
    assert Game(deal=np.int64(99)).deal == 99
    with pytest.raises(CastleError, match="There is no deal"):
        Game(deal=np.array([1, 2]))
    with pytest.raises(CastleError, match="whole number"):
        Game(deal=99).undo(np.array([1, 2]))
