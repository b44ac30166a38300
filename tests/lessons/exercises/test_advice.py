"""Advice can be followed: it leads to the step's goal, within the step's limit.

The advice is taken from the words that the learner reads, and not from the coach's own line.
"""

import re
import sys

import pytest

from castle_widget import Lesson, LessonWidget, Step, Variant, course, worksheet
from castle_widget.coach.narration import describe_move
from castle_widget.lessons.exercises.plays import Play, move_text
from castle_widget.lessons.results import progress_of
from castle_widget.lessons.step import exercise_of
from castle_widget.model.lines import replay
from castle_widget.solver import finish
from castle_widget.widget.lesson.visit import Visit
from tests.widget.fake_view import FakeView

STEPS = dict(enumerate(course().steps, 1))
PLAYS = {number: step for number, step in STEPS.items() if isinstance(exercise_of(step), Play)}


def short_plays(step, length):
    """A play for each position within that many moves, with its mark. None goes past a verdict."""
    plays, seen = [()], set()
    for play in plays:
        mark = step.check(play)
        yield play, mark
        if mark.outcome == "unfinished" and len(play) < length:
            position = replay(step.position, play).end
            for move in position.legal_moves:
                if (state := (position.after(move).key(), len(play))) not in seen:
                    seen.add(state)
                    plays.append((*play, move))


def advised_moves(reason, position):
    """Every legal move that fits the advice in a mark's reason, or None if it gives none."""
    if "Go back" not in reason:
        return None
    return [m for m in position.legal_moves if f"and move {describe_move(position, m)}" in reason]


def with_hints(step, play):
    """The play, continued by doing what each last hint says until the step is decided."""
    position = replay(step.position, play).end
    while not exercise_of(step).ends_at(position, len(play)):
        assert len(play) < 300
        words = finish(exercise_of(step).hinting(position, len(play), 10))[-1].text
        (move,) = (m for m in position.legal_moves if describe_move(position, m) in words)
        play, position = (*play, move), position.after(move)
    return play


def follow_all_advice(step, length):
    """Follow the advice and the hints after every short play, and return how much advice it was."""
    followed = 0
    for play, mark in short_plays(step, length):
        beginnings = [play]
        if mark.outcome == "failed":
            before = play[: mark.bad_move - 1]
            moves = advised_moves(mark.reason, replay(step.position, before).end)
            assert moves != [], f"{move_text(play)}: {mark.reason}"
            beginnings = [(*before, move) for move in moves or ()]
            followed += bool(moves)
        for beginning in beginnings:
            assert step.check(beginning).outcome != "failed", f"{move_text(play)}: {mark.reason}"
            assert step.check(with_hints(step, beginning)), move_text(beginning)
    return followed


def is_whole_deal(step):
    return step.position.variant.top_rank == 13


def test_advice_and_hints_lead_to_the_goal_after_every_short_play_in_the_course():
    followed = {
        number: follow_all_advice(step, 1 if is_whole_deal(step) else 3)
        for number, step in PLAYS.items()
        if step.title != "Win a deal"
    }
    assert followed[14] > 0
    assert sum(followed.values()) > 10


@pytest.mark.slow
@pytest.mark.parametrize("number", PLAYS)
def test_advice_and_hints_lead_to_the_goal_after_longer_plays(number):
    follow_all_advice(PLAYS[number], 2 if is_whole_deal(PLAYS[number]) else 6)


@pytest.mark.parametrize(
    "game",
    ["beleaguered castle", "siegecraft", pytest.param("castle mount", marks=pytest.mark.slow)],
)
def test_advice_and_hints_lead_to_a_teachers_own_goal_within_its_limit(game):
    rows, top_rank = (6, 4) if game == "castle mount" else (4, 6)
    small = Variant.named(game).replace(rows=rows, top_rank=top_rank)
    steps = (
        Step("", variant=small, deal=deal, goal=goal, max_moves=4)
        for deal in range(1, 31)
        for goal in ("get 3H home", "empty a row")
    )
    possible = [step for step in steps if step.check("").outcome == "unfinished"]
    assert possible
    for step in possible[:6]:
        follow_all_advice(step, 2)


def test_the_advice_in_step_14_is_the_move_that_meets_its_goal_in_time():
    reason = STEPS[14].check("5C-3").reason
    assert "loses the game" in reason
    assert re.search(r"and move 3♥ from row \d into empty row 3\.$", reason)


@pytest.mark.parametrize("number", [number for number, step in PLAYS.items() if step.arrows])
def test_hints_follow_the_steps_own_arrows(number):
    step = course().steps[number - 1]
    assert with_hints(step, ())[: len(step.arrows[0])] == step.arrows[0]


def test_hints_leave_an_arrow_that_does_not_reach_the_goal():
    step = Step("", STEPS[14].position, goal="get 2H home", max_moves=5, arrows=["1-3"])
    assert step.check(with_hints(step, ()))


@pytest.mark.parametrize(("number", "move"), [(32, "2-c"), (32, "3-c"), (5, "3-2"), (5, "4-2")])
def test_a_hint_about_a_cell_or_an_empty_row_goes_when_that_is_filled(number, move):
    visit = Visit(progress_of(course().results), number - 1)
    assert visit.teachers_hints == {1: STEPS[number].hints[0]}
    visit.game.play(move)
    assert visit.teachers_hints == {}


def a_lab():
    small = Variant.named("citadel").replace(rows=4, top_rank=4)
    return Lesson("Lab", [Step("Write a player.", goal="win 1 of deals 1-2", variant=small)])


def first_move(position):
    return position.legal_moves[0]


@pytest.mark.parametrize(
    ("cell", "line"),
    [
        ("lab = a_lab(); board = LessonWidget(lab)", "lab.submit(1, my_player)"),
        ("board = LessonWidget(a_lab())", "board.lesson.submit(1, my_player)"),
        ("task = a_lab().steps[0]; _ = LessonWidget(task)", "task.check(my_player)"),
        ("_ = LessonWidget(a_lab()); Out = {7: _.lesson}", "Out[7].submit(1, my_player)"),
    ],
)
def test_the_line_on_the_board_runs_as_shown(cell, line, monkeypatch):
    notebook = type(sys)("__main__")
    monkeypatch.setitem(sys.modules, "__main__", notebook)
    names = vars(notebook)
    names.update(a_lab=a_lab, LessonWidget=LessonWidget, my_player=first_move)
    exec(cell, names)
    board = names.get("board") or names["_"]
    board._repr_mimebundle_()
    assert FakeView(board).snapshot["lesson"]["handIn"] == {"code": line, "toName": None}
    assert eval(line, names).outcome in ("passed", "failed")
    board.close()


def test_a_lesson_with_no_name_asks_for_one(take):
    assert take(a_lab())["handIn"] == {"code": "lesson.submit(1, my_player)", "toName": "lesson"}


def test_the_line_on_the_worksheet_uses_the_notebooks_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sys.modules["__main__"], "lab", lab := a_lab(), raising=False)
    worksheet(lab, tmp_path / "sheet.html")
    assert "<code>lab.submit(1, my_player)</code>" in (tmp_path / "sheet.html").read_text("utf-8")
