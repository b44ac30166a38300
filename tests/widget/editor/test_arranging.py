import random

import pytest

from castle_widget import Game, Pile, PileKind, Variant
from castle_widget.model.cards import parse_card
from castle_widget.widget.editor.arranging import fill_rows, left_over, move_card, surplus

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


def type_rows(position, rows, typed=()):
    typed = dict(typed)
    for number, held in rows:
        typed[row(number)] = tuple(held)
        position = fill_rows(position, typed)
    return position, typed


@pytest.mark.parametrize("variant", GAMES, ids=str)
@pytest.mark.parametrize("deal", [2, 3, 4])
def test_typing_the_rows_in_any_order_gives_the_deal_even_after_a_slip(variant, deal):
    chance, wanted = random.Random(deal), Game(variant, deal).position
    rows = chance.sample(list(enumerate(wanted.rows, 1)), len(wanted.rows))
    (number, right), (_, other) = chance.sample([each for each in rows if each[1]], 2)
    slip = [(each, [*other, *right[1:]] if each == number else held) for each, held in rows]
    position, typed = type_rows(Game(variant, 1).position, slip)
    assert surplus(position, typed)
    position, typed = type_rows(position, [(number, right)], typed)
    assert (position, surplus(position, typed), left_over(position, typed)) == (wanted, "", "")


def test_a_card_from_a_row_that_was_not_typed_changes_places():
    first, *rest = START.rows[0]
    position, _ = type_rows(START, [(1, [START.rows[4][2], *rest])])
    assert position.rows[4] == (*START.rows[4][:2], first, *START.rows[4][3:])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2S 2S", "2♠ is typed 2 times, in row 1, but the pack has 1."),
        ("KS", "K♠ is typed 1 time, in row 1, but the pack has none."),
    ],
)
def test_cards_that_the_pack_lacks_are_named(text, message):
    small = Game(Variant.named("citadel").replace(top_rank=6), 1).position
    assert surplus(*type_rows(small, [(1, cards(text))])) == message
