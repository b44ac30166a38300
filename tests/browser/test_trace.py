"""Traces at work: from a file with the network off, in exported HTML, and in JupyterLab."""

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from castle_widget import Game, replay, trace
from tests.browser.board_view import AXE
from tests.browser.lab import LAPTOP, PHONE
from tests.browser.test_replay import NOTE, button, expect_cards, press
from tests.browser.test_replay import open_file as open_file
from tests.searches import SMALL, breadth_first, depth_first

WON = Game(SMALL, deal=6)


def three():
    return trace(WON, {NOTE: breadth_first, "Depth first": depth_first, "Solver": None})


def viewer(page, expression):
    return page.locator("[data-story]").first.evaluate(f"({{viewer}}) => {expression}")


def click_node(page, plot, node):
    """A node's number is one more than its record's index, since the start is node 0."""
    place = f"[plot.xOf({node}), plot.yOf(plot.tree.depths[{node}])]"
    x, y = viewer(page, f"(plot => {place})(viewer.plots[{plot}])")
    page.locator(".cw-canvas canvas").nth(plot).click(position={"x": x, "y": y})


def expect_record(page, found, n):
    assert viewer(page, "viewer.chosen.node") == n + 1
    expect_cards(page, Game.from_position(found.position(n)))


def test_a_pressed_node_shows_its_cards_and_the_keys_walk_the_tree(open_file):
    traces = three()
    found = traces[NOTE]
    page = open_file(traces, reduced_motion="reduce")
    expect(page.locator(".cw-plot-name b").first).to_have_text(NOTE)
    expect(page.locator(".cw-counts").first).to_contain_text(f"tried{len(found.records):,}")
    click_node(page, 0, 1)
    expect_record(page, found, 0)
    press(page, "ArrowRight")
    expect_record(page, found, 1)
    press(page, "ArrowLeft", "ArrowDown")
    expect_record(page, found, [record["parent"] for record in found.records].index(0))
    press(page, "ArrowUp")
    expect_record(page, found, 0)
    press(page, "End")
    expect(page.locator(".cw-about")).to_contain_text("The game is won.")
    listed = page.locator(".cw-tree button").all_inner_texts()[1:]
    assert [text.split()[-1] for text in listed] == list(map(str, found.moves))
    press(page, "Escape")
    expect(page.locator(".cw-inspector")).to_be_hidden()
    assert [url for url in page.requested if not url.startswith("data:")] == [page.url]


def test_the_slider_and_play_grow_every_tree(open_file):
    page = open_file(three())

    def pictures():
        viewer(page, "viewer.paint()")
        return viewer(page, "viewer.plots.map((plot) => plot.canvas.toDataURL())")

    whole = pictures()
    page.get_by_role("slider").fill("0")
    press(page, "ArrowRight", "ArrowRight")
    expect(page.locator(".cw-counter")).to_have_text("2 moves")
    assert not set(pictures()) & set(whole)
    page.get_by_role("slider").fill("950")
    button(page, "Play").click()
    page.wait_for_function("!document.querySelector('[data-story]').viewer.growth.frame")
    assert pictures() == whole


def test_zooming_keeps_the_point_under_the_pointer_and_a_drag_chooses_nothing(open_file):
    page = open_file(trace(WON, breadth_first))
    place = "(plot => (600 - plot.canvas.getBoundingClientRect().left - plot.middle) / plot.unit)"
    before = viewer(page, f"{place}(viewer.plots[0])")
    page.mouse.move(600, 300)
    page.mouse.wheel(0, -100)
    expect(button(page, "Zoom out")).to_be_enabled()
    assert viewer(page, f"{place}(viewer.plots[0])") == pytest.approx(before)
    page.mouse.down()
    page.mouse.move(550, 300, steps=3)
    page.mouse.up()
    assert viewer(page, f"{place}(viewer.plots[0])") > before
    assert viewer(page, "viewer.chosen") is None
    press(page, "0")
    expect(button(page, "Zoom out")).to_be_disabled()


def test_a_proof_says_how_each_branch_ends_and_that_a_swap_is_not_legal(open_file):
    page = open_file(trace(Game(deal=194)), reduced_motion="reduce")
    for mark, words in (32, "have been seen"), (2, "It is safe"), (4, "Not a legal move"):
        node = viewer(page, f"viewer.plots[0].tree.marks.findIndex((mark) => mark & {mark})")
        viewer(page, f"viewer.choose(viewer.plots[0], {node})")
        expect(page.locator(".cw-about")).to_contain_text(words)
    expect(page.locator(".cw-tree [aria-current]")).to_contain_text("swap")
    foundations = viewer(page, "viewer.table.renderer.snapshot.foundations")
    assert [len({card[1] for card in pile}) for pile in foundations] == [1] * 4


@pytest.mark.parametrize(("screen", "theme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_it_fits_and_passes_axe(open_file, screen, theme):
    page = open_file(three(), screen, color_scheme=theme)
    page.evaluate(AXE.read_text("utf-8"))
    for _ in "without the cards", "with them":
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if screen == LAPTOP:
            expect(page.locator(".cw-frame")).to_be_in_viewport(ratio=1)
        found = page.evaluate("axe.run().then(result => result.violations)")
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
        press(page, "End")


def test_with_no_scripts_it_is_a_still_picture(open_file):
    page = open_file(three(), java_script_enabled=False)
    expect(page.get_by_role("img")).to_have_count(3)
    expect(page.locator("strong").first).to_have_text(NOTE)


def test_it_works_beside_a_replay_in_exported_html(open_file):
    cells = [nbformat.v4.new_code_cell("") for _ in range(2)]
    for cell, shown in zip(cells, [trace(WON), replay(WON)], strict=True):
        cell.outputs = [nbformat.v4.new_output("display_data", {"text/html": shown._repr_html_()})]
    page = open_file(HTMLExporter().from_notebook_node(nbformat.v4.new_notebook(cells=cells))[0])
    expect(page.locator(".cw-frame")).to_have_count(2)
    click_node(page, 0, 0)
    expect_cards(page, WON)


def test_in_jupyterlab_it_fits_the_pane_and_keeps_its_keys_from_the_notebook(lab):
    output = lab.cell("trace(Game(deal=99))")
    cells = lab.page.locator(".jp-Notebook .jp-Cell")
    count = cells.count()
    click_node(lab.page, 0, 0)
    press(lab.page, "ArrowDown", *"ddxa00")
    expect(output.locator(".cw-about")).to_contain_text("depth 1")
    expect(cells).to_have_count(count)
    pane = lab.page.locator(".jp-NotebookPanel-notebook").bounding_box()
    assert output.bounding_box()["height"] < pane["height"]
