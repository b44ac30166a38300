import pytest
from hypothesis import given
from hypothesis import strategies as st

from castle_widget import CastleError, Game, IllegalMoveError, NotationError, read_moves
from castle_widget.formats import text as limits
from tests.positions import REFERENCE, games, layout

SOLUTIONS = REFERENCE / "boards" / "solutions"
LONG = (SOLUTIONS / "long_form.txt").read_text()
SHORT = (SOLUTIONS / "short_form.txt").read_text()
DEAL = Game(deal=99).start


def read(text, position=DEAL):
    return " ".join(map(str, read_moves(text, position)))


def test_both_forms_are_one_winning_line_of_single_cards():
    moves = read_moves(LONG, DEAL)
    assert read_moves(SHORT, DEAL) == moves
    assert {move.count for move in moves} == {1}
    game = Game(deal=99)
    game.play(moves)
    assert game.status == "won"


@pytest.mark.parametrize(
    "text",
    [
        SHORT.replace("56v8", "56"),
        SHORT.upper(),
        LONG.upper().replace("\n", "\r\n").encode("utf-16"),
        LONG.replace("Move a", "\x1b[32mMove a"),
    ],
    ids=["count left out", "capitals", "windows", "colours"],
)
def test_other_spellings_of_the_solution(text):
    assert read(text) == read(LONG)


@given(games)
def test_move_text_round_trips(game):
    assert read_moves(" ".join(map(str, game.moves)), game.start) == game.moves


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffDeal 99, by class 7C\n\n4-F, 7 -> 4; 3–2  # so far\nThat is all.",
        "1. 4-f 2. 7-4 3.3-2.",
        "n,move\n1,4-f\n2,7-4\n3,3-2\n",
        "Move 1: 4-f\nMove 2: 7-4\nMove 3: 3-2",
        "Solution: 2♥-f 6D-7d 9s-10d",
        '["4-f", "7-4", "3-2"]',
        "Deal: 99\n4h 74 32",
        "#1 4-f\n#2 7-4  # 2 to go\nMove #3: 3-2",
        "#1 4h #2 74 #3 32",
        "Solution to deal 99 on 2024-03-01\n# 7-4 comes later\n4-f 7-4 3-2\n87 moves in all",
    ],
)
def test_moves_as_people_write_them(text):
    assert read(text) == "4-f 7-4 3-2"


def test_a_game_stands_for_its_position():
    game = Game(deal=99)
    game.play("4-f")
    assert read("7-4", game) == "7-4"
    assert len(game.moves) == 1


def test_the_count_is_hexadecimal():
    run = "QC JS TC 9S 8C 7S 6C 5S 4C 3S"
    rest = "KC KS QS JC TS 9C 8S 7C 6S 5C 4S"
    position = layout("citadel", run, rest, "", "", "", "", "")
    game = Game.from_position(position)
    game.play(read_moves("13va", position))
    assert game.position.rows[2] == position.rows[0]


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("4-f\n1-2", IllegalMoveError, r"Move 2 \(1-2, line 2\): 6♣ cannot go on 10♦"),
        ("4h 12", IllegalMoveError, "Move 2 .* 6♣ cannot go on 10♦"),
        ("4-f 74", NotationError, "'74' is not a move"),
        ("4h 7a", NotationError, "'7a' is not a move"),
        ("4-f\nthe six goes left\n3-2", NotationError, "on line 2 is not a move"),
        ("2H to foundation\n7-4", NotationError, "on line 1 is not a move"),
        ("4-f\nrow 7 to row 4", NotationError, "on line 2 is not a move"),
        ("4-f\nthen the six goes on the seven", NotationError, "on line 2 is not a move"),
        ("4-f\n2. 6D nach links", NotationError, "on line 2 is not a move"),
        ("4-foundation\n7-4", NotationError, "on line 1 is not a move"),
        ("Move: 4h\n7-4", NotationError, "line 2 is not in the form of the other"),
        ("4-f\n04-Jul\n02-Mar", NotationError, "line 2 .* spreadsheet"),
        ("4-Jul\n4-f", NotationError, "line 1 .* spreadsheet"),
        ("4-f;04. Jul", NotationError, "line 1 .* spreadsheet"),
        ("1,4-f\n2,7/4/2024", NotationError, "line 2 .* spreadsheet"),
        ("banana", NotationError, "'banana' on line 1"),
        ("Move a card from stack 0 to freecell 1", NotationError, "not a move between stacks"),
        ("Move 1 cards from stack 8 to stack 1", IllegalMoveError, "no row 9"),
        ("Move 0 cards from stack 6 to stack 3", CastleError, "1 or more"),
        ("112", NotationError, "two pairs of rows"),
        ("I could not solve this game.", NotationError, "did not solve"),
        ("4h 74\nThis game is solveable.", NotationError, "does not win"),
        ('{"moves": []}', NotationError, "JSON"),
    ],
)
def test_refusals_name_the_move(text, error, message):
    with pytest.raises(error, match=message):
        read_moves(text, DEAL)


