import random
import re

import pytest

from castle_widget import Game, hint, review
from castle_widget.coach.narration import describe_move
from castle_widget.model.history import replay
from tests.coach.small_games import greedy_game
from tests.positions import wander


def rows_of(position):
    return [list(map(str, row)) for row in position.rows]


@pytest.fixture
def lost(open_board):
    """A board whose game was thrown away some moves ago, with its review open."""
    view = open_board(wander(greedy_game(), random.Random(1), 4))
    view.ask("review")
    return view


@pytest.fixture
def solved(open_board):
    """A board with a move played and one undone, with the solution open."""
    view = open_board(deal=99)
    view.game.play([hint(view.game).move])
    view.game.play(view.game.legal_moves[-1])
    view.game.undo()
    view.ask("poll", serial=0)
    view.ask("solve")
    return view


def test_a_hint_gives_the_idea_then_the_card_then_the_arrow(open_board):
    view = open_board(deal=488)
    steps = []
    for _ in range(4):
        view.ask("hint")
        steps.append(view.assist["hint"])
    advice, position = hint(view.game), view.game.position
    idea, card, arrow, again = steps
    assert (idea["text"], idea["overlay"]) == (advice.text, {})
    row = position.rows[advice.move.source.number - 1]
    assert card["text"].endswith(f"Move the {row[-1].label}.")
    assert card["overlay"] == {"highlights": [{"pile": str(advice.move.source), "index": 5}]}
    assert [each["text"] for each in arrow["overlay"]["arrows"]] == [str(advice.move)]
    assert again == arrow
    view.move(str(advice.move))
    assert view.assist["hint"] is None


@pytest.mark.parametrize("command", ["hint", "solve"])
def test_asking_in_a_lost_game_shows_the_verdict_until_the_next_move(open_board, command):
    view = open_board(deal=3)
    view.ask(command)
    assert [view.assist[part] for part in ("verdict", "hint", "solution")] == [
        "unwinnable",
        None,
        None,
    ]
    assert view.widget.verdict == "off"
    view.move(str(view.game.legal_moves[0]))
    assert view.assist["verdict"] is None


def test_a_solution_that_comes_after_another_move_is_dropped(open_board):
    view = open_board(deal=99)
    view.send("solve")
    view.widget._session.jobs.work(60)
    view.move("4-f")
    view.settle()
    assert (view.assist["solution"], view.snapshot["previewing"]) == (None, False)


@pytest.mark.parametrize("leave", ["close_preview", "undo"])
def test_watching_a_solution_leaves_the_history_alone(solved, leave):
    length = solved.assist["solution"]["length"]
    line = solved.ask("solution_line")
    assert sum(len(chapter["moves"]) for chapter in line["chapters"]) == length
    solved.ask("solution_seek", step=length)
    assert (solved.snapshot["status"], solved.widget.status) == ("won", "playing")
    solved.ask(leave)
    assert solved.assist["solution"] is None
    assert solved.snapshot["rows"] == rows_of(solved.game.position)
    assert (solved.widget.ply, solved.widget.plies) == (1, 2)
    solved.ask("solution_seek", step=3)
    assert not solved.snapshot["previewing"]


@pytest.mark.parametrize("step", [0, 7])
def test_the_player_takes_over_by_button(solved, step):
    solved.ask("solution_seek", step=step)
    shown = solved.snapshot["rows"]
    solved.ask("take_over")
    assert (solved.widget.ply, rows_of(solved.game.position)) == (1 + step, shown)
    assert (solved.assist["solution"], solved.snapshot["previewing"]) == (None, False)


def test_the_player_takes_over_by_moving_a_card(solved):
    solved.ask("solution_seek", step=7)
    assert not solved.move("1-1")["ok"]
    assert solved.widget.ply == 1
    assert solved.move(solved.assist["solution"]["next"]["text"])["ok"]
    assert (solved.widget.ply, solved.assist["solution"]) == (9, None)


def test_a_preview_carries_no_ratings(solved):
    solved.ask("rate", on=True)
    assert solved.assist["ratings"] == []
    solved.ask("close_preview")
    assert len(solved.assist["ratings"]) == len(solved.game.legal_moves)


def test_a_review_opens_on_the_losing_move(lost):
    expected, shown = review(lost.game), lost.assist["review"]
    before = expected.positions[expected.losing_move - 1]
    assert (shown["losing_move"], shown["text"]) == (expected.losing_move, expected.text)
    assert lost.snapshot["rows"] == rows_of(before)
    assert shown["saving"] == [describe_move(before, move) for move in expected.saving_moves]
    assert [(each["text"], each["mark"]) for each in shown["overlay"]["marks"]] == [
        (str(expected.moves[expected.losing_move - 1]), "bad"),
        (str(expected.saving_line[0]), "good"),
    ]
    assert expected.saving_line[0] in expected.saving_moves


