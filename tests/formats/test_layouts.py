"""Deals as people type them: in columns, as wings, or with something left out."""

import json
import warnings
from itertools import zip_longest

import pytest
from hypothesis import given

from castle_widget import CastleError, Game, load, read_board
from castle_widget.formats.board_lines import read_cards
from castle_widget.formats.boards import board_readings
from tests.positions import REFERENCE, games

pytestmark = pytest.mark.filterwarnings("error")

TYPED = REFERENCE / "typed"
CASTLE, STREETS, MOUNT = Game(deal=99), Game("streets and alleys", 5), Game("castle mount", 3)


def heading(position):
    return str(position).split("\n:")[0] + "\n"


def columns(position, separator=" ", gap="  "):
    lines = zip_longest(*position.rows, fillvalue=gap)
    return "".join(separator.join(map(str, line)).rstrip(" ") + "\n" for line in lines)


def wings(position, gap=" | "):
    half = (len(position.rows) + 1) // 2
    tops = [pile[-1:] for pile in position.foundations]
    lines = zip_longest(position.rows[:half], tops, position.rows[half:], fillvalue=())
    return "".join(
        gap.join(" ".join(map(str, part)) or "-" for part in (left[::-1], top, right)) + "\n"
        for left, top, right in lines
    )


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("ace_as_1.txt", STREETS),
        ("aces_line.txt", CASTLE),
        ("columns_castle_mount.txt", MOUNT),
        ("columns_plain.txt", CASTLE),
        ("columns_solver_printout.txt", CASTLE),
        ("solvitaire_empty_foundations.json", STREETS),
        ("solvitaire_number_ranks.json", STREETS),
    ],
)
def test_what_the_text_makes_certain_is_read(name, game):
    assert load(TYPED / name, game.variant).start == game.start
    assert len(board_readings((TYPED / name).read_bytes())) == 1


@pytest.mark.parametrize(
    ("name", "layout", "game"),
    [
        ("columns_leading_blank.txt", "columns", STREETS),
        ("columns_numbered_lines.txt", "columns", CASTLE),
        ("wings.txt", "wings", CASTLE),
        ("wings_numbered.txt", "wings", CASTLE),
    ],
)
def test_otherwise_the_option_is_named(name, layout, game):
    with pytest.raises(CastleError, match=f'give layout="{layout}"'):
        load(TYPED / name, game.variant)
    assert load(TYPED / name, game.variant, layout=layout).start == game.start
    assert board_readings((TYPED / name).read_bytes(), game.variant)[0] == (layout, game.start, ())


@pytest.mark.parametrize("ending", ["", "\n", "\n\n", ":\n:\n", ":\n", "\n\n\n\n\n"])
@pytest.mark.parametrize(
    "name", ["beleaguered castle", "streets and alleys", "citadel", "castle mount"]
)
def test_no_deal_is_silently_read_as_another(name, ending):
    for deal in range(1, 4):
        start = Game(name, deal).start
        texts = [columns(start), columns(start, ",", ""), heading(start) + columns(start)]
        texts += [wings(start), wings(start, "  "), wings(start, " ")] * (start.variant.decks == 1)
        for text in texts:
            with warnings.catch_warnings(record=True) as warned:
                warnings.simplefilter("always")
                try:
                    found = read_board(text + ending, name)
                except CastleError as error:
                    assert "layout=" in str(error) or "Citadel" in str(error)
                else:
                    assert found == start or any("layout=" in str(w.message) for w in warned)


def test_rows_that_may_be_columns_are_still_rows():
    text = "".join(f": {line}\n" for line in columns(CASTLE.start).splitlines()) + ":\n:\n"
    with pytest.warns(UserWarning, match='layout="rows" or layout="columns"'):
        assert read_board(text) == read_board(text, layout="rows") != CASTLE.start
    assert read_board(text, layout="columns") == CASTLE.start
    assert [reading.layout for reading in board_readings(text)] == ["rows", "columns"]


