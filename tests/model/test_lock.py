import itertools
import sys
import threading

import pytest

from castle_widget import CastleError, Game
from castle_widget.model.game import history_of
from castle_widget.model.lock import GameLock, after_release, holds_a_lock


def test_callbacks_wait_for_the_last_lock_of_their_own_thread():
    first, second, heard = GameLock(), GameLock(), []
    with first:
        with second, first:
            after_release(lambda: heard.append(holds_a_lock()))
        other = threading.Thread(target=after_release, args=[lambda: heard.append("other")])
        other.start()
        other.join()
        assert heard == ["other"]
    assert heard == ["other", False]


def test_a_change_made_by_a_callback_is_heard_after_the_earlier_ones():
    game, heard = Game(deal=99), []

    def hear(name, ply):
        if (name, ply) == ("a", 1):
            game.play("7-4")
        heard.append((name, ply))

    for name in "ab":
        history_of(game).observe(lambda _, n=name: after_release(lambda p=game.ply: hear(n, p)))
    game.play("4-f")
    assert heard == [("a", 1), ("b", 1), ("a", 2), ("b", 2)]


def test_a_callback_that_raises_does_not_silence_the_rest():
    heard = []
    with pytest.raises(ZeroDivisionError), GameLock():
        after_release(lambda: 1 / 0)
        after_release(lambda: heard.append(1))
    assert heard == [1]


def test_callbacks_that_cause_each_other_for_ever_are_stopped():
    def again():
        after_release(again)

    with pytest.raises(CastleError, match="1,000 times in a row"):
        again()
    heard = []
    after_release(lambda: heard.append(1))
    assert heard == [1]


def is_free(game):
    answers = []
    lock = history_of(game).lock.reading
    other = threading.Thread(target=lambda: answers.append(lock.acquire(blocking=False)))
    other.start()
    other.join()
    return answers[0]


def test_an_interrupt_at_the_start_of_any_call_leaves_no_lock_held():
    def interrupt_after(calls):
        def profile(frame, event, argument):
            if event == "call" and next(calls, None) is None:
                raise KeyboardInterrupt

        return profile

    def take_lock(change=None):
        with history_of(game).lock:
            if change:
                after_release(take_lock)

    for count in itertools.count():
        game, earlier = Game(deal=99), sys.getprofile()
        move = game.legal_moves[0]
        history_of(game).observe(take_lock)
        try:
            sys.setprofile(interrupt_after(iter(range(count))))
            game.play(move)
            game.undo(len(game.moves))
            sys.setprofile(earlier)
            break
        except KeyboardInterrupt:
            sys.setprofile(earlier)
        assert (holds_a_lock(), is_free(game)) == (False, True), count
    assert count > 20


def test_a_change_made_and_heard_under_the_lock_leaves_it_free():
    game, heard = Game(deal=99), []

    def hear(change):
        with history_of(game).lock:
            after_release(lambda: heard.append(change.kind))

    history_of(game).observe(hear)
    with history_of(game).lock:
        game.play("4-f")
        game.undo()
        assert heard == []
    assert (heard, holds_a_lock(), is_free(game)) == (["play", "seek"], False, True)
