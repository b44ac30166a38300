"""A board with no options loses nothing to a reload, a second run of its cell or a new kernel."""

from playwright.sync_api import expect


def test_a_note_still_in_its_box_outlives_a_reload_and_the_kernel(lab):
    board = lab.show("board = CastleWidget(deal=99); board")
    board.play("4-f")
    board.press("t")
    note = board.root.get_by_label("Note on this position")
    note.press_sequentially("Half a thought")
    note.press("Control+s")
    board.rest()
    lab.reload()
    assert lab.value("board.game.note") == "Half a thought"
    lab.restart_kernel()
    board = lab.show("board = CastleWidget(deal=488); board")
    board.button("Back to last game").click()
    expect(board.counter).to_have_text("1 move")
    assert lab.value("board.game.note, len(board.game_log)") == ["Half a thought", 1]


def test_an_open_games_tab_follows_another_board(lab):
    first = lab.show("CastleWidget(deal=488)")
    first.press("t")
    first.tab("Games").click()
    expect(first.root).to_contain_text("No games yet")
    lab.show("CastleWidget(deal=99)").play("4-f")
    expect(first.root.locator(".cw-games button")).to_contain_text("Beleaguered Castle #99")
