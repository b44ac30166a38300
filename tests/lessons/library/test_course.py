"""The course can be done, and what it tells the learner is true."""

import pytest

from castle_widget import Card, Game, LessonWidget, course, difficulty, solve
from castle_widget.lessons.exercises.plays import move_text
from castle_widget.lessons.markup import markdown_html
from castle_widget.lessons.step import exercise_of
from tests.compatibility.test_lesson_pins import RESULTS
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


@pytest.mark.parametrize("title", ["The free card", "Empty rows", "Build down to dig"])
def test_the_first_hint_after_a_move_is_about_the_next_move(take, title):
    step = STEPS[title]
    learner = take(course(), list(STEPS).index(title))
    learner.play(step.solution().split()[0])
    learner.do("hint")
    (shown,) = learner["hintsHtml"]
    assert shown != markdown_html(step.hints[0])


def test_steps_passed_in_their_earlier_form_open_as_done(take):
    lesson = course()
    lesson.results.restore(RESULTS)
    learner = take(lesson)
    changed = [index for index, step in enumerate(lesson.steps) if step.formerly]
    assert len(changed) == 3
    for index in changed:
        learner.do("go", step=index)
        assert learner.done[index]
        assert learner.widget.game.position == lesson.steps[index].position
    assert [title for title, done in zip(STEPS, learner.done, strict=True) if not done] == [
        "Castle Mount: the table",
        "With a real pack",
        *(title for title, step in STEPS.items() if step.chapter == "Scripting"),
    ]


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


def test_the_four_of_diamonds_has_no_way_out_but_the_five_of_clubs():
    four, five = Card(4, "D"), Card(5, "C")
    positions = [STEPS["Hold a card back"].position]
    assert positions[0].rows[6].index(Card(2, "S")) < positions[0].rows[6].index(four)
    for position in positions:
        for move in position.legal_moves:
            if position.cards_in(move.source)[-1] == four:
                assert position.cards_in(move.target)[-1:] == (five,)
            elif (child := position.after(move)) not in positions:
                positions.append(child)


def test_only_the_three_of_spades_ever_moves_in_the_game_that_is_not_stuck():
    for position, _ in reachable(STEPS["Moves are not enough"].position):
        assert {position.cards_in(move.source)[-1] for move in position.legal_moves} == {
            Card(3, "S")
        }


@pytest.mark.parametrize(
    ("title", "moves"),
    [
        ("The free card", "3D-f 2C-f 2S-f 3C-f"),
        ("Empty rows", "5C-2 2D-f"),
        ("Make an empty row", "6H-7S 4S-5H 6S-7D"),
        ("Then make a second", "6C-7D 4H-5H 6H-7H 5C-f"),
        ("Build down to dig", "4D-5H 3C-4D 5D-6H 3D-f"),
        ("Feed the foundations", "3C-f 3H-f 4S-f 4C-f"),
        ("Plan the whole sequence", "3H-3 6H-7C 5C-6H 6D-7D 2H-f"),
        ("Fill it for a reason", "6D-4 5S-f 5C-f"),
        ("Hold a card back", "4D-5C 3D-4D"),
        ("Streets and Alleys", "2C-3D AC-f"),
        ("Castle Mount: join the runs", "4H-5H 5H-6H 6H-7H"),
        ("Siegecraft: a free cell", "5C-c 4D-5H 3H-f"),
    ],
)
def test_the_plays_that_the_hints_describe_pass_and_keep_the_win(title, moves):
    assert STEPS[title].check(moves)
    assert solve(after(title, moves), nodes=1_000_000).verdict == "winnable"


def test_only_the_lessons_in_losing_lose():
    """A technique is never taught on a game that is lost, or with arrows that throw it away."""
    lost = {
        title
        for title, step in STEPS.items()
        if exercise_of(step) and exercise_of(step).kind == "moves" and step.goal != "get stuck"
        if solve(after(title, step.solution()), nodes=1_000_000).verdict != "winnable"
    }
    assert lost == {"Too greedy"}


def test_the_last_deal_to_play_is_the_first_one_and_is_easy():
    assert STEPS["The table"].position == STEPS["Win a deal"].position
    assert difficulty(STEPS["Win a deal"].position) == "easy"


def run_code(title):
    """The value of the last line of a step's code, as a cell would show it."""
    *lines, last = STEPS[title].text.split("```python\n")[1].split("```")[0].splitlines()
    names = {}
    exec("\n".join(lines), names)
    return eval(last, names)


def test_the_scripting_chapter_is_answered_by_running_its_code():
    step = STEPS["Moves as text"]
    played = after(step.title, step.answer.strip("`"))
    assert played == after(step.title, "2H-f")
    assert "3-2" in map(str, step.position.legal_moves)

    game = run_code("A game in a cell")
    assert game.start == STEPS["A game in a cell"].position
    assert STEPS["A game in a cell"].check(game.position.rows[3][-1].label)

    analysis = run_code("Ask the solver")
    assert analysis.position == STEPS["Ask the solver"].position
    assert analysis.verdict == "unwinnable"

    surveyed = run_code("Write a player")
    assert (len(surveyed.records), surveyed.player) == (20, "first")
