"""Replays at work: from a file with the network off, in exported HTML, and in JupyterLab."""

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from castle_widget import Game, load, plan, replay, review
from tests.browser.board_view import AXE
from tests.browser.lab import LAPTOP, PHONE

NOTE = "<img src=x onerror=alert(1)></script> costs $5 or $6"


def annotated():
    """Three moves, and a side line of two in place of the second."""
    game = Game(deal=99)
    game.play("4-f 7-4")
    game.note = NOTE
    game.play(game.legal_moves[0])
    game.undo(2)
    game.play("8-7 1-4")
    return game


def lost_game():
    game = Game(deal=6)
    game.play("7-2")
    return game


@pytest.fixture
def open_file(browser, tmp_path):
    """Opens a replay, or HTML, from disk with the network off. Nothing may raise on the page."""
    contexts, errors = [], []

    def opened(content, screen=LAPTOP, **options):
        path = tmp_path / "page.html"
        if isinstance(content, str):
            path.write_text(content, "utf-8")
        else:
            content.save(path)
        viewport = dict(zip(("width", "height"), screen, strict=True))
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        page = contexts[-1].new_page()
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(path.as_uri())
        return page

    yield opened
    for context in contexts:
        context.close()
    assert [each for each in errors if "ResizeObserver" not in each] == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def renderer(page, expression):
    host = page.locator("[data-story]").first
    return host.evaluate(f"({{viewer: {{table: {{renderer}}}}}}) => {expression}")


def expect_cards(page, game):
    expect(page.locator(".cw-stage").first).not_to_have_attribute("data-busy", "")
    drawn = renderer(page, "renderer.animator.sprites")
    position = game.position
    assert {pile: [sprite["card"] for sprite in drawn[pile]] for pile in drawn} == {
        str(pile): list(map(str, position.cards_in(pile))) for pile in position.piles()
    }


def test_the_keys_work_at_once_and_reach_every_line(open_file):
    game = annotated()
    page = open_file(replay(game, title=NOTE))
    address = page.url
    counter, caption = page.locator(".cw-counter"), page.locator(".cw-caption")
    expect(counter).to_have_text("0 / 3")
    expect_cards(page, Game(deal=99))
    press(page, "End")
    expect_cards(page, game)
    press(page, "Home", "ArrowRight", "ArrowDown", "ArrowDown")
    expect(caption).to_contain_text("Side line, move 2")
    expect(page.locator(".cw-remark")).to_have_text(NOTE)
    press(page, "ArrowRight")
    game.switch(1)
    expect_cards(page, game)
    press(page, "ArrowLeft", "ArrowLeft", "ArrowRight")
    expect(caption).to_contain_text("Move 2: 5♥")
    expect(page.get_by_role("heading")).to_have_text(NOTE)
    assert page.title() == NOTE
    assert [url for url in page.requested if not url.startswith("data:")] == [address]


def test_the_buttons_the_slider_and_the_tree_agree(open_file):
    page = open_file(replay(annotated()))
    counter, present = page.locator(".cw-counter"), page.locator(".cw-tree [aria-current]")
    button(page, "Next move").dblclick()
    expect(counter).to_have_text("2 / 3")
    page.get_by_role("slider").fill("1")
    expect(present).to_contain_text("4-f")
    page.locator(".cw-caption button").click()
    expect(present).to_contain_text("7-4")
    # From a move of the tree, the arrow follows the line and not the list.
    page.locator(".cw-tree button", has_text="8-7").first.click()
    press(page, "ArrowRight")
    expect(present).to_contain_text("1-4")
    expect(present).to_be_focused()
    page.get_by_label("Speed").select_option(label="Fast")
    button(page, "Play").click()
    expect(button(page, "Pause")).to_be_visible()
    expect(button(page, "Play")).to_be_visible()
    expect(counter).to_have_text("3 / 3")


def test_playing_waits_on_a_note_and_stops_at_a_key(open_file):
    game = annotated()
    game.switch(1)
    page = open_file(replay(game))
    counter = page.locator(".cw-counter")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    press(page, " ")
    page.clock.run_for(2000)
    expect(counter).to_have_text("2 / 3")
    press(page, "ArrowLeft")
    page.clock.run_for(10_000)
    expect(counter).to_have_text("1 / 3")


def test_the_page_offers_the_saved_game(open_file):
    game = annotated()
    page = open_file(replay(game, title="Mine"))
    expect(page.locator(".cw-toolbar")).to_contain_text("Beleaguered Castle, deal 99")
    button(page, "Play this game").click()
    with page.expect_download() as download:
        button(page, "Download the saved game").click()
    assert load(download.value.path()).lines == game.lines
    expect(page.locator(".cw-sheet pre")).to_contain_text(download.value.suggested_filename)
    page.get_by_label("Four-colour deck").check()
    assert renderer(page, "renderer.pack.printing.fourColour")
    press(page, "Escape")
    expect(button(page, "Play this game")).to_be_focused()


def test_a_review_explains_the_losing_move_and_plays_the_saving_line(open_file):
    found = review(lost_game())
    page = open_file(replay(found))
    caption = page.locator(".cw-caption")
    button(page, "Losing move").click()
    expect(caption).to_contain_text(found.why)
    expect(caption).to_contain_text("Unwinnable")
    lit = renderer(page, "renderer.overlays.get('story').highlights")
    rows = lost_game().position.rows
    assert rows[int(lit[0]["pile"]) - 1][lit[0]["index"]] == found.blocker
    button(page, "Show the saving line").click()
    expect(caption).to_contain_text("The saving line, which keeps the win")
    press(page, "End")
    expect(caption).to_contain_text("The game is won.")


