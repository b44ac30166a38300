"""Lessons in a real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import LAPTOP, PHONE
from tests.lessons.small_games import DIG_LINE, lab_lesson, small_lesson


@pytest.fixture
def board(lab):
    small_lesson().save(lab.folder / "week1.toml")
    return lab.show("lesson = Lesson.load('week1.toml'); lesson")


def expect_step(board, title):
    expect(board.root.get_by_role("heading", name=title, exact=True)).to_be_visible()
    board.rest()


def expect_feedback(board, words):
    expect(board.root.locator(".cw-feedback")).to_contain_text(words)


def results(lab):
    keys = "outcome", "attempts", "hints", "undos"
    return [tuple(record[key] for key in keys) for record in lab.value("lesson.results.records")]


def test_a_lesson_is_finished_by_mouse_with_a_wrong_move(lab, board):
    assert board.overlays()["lesson"]["highlights"] == [{"card": "2H"}, {"pile": "3"}]
    board.button("Next").click()
    expect_step(board, "Choose")
    board.play("2-1")
    expect(board.message).to_contain_text("it needs a 5")
    board.play("2-4")
    expect_feedback(board, "loses the game. That frees nothing.")
    board.button("Try again").click()
    board.button("Hint").click()
    expect(board.root.locator(".cw-hints")).to_have_text("Look under the 6s.")
    board.rest()
    board.play("3-4")
    expect_feedback(board, "It frees the 5♠.")

    board.button("Next").click()
    board.button("No").click()
    expect_feedback(board, "Right.")
    board.button("Next").click()
    expect_step(board, "Dig")
    board.play(DIG_LINE)
    expect(board.root.get_by_text("You have finished the lesson.").last).to_be_visible()
    expect(board.root.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "4")
    assert results(lab) == [("passed", 2, 1, 0), ("passed", 1, 0, 0), ("passed", 1, 0, 0)]


def test_a_lesson_is_finished_by_keyboard_alone(lab, board):
    cells = lab.page.locator(".jp-Notebook .jp-Cell")
    before = cells.count()
    board.press("]")
    expect(board.voice).to_contain_text("Step 2 of 4: Choose.")
    board.press("2", "4")
    expect(board.voice).to_contain_text("4 of diamonds from row 2 into empty row 4, loses the game")
    board.press("t", "h")
    expect(board.voice).to_contain_text("Look under the 6s.")
    board.press("3", "4")
    expect_feedback(board, "Done.")

    contents = board.button("Contents")
    for _ in range(12):
        if not contents.evaluate("button => button.matches(':focus')"):
            board.press("Shift+Tab")
    expect(contents).to_be_focused()
    board.press("Enter")
    expect(board.button("Choose , done")).to_be_focused()
    board.press("d", "d", "ArrowDown", "Enter")
    expect_step(board, "Think")
    board.press("y")
    expect_feedback(board, "Not so.")
    board.press("n")
    expect_feedback(board, "Right.")

    board.press("]")
    expect_step(board, "Dig")
    board.press(*"232414212f")
    expect(board.voice).to_contain_text("You have finished the lesson.")
    assert results(lab) == [("passed", 2, 1, 0), ("passed", 2, 0, 0), ("passed", 1, 0, 0)]
    assert cells.count() == before


@pytest.mark.parametrize(("theme", "screen"), [("light", LAPTOP), ("dark", PHONE)])
def test_a_lesson_fits_and_is_accessible(lab, board, theme, screen):
    lab.set_theme(theme)
    lab.set_screen(*screen)
    board.press("]", "h")
    assert board.axe_violations() == []
    board.press("2", "4")
    expect_feedback(board, "Not this way.")
    assert board.axe_violations() == []
    board.button("Contents").click()
    expect(board.button("Dig")).to_be_in_viewport(ratio=1)
    assert board.axe_violations() == []
    frame = board.root.locator(".cw-frame")
    assert frame.evaluate("frame => frame.scrollWidth <= frame.clientWidth")


def test_a_teachers_html_stays_text(lab):
    evil = "<img src=x onerror=alert(1)>"
    board = lab.show(f"Step({evil!r}, deal=99, title={evil!r}, goal='win', hints={evil!r})")
    board.press("h")
    expect(board.root.locator(".cw-hints")).to_have_text(evil)
    expect(board.root.locator(".cw-step .cw-prose")).to_have_text(evil)
    expect(board.root.locator("img")).to_have_count(0)


def test_a_lab_with_no_cards_is_answered_on_the_board_and_from_a_cell(lab):
    lab_lesson().save(lab.folder / "lab.toml")
    board = lab.show("lesson = Lesson.load('lab.toml'); lesson")
    expect(board.root.locator("canvas")).to_be_hidden()
    assert board.root.locator(".cw-step pre").first.inner_text() == "if a < b:\n    play()\n"
    board.button("Next").click()
    board.button("Two").click()
    expect_feedback(board, "Count again.")
    board.button("Three").press("Enter")
    expect_feedback(board, "Right.")
    assert (board.out_of_view(), board.axe_violations()) == ([], [])

    # Keys still reach the lesson while the table comes and goes.
    for key, title in ("]", "Choose"), ("]", "Player"), ("[", "Choose"):
        lab.page.keyboard.press(key)
        expect_step(board, title)
    expect(board.root.locator("canvas")).to_be_visible()
    assert lab.value("lesson.submit(4, lambda position: position.legal_moves[0]).passed")
    expect_feedback(board, "The player won 4 of deals 1-6")


def test_on_a_phone_the_goal_and_the_choices_need_no_scrolling(lab):
    lab.set_screen(*PHONE)
    board = lab.show("Lesson('T', [course().steps[13], course().steps[35]])")
    expect(board.root.locator(".cw-goal")).to_be_in_viewport(ratio=0.99)
    label, counter = (
        part.bounding_box()
        for part in (board.button("Contents"), board.root.get_by_text("Step 1 of 2", exact=True))
    )
    assert label["x"] + label["width"] <= counter["x"]
    assert board.button("Contents").evaluate("button => button.scrollWidth <= button.clientWidth")
    board.button("Skip").click()
    choices = board.root.locator(".cw-choices button")
    expect(choices).to_have_count(3)
    for choice in choices.all():
        expect(choice).to_be_in_viewport(ratio=0.99)
    choices.last.click()
    expect_feedback(board, "Right.")
    expect(board.root.locator(".cw-outcome")).to_be_in_viewport()


def test_the_line_that_hands_in_a_player_runs_as_shown_for_a_lesson_with_no_name(lab):
    step = "Step('Win one.', goal='win 1 of deals 1-6', variant=small)"
    lab.run("small = Variant.named('citadel').replace(rows=4, top_rank=4)")
    lab.run("def my_player(position): return position.legal_moves[0]")
    board = lab.show(f"Lesson('T', [{step}])")
    line = board.root.locator(".cw-step pre")
    expect(line).to_contain_text("Out[")
    lab.run(line.inner_text())
    expect_feedback(board, "Done.")


def test_a_number_is_typed_and_a_students_copy_only_records_it(lab):
    lab.run("quiz = Lesson('Quiz', [Step('How many?', deal=1, answer=12)] * 2)")
    lab.run("quiz.hand_out('quiz.toml')")
    for source, said in ("quiz", "Right."), ("Lesson.load('quiz.toml')", "Recorded."):
        board = lab.show(source)
        box = board.root.get_by_role("textbox", name="Your answer")
        box.press_sequentially("1]")
        box.press("Enter")
        expect(board.message).to_contain_text("The answer is a number")
        box.fill("12")
        board.button("Answer").click()
        expect_feedback(board, said)
        assert board.axe_violations() == []


def test_work_is_offered_again_after_the_kernel_is_restarted(lab, board):
    expect(board.button("Carry on where you left off")).to_be_hidden()
    board.button("Next").click()
    expect_step(board, "Choose")
    board.play("3-4")
    expect_feedback(board, "Done.")
    lab.restart_kernel()
    board = lab.show("from castle_widget import *; Lesson.load('week1.toml')")
    expect_step(board, "Read")
    board.button("Carry on where you left off").click()
    expect_feedback(board, "Done.")
    expect(board.button("Carry on where you left off")).to_be_hidden()
