"""board.watch, with threads and without."""

import threading
import time
from contextlib import suppress
from functools import partial

import pytest

from castle_widget import CastleError, CastleWidget
from castle_widget.widget.play import watch
from tests.positions import layout
from tests.widget.fake_view import FakeView

SHUTTLE = layout("citadel", "KS QS", "KD", "KH QH", "KC")
NEVER = 3600


@pytest.fixture(params=["threads", "no threads"])
def view(request):
    board = CastleWidget(SHUTTLE)
    board._session.jobs.threaded = request.param == "threads"
    return FakeView(board)


def poll_until(view, condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        view.send("poll", serial=view.snapshot["serial"])
        time.sleep(0.002)


def test_moves_are_played_one_by_one_at_the_pace(view):
    times = [time.monotonic()]
    view.widget.observe(lambda change: times.append(time.monotonic()), "ply")
    view.widget.watch("1-2 2-1 3-4", pace=0.03)
    view.settle()
    assert view.widget.moves == ("1-2", "2-1", "3-4")
    # Windows's clock counts whole milliseconds, so a wait can be exact but for rounding.
    assert all(round(times[n] - times[0], 6) >= round(0.03 * n, 6) for n in (1, 2, 3))
    assert (view.snapshot["watch"], view.snapshot["notice"]["text"]) == (None, "Played 3 moves.")


def test_pause_step_speed_and_stop(view):
    view.widget.watch("1-2 2-1 3-4", pace=NEVER)
    view.send("watch_pause", paused=True)
    view.settle()
    assert view.widget.ply == 0
    view.send("watch_step")
    view.settle()
    view.send("watch_speed", speed="4")
    assert view.snapshot["watch"] == {"paused": True, "speed": "4", "played": 1, "length": 3}
    view.send("watch_stop")
    assert (view.snapshot["watch"], view.snapshot["poll"], view.widget.ply) == (None, None, 1)


def test_what_a_player_draws_is_on_show_until_its_move_is_played(view):
    def player(position):
        view.widget.arrows = {"1-2": 7}
        return "1-2"

    view.widget.watch(player, pace=NEVER)
    poll_until(view, lambda: view.snapshot["drawing"])
    assert (view.widget.ply, view.snapshot["drawing"]["arrows"][0]["label"]) == (0, "7")


def test_a_player_that_wins_is_logged_as_help(view):
    view.widget.watch(lambda position: position.legal_moves[0], pace=0)
    view.settle()
    assert [(each["won"], each["helped"]) for each in view.widget.game_log.records] == [
        (True, True)
    ]


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda position: 1 / 0, "The player failed. Move 1 raised ZeroDivisionError"),
        (lambda position: "2-1", "The player made an illegal move. Move 1 ('2-1'): K♦ cannot"),
        (lambda p: "1-2" if len(p.rows[0]) == 2 else "2-1", "came to one position 20 times"),
        (lambda position: None, "The player gave up after 0 moves."),
    ],
    ids=["raises", "illegal", "loops", "gives up"],
)
def test_a_faulty_player_is_reported_on_the_board(view, player, words):
    view.widget.watch(player, pace=0)
    view.settle()
    assert words in view.snapshot["notice"]["text"]


def test_a_player_that_catches_everything_is_stopped(view, monkeypatch):
    def player(position):
        while True:
            with suppress(BaseException):
                position.legal_moves[99]

    monkeypatch.setattr(watch, "Referee", partial(watch.Referee, move_seconds=0.1))
    view.widget.watch(player, pace=0)
    view.settle()
    assert view.snapshot["notice"]["text"] == "The player was stopped. Move 1 took over 0.1 s."


@pytest.mark.parametrize(
    "ending",
    [
        lambda view: view.move("3-4"),
        lambda view: view.widget.game.new_deal(1),
        lambda view: setattr(view.widget, "game", SHUTTLE),
        lambda view: view.widget.watch([]),
        lambda view: view.widget.close(),
    ],
    ids=["move by hand", "new deal", "another game", "another watch", "close"],
)
def test_a_watch_is_ended_and_its_thread_with_it(view, ending):
    threads = set(threading.enumerate())
    view.widget.watch("1-2", pace=NEVER)
    started = set(threading.enumerate()) - threads
    ending(view)
    for thread in started:
        thread.join(60)
        assert not thread.is_alive()
    if view.widget.comm:
        view.settle()
        assert view.snapshot["watch"] is None
    assert "1-2" not in view.widget.moves


