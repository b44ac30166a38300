"""A mistake that the player has put right is not set again."""

import pytest

from castle_widget import CastleError, Game, GameLog
from castle_widget.lessons.library.own_mistakes import _exercise_name


@pytest.fixture
def log(tmp_path):
    log = GameLog(tmp_path / "games.jsonl")
    for deal, moves in (6, "7-2"), (1698, "4-f 3-f 3-f 3-f"):
        game = Game(deal=deal)
        game.play(moves)
        log.add(game)
    return log


def titles(log):
    return [step.title.split("deal ")[1] for step in GameLog(log.path).puzzles().steps]


def test_an_exercise_solved_on_a_board_does_not_come_back(log, take):
    lesson = log.puzzles()
    learner = take(lesson)
    learner.play("3-f")
    assert learner.outcome == "failed"
    assert titles(log) == ["1698, move 4", "6, move 1"]
    learner.do("retry")
    learner.play(lesson.steps[0].solution())
    assert titles(log) == ["6, move 1"]


def test_when_all_are_solved_it_says_so(log):
    lesson = log.puzzles()
    for number, step in enumerate(lesson.steps, 1):
        assert lesson.submit(number, step.solution())
    with pytest.raises(CastleError, match="you have put right every losing move"):
        GameLog(log.path).puzzles()
    assert len(log) == 2


def test_an_exercise_keeps_the_name_that_logs_have_for_it():
    assert _exercise_name(Game(deal=6).position) == "b34536c819ffa212"
