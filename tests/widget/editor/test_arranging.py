import random

import pytest

from castle_widget import CastleError, Game, Pile, PileKind, Variant
from castle_widget.model.cards import parse_card
from castle_widget.widget.editor.arranging import fill_row, move_card

START = Game(deal=99).position
GAMES = [
    "beleaguered castle",
    "citadel",
    "private lane",
    Variant.named("castle mount").replace(free_cells=1),
]


def row(number):
    return Pile(PileKind.ROW, number)


def cards(text):
    return [parse_card(word) for word in text.split()]


@pytest.mark.parametrize("variant", GAMES, ids=str)
def test_any_card_goes_anywhere_and_the_position_stays_whole(variant):
    chance, position = random.Random(1), Game(variant, 1).position
    for _ in range(400):
        source = chance.choice([pile for pile in position.piles() if position.cards_in(pile)])
        target, held = chance.choice(position.piles()), position.cards_in(source)
        up = source.kind is PileKind.FOUNDATION
        index = len(held) - 1 if up else chance.randrange(len(held))
        # Position refuses cards that do not make up the pack.
        position = move_card(position, source, index, target, 0)
        if target.kind is PileKind.FOUNDATION:
            assert held[index] in [pile[-1] for pile in position.foundations if pile]
        else:
            assert position.cards_in(target)[0] is held[index]


def test_a_card_that_goes_up_takes_the_lower_ones_along():
    index = START.rows[3].index(parse_card("6H"))
    after = move_card(START, row(4), index, Pile(PileKind.FOUNDATION, 1), 0)
    assert after.heights == (1, 1, 6, 1)


@pytest.mark.parametrize("variant", GAMES, ids=str)
@pytest.mark.parametrize("deal", [2, 3, 4])
def test_typing_each_row_of_a_deal_gives_that_deal(variant, deal):
    position, wanted, typed = Game(variant, 1).position, Game(variant, deal).position, set()
    for number, held in enumerate(wanted.rows, 1):
        position, note = fill_row(position, row(number), held, typed)
        typed.add(row(number))
        assert "You had put" not in note
    assert position == wanted


def test_a_card_typed_in_two_rows_is_pointed_out():
    first, _ = fill_row(START, row(1), cards("KS QS"), set())
    second, note = fill_row(first, row(2), cards("KS"), {row(1)})
    assert (second.rows[1], note) == (
        tuple(cards("KS")),
        "You had put K♠ in row 1, so check row 1 again.",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [("2S 2S", "2♠ is typed 2 times, and the pack has 1"), ("KS", "K♠ is not in this game")],
)
def test_cards_that_the_pack_lacks_are_refused(text, message):
    small = Game(Variant.named("citadel").replace(top_rank=6), 1).position
    with pytest.raises(CastleError, match=message):
        fill_row(small, row(1), cards(text), set())
