"""What is in view on the screens that people have."""

import pytest
from playwright.sync_api import expect

from castle_widget import Game, Position, course
from tests.browser.board_view import BoardView
from tests.browser.lab import LAPTOP, LARGE, PHONE, Lab
from tests.browser.positions import board_of

SCREENS = [(*LAPTOP, True), (*LAPTOP, False), (1536, 730, True), (*LARGE, True)]


def with_longest_row(name):
    """A deal whose first row has grown by twelve cards, the most that play can add."""
    start = Game(name, 1).position
    rows = [list(row) for row in start.rows]
    for index in range(12):
        rows[0].append(rows[1 + index % (len(rows) - 1)].pop())
    return Position(start.variant, rows, start.heights)


@pytest.mark.parametrize(
    ("name", "shape", "strip"),
    [
        ("streets and alleys", "wings", 11),
        ("private lane", "wings", 11),
        ("castle mount", "columns", 12),
    ],
)
def test_everything_is_in_view_and_a_panel_adds_no_height(lab, name, shape, strip):
    position = with_longest_row(name)
    board = lab.show(board_of(position))
    for width, height, file_browser in SCREENS:
        lab.set_screen(width, height, file_browser=file_browser)
        board.scroll_into_view()
        heights = set()
        for _ in "closed", "open":
            layout = board.layout()
            assert (layout["shape"], board.out_of_view()) == (shape, [])
            assert layout["cardWidth"] >= 50
            assert layout["reach"] / (len(position.rows[0]) - 1) >= strip
            heights.add(board.root.bounding_box()["height"])
            board.button("Analysis").click()
        (only,) = heights
        assert only > height - 150


def test_the_answer_to_every_press_is_in_view(lab):
    output = lab.cell("board = CastleWidget(deal=488); board.game.play('6-f 3-f'); board")
    board = BoardView(output.locator(".cw"))
    expect(board.root).to_be_in_viewport(ratio=1)
    board.rest()
    lab.page.locator(".jp-WindowedPanel-outer").evaluate("pane => { pane.scrollTop = 0; }")
    assert board.out_of_view() != []
    board.button("Hint").click()
    expect(board.message).to_contain_text("Hint 1")
    expect(board.root).to_be_in_viewport(ratio=1)
    assert board.out_of_view() == []
    board.button("Solve").click()
    board.button("Pause").click()
    assert board.out_of_view() == []
    board.button("Back to my game").click()
    board.press("7", "f", "g")
    expect(board.root.get_by_role("group", name="Review")).to_contain_text("threw the win away")
    assert board.out_of_view() == []


