"""What can go wrong between a page and its kernel."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.board_view import BoardView
from tests.browser.positions import SHUTTLE, board_of, rows_in

DEAL_99 = "board = CastleWidget(deal=99); board"


def test_a_reloaded_page_plays_on(lab):
    lab.show(DEAL_99).play("4-f")
    lab.reload()
    board = BoardView(lab.page.locator(".cw"))
    expect(board.counter).to_have_text("1 move")
    board.rest()
    board.play("7-4")
    assert lab.value("board.moves") == ["4-f", "7-4"]


@contextmanager
def busy_kernel(lab, board):
    release = lab.folder / "release"
    release.unlink(missing_ok=True)
    # Holding the lock keeps out subshells too, which would otherwise answer during the cell.
    lab.start(
        "import os, time\n"
        "with board._session.locked():\n"
        "    board._session.notify('Busy now.')\n"
        f"    while not os.path.exists({str(release)!r}): time.sleep(0.05)"
    )
    try:
        expect(board.message).to_have_text("Busy now.")
        yield
    finally:
        release.touch()


def test_a_hint_that_comes_late_stays_on_show(lab):
    board = lab.show(DEAL_99)
    board.button("Hint").click()
    expect(board.message).to_contain_text("Hint 1 of 3")
    with busy_kernel(lab, board):
        board.button("Hint").click()
        expect(board.message).to_contain_text("busy or gone")
    lab.page.wait_for_function(
        "root => !root.board.channel.silent", arg=board.root.element_handle()
    )
    expect(board.message).to_contain_text("Hint 2 of 3")


def test_a_busy_kernel_is_reported_and_the_move_is_played_once(lab):
    board = lab.show(DEAL_99)
    rows = board.rows()
    with busy_kernel(lab, board):
        for _ in range(2):
            board.drag("4", "f")
            expect(board.message).to_contain_text("busy or gone")
            assert board.rows() == rows
    expect(board.counter).to_have_text("1 move")
    board.rest()
    assert (lab.value("board.moves"), board.rows()) == (["4-f"], rows_in(lab))
    expect(board.message).not_to_contain_text("busy")


def test_a_restarted_kernel_is_reported_and_autosave_resumes(lab):
    cell = "board = CastleWidget(deal=99, autosave='restart.json'); board"
    board = lab.show(cell)
    board.play("4-f")
    rows = board.rows()
    lab.restart_kernel()
    board.play("7-4")
    expect(board.message).to_contain_text("busy or gone")
    assert board.rows() == rows
    resumed = lab.show(cell)
    assert (resumed.rows(), lab.value("board.moves")) == (rows, ["4-f"])


def test_a_forged_snapshot_changes_nothing(lab):
    board = lab.show(DEAL_99)
    board.root.evaluate(
        """({board: {channel: {model}}}) => {
          model.set("_snapshot", {rows: []});
          model.save_changes();
          model.send("nonsense");
        }"""
    )
    board.play("4-f")
    assert (lab.value("board.moves"), board.rows()) == (["4-f"], rows_in(lab))


def test_ten_thousand_plays_end_with_the_right_picture(lab):
    board = lab.show(board_of(SHUTTLE))
    lab.cell("for move in ['3-2', '2-3'] * 5000 + ['1-4']: board.game.play(move)")
    expect(board.counter).to_have_text("10001 moves")
    board.rest()
    assert board.rows() == rows_in(lab)


def test_a_card_dropped_outside_or_overtaken_by_a_cell_goes_back(lab):
    board = lab.show(DEAL_99)
    home = board.point("4")
    board.lift("4")
    lab.page.mouse.move(3, 3)
    lab.page.mouse.up()
    board.rest()
    assert (board.point("4"), lab.value("board.plies")) == (home, 0)

    board.lift("4")
    lab.run("board.game.play('8-7')")
    expect(board.counter).to_have_text("1 move")
    lab.page.mouse.move(*board.point("f3"))
    lab.page.mouse.up()
    board.rest()
    assert (board.point("4"), lab.value("board.moves")) == (home, ["8-7"])


def test_a_move_during_an_animation(lab):
    board = lab.show(board_of(SHUTTLE))
    lab.run("board.game.play('3-2 2-3 ' * 200)")
    expect(board.root).to_contain_class("cw-replaying")
    board.drag("1", "4")
    assert (lab.value("board.moves[400:]"), board.rows()) == (["1-4"], rows_in(lab))


def test_an_idle_board_draws_nothing_and_a_closed_one_stops(lab):
    board = lab.show(board_of(SHUTTLE))
    view = board.root.evaluate_handle("root => root.board")
    paints_in_ten_frames = """async ({renderer}) => {
      let paints = 0;
      const { paint } = renderer;
      renderer.paint = (now) => { paints += 1; paint.call(renderer, now); };
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      return paints;
    }"""
    assert view.evaluate(paints_in_ten_frames) == 0
    lab.run("board.game.play('3-2 2-3 ' * 400)")
    expect(board.counter).to_have_text("800 moves")
    assert view.evaluate(paints_in_ten_frames) > 0
    lab.run("board.close()")
    expect(board.root).to_have_count(0)
    assert view.evaluate("view => view.signal.aborted")
    assert view.evaluate(paints_in_ten_frames) == 0


def test_a_missing_value_on_a_board_would_fail_any_of_these_tests(lab):
    board = lab.show("CastleWidget(deal=99)")
    board.root.evaluate("root => root.board.say(`${root.nothing} points`)")
    lab.run("pass")
    assert "undefined points" in lab.errors
    lab.errors.clear()
