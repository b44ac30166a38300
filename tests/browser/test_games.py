"""The Moves and Games tabs, and the controls of a watch."""

from playwright.sync_api import expect

from castle_widget import load

DEAL_99 = "board = CastleWidget(deal=99); board"


def test_a_side_line_is_kept_noted_and_gone_back_to(lab):
    board = lab.show(DEAL_99)
    lab.run("board.game.play('4-f 7-4 8-4')")
    board.press("t")
    expect(board.button("3 5♥ 8-4")).to_have_attribute("aria-current", "step")
    note = board.root.get_by_label("Note on this position")
    note.fill("<i>Rash</i>")
    note.press("Enter")
    board.press("u", "u", "8", "7")
    expect(board.root.locator(".cw-side-line p")).to_have_text("<i>Rash</i>")
    board.root.get_by_label("Bookmarks").select_option(index=1)
    expect(note).to_have_value("<i>Rash</i>")
    assert lab.value("board.moves") == ["4-f", "7-4", "8-4"]
    board.root.locator(".cw-tree [aria-current]").press("ArrowLeft")
    expect(board.counter).to_have_text("2 moves")
    assert board.out_of_view() == board.axe_violations() == []
    board.button("Delete the side line at move 2").dblclick()
    expect(board.message).to_have_text("Deleted 1 side line and 1 note.")
    assert lab.value("len(board.game.lines), board.moves") == [1, ["4-f"]]
    board.button("Undo delete").click()
    expect(board.root.locator(".cw-side-line p")).to_have_text("<i>Rash</i>")


def test_a_note_begun_during_a_watch_stays_on_its_move(lab):
    board = lab.show(DEAL_99)
    lab.run("board.game.play('4-f'); board.watch('7-4 8-4', pace=3000)")
    board.press("t")
    note = board.root.get_by_label("Note on this position")
    note.click()
    lab.run("board.watch('7-4 8-4', pace=0)")
    expect(board.root).to_contain_text("This note goes after move 1.")
    note.press_sequentially("Here")
    expect(board.counter).to_have_text("3 moves")
    note.press("Enter")
    expect(note).to_have_value("")
    assert lab.value("board.game._history.branches()[0].notes") == {"1": "Here"}


def test_the_last_game_comes_back_and_travels_as_a_file(lab, tmp_path):
    board = lab.show(DEAL_99)
    board.play("4-f")
    board.button("New deal").click()
    board.button("Back to last game").click()
    expect(board.counter).to_have_text("1 move")
    board.press("t")
    board.tab("Games").click()
    expect(board.root.locator(".cw-games button")).to_contain_text("On the table")
    assert board.out_of_view() == board.axe_violations() == []
    with lab.page.expect_download() as download:
        board.button("Download").click()
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert (load(path).deal, len(load(path).moves)) == (99, 1)
    lab.page.evaluate("document.addEventListener('click', e => window.heard = e.target.download)")
    with lab.page.expect_download() as download:
        board.button("Share as a page").click()
    assert download.value.path().read_text(encoding="utf-8").lower().startswith("<!doctype html>")
    # VS Code learns of a download from this click.
    assert lab.page.evaluate("heard") == "beleaguered-castle-99.html"
    lab.run("board.game.new_deal(5)")
    with lab.page.expect_file_chooser() as chooser:
        board.button("Open…").click()
    chooser.value.set_files(path)
    expect(board.message).to_have_text("Opened beleaguered-castle-99.json.")
    assert lab.value("board.moves") == ["4-f"]


def test_ones_own_mistake_is_practised_in_the_boards_place(lab):
    board = lab.show("board = CastleWidget(deal=488); board.game.play('6-f 3-f 7-f'); board")
    board.press("t")
    board.tab("Games").click()
    board.button("Learn from my mistakes").click()
    lesson = type(board)(lab.page.locator(".cw").nth(1))
    expect(lesson.root).to_contain_text("Find a move that keeps the win.")
    lesson.scroll_into_view()
    lesson.play("7-f")
    expect(lesson.button("Try again")).to_be_visible()
    lesson.button("Back to my game").click()
    expect(board.counter).to_be_visible()
    assert lab.value("board.ply") == 3


def test_a_watch_is_paused_stepped_and_ended_by_a_move(lab):
    board = lab.show(DEAL_99)
    lab.run("board.watch('4-f 7-4 8-4', pace=3000)")
    board.button("Pause").click()
    board.button("Step").click()
    expect(board.counter).to_have_text("1 move")
    assert board.out_of_view() == board.axe_violations() == []
    board.play("8-7")
    expect(board.button("Step")).to_be_hidden()
    lab.run("board.watch(lambda position: position.no_such_thing, pace=0.05)")
    expect(board.message).to_contain_text("The player failed. Move 1 raised AttributeError")