@given(games)
def test_any_position_in_any_layout(game):
    position, variant = game.position, game.variant
    numbers = " ".join(f"{number:<2}" for number in range(1, variant.rows + 1)) + "\n"
    table = "".join(f"| {line} |\n" for line in columns(position, " | ").splitlines())
    for text in columns(position, gap="-"), numbers + columns(position), table:
        if variant.rows > 2 and position.rows[0]:
            assert read_board(heading(position) + text, variant, layout="columns") == position
    if variant.decks == 1 and variant.rows > 6:
        assert read_board(heading(position) + wings(position), variant, layout="wings") == position
    assert board_readings(str(position), variant)[0].position == position


@pytest.mark.parametrize("separator", ["\t", ",", ";"])
def test_columns_with_gaps_from_a_spreadsheet(separator):
    game = CASTLE.copy()
    game.play("4-f 7-4 3-2")
    text = separator.join("12345678") + "\n" + columns(game.position, separator, "")
    assert read_board(text + heading(game.position)) == game.position


@pytest.mark.parametrize("game", [CASTLE, STREETS])
def test_evenly_spaced_wings_of_a_deal(game):
    text = wings(game.start, " ").replace(" - ", " ")
    assert read_board(text, game.variant, layout="wings") == game.start


def test_cards_taken_to_be_home_are_named():
    with pytest.warns(UserWarning, match="2S, 2H are in no row") as warned:
        assert load(TYPED / "two_twos_forgotten.txt").start.heights == (1, 2, 2, 1)
    assert warned[0].filename == __file__


@pytest.mark.parametrize(
    ("text", "layout", "message"),
    [
        ((TYPED / "suit_first.txt").read_text(), None, "Line 1, which starts with 'DK'"),
        ((TYPED / "words.txt").read_text(), None, "Line 1, which starts with 'king'"),
        (
            str(CASTLE.start).replace(": 8H TH 9C 8D 6S TD", "H8 HT C9 D8 S6 DT"),
            None,
            "Line 3, .* 'H8'",
        ),
        (
            columns(CASTLE.start).replace("4H", "KD"),
            None,
            r"KD appears twice \(column 1 and column 5",
        ),
        (columns(CASTLE.start).replace("8S ", ""), "columns", "Line 5 has 8 cards, and only 7"),
        (wings(CASTLE.start, " ").replace("2H ", ""), "wings", "where the left row of line 1 ends"),
        (str(CASTLE.start), "diagonal", "A layout is"),
        ([["KD", 3]], None, "A row is text or a list of cards"),
    ],
    ids=range(8),
)
def test_refusals_say_what_could_not_be_read(text, layout, message):
    with pytest.raises(CastleError, match=message):
        read_board(text, layout=layout)


@pytest.mark.parametrize("game", [CASTLE, MOUNT])
def test_a_list_of_rows(game):
    words = [[card.label for card in row] for row in game.start.rows]
    for rows in game.start.rows, words, [" ".join(row) for row in words]:
        assert read_board(rows) == game.start
    assert read_board(list(zip(*words, strict=True)), layout="columns") == game.start
    assert tuple(read_cards(", ".join(words[0]))) == game.start.rows[0]


def test_solvitaire_may_list_only_the_top_cards():
    position = CASTLE.start.after("4-f")
    rows = [[*map(str, row)] for row in position.rows]
    text = json.dumps({"tableau piles": rows, "foundations": ["AC", "2H", "AS", "AD"]})
    assert read_board(text) == position


def test_free_cells_need_their_game():
    start = Game("private lane", 1).start
    with pytest.warns(UserWarning, match="shows free cells, but was read as Beleaguered Castle"):
        read_board(str(start))
    text = str(start.after("1-c2"))
    with pytest.raises(CastleError, match="in free cell 2, and Stronghold has only one"):
        read_board(text, "stronghold")
    assert read_board(text.replace("Freecells: - ", "free cells: "), "fastness") == start.after(
        "1-c"
    )