def test_a_plans_aim_stays_on_show_through_its_part(open_file):
    found = plan(Game(deal=99))
    number, part = next((n, each) for n, each in enumerate(found.parts, 1) if len(each.moves) > 1)
    page = open_file(replay(found))
    page.get_by_role("slider").fill(str(sum(len(p.moves) for p in found.parts[: number - 1]) + 1))
    expect(page.locator(".cw-remark")).to_have_text(f"Part {number}. {part.text}")
    assert renderer(page, "renderer.overlays.get('story').arrows[0].text") == str(part.moves[1])


@pytest.mark.parametrize(
    ("screen", "theme"),
    [
        (LAPTOP, "light"),
        (PHONE, "dark"),
        pytest.param(LAPTOP, "dark", marks=pytest.mark.slow),
        pytest.param(PHONE, "light", marks=pytest.mark.slow),
    ],
)
def test_it_fits_and_passes_axe(open_file, screen, theme):
    page = open_file(replay(review(lost_game())), screen, color_scheme=theme)
    press(page, "ArrowRight")
    assert page.locator(".cw.cw-dark").count() == (theme == "dark")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    for part in "canvas", ".cw-transport":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    button(page, "Play this game").click()
    page.evaluate(AXE.read_text("utf-8"))
    for _ in "with the sheet", "without it":
        found = page.evaluate("axe.run().then(result => result.violations)")
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
        press(page, "Escape")


def test_every_button_fits_in_a_notebooks_output_on_a_phone(open_file):
    page = open_file(replay(annotated(), title="W" * 200), (236, 640))
    for part in page.locator(".cw-toolbar, .cw-transport, .cw-side").all():
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth")


def test_with_no_scripts_it_shows_the_picture_the_moves_and_the_notes(open_file):
    game = annotated()
    page = open_file(replay(game), java_script_enabled=False)
    expect(page.get_by_role("img")).to_be_visible()
    for text in "1. 4-f", "Side line: 2. 7-4", NOTE, "deal 99":
        expect(page.locator("main").get_by_text(text).first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link").click()
    assert load(download.value.path()).lines == game.lines


def test_two_in_exported_html_leave_each_other_and_the_pages_keys_alone(open_file):
    cells = [nbformat.v4.new_code_cell("replay(game)") for _ in range(2)]
    for cell, game in zip(cells, [annotated(), lost_game()], strict=True):
        html = {"text/html": replay(game)._repr_html_()}
        cell.outputs = [nbformat.v4.new_output("display_data", html)]
    html, _ = HTMLExporter().from_notebook_node(nbformat.v4.new_notebook(cells=cells))
    page = open_file(html)
    counters = page.locator(".cw-counter")
    press(page, "ArrowRight", "End")
    page.wait_for_function("scrollY > 0")
    expect(counters).to_have_text(["0 / 3", "0 / 1"])
    page.locator("canvas").last.click()
    press(page, "ArrowRight")
    expect(counters).to_have_text(["0 / 3", "1 / 1"])
    page.locator("canvas").first.click()
    press(page, "End", "ArrowLeft")
    expect(counters).to_have_text(["2 / 3", "1 / 1"])
    expect(page.locator(".cw-tree").first).to_contain_text(NOTE)


def test_in_jupyterlab_it_steps_without_the_kernel_and_keeps_its_keys_from_the_notebook(lab):
    lab.run("from castle_widget import Game, replay\ng = Game(deal=99); g.play('4-f 8-7 1-4')")
    output = lab.cell("replay(g)")
    counter, cells = output.locator(".cw-counter"), lab.page.locator(".jp-Notebook .jp-Cell")
    expect(counter).to_have_text("0 / 3")
    count = cells.count()
    sent = "jupyterapp.shell.currentWidget.sessionContext.session.kernel.anyMessage"
    lab.page.evaluate(f"window.sent = 0; {sent}.connect((_, m) => sent += m.direction == 'send')")
    output.locator("canvas").click()
    press(lab.page, "ArrowRight", "ArrowDown", *"ddxa")
    expect(counter).to_have_text("2 / 3")
    expect(cells).to_have_count(count)
    assert lab.page.evaluate("sent") == 0
    lab.set_theme("dark")
    expect(output.locator(".cw-dark")).to_be_visible()
    output.locator("canvas").click()
    press(lab.page, "Escape", "a")
    expect(cells).to_have_count(count + 1)
    assert "#" not in lab.page.url


def test_a_pages_address_opens_at_a_move_and_follows_the_one_on_show(open_file):
    page = open_file(replay(annotated()))
    address, caption = page.url, page.locator(".cw-caption")
    page.goto(f"{address}#2")
    expect(caption).to_contain_text("Move 2")
    press(page, "ArrowDown")
    expect(page).to_have_url(f"{address}#2-1")
    page.reload()
    expect(caption).to_contain_text("Side line, move 2")
    for ending, counter in ("#999", "3 / 3"), ("#nonsense", "0 / 3"):
        page.goto(address + ending)
        expect(page.locator(".cw-counter")).to_have_text(counter)


@pytest.mark.parametrize("screen", [(640, 320), (844, 390)])
def test_on_a_phone_held_sideways_the_cards_and_the_explanation_are_whole(open_file, screen):
    page = open_file(replay(review(lost_game())), screen, has_touch=True, is_mobile=True)
    button(page, "Losing move").click()
    for part in "canvas", ".cw-remark", ".cw-steps":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page = open_file(replay(plan(Game("castle mount", 1))), screen, has_touch=True, is_mobile=True)
    for place in range(0, 200, 40):
        page.get_by_role("slider").fill(str(place))
        assert page.locator(".cw-stage").evaluate("e => e.scrollHeight <= e.clientHeight")
