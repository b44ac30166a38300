"""The course can be done, and what it tells the learner is true."""

import pytest

from castle_widget import Card, Game, LessonWidget, course, difficulty
from castle_widget.lessons.plays import move_text
from tests.oracle import can_win, reachable
from tests.widget.fake_view import FakeView

STEPS = {step.title: step for step in course().steps}


def after(title, moves):
    game = Game.from_position(STEPS[title].position)
    game.play(moves)
    return game.position


def test_the_course_is_valid():
    course().validate()


def test_hints_alone_lead_through_the_whole_course():
    lesson = course()
    view = FakeView(LessonWidget(lesson))
    for index, step in enumerate(lesson.steps):
        view.send("go", step=index)
        if view.snapshot["lesson"]["asks"]:
            view.send("answer", reply=step.solution())
        view.settle()
        for _ in range(500):
            if not (shown := view.snapshot["lesson"])["canHint"]:
                break
            if shown["moreHints"]:
                view.send("hint")
            else:
                assert view.move(shown["overlay"]["arrows"][0]["text"])["ok"]
            view.settle()
    view.widget.close()
    assert [title for _, title, done in view.snapshot["lesson"]["contents"] if not done] == []
    assert {(each["outcome"], each["attempts"]) for each in lesson.results.records} == {
        ("passed", 1)
    }


@pytest.mark.parametrize("title", [title for title, step in STEPS.items() if step.arrows])
def test_arrows_never_lead_astray(title):
    step = STEPS[title]
    for line in step.arrows:
        assert step.solution().startswith(move_text(line))
        assert step.check(step.solution()).passed


def test_each_mistake_throws_away_a_win_and_is_then_put_right():
    steps = [step for step in STEPS.values() if step.chapter == "Four mistakes"]
    assert len(steps) == 8
    for making, mending in zip(steps[::2], steps[1::2], strict=True):
        assert making.position == mending.position
        assert can_win(making.position)
        assert after(making.title, making.arrows[0]).status == "stuck"
        assert mending.check(making.arrows[0]).bad_move == 1


def test_greed_in_deal_1698_is_punished_as_described():
    greedy = after("Too greedy", STEPS["Too greedy"].arrows[0])
    for position, _ in reachable(greedy):
        assert position.foundations == greedy.foundations
        assert Card(4, "D") in position.rows[6]


@pytest.mark.parametrize(
    ("title", "moves"),
    [
        ("Check the foundations first", "4H-f 5C-6S 5H-f"),
        ("Any card will do", "4S-2 2S-f 5C-6S 3S-f"),
        ("Fill it for a reason", "6D-4 5S-f 5C-f"),
        ("Keep two options open", "6H-7H 5H-6H 3H-4C"),
        ("If you know FreeCell", "4D-5H 3H-f 3D-f"),
        ("Castle Mount: join the runs", "4H-5H 5H-6H 6H-7H"),
    ],
)
def test_the_lines_that_the_words_describe_can_be_played(title, moves):
    assert can_win(after(title, moves))


def test_the_last_deal_is_the_first_one_and_is_easy():
    first, *_, last = STEPS.values()
    assert first.position == last.position
    assert difficulty(last.position) == "easy"
