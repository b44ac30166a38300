import itertools
import random
import re

import pytest

from castle_widget import Game, hint, review
from castle_widget.coach.narration import describe_move
from castle_widget.model.lines import replay
from castle_widget.widget.assist import ratings
from tests.coach.small_games import SMALL_RULES, endings, greedy_game
from tests.oracle import fewest_moves
from tests.positions import layout, wander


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
    view.ask(command)
    # The verdict is the answer, so no notice says it a second time.
    assert (view.snapshot["verdict"]["asked"], view.snapshot["notice"]) == (2, None)
    view.move(str(view.game.legal_moves[0]))
    assert view.assist["verdict"] is None


def test_a_solution_that_comes_after_another_move_is_dropped(open_board):
    view = open_board(deal=99)
    view.send("solve")
    view.widget._session.jobs.work(60)
    view.move("4-f")
    view.settle()
    assert (view.assist["solution"], view.snapshot["previewing"]) == (None, False)


@pytest.mark.parametrize("leave", ["leave", "undo"])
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
    assert solved.send("solution_seek", step=3)["late"]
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


def test_ratings_are_about_the_position_on_show(solved):
    solved.ask("rate", on=True)
    solved.ask("solution_seek", step=7)
    marks = {each["text"]: each["mark"] for each in solved.assist["ratings"]}
    assert marks.keys() == {str(move) for move in solved.widget._session.position.legal_moves}
    assert marks[solved.assist["solution"]["next"]["text"]] == "good"
    solved.ask("leave")
    assert [each["text"] for each in solved.assist["ratings"]] == [
        str(move) for move in solved.game.legal_moves
    ]


def test_ticks_come_first_and_their_lengths_follow(open_board, monkeypatch):
    monkeypatch.setattr(ratings, "IDLE_PATIENCE", 4)
    view = open_board(*endings(SMALL_RULES[0], 1, cards=7))
    view.ask("rate", on=True)
    seen = [each["_snapshot"]["ratings"] for each in view.updates if "_snapshot" in each]
    ticked = next(each for each in seen if all(move["mark"] != "thinking" for move in each))
    assert not any(move["length"] for move in ticked)
    for move in view.assist["ratings"]:
        rest = fewest_moves(view.game.position.after(move["text"]))
        assert move["distance"] == ("" if rest is None else f"wins in {rest + 1}")
        assert not move["unsettled"]


def test_a_hint_and_a_move_do_not_wait_for_the_lengths(open_board, monkeypatch):
    endless = (None for _ in itertools.count())
    monkeypatch.setattr(ratings, "measuring", lambda *arguments: endless)
    view = open_board(deal=99)
    jobs = view.widget._session.jobs
    view.send("rate", on=True)
    while not jobs.running("distances"):
        view.send("poll", serial=0)
    view.send("hint")
    while not view.assist["hint"]:
        view.send("poll", serial=0)
    assert jobs.running("distances")
    assert view.move("4-f")["ok"] and not jobs.running("distances")


def test_lengths_that_time_left_unproved_say_so(open_board):
    view = open_board(deal=488)
    view.ask("rate", on=True)
    wins = [each for each in view.assist["ratings"] if each["mark"] == "good"]
    assert wins and all(each["unsettled"] for each in wins)
    assert all(each["distance"] == f"wins in {each['length']} or fewer" for each in wins)


def test_a_review_of_a_win_shows_a_shorter_one_and_keeps_the_game(open_board):
    game = Game.from_position(layout("citadel", "3C 4C", "5C", "", top_rank=5))
    game.play("1-3 3-2 1-f 2-f 2-f")
    view, mine = open_board(game), game.moves
    view.ask("review")
    assert view.assist["review"]["text"] == "Won in 5 moves. The shortest possible win takes 4."
    view.ask("shorter_win")
    assert (view.assist["solution"]["length"], view.snapshot["rows"]) == (4, rows_of(game.start))
    view.ask("solution_seek", step=4)
    assert (view.snapshot["status"], view.game.moves) == ("won", mine)
    assert not view.widget._session.helped
    view.ask("take_over")
    assert view.widget._session.helped and mine in view.game.lines
    view.ask("review")
    assert view.assist["review"]["text"] == "Won in 4 moves. That is the shortest possible."
    assert not view.send("shorter_win")["ok"]


def test_no_two_ratings_have_the_same_label(open_board, solver):
    solver.too_hard = lambda position: True
    view = open_board("castle mount", 34)
    view.ask("rate", on=True)
    labels = [each["label"] for each in view.assist["ratings"]]
    assert len(set(labels)) == len(labels)
    assert sum(label.startswith("9♥") and label.endswith("→ 6") for label in labels) == 2


def lit_cards(view):
    position = view.widget._session.position
    piles = {str(pile): position.cards_in(pile) for pile in position.piles()}
    lit = view.assist["review"]["overlay"]["highlights"]
    return [piles[each["pile"]][each["index"]].label for each in lit]


def test_a_review_opens_on_the_position_that_it_explains_and_its_cards_stay_lit(lost):
    expected = review(lost.game)
    assert lost.snapshot["rows"] == rows_of(expected.positions[expected.losing_move])
    assert lost.snapshot["counter"] == expected.losing_move
    lit = lit_cards(lost)
    assert lit[0] == expected.blocker.label
    for ply in range(expected.losing_move - 1, len(expected.moves) + 1):
        lost.ask("review_seek", ply=ply)
        assert lit_cards(lost) == lit


def test_a_review_marks_the_losing_move_and_one_that_saves(lost):
    expected = review(lost.game)
    lost.ask("review_seek", ply=expected.losing_move - 1)
    shown, before = lost.assist["review"], expected.positions[expected.losing_move - 1]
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
    lost.ask("review_seek", ply=1)
    lost.ask("take_over")
    assert (lost.widget.ply, lost.widget.plies, lost.assist["review"]) == (1, plies, None)


def test_the_saving_line_is_played_as_a_side_line_with_the_blocker_lit(lost):
    played, shown = lost.game.moves, lost.assist["review"]
    blocker = re.match(r"The (\S+) in", shown["why"])[1]
    for step in range(shown["key_moves"] + 1):
        lost.ask("saving_line", step=step)
        assert lit_cards(lost)[0] == blocker
    assert lost.assist["review"]["overlay"]["highlights"][0] != shown["overlay"]["highlights"][0]
    present, side_line = lost.game.lines
    assert (lost.game.moves, present, side_line[:2]) == (played, played, played[:2])
    lost.ask("take_over")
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
        ("shorter_win", {}),
        ("take_over", {"revision": 0}),
    ]:
        assert not solved.send(command, **values)["ok"]
    assert (solved.assist, solved.widget.ply) == (before, 1)
