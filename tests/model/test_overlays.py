import itertools

import numpy as np
import pandas as pd
import pytest

from castle_widget import Card, CastleError, Game, Pile
from castle_widget.model.overlays import read_arrows, read_highlights

DEAL = Game(deal=99).start


def arrows(given):
    return {str(move): label for move, label in read_arrows(given, DEAL).items()}


def test_arrows_are_moves_from_the_position_itself():
    first = DEAL.legal_moves[0]
    assert arrows(None) == arrows([]) == arrows("") == {}
    assert arrows(first) == arrows(iter([first, str(first)])) == {str(first): ""}
    assert list(read_arrows(" ".join(map(str, DEAL.legal_moves)), DEAL)) == list(DEAL.legal_moves)


@pytest.mark.parametrize(
    ("label", "shown"),
    [(0, "0"), (np.int64(12), "12"), (2 / 3, "0.667"), (1234.6, "1235"), ("a\n\0b", "a b")],
)
def test_a_label_is_short_printable_text(label, shown):
    assert arrows({"4-f": label}) == arrows(pd.Series({"4-f": label})) == {"4-f": shown}


def test_highlights_are_cards_and_piles_each_once():
    seven, row, foundation = Card(7, "H"), Pile("row", 3), Pile("foundation", 1)
    assert read_highlights("7h, 3 F1", DEAL) == (seven, row, foundation)
    assert read_highlights([seven, np.int64(3), "7♥", row], DEAL) == (seven, row)
    assert read_highlights(row, DEAL) == read_highlights(3, DEAL) == (row,)


@pytest.mark.parametrize(
    ("read", "given", "message"),
    [
        (read_arrows, "1-2", r"arrows \(1-2\): 6♣ cannot go on 10♦"),
        (read_arrows, [(4, "f")], "is not a Move"),
        (read_arrows, {"4-f": "x" * 25}, "at most 24 characters"),
        (read_arrows, itertools.repeat("4-f"), "too many arrows"),
        (read_highlights, "9", "highlights: .* row 9"),
        (read_highlights, "1X", "highlights: '1X' is not a card"),
        (read_highlights, [1.5], "not a card or a pile"),
        (read_highlights, itertools.repeat(1), "too many highlights"),
    ],
)
def test_a_refusal_names_the_argument_and_the_cause(read, given, message):
    with pytest.raises(CastleError, match=message):
        read(given, DEAL)
