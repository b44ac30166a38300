"""The analysis on a real board."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP, PHONE


def panel(board, name):
    return board.root.get_by_role("group", name=name, exact=True)


def chip(board):
    return board.root.locator(".cw-verdict")


def test_deal_488_is_lost_greedily_reviewed_and_won_on_hints(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    board = lab.show("board = CastleWidget(deal=488); board")
    board.button("Analysis").click()
    board.root.get_by_label("Live verdict", exact=True).check()
    board.play("6-f 3-f")
    expect(chip(board)).to_have_text("✓ Winnable")
    board.play("7-f")
    expect(chip(board)).to_have_text("✗ Unwinnable")
    expect(board.voice).to_contain_text("can no longer be won")
    assert lab.value("board.verdict") == "unwinnable"

    board.button("Review").click()
    expect(panel(board, "Review")).to_contain_text("Move 3 threw the win away")
    expect(panel(board, "Review")).to_contain_text("would have kept it")
    board.press(",")
    assert {each["mark"] for each in board.overlays()["review"]["marks"]} == {"bad", "good"}
    board.button("Analysis").click()
    expect(panel(board, "Review")).to_be_hidden()
    board.button("Review").click()
    expect(panel(board, "Review")).to_contain_text("Move 3 threw the win away")
    board.button("Close review").click()
    board.button("Back to last winnable").click()
    expect(chip(board)).to_have_text("✓ Winnable")
    assert lab.value("board.ply") == 2

    for step, drawn in enumerate([set(), {"highlights"}, {"highlights", "arrows"}], 1):
        board.button("Hint").click()
        expect(board.message).to_contain_text(f"Hint {step} of 3")
        assert set(board.overlays()["hint"]) == drawn
    while not (snapshot := board.snapshot())["finishable"]:
        (move,) = snapshot["hint"]["overlay"]["arrows"]
        board.press(move["from"], "f" if move["to"].startswith("f") else move["to"], *"hhh")
    board.button("Finish").click()
    expect(board.message).to_contain_text("Won in")
    assert lab.value("board.status") == "won"


def test_a_review_says_why_and_plays_the_saving_line_beside_the_game(lab):
    board = lab.show("board = CastleWidget(deal=6); board.game.play('7-2'); board")
    board.press("g")
    expect(panel(board, "Review")).to_contain_text("The 6♦ in row 5 can never move now")
    lit = board.overlays()["review"]["highlights"]
    assert [each["pile"] for each in lit] == ["5", "2", "2"]
    board.button("Show the saving line").click()
    expect(panel(board, "Review")).to_contain_text("has kept the win")
    board.rest()
    assert board.out_of_view() == []
    board.press(",")
    expect(panel(board, "Review")).to_contain_text("Next: 6♦")
    board.press("p")
    expect(panel(board, "Review")).to_contain_text("has kept the win")
    assert lab.value("[str(line[0]) for line in board.game.lines]") == ["7-2", "5-2"]

    shown = board.rows()
    board.press("h")
    expect(board.message).to_contain_text("Hint 1 of 3")
    assert board.rows() == shown
    board.button("Try again from here").click()
    expect(panel(board, "Review")).to_be_hidden()
    assert lab.value("board.moves") == ["5-2"]


def test_a_solution_plays_out_and_can_be_stepped_left_and_taken_over(lab):
    board = lab.show("board = CastleWidget(deal=99); board.game.play('4-f'); board")
    mine, solution = board.rows(), panel(board, "Solution")
    board.button("Solve").click()
    expect(solution).to_contain_text(re.compile(r"Move ([3-9]|\d\d) of"))
    board.button("Pause").click()
    solution.get_by_role("button", name=re.compile("^5 ")).click()
    board.press(".", ".", ",")
    expect(solution).to_contain_text("Move 6 of")
    expect(solution.locator("[aria-current] b")).to_have_text("6")

    board.press("h")
    expect(board.message).to_contain_text("Hint 1 of 3")
    expect(solution).to_contain_text("Move 6 of")

    slider = solution.get_by_role("slider")
    slider.fill(str(int(slider.get_attribute("max")) - 3))
    solution.get_by_label("Speed").select_option("Fast")
    board.button("Play").click()
    expect(solution).to_contain_text("Won in")
    expect(board.button("Play")).to_be_visible()
    solution.get_by_label("Speed").select_option("Slow")
    board.button("Back to my game").click()
    board.rest()
    assert (board.rows(), lab.value("board.moves")) == (mine, ["4-f"])

    board.button("Solve").click()
    expect(board.button("Pause")).to_be_visible()
    board.button("Hint").click()
    expect(board.message).to_contain_text("Hint 1 of 3")
    expect(board.button("Play")).to_be_visible()
    slider.fill("10")
    expect(solution).to_contain_text("Move 11 of")
    board.rest()
    board.play(board.overlays()["solution"]["arrows"][0]["text"])
    expect(solution).to_be_hidden()
    assert lab.value("board.ply") == 12


@pytest.mark.parametrize(("theme", "screen"), [("light", LAPTOP), ("dark", PHONE)])
def test_every_panel_works_by_keyboard_fits_and_passes_axe(lab, theme, screen):
    def check():
        board.rest()
        assert board.axe_violations() == []
        assert board.root.locator(".cw-frame").evaluate("e => e.scrollWidth <= e.clientWidth")
        assert board.root.evaluate("root => root.matches(':focus-within')")

    lab.set_theme(theme)
    lab.set_screen(*screen)
    board = lab.show("board = CastleWidget(deal=488); board.game.play('6-f 3-f 7-f'); board")
    board.press("v", "m")
    expect(board.button("Back to last winnable")).to_be_visible()
    check()
    board.press("g")
    expect(board.voice).to_contain_text("threw the win away")
    check()
    board.button("Try move 3 again").press("Enter")
    expect(board.voice).to_contain_text(re.compile(r"Moves: \d+ winning, \d+ losing"))
    assert {each["mark"] for each in board.overlays()["ratings"]["marks"]} == {"good", "bad"}
    # The 4♣ has a move of each kind, and only a small card lacks the room to wear both marks.
    expect(board.root.get_by_text("wears ±")).to_be_visible(visible=screen == PHONE)
    check()
    # The board does not come to rest while a solution plays.
    lab.page.keyboard.press("s")
    expect(board.button("Pause")).to_be_visible()
    board.press("p")
    expect(board.button("Play")).to_be_visible()
    check()


def test_lengths_follow_the_ticks_and_the_list_keeps_still_under_the_pointer(lab):
    board = lab.show("board = CastleWidget(deal=99); board")
    board.press("m")
    rated = board.root.get_by_role("list", name="Rated moves")
    rows = rated.get_by_role("listitem")
    rows.last.hover()
    labels = rows.locator("span:nth-child(2)").all_inner_texts()
    expect(rated).to_contain_text(re.compile(r"wins in 77(?! or)"))
    assert rows.locator("span:nth-child(2)").all_inner_texts() == labels
    board.button("Review").hover()
    lengths = [int(each) for each in re.findall(r"wins in (\d+)", rated.inner_text())]
    assert lengths == sorted(lengths) and len(lengths) == 6
    expect(panel(board, "Analysis")).to_contain_text("✓ 6 winning")
    expect(panel(board, "Analysis").get_by_text("±")).to_be_hidden()


def test_a_won_game_says_so_and_its_review_plays_a_shorter_win(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    lab.run("game = Game(deal=99); game.play(solve(game).moves); mine = game.moves")
    board = lab.show("board = CastleWidget(game, live_verdict=True); board")
    expect(chip(board)).to_be_hidden()
    board.press("g")
    expect(panel(board, "Review")).to_contain_text("✓ Won")
    board.button("Watch the shorter win").click()
    expect(panel(board, "Solution")).to_contain_text(re.compile(r"Move [3-9] of [78]\d"))
    board.button("Back to my game").click()
    assert lab.value("game.moves == mine")

    output = lab.cell("review(game, nodes=30_000)")
    output.get_by_text("Watch the shorter win").click()
    expect(output.locator("canvas")).to_be_visible()


@pytest.mark.parametrize(("name", "answer"), [("Hint", "Hint 1 of 3"), ("Solve", "Take over")])
def test_a_question_pauses_a_watch_and_gets_its_answer(lab, name, answer):
    lab.page.emulate_media(reduced_motion="reduce")
    board = lab.show("board = CastleWidget(deal=99); board")
    lab.run("board.watch(solve(board.game).moves, pace=0.3)")
    expect(panel(board, "Watch")).to_be_visible()
    board.button(name).click()
    expect(board.root.get_by_text(answer).first).to_be_visible()
    assert board.snapshot()["watch"]["paused"]


def test_unknown_offers_to_think_longer(lab):
    lab.run("from castle_widget.widget.assist import thinking; thinking.FIRST_SECONDS = 0.0005")
    try:
        board = lab.show("board = CastleWidget(deal=99, live_verdict=True); board")
        expect(chip(board)).to_have_text("? Unknown")
    finally:
        lab.run("thinking.FIRST_SECONDS = 5")
    while chip(board).inner_text() == "? Unknown":
        board.button("Think longer").click()
        board.rest()
        expect(chip(board)).not_to_have_text("Thinking…")
    expect(chip(board)).to_have_text("✓ Winnable")


def test_a_deal_that_could_never_be_won_blames_no_move_and_answers_every_hint(lab):
    board = lab.show(
        "board = CastleWidget(deal=3); board.game.play(board.game.legal_moves[0]); board"
    )
    for _ in range(2):
        board.button("Hint").click()
        expect(panel(board, "Verdict")).to_contain_text("could never be won")
        expect(board.button("Back to last winnable")).to_be_hidden()
        expect(board.message).not_to_contain_text("won")
        board.button("Close panel").click()


def test_without_assist_the_board_has_none_of_it(lab):
    board = lab.show("board = CastleWidget(deal=99, assist=False); board")
    expect(board.button("Undo")).to_be_visible()
    for name in "Hint", "Solve", "Analysis":
        expect(board.button(name)).to_have_count(0)
    board.press("h", "s", "v")
    assert (board.overlays(), board.snapshot()["previewing"]) == ({}, False)
    assert lab.value("board.verdict") == "off"
