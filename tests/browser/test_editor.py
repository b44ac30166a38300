"""Setting up a position on a real board."""

import time

from playwright.sync_api import expect

from castle_widget import Game
from tests.browser.positions import rows_in


def test_a_position_is_set_up_by_mouse_keyboard_typing_and_pasting(lab):
    board = lab.show("board = CastleWidget(deal=99); board")
    board.button("Options").click()
    board.button("Set up a position").click()
    expect(board.button("Play this position")).to_be_visible()
    first, second, *_ = board.rows()
    board.drag("1", "2", count=4)
    assert board.rows()[:2] == [first[:2] + first[3:], [*second, first[2]]]
    board.press("u", "1", "1", "2")
    assert board.rows()[1] == [*second, first[-2]]
    assert (board.out_of_view(), board.axe_violations()) == ([], [])

    wanted = [[str(card) for card in row] for row in Game(deal=1).position.rows]
    board.root.get_by_label("Board text").fill(str(Game(deal=1).position))
    board.button("Read text").click()
    board.rest()
    assert (board.rows(), lab.value("board.game.deal")) == (wanted, 99)
    typed = board.root.get_by_label("Its cards")
    typed.fill(" ".join(wanted[0][::-1]).lower())
    typed.press("Enter")
    expect(board.root.get_by_label("Row to fill")).to_have_value("2")
    board.button("Play this position").click()
    board.rest()
    assert board.rows() == rows_in(lab) == [wanted[0][::-1], *wanted[1:]]


def test_keys_typed_before_python_answers_are_kept_and_so_is_a_row_not_entered(lab):
    board = lab.show("board = CastleWidget(deal=99); board")
    board.button("Options").click()
    board.button("Set up a position").click()
    expect(board.root.get_by_label("Deal number")).to_have_value("")
    wanted = [[str(card) for card in row] for row in Game(deal=1).position.rows[:3]]
    board.root.get_by_label("Its cards").click()
    lab.page.keyboard.press("Control+a")
    lab.page.keyboard.type("\n".join(" ".join(row) for row in wanted))
    board.button("Play this position").click()
    expect(board.button("Play this position")).to_be_hidden()
    assert rows_in(lab)[:3] == wanted


def open_editor(lab, source):
    board = lab.show(source)
    board.button("Options").click()
    board.button("Set up a position").click()
    expect(board.button("Play this position")).to_be_visible()
    return board


def test_a_drag_straight_after_typing_is_made_and_played(lab):
    board = open_editor(lab, "board = CastleWidget(deal=99); board")
    wanted = [[str(card) for card in row] for row in Game(deal=1).position.rows]
    board.root.get_by_label("Board text").fill(str(Game(deal=1).position))
    # The card is followed to where the text puts it.
    card = board.rows()[0][-1]
    board.drag("1", "2")
    assert board.rows()[1] == [*wanted[1], card]
    reversed_row = board.rows()[0][::-1]
    board.root.get_by_label("Its cards").fill(" ".join(reversed_row))
    board.drag("4", "5")
    shown = board.rows()
    assert (shown[0], shown[4][-1]) == (reversed_row, wanted[3][-1])
    board.button("Play this position").click()
    expect(board.button("Play this position")).to_be_hidden()
    assert rows_in(lab) == shown


def test_a_long_row_is_seen_whole_and_typing_outlives_the_kernel(lab):
    source = "CastleWidget('castle mount', 1)"
    board = open_editor(lab, source)
    typed = board.root.get_by_label("Its cards")
    expect(board.root.get_by_label("Row to fill")).to_have_value("1")
    assert typed.evaluate("box => box.scrollHeight <= box.clientHeight")
    typed.fill("ks ks ks")
    typed.press("Enter")
    lab.page.keyboard.type("ks\n")
    expect(board.message).to_contain_text("in column 1 and column 2")
    board.root.get_by_label("Board text").fill("KD 3D")
    file = lab.kept / "set-ups" / "Castle Mount.json"
    deadline = time.monotonic() + 30
    while "KD 3D" not in file.read_text():
        assert time.monotonic() < deadline
        lab.page.wait_for_timeout(50)
    lab.restart_kernel()
    board = open_editor(lab, source)
    expect(board.root.get_by_label("Board text")).to_have_value("KD 3D")
    expect(board.root.get_by_label("Row to fill")).to_have_value("3")
    assert board.rows()[0] == ["KS"] * 3
