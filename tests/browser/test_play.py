"""Playing with the mouse, and from cells."""

from playwright.sync_api import expect

from castle_widget import Game, solve
from tests.browser.board_view import BoardView
from tests.browser.positions import RUN, SHUTTLE, board_of, rows_in

DEAL_99 = "board = CastleWidget(deal=99); board"


def test_a_whole_game_is_won_by_mouse(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    board = lab.show(DEAL_99)
    height = board.canvas.bounding_box()["height"]
    for move in solve(Game(deal=99)).moves:
        board.play(str(move))
    expect(board.root.get_by_text("You won!")).to_be_visible()
    assert lab.value("board.status") == "won"
    expect(board.counter).to_have_text(f"{lab.value('board.ply')} moves")
    assert board.canvas.bounding_box()["height"] == height


def test_clicks_double_clicks_and_the_history_buttons(lab):
    board = lab.show(DEAL_99)
    expect(board.button("Undo")).to_be_disabled()
    board.double_click("4")
    board.click("7")
    lit = board.root.get_by_role("button", name="Can go here")
    assert lit.evaluate_all("piles => piles.map(pile => pile.dataset.pile)") == ["4"]
    board.click("4")
    assert lab.value("board.moves") == ["4-f", "7-4"]
    for name, ply in ("Undo", 1), ("Redo", 2), ("Restart", 0):
        board.button(name).click()
        board.rest()
        assert (lab.value("board.ply"), board.rows()) == (ply, rows_in(lab))


def test_a_run_is_dragged_and_a_card_taken_back(lab):
    board = lab.show(board_of(RUN))
    board.drag("1", "2", count=2)
    board.drag("f4", "3")
    assert lab.value("board.moves") == ["1-2x2", "f4-3"]
    assert board.rows() == rows_in(lab)


def test_an_illegal_drop_goes_back_with_its_reason(lab):
    board = lab.show(DEAL_99)
    rows, home = board.rows(), board.point("1")
    board.drag("1", "2")
    expect(board.message).to_have_text(
        "6♣ cannot go on 10♦ in row 2: it needs a 7 or an empty row."
    )
    assert (board.rows(), board.point("1"), lab.value("board.plies")) == (rows, home, 0)
    board.click("1", index=-3)
    expect(board.message).to_contain_text("Only one card moves at a time")


def test_scripted_moves_show_in_order_on_every_view(lab):
    board = lab.show(DEAL_99)
    other = lab.show("board")
    board.root.evaluate(
        """root => {
          const { animator } = root.board.renderer, { arrange } = animator;
          window.shown = [];
          animator.arrange = (piles, ...rest) => {
            shown.push(piles[4].at(-1));
            arrange.call(animator, piles, ...rest);
          };
        }"""
    )
    lab.run("board.game.play('4-f 7-4 8-4')")
    expect(board.counter).to_have_text("3 moves")
    board.rest()
    assert lab.page.evaluate("shown") == ["7D", "6D", "5H"]
    other.drag("4", "1")
    expect(board.counter).to_have_text("4 moves")
    board.rest()
    assert board.rows() == other.rows() == rows_in(lab)


def test_a_linked_slider_scrubs(lab):
    output = lab.cell(
        "board = CastleWidget(deal=99); board.game.play('4-f 7-4 8-4')\n"
        "slider = ipywidgets.IntSlider()\n"
        "ipywidgets.link((board, 'plies'), (slider, 'max'))\n"
        "ipywidgets.link((board, 'ply'), (slider, 'value'))\n"
        "ipywidgets.VBox([slider, board])"
    )
    board = BoardView(output.locator(".cw"))
    output.get_by_role("slider").press("ArrowLeft")
    expect(board.counter).to_have_text("2 moves")
    board.rest()
    assert board.rows() == rows_in(lab)


def test_the_deal_controls(lab):
    board = lab.show(DEAL_99)
    number = board.root.get_by_label("Deal number")
    number.fill("18")
    number.press("Enter")
    expect(board.message).to_contain_text("Stuck")
    number.fill("1" + "0" * 18 + "1")
    number.press("Enter")
    board.rest()
    assert lab.value("str(board.game.deal)") == number.input_value() == str(10**19 + 1)
    board.button("New deal options").click()
    expect(board.root.get_by_label("Winnable deals only")).to_be_checked()
    board.root.get_by_label("Difficulty").select_option("easy")
    board.root.get_by_label("Game", exact=True).select_option("Citadel")
    board.rest()
    assert board.snapshot()["dealing"]["difficulty"] == "easy"
    assert lab.value("board.game.variant.name") == "Citadel"
    board.button("New deal").click()
    board.rest()
    assert (board.rows(), number.input_value()) == (rows_in(lab), lab.value("str(board.game.deal)"))


def test_the_options_and_finish(lab):
    board = lab.show(board_of(SHUTTLE))
    board.button("Options").click()
    board.root.get_by_label("Drag sequences").check()
    board.press("Escape")
    board.drag("1", "2", count=2)
    assert lab.value("board.moves") == ["1-4", "1-2", "4-2"]
    assert board.rows() == rows_in(lab)
    board.button("Finish").click()
    expect(board.message).to_contain_text("Won in")


def test_the_game_is_copied_as_python(lab):
    lab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    board = lab.show(DEAL_99)
    board.play("4-f")
    board.button("Options").click()
    board.button("Copy game as Python").click()
    expect(board.message).to_contain_text("Copied")
    twin = lab.show(lab.page.evaluate("navigator.clipboard.readText()"))
    assert twin.piles() == board.piles()


def test_the_finder_and_the_rules(lab):
    board = lab.show(DEAL_99)

    def found():
        return sorted(each["card"] for each in board.overlays()["finder"]["highlights"])

    lab.page.mouse.move(*board.point("f2"))
    assert found() == ["2S"]
    board.press("c")
    assert found() == ["2C", "2D", "2H", "2S"]
    board.button("Rules and keys").click()
    expect(board.root.get_by_text("A card on a foundation stays there.")).to_be_visible()


def test_it_follows_the_theme(lab):
    board = lab.show(DEAL_99)
    light = board.canvas.screenshot()
    lab.set_theme("dark")
    expect(board.root).to_have_css("color-scheme", "dark")
    assert board.canvas.screenshot() != light
    assert board.axe_violations() == []


def test_a_drag_leaves_no_smear(lab):
    board = lab.show("CastleWidget('castle mount', 2)")
    board.lift("1")
    lab.page.mouse.move(*board.point("7", index=2), steps=8)
    board.rest()
    patched = board.canvas.evaluate("canvas => canvas.toDataURL()")
    board.root.evaluate("root => root.board.renderer.redraw()")
    board.rest()
    assert board.canvas.evaluate("canvas => canvas.toDataURL()") == patched
