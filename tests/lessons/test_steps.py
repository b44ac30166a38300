import copy
import inspect

import numpy as np
import pytest

from castle_widget import CastleError, Game, Lesson, LessonWidget, Step
from castle_widget.lessons.markup import markdown_html
from tests.lessons.small_games import DIG, ONLY_MOVE, SHUTTLE, TINY, lab_lesson, small_lesson
from tests.positions import layout


def test_a_position_may_be_given_in_many_ways():
    board = LessonWidget(Step("", deal=99))
    board.game.play("4-f 7-4")
    position = board.game.position
    steps = [Step("", source) for source in (board, board.game, position, str(position))]
    steps.append(Step("", deal=99, moves="4-f 7-4"))
    board.game.undo()
    board.close()
    assert {step.position for step in steps} == {position}


def test_moves_do_not_touch_the_game_that_was_passed():
    game = Game(deal=99)
    assert Step("", game, moves="4-f").position == game.position.after("4-f")
    assert game.moves == ()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"position": None, "goal": "win"}, "either a position or a deal"),
        ({"position": None, "arrows": "1-2"}, "arrows: .*either a position or a deal"),
        ({"position": None, "highlights": "2H"}, "highlights: .*either a position or a deal"),
        ({"position": None, "moves": "1-2"}, "moves: .*either a position or a deal"),
        ({"choices": "Yes", "answer": "Yes"}, "two or more"),
        ({"choices": ["a", "a"], "answer": "a"}, "all different"),
        ({"choices": ["a", "b"]}, "needs answer="),
        ({"choices": ["a", "b"], "answer": "c"}, "one of the choices"),
        ({"choices": ["a", "b"], "answer": 1}, "one of the choices"),
        ({"choices": ["a", "b"], "answer": "a", "mistakes": {"c": "No."}}, "one of the choices"),
        ({"choices": ["a", "b"], "answer": "a", "goal": "win"}, "not both"),
        ({"goal": "win", "points": -1}, "points must be"),
        ({"goal": "win", "points": float("nan")}, "points must be"),
        ({"points": 2}, "only read"),
        ({"goal": "win 21 of deals 1-20"}, "from 1 to 20"),
        ({"goal": "win 1 of deals 20-1"}, "lowest first"),
        ({"goal": "win 1 of deals 1-1001"}, "1 to 1,000 deals"),
        ({"goal": "win 1 of deals 0-5"}, "no deal 0"),
        ({"formerly": "old"}, "formerly lists Steps"),
        ({"deal": 1}, "either a position or a deal"),
        ({"position": 5}, "A Game or a Position is needed"),
        ({"position": "7H 8S"}, "position: "),
        ({"variant": "citadel"}, "not of Citadel"),
        ({"moves": "1-2"}, "moves: 5♣ cannot go on 3♥"),
        ({"text": 5}, "text must be text"),
        ({"text": "x" * 10_001}, "the most is 10,000"),
        ({"text": "\ud800"}, "cannot be shown"),
        ({"goal": "wim"}, 'The goals are written "win"'),
        ({"goal": 3}, "not a goal"),
        ({"goal": "get KH home"}, "K♥ is not in"),
        ({"goal": "empty row 9"}, "from 1 to 5"),
        ({"goal": "empty 0 rows"}, "from 1 to 5"),
        ({"goal": "win", "max_moves": 0}, "max_moves must be"),
        ({"goal": "keep the win for 3 moves", "max_moves": 2}, "takes 3 moves"),
        ({"max_moves": 2}, "need a goal"),
        ({"hints": "Psst."}, "no goal"),
        ({"goal": "win", "hints": [1]}, "A hint must be text"),
        ({"goal": "win", "hints": iter(lambda: "x", None)}, "too many hints"),
        ({"goal": "win", "mistakes": ["1-3"]}, "mistakes pairs"),
        ({"goal": "win", "mistakes": {"": "No."}}, "mistakes: No move"),
        ({"arrows": "1-2"}, "arrows: 5♣ cannot go"),
        ({"highlights": "9"}, "highlights: There is no row 9"),
        ({"highlights": [2.5]}, "not a card or a pile"),
    ],
)
def test_a_bad_step_is_refused_with_the_cause(options, words):
    with pytest.raises(CastleError, match=words):
        Step(**{"text": "", "position": DIG, **options})


@pytest.mark.parametrize("steps", [[], ["text"], None])
def test_a_lesson_needs_steps(steps):
    with pytest.raises(CastleError, match="lesson"):
        Lesson("Title", steps)


