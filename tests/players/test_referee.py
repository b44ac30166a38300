"""Each kind of fault is tested through `survey`, in tests/surveys/test_players.py."""

import random
import sys

import pytest

from castle_widget import Game, solve
from castle_widget.players.referee import Referee

DEAL = Game(deal=99).start


def wanderer(position):
    return str(random.choice(position.legal_moves))


def test_move_by_move_is_the_same_game_as_all_at_once():
    whole, stepped, moves = Referee(wanderer, DEAL, seed="1"), Referee(wanderer, DEAL, seed="1"), []
    while move := stepped.next_move():
        moves.append(move)
        random.random()
    assert (whole.play_out(), whole.problem) == (stepped.ending, stepped.problem)
    assert whole.moves == tuple(moves) != ()
    assert stepped.next_move() is None


def test_the_winning_move_is_given_and_then_the_game_ends():
    line = solve(DEAL, nodes=10**6).moves
    script = iter(line)
    referee = Referee(lambda position: next(script), DEAL)
    assert tuple(iter(referee.next_move, None)) == line
    assert (referee.ending, referee.problem) == ("won", "")


@pytest.mark.skipif(sys.version_info < (3, 12), reason="Pyodide has sys.monitoring, from 3.12")
def test_an_endless_loop_is_stopped_with_no_signal_and_no_thread(monkeypatch):
    def spin(position):
        while True:
            pass

    monkeypatch.setattr("sys.platform", "emscripten")
    for _ in range(2):
        referee = Referee(spin, DEAL, move_seconds=0.05)
        assert (referee.play_out(), referee.problem) == ("looped", "Move 1 took over 0.05 s.")