def test_every_step_of_the_course_is_in_view(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    board = lab.show("course()")
    for number, step in enumerate(course().steps, 1):
        expect(board.root.get_by_role("heading", name=step.title, exact=True)).to_be_visible()
        assert (number, board.out_of_view()) == (number, [])
        if step.position and step.position.variant.table == "wings":
            assert (number, board.layout()["shape"]) == (number, "wings")
        board.press("]")


def test_a_long_message_covers_no_card(lab):
    board = lab.show("CastleWidget(deal=99)")
    board.button("Analysis").click()
    usual = board.layout()
    for words in 30, 120:
        board.root.evaluate("(root, text) => root.board.say(text)", "word " * words)
        board.scroll_into_view()
        table, message = board.canvas.bounding_box(), board.message.bounding_box()
        assert table["y"] + table["height"] <= message["y"]
        assert board.out_of_view() == []
        # Only a message that is too long for the board's whole width makes the cards give way.
        assert (board.layout() == usual) == (words == 30)


def test_on_a_phone_the_panel_gets_the_spare_felt_and_what_scrolls_says_so(lab):
    lab.set_screen(*PHONE)
    board = lab.show("board = CastleWidget(deal=99); board")
    board.button("Analysis").click()
    board.scroll_into_view()
    table, row = board.canvas.bounding_box(), board.pile("1").bounding_box()
    assert table["y"] + table["height"] - row["y"] - row["height"] < 20
    more = board.root.locator(".cw-more-of-stage span")
    expect(more).to_have_count(0)

    board = lab.show(board_of(with_longest_row("castle mount")))
    board.button("Analysis").click()
    more = board.root.locator(".cw-more-of-stage span")
    more.click()
    expect(board.pile("1")).to_be_in_viewport(ratio=0.9)
    expect(more).to_have_count(0)


def test_a_board_that_nobody_asked_for_leaves_the_page_where_it_is(lab):
    lab.cell("import ipywidgets; box = ipywidgets.VBox(); print('words\\n' * 12); box")
    lab.page.evaluate("document.activeElement.blur()")
    lab.run("box.children = [CastleWidget(deal=99)]")
    board = BoardView(lab.page.locator(".cw"))
    expect(board.button("Hint")).to_be_in_viewport()
    board.rest()
    expect(board.counter).not_to_be_in_viewport()


def test_the_cards_keep_their_size_during_a_drag(lab):
    board = lab.show("board = CastleWidget('castle mount', 2); board")
    before = board.layout()
    board.lift("1")
    board.button("Analysis").dispatch_event("click")
    board.scroll_into_view()
    assert board.layout() == before
    lab.page.mouse.up()
    board.rest()
    assert board.layout()["width"] < before["width"]


def test_a_chosen_height_and_the_full_screen(lab):
    board = lab.show("board = CastleWidget(deal=99, height=400); board")
    assert (board.root.bounding_box()["height"], board.out_of_view()) == (400, [])
    small = board.layout()
    board.button("Full screen").click()
    expect(board.button("Full screen")).to_have_attribute("aria-pressed", "true")
    board.scroll_into_view()
    assert board.layout()["cardHeight"] > 1.4 * small["cardHeight"]
    board.play("4-f")
    board.button("Full screen").click()
    expect(board.button("Full screen")).to_have_attribute("aria-pressed", "false")
    board.scroll_into_view()
    assert (board.layout(), lab.value("board.moves")) == (small, ["4-f"])


def test_the_keyboard_scrolls_to_a_pile_that_is_out_of_view(lab):
    board = lab.show("CastleWidget(deal=99, height=900)")
    for keys, pile in (["End"], "8"), (["Home"], "1"), (["4"], "4"):
        board.press(*keys)
        expect(board.pile(pile)).to_be_focused()
        expect(board.pile(pile)).to_be_in_viewport(ratio=0.99)


def test_a_phone(lab, browser):
    size = dict(zip(("width", "height"), PHONE, strict=True))
    with browser.new_context(viewport=size, has_touch=True) as context:
        lab = Lab(context.new_page(), lab.url, lab.folder)
        board = lab.show("board = CastleWidget(deal=99); board")
        assert (board.root.bounding_box()["width"], board.out_of_view()) == (244, [])
        name_fits = """menu => {
          const pen = document.createElement("canvas").getContext("2d");
          pen.font = getComputedStyle(menu).font;
          return pen.measureText(menu.value).width + 20 <= menu.clientWidth;
        }"""
        assert board.root.get_by_label("Game", exact=True).evaluate(name_fits)

        lab.run("board.game.new_deal(2, 'castle mount')")
        expect(board.pile("12")).to_be_attached()
        board.rest()
        assert board.out_of_view() == []
        lab.page.touchscreen.tap(*board.point("f4"))
        board.rest()
        assert {each["card"] for each in board.overlays()["finder"]["highlights"]} == {"2S"}
        expect(board.pile("f4")).to_have_attribute("aria-pressed", "false")
        board.button("Analysis").tap()
        expect(board.root.get_by_label("Live verdict", exact=True)).to_be_in_viewport(ratio=1)
        assert [part for part in board.out_of_view() if "cw-pile" in part] == []
        board.button("Close panel").tap()

        pane = lab.page.locator(".jp-WindowedPanel-outer")
        scrolled = pane.evaluate("pane => pane.scrollTop")
        felt = board.canvas.bounding_box()
        x, y = felt["x"] + 100, felt["y"] + felt["height"] - 20
        screen = context.new_cdp_session(lab.page)
        for kind, down in ("touchStart", 0), ("touchMove", 30), ("touchMove", 60), ("touchEnd", 0):
            points = [] if kind == "touchEnd" else [{"x": x, "y": y + down}]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        lab.page.wait_for_function(
            "([pane, was]) => pane.scrollTop < was", arg=[pane.element_handle(), scrolled]
        )


@pytest.mark.parametrize("screen", [(390, 844), (844, 390)])
def test_castle_mount_arrives_whole_and_playable_on_a_phone(lab, screen):
    lab.set_screen(*screen, file_browser=False)
    output = lab.cell("board = CastleWidget('castle mount', 1); board")
    board = BoardView(output.locator(".cw"))
    expect(board.counter).to_be_in_viewport(ratio=1)
    board.rest()
    assert [part for part in board.out_of_view() if "cw-pile" in part] == []
    assert board.layout()["cardWidth"] >= 30
    board.play("1-12")
    assert lab.value("board.moves") == ["1-12"]


def test_each_board_arrives_in_view_on_the_way_down_a_notebook(lab):
    script = """sources => {
      const notebook = jupyterapp.shell.currentWidget.content;
      notebook.model.sharedModel.insertCells(0, sources.map((source, index) => (
        {cell_type: index % 2 ? "markdown" : "code", source, metadata: {trusted: true}}
      )));
      notebook.activeCellIndex = 0;
    }"""
    lab.page.evaluate(script, ["CastleWidget(deal=99)", "## Words\n\n" + "word " * 90] * 3)
    lab.page.locator(".jp-Cell .cm-content").first.click()
    for number in range(3):
        lab.page.keyboard.press("Shift+Enter")
        board = BoardView(lab.page.locator(".cw").nth(number))
        expect(board.root).to_be_in_viewport(ratio=1)
        board.rest()
        assert board.out_of_view() == []
        lab.page.keyboard.press("Shift+Enter")
