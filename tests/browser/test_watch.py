"""Taking over from a player that is being watched."""

import pytest
from playwright.sync_api import expect

# The player's first move is a long way off, so that the cards stay put however slow the machine is.
WATCHED = "board = CastleWidget(deal=99); board.watch(lambda p: p.legal_moves[0], pace=3000); board"


def test_a_grab_pauses_the_watch_and_the_move_takes_over(lab):
    board = lab.show(WATCHED)
    board.lift(4)
    expect(board.button("Play")).to_be_visible()
    lab.page.mouse.move(*board.point("f3"))
    lab.page.mouse.up()
    expect(board.button("Step")).to_be_hidden()
    assert lab.value("board.moves") == ["4-f"]


def test_picking_a_card_up_by_key_pauses_it_and_w_works_after_a_speed_is_chosen(lab):
    board = lab.show(WATCHED)
    board.press("4")
    expect(board.button("Play")).to_be_visible()
    speed = board.root.locator(".cw-watch select")
    speed.focus()
    speed.select_option("2")
    board.press("w")
    expect(board.button("Pause")).to_be_visible()


@pytest.mark.parametrize(("name", "answer"), [("Hint", "Hint 1 of 3"), ("Solve", "Take over")])
def test_the_solver_pauses_the_watch_and_answers(lab, name, answer):
    board = lab.show(WATCHED)
    board.button(name).click()
    expect(board.root.locator(".cw-watch .cw-primary")).to_have_text("Play")
    expect(board.root.get_by_text(answer).first).to_be_visible()
