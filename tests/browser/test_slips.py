"""Double-clicks, wrong keys and lost focus: slips that must do no harm."""

from playwright.sync_api import expect

DEAL_99 = "board = CastleWidget(deal=99); board"


def test_a_double_click_presses_a_button_once(lab):
    board = lab.show(DEAL_99)
    board.button("Solve").dblclick(delay=150)
    board.button("Pause").click()
    board.root.get_by_role("slider").fill("3")
    expect(board.root.get_by_text("Move 4 of")).to_be_visible()
    board.button("Take over").dblclick()
    board.rest()
    assert lab.value("board.ply") == 3
    expect(board.root.locator(".cw-message.cw-bad")).to_have_count(0)
    # Undo is pressed quickly on purpose.
    board.button("Undo").dblclick()
    board.rest()
    assert lab.value("board.ply") < 2

    lesson = lab.show("course()")
    lesson.button("Next").dblclick(delay=150)
    lesson.rest()
    assert lesson.snapshot()["lesson"]["index"] == 1


def test_a_double_click_plays_up_while_another_card_is_held_and_one_tap_moves(lab):
    board = lab.show(DEAL_99)
    board.click("1")
    board.double_click("4")
    assert lab.value("board.moves") == ["4-f"]
    board.button("Options").click()
    board.root.get_by_label("One tap").check()
    board.press("Escape")
    board.double_click("7")
    assert lab.value("board.moves") == ["4-f", "7-4"]


def test_a_double_click_on_the_target_makes_one_move(lab):
    board = lab.show("board = CastleWidget('siegecraft', 4, one_tap=True); board")
    lab.page.mouse.click(*board.card_point("8S"))
    lab.page.mouse.dblclick(*board.card_point("9H"), delay=60)
    board.rest()
    assert len(lab.value("board.moves")) == 1


def test_a_refusal_goes_when_another_card_is_picked_up(lab):
    board = lab.show(DEAL_99)
    board.drag("1", "2")
    refusal = board.root.locator(".cw-message.cw-bad")
    expect(refusal).to_be_visible()
    board.click("4")
    expect(refusal).to_have_count(0)


def test_the_keys_work_after_a_speed_is_chosen_and_after_leaving(lab):
    board = lab.show(DEAL_99)
    board.button("Solve").click()
    expect(board.button("Pause")).to_be_visible()
    board.root.get_by_role("group", name="Solution").get_by_label("Speed").press("p")
    expect(board.button("Pause")).to_be_hidden()
    board.press("Escape", "Escape")
    expect(board.message).to_contain_text("Press Tab")
    lab.page.keyboard.press("Tab")
    expect(board.root.locator(".cw-pile:focus")).to_have_count(1)


def test_keys_on_the_deal_controls_keep_the_game_and_the_focus_returns(lab):
    board = lab.show(DEAL_99)
    board.play("4-f")
    on_table = board.root.locator(".cw-pile:focus")
    game, number = (
        board.root.get_by_label("Game", exact=True),
        board.root.get_by_label("Deal number"),
    )
    for key in "c", "End", "ArrowRight", "ArrowDown":
        game.press(key)
    lab.page.keyboard.press("Escape")
    number.press("Enter")
    expect(on_table).to_have_count(1)
    assert lab.value("[board.game.deal, board.moves]") == [99, ["4-f"]]

    board.press("?")
    expect(on_table).to_have_count(0)
    board.press("Escape")
    expect(on_table).to_have_count(1)


def test_every_control_takes_the_focus_as_safari_requires(lab):
    board = lab.show(DEAL_99)
    expect(board.root).to_have_attribute("tabindex", "-1")
    expect(
        board.root.locator(":is(button, input, select, textarea):not([tabindex])")
    ).to_have_count(0)


def test_the_difficulty_and_the_grade_are_shown(lab):
    board = lab.show("board = CastleWidget(); board")
    board.button("New deal options").click()
    board.root.get_by_label("Difficulty").select_option("hard")
    expect(board.button("New deal options")).to_contain_text("Hard")
    board.button("New deal").click()
    expect(board.root.locator(".cw-grade")).to_have_text("Hard deal")
    assert board.out_of_view() == []


def test_the_page_does_not_scroll_between_the_clicks_of_a_double_click(lab):
    board = lab.show("print('\\n' * 9); board = CastleWidget(deal=99, one_tap=True); board")
    pane = lab.page.locator(".jp-WindowedPanel-outer")
    scrolled = pane.evaluate("pane => pane.scrollTop -= 110")
    box = board.pile("3").bounding_box()
    lab.page.mouse.dblclick(box["x"] + 30, box["y"] + 50, delay=60)
    board.rest()
    assert lab.value("board.moves") == ["3-2"]
    assert pane.evaluate("pane => pane.scrollTop") == scrolled


def test_no_enter_in_a_text_box_runs_the_cell(lab):
    board = lab.show(DEAL_99)
    board.press("4", "f", "t")
    first = lab.value("id(board)")
    for box in board.root.locator(".cw-note"), board.root.get_by_label("Deal number"):
        for keys in "Shift+Enter", "Control+Enter", "Alt+Enter":
            box.press(keys)
            board.rest()
    assert lab.value("[id(board), board.moves]") == [first, ["4-f"]]


def test_a_menu_closes_when_something_else_is_pressed(lab):
    board = lab.show(DEAL_99)
    menu = board.root.get_by_role("group", name="Options", exact=True)
    for elsewhere in board.button("Analysis").click, lambda: board.press("t"):
        board.button("Options").click()
        board.root.get_by_label("Large indices").click()
        expect(menu).to_be_visible()
        elsewhere()
        expect(menu).to_be_hidden()


def test_the_free_cell_key_parks_the_free_card_of_a_sequence(lab):
    board = lab.show("board = CastleWidget('siegecraft', 4, drag_sequences=True); board")
    board.press("1", "e")
    assert lab.value("board.moves") == ["1-c"]