def test_with_threads_it_needs_no_view():
    board, won = CastleWidget(layout("citadel", "KS QS")), threading.Event()
    board.observe(lambda change: won.set(), "status")
    board.watch(["1-f", "1-f"], pace=0.01)
    assert won.wait(60)


def test_an_observer_that_raises_ends_the_watch(view):
    view.widget.observe(lambda change: 1 / 0, "ply")
    view.widget.watch("1-2 2-1", pace=0)
    view.settle()
    assert view.widget.ply == 1
    assert "ZeroDivisionError" in view.snapshot["notice"]["text"]


def test_bad_arguments_are_refused_in_the_cell():
    board = CastleWidget(SHUTTLE)
    for pace in (-1, float("nan"), "slow", True):
        with pytest.raises(CastleError, match="pace is the seconds"):
            board.watch("1-2", pace=pace)
    with pytest.raises(CastleError, match=r"Move 2 of 2 \(1-2\)"):
        board.watch("1-2 1-2")
    board.close()
    with pytest.raises(CastleError, match="closed"):
        board.watch("1-2")


def test_polls_keep_the_time_where_no_thread_can_be_started(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    view = FakeView(CastleWidget(SHUTTLE))
    view.widget.watch("1-2 2-1", pace=0)
    view.settle()
    assert view.widget.ply == 2


def test_a_player_that_searches_on_the_boards_game_is_told_not_to(view):
    def player(position):
        view.widget.game.play("1-2")
        view.widget.game.undo()
        return "1-2"

    view.widget.watch(player, pace=0)
    poll_until(view, lambda: view.snapshot["notice"])
    assert "since it changed board.game" in view.snapshot["notice"]["text"]
    assert (view.widget.ply, view.snapshot["watch"]) == (0, None)


def test_a_player_that_is_too_late_draws_nothing_on_the_next_position():
    board = CastleWidget(SHUTTLE)
    asked, moved, drawn = (threading.Event() for _ in range(3))

    def player(position):
        asked.set()
        moved.wait(60)
        board.arrows, board.highlights = ["1-2"], ["KD"]
        drawn.set()

    board.watch(player)
    assert asked.wait(60)
    board.game.play("3-4")
    moved.set()
    assert drawn.wait(60)
    assert (dict(board.arrows), board.highlights) == ({}, ())


def test_a_reply_never_waits_on_a_snapshot_that_another_thread_sent(monkeypatch):
    view = FakeView(CastleWidget(SHUTTLE))

    def move_on_a_thread_whose_snapshot_is_lost():
        shown = view.snapshot
        (thread := threading.Thread(target=view.widget.game.play, args=["1-2"])).start()
        thread.join()
        view.snapshot = shown

    monkeypatch.setattr(view.widget._session, "collect", move_on_a_thread_whose_snapshot_is_lost)
    reply = view.send("poll", serial=view.snapshot["serial"])
    assert (reply["serial"], view.snapshot["ply"]) == (view.snapshot["serial"], 1)


def test_a_generator_is_asked_for_one_move_at_a_time_and_draws_before_each(view):
    def player(position):
        for number, move in enumerate(["1-2", "2-1"], 1):
            view.widget.arrows = {move: number}
            yield move

    view.widget.watch(player, pace=NEVER)
    for ply in 0, 1:
        poll_until(view, lambda ply=ply: view.widget.ply == ply and view.snapshot["drawing"])
        assert view.snapshot["drawing"]["arrows"][0]["label"] == str(ply + 1)
        view.send("watch_step")
    view.settle()
    assert view.snapshot["notice"]["text"] == "The player gave up after 2 moves."


def test_stopping_a_player_takes_its_arrows_away(view):
    def player(position):
        view.widget.arrows = {"1-2": 7}
        return "1-2"

    view.widget.watch(player, pace=NEVER)
    poll_until(view, lambda: view.snapshot["drawing"])
    view.send("watch_stop")
    assert (view.snapshot["drawing"], dict(view.widget.arrows)) == (None, {})


def test_a_player_that_is_stopped_while_it_thinks_draws_nothing():
    view = FakeView(CastleWidget(SHUTTLE))
    thinking, stopped, drawn = threading.Event(), threading.Event(), threading.Event()

    def player(position):
        thinking.set()
        stopped.wait(60)
        view.widget.arrows = {"1-2": 7}
        drawn.set()
        return "1-2"

    view.widget.watch(player, pace=0)
    assert thinking.wait(60)
    view.send("watch_stop")
    view.widget.arrows = {"3-4": "mine"}
    stopped.set()
    assert drawn.wait(60)
    assert (dict(view.widget.arrows), view.widget.ply) == ({"3-4": "mine"}, 0)