def test_text_loses_the_indentation_of_a_python_literal():
    text = """
        One.

        - two
          - three
    """
    assert Step(text, DIG).text == "One.\n\n- two\n  - three"


@pytest.mark.parametrize("lesson", [small_lesson(), lab_lesson()])
def test_lessons_can_be_copied(lesson):
    assert copy.deepcopy(lesson) == lesson


def test_validate_names_every_step_at_fault():
    forced = layout("citadel", "3H 2H", top_rank=3)
    lesson = Lesson(
        "Faults",
        [
            Step("", SHUTTLE, goal="can this be won?"),
            Step("", SHUTTLE, goal="win", title="Lost"),
            Step("", DIG, goal="empty a row"),
            Step("", DIG, goal="get 2H home", max_moves=4),
            Step("", DIG, goal="find the only move"),
            Step("", forced, goal="find the only move"),
            Step("", ONLY_MOVE, goal="win", mistakes={"3-4": "No."}),
            Step("", DIG, goal=lambda position: position.nonsense),
            Step("", ONLY_MOVE, goal="win", arrows=["3-4", "2-4"]),
            Step("", ONLY_MOVE, goal="win", remarks={"1-4": "Good."}),
            Step("", ONLY_MOVE, goal="get stuck", arrows="2-4"),
            Step("", goal="win 3 of deals 1-3", variant=TINY.replace(rows=1)),
        ],
    )
    with pytest.raises(CastleError) as refusal:
        lesson.validate()
    expected = [
        "Step 2 ('Lost'): The goal \"Win the game\" cannot be met",
        'Step 3: The goal "Empty a row" is met before any move',
        'Step 4: The goal "Get the 2♥ home in at most 4 moves" cannot be met',
        "Step 5: There is no only move: 2-3 and 4-3",
        "Step 6: There is no other move",
        "Step 7: 3-4 is listed as a mistake",
        "Step 8: The goal's function raised AttributeError",
        "Step 9: The arrows 2-4 are not shown to lead to the goal. Move 1",
        "Step 10: The remark's moves 1-4 are not shown",
        'Step 12: The goal "Win 3 of deals 1-3 of',
    ]
    for line, beginning in zip(str(refusal.value).splitlines(), expected, strict=True):
        assert line.startswith(beginning)


def test_validate_does_not_pass_what_it_cannot_prove(undecided):
    with pytest.raises(CastleError, match=r"Step 1: .* was not settled"):
        Lesson("", [Step("", deal=99, goal="win")]).validate()


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a** *b* `<c>`", "<strong>a</strong> <em>b</em> <code>&lt;c&gt;</code>"),
        ("<img src=x onerror=alert(1)>", "&lt;img src=x onerror=alert(1)&gt;"),
        ("[a](javascript:alert(1))", "[a](javascript:alert(1))"),
        ("[a](data:text/html,x)", "[a](data:text/html,x)"),
        (
            '[a](https://example.org/"x "title")',
            '<a href="https://example.org/%22x" target="_blank" rel="noopener noreferrer">a</a>',
        ),
        ("10♥", '<span class="cw-named cw-red" role="img" aria-label="10 of hearts">10♥</span>'),
    ],
)
def test_text_is_a_safe_subset_of_markdown(text, html):
    assert markdown_html(text) == f"<p>{html}</p>\n"


def test_text_cannot_load_a_picture():
    assert "<img" not in markdown_html("![a](https://example.org/a.png)")


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("How?\n\n    for a in b:\n        c()", "How?\n\n    for a in b:\n        c()"),
        ("\n    How?\n\n        c()\n    ", "How?\n\n    c()"),
        ("One\n    line.\n\n    Two.", "One\nline.\n\nTwo."),
        ("One.\n\n    Two.\n    ", "One.\n\nTwo."),
    ],
)
def test_a_literals_indentation_goes_and_that_of_code_stays(typed, text):
    assert Step(typed).text == text


def test_help_describes_every_argument():
    assert all(f" {name}: " in Step.__doc__ for name in inspect.signature(Step).parameters)


def test_what_people_type_is_understood():
    curly = Step(
        "", choices=["It can\u2019t move", "It can"], answer="it can't move", formerly=None
    )
    assert (curly.answer, curly.formerly) == ("It can\u2019t move", ())
    assert curly.check("It can't move").passed
    think = small_lesson().steps[2]
    assert [think.check(each).passed for each in np.array([False, True])] == [True, False]
    assert Step("", choices=["True", "False"], answer="True").check(np.True_).passed
