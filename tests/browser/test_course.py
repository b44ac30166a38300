"""Every step of the course fits a laptop at its fullest: with its hints, a mistake, or a pass."""

import pytest
from playwright.sync_api import expect

from castle_widget import course
from castle_widget.lessons.step import exercise_of

STEPS = course().steps
CHAPTERS = list(dict.fromkeys(step.chapter for step in STEPS))
LONGEST_EXPLAINED = {
    "One card at a time": ["4-2"],
    "Build down to dig": ["4-1"],
    "Plan the whole sequence": ["2-3 5-2"],
    "Hold a card back": ["1-5 3-f"],
}
"""Mistakes that the course leaves to the coach, whose words are longer than its own."""


def answers(step):
    """Each answer for which the course has words of its own, and the coach's longest."""
    if exercise_of(step) is None:
        return []
    passes = [step.solution(), *(play for play in step.remarks if step.check(play))]
    return [*step.mistakes, *LONGEST_EXPLAINED.get(step.title, ()), *dict.fromkeys(passes)]


@pytest.mark.slow
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_hints_and_feedback_are_in_view_with_the_words_and_buttons(lab, chapter):
    lab.page.emulate_media(reduced_motion="reduce")
    board = lab.show("lesson = course(); lesson")
    hidden = {}
    for number, step in enumerate(STEPS, 1):
        if step.chapter == chapter:
            expect(board.root.get_by_role("heading", name=step.title, exact=True)).to_be_visible()
            if step.hints:
                board.press(*"h" * (len(step.hints) + 1))
                board.rest()
                hidden[step.title, "hints"] = board.out_of_view()
            for answer in answers(step):
                lab.run(f"lesson.submit({number}, {answer!r})")
                expect(board.root.locator(".cw-feedback")).to_be_visible()
                board.rest()
                hidden[step.title, answer[:20]] = board.out_of_view()
        board.press("]")
    assert {state: parts for state, parts in hidden.items() if parts} == {}