def test_the_line_limit():
    with pytest.raises(NotationError, match="too many lines"):
        read_moves("x\n" * (limits.MAX_TEXT_LINES + 1), DEAL)


def test_the_move_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MOVES", 150)
    # The solution has 100 moves as written, and more once they are single cards.
    for text in "7-4 " * 151, LONG:
        with pytest.raises(CastleError, match="too many moves"):
            read_moves(text, DEAL)


pieces = st.sampled_from(
    [
        *"\n  -12478hfvx.:#",
        "4h ",
        "74 ",
        "4-f ",
        "Move: ",
        "\nMove 2 cards from stack 6 to stack 3\n",
    ]
)


@pytest.mark.parametrize("texts", [st.binary(), st.text(), st.lists(pieces).map("".join)])
@given(data=st.data())
def test_anything_gives_legal_moves_or_a_short_refusal(texts, data):
    try:
        moves = read_moves(data.draw(texts), DEAL)
    except CastleError as error:
        assert 10 < len(str(error)) < 500
    else:
        game = Game(deal=99)
        game.play(moves)
        assert game.moves == moves


@pytest.mark.parametrize("remark", ["then the nine of spades", "row 3 row 2", "Next comes 9S"])
def test_a_remark_that_names_a_card_or_pile_is_not_dropped_silently(remark):
    with pytest.warns(UserWarning, match=f"'{remark}' on line 3 was passed over"):
        assert read(f"4-f\n7-4\n{remark}") == "4-f 7-4"


@pytest.mark.parametrize(
    "date",
    [
        *("07/abr", "07/abr/24", "04.апр", "04-juil.", "4-févr.", "4.heinä", "04-अगस्त", "7 abr"),
        *("abr/07", "juil.-04", "04-Thg7", "4.VII", "7月4日", "07월 04일", "4-ก.ค.", "2024. 7. 4."),
    ],
)
@pytest.mark.parametrize("form", ["4-f\n{}", "{}\n4-f", "1,4-f\n2,{}"])
def test_a_date_in_any_language_is_refused_at_either_end(date, form):
    with pytest.raises(NotationError, match="is not a move"):
        read_moves(form.format(date), DEAL)


@pytest.mark.parametrize("remark", ["Deal 7", "Week 1", "1 move", "12 moves", "Played on 07/abr"])
def test_a_remark_with_a_number_is_no_date(remark):
    assert len(read_moves(f"{remark}\n4-f\n{remark}", DEAL)) == 1


@pytest.mark.parametrize(
    "error", ["#REF!", "#N/A", "#NAME?", "#DIV/0!", "#¡VALOR!", "#NV", "#Н/Д", "#ЗНАЧ!", "Err:502"]
)
@pytest.mark.parametrize(
    ("form", "line"), [("{}\n4-f", 1), ("4-f\r\n{}\r\n", 2), ("4-f,{},3-2", 1), ('4h\n"{}"\n32', 2)]
)
def test_a_cell_that_holds_an_error_is_no_comment(error, form, line):
    with pytest.raises(NotationError, match=f"on line {line} is a spreadsheet's error"):
        read_moves(form.format(error), DEAL)


@pytest.mark.parametrize("comment", ["# REF!", "#good!", "#TODO", "#####", "# it showed #N/A"])
def test_a_comment_is_no_error_of_a_cell(comment):
    assert read(f"{comment}\n4-f {comment}\n7-4") == "4-f 7-4"