def test_the_timeline_shows_each_position_and_tries_again_from_it(lost):
    game, verdicts = lost.game, review(lost.game).verdicts
    plies = len(game.moves)
    for ply, position in enumerate(replay(game.start, game.moves).positions):
        lost.ask("review_seek", ply=ply)
        assert lost.snapshot["rows"] == rows_of(position)
        assert (lost.assist["review"]["verdict"], lost.widget.ply) == (verdicts[ply], plies)
    assert "Choose an earlier move" in lost.send("try_again")["error"]
    lost.ask("review_seek", ply=1)
    lost.ask("try_again")
    assert (lost.widget.ply, lost.widget.plies, lost.assist["review"]) == (1, plies, None)


def test_the_saving_line_is_played_as_a_side_line_with_the_blocker_lit(lost):
    played, shown = lost.game.moves, lost.assist["review"]
    blocker = re.match(r"The (\S+) in", shown["why"])[1]
    for step in range(shown["key_moves"] + 1):
        lost.ask("saving_line", step=step)
        position, overlay = lost.widget._session.position, lost.assist["review"]["overlay"]
        lit = overlay["highlights"][0]
        (pile,) = [pile for pile in position.piles() if str(pile) == lit["pile"]]
        assert position.cards_in(pile)[lit["index"]].label == blocker
    assert lit != shown["overlay"]["highlights"][0]
    present, side_line = lost.game.lines
    assert (lost.game.moves, present, side_line[:2]) == (played, played, played[:2])
    lost.ask("try_again")
    assert (lost.game.moves, hint(lost.game).verdict) == (side_line, "winnable")
    assert not lost.send("saving_line", step=0)["ok"]


def test_a_hint_is_about_the_reviewed_position_on_show(lost):
    lost.ask("review_seek", ply=1)
    shown = lost.snapshot["rows"]
    for _ in range(3):
        lost.ask("hint")
    twin = lost.game.copy()
    twin.undo(len(twin.moves) - 1)
    twin.play(lost.assist["hint"]["overlay"]["arrows"][0]["text"])
    assert hint(twin).verdict == "winnable"
    assert lost.snapshot["rows"] == shown and lost.assist["review"]
    lost.ask("review_seek", ply=4)
    assert lost.assist["hint"] is None
    lost.ask("hint")
    assert "cannot be won from here" in lost.snapshot["notice"]["text"]


def test_a_hint_in_a_paused_solution_is_its_next_move(solved):
    solved.ask("solution_seek", step=7)
    for _ in range(3):
        solved.ask("hint")
    assert solved.assist["hint"]["overlay"]["arrows"] == [solved.assist["solution"]["next"]]
    assert solved.assist["solution"]["step"] == 7


def test_solve_starts_from_the_reviewed_position_and_takes_over_through_it(lost):
    first = lost.game.moves[0]
    lost.ask("review_seek", ply=1)
    shown = lost.snapshot["rows"]
    lost.ask("solve")
    assert (lost.snapshot["rows"], lost.assist["review"]) == (shown, None)
    lost.ask("solution_seek", step=2)
    lost.ask("solve")
    lost.ask("solution_seek", step=lost.assist["solution"]["length"])
    lost.ask("take_over")
    assert (lost.game.status, lost.game.moves[0]) == ("won", first)


@pytest.mark.parametrize("command", ["hint", "solve", "last_winnable"])
def test_help_is_recorded(open_board, command):
    view = open_board(greedy_game())
    assert not view.widget._session.helped
    view.ask(command)
    assert view.widget._session.helped


def test_an_uncertain_review_says_so_and_can_think_longer(open_board, solver):
    view = open_board(wander(Game(deal=99), random.Random(1), 3))
    solver.too_hard = lambda position: True
    view.ask("review")
    assert view.assist["review"]["unsettled"] and "uncertain" in view.assist["review"]["text"]
    solver.too_hard = lambda position: False
    view.ask("think_longer")
    assert not view.assist["review"]["unsettled"]


def test_the_panel_asked_for_last_has_the_table(open_board):
    view = open_board(deal=99)
    view.send("review")
    view.ask("solve")
    assert view.assist["solution"] and not view.assist["review"]
    view.ask("review")
    assert view.assist["review"] and not view.assist["solution"]


def test_bad_requests_change_nothing(solved):
    before = solved.assist
    for command, values in [
        ("solution_seek", {"step": -1}),
        ("solution_seek", {"step": 10**6}),
        ("solution_seek", {"step": "1"}),
        ("live", {"on": "yes"}),
        ("rate", {}),
        ("try_again", {}),
        ("take_over", {"revision": 0}),
    ]:
        assert not solved.send(command, **values)["ok"]
    assert (solved.assist, solved.widget.ply) == (before, 1)
