"""A player is stopped whatever it catches, on each kind of host."""

import _thread
import queue
import sys
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from castle_widget import Game
from castle_widget.players import time_limit
from castle_widget.players.referee import Referee

START = Game(deal=99).start


@pytest.fixture(params=["signal", "thread"])
def host(request, monkeypatch):
    """Windows and every thread but the main one use a thread."""
    monkeypatch.setattr(time_limit, "_CLEAN_UP_SECONDS", 0.2)
    if request.param == "thread":
        monkeypatch.setattr(time_limit, "_can_take_alarm", lambda: False)
    return request.param


def played(player, seconds=0.02):
    referee = Referee(player, START, move_seconds=seconds)
    referee.play_out()
    return referee


def wait_for_players_to_end():
    for thread in threading.enumerate():
        if thread.name == "castle-widget player":
            thread.join(10)
            assert not thread.is_alive()


def spin(position=None):
    while True:
        pass


def catches_everything(position):
    while True:
        try:
            return position.legal_moves[99]
        except:  # noqa: E722
            continue


def catches_at_every_level(position):
    errors = []
    while True:
        try:
            while True:
                try:
                    while True:
                        with suppress(BaseException):
                            spin()
                except BaseException as error:
                    errors.append(error)
        except BaseException as error:
            errors.append(error)


def tries_again(position):
    try:
        spin()
    except BaseException:
        return tries_again(position)


def never_finishes_cleaning_up(position):
    try:
        spin()
    finally:
        catches_at_every_level(position)


def recurses_with_no_loop(position, depth=200):
    try:
        return depth and recurses_with_no_loop(position, depth - 1)
    finally:
        depth and recurses_with_no_loop(position, depth - 1)


def answers_when_stopped(position):
    try:
        spin()
    except BaseException:
        return "4-f"


def raises_something_else(position):
    try:
        spin()
    except BaseException:
        raise ValueError from None


def catches_in_a_generator(position):
    yield catches_at_every_level(position)


@pytest.mark.parametrize(
    "player",
    [
        spin,
        catches_everything,
        catches_at_every_level,
        tries_again,
        never_finishes_cleaning_up,
        recurses_with_no_loop,
        answers_when_stopped,
        raises_something_else,
        catches_in_a_generator,
    ],
)
def test_a_player_is_stopped_whatever_it_catches(host, player):
    tracer = sys.gettrace()
    referee = played(player)
    assert (referee.cause, referee.ending, referee.played) == ("out of time", "looped", 0)
    assert referee.problem.startswith("Move 1 ")
    assert (sys.gettrace(), sys.exception()) == (tracer, None)
    wait_for_players_to_end()


def test_a_stopped_player_still_cleans_up(host, monkeypatch):
    monkeypatch.setattr(time_limit, "_CLEAN_UP_SECONDS", 30)
    lock, steps = threading.Lock(), []

    @contextmanager
    def tidy():
        try:
            yield
        finally:
            steps.append("tidied")

    def player(position):
        with lock, tidy():
            catches_at_every_level(position)
            steps.append("carried on")

    assert played(player).cause == "out of time"
    assert (steps, lock.locked()) == (["tidied"], False)


def test_a_player_within_its_time_is_not_traced(host):
    tracers = []
    assert played(lambda position: tracers.append(sys.gettrace()), 20).cause == "gave up"
    assert tracers in ([sys.gettrace()], [None])


def test_time_that_the_player_does_not_get_is_not_counted(host, monkeypatch):
    monkeypatch.setattr(time_limit, "_WAITING_FACTOR", 1000)
    assert played(lambda position: time.sleep(0.3), 0.1).cause == "gave up"


def test_a_player_that_waits_for_ever_is_stopped_by_the_clock(host):
    frontier, steps = queue.Queue(), []
    referee = played(lambda position: steps.append(frontier.get()))
    assert referee.problem == "Move 1 slept or waited for over 0.06 s."
    frontier.put("too late")
    wait_for_players_to_end()
    assert steps == []


def test_a_player_may_run_another_under_its_own_limit(host):
    def player(position):
        while True:
            Referee(spin, position, seed="inner", move_seconds=1000).play_out()

    referee = Referee(player, START, seed="outer", move_seconds=0.02)
    referee.play_out()
    assert referee.cause == "out of time"
    wait_for_players_to_end()


def test_ctrl_c_ends_the_player_and_reaches_the_caller(host):
    def player(position):
        _thread.interrupt_main()
        spin()

    with pytest.raises(KeyboardInterrupt):
        played(player, 1000)
    wait_for_players_to_end()
