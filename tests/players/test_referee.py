"""More kinds of fault are tested through `survey`, in tests/surveys/test_players.py."""

import heapq
import random
from itertools import cycle

import numpy as np
import pytest

from castle_widget import Game, Variant, solve
from castle_widget.players import referee as limits
from castle_widget.players.referee import Referee

DEAL = Game(deal=99).start


def wanderer(position):
    return str(random.choice(position.legal_moves))


def numpy_wanderer(position):
    return np.random.choice(position.legal_moves)


@pytest.mark.parametrize("player", [wanderer, numpy_wanderer])
def test_move_by_move_is_the_same_game_as_all_at_once(player):
    whole, stepped, moves = Referee(player, DEAL, seed="1"), Referee(player, DEAL, seed="1"), []
    while move := stepped.next_move():
        moves.append(move)
        random.random()
        np.random.random()
    assert (whole.play_out(), whole.problem) == (stepped.ending, stepped.problem)
    assert whole.moves == tuple(moves) != ()
    assert stepped.next_move() is None


def test_the_winning_move_is_given_and_then_the_game_ends():
    line = solve(DEAL, nodes=10**6).moves
    script = iter(line)
    referee = Referee(lambda position: next(script), DEAL)
    assert tuple(iter(referee.next_move, None)) == line
    assert (referee.ending, referee.problem) == ("won", "")


def test_numpy_is_seeded_for_the_game_and_then_left_as_it_was():
    def draws(seed):
        drawn = []
        Referee(lambda position: drawn.append(np.random.random()), DEAL, seed=seed).play_out()
        return drawn

    np.random.seed(5)
    expected = np.random.random()
    np.random.seed(5)
    assert draws("0 1") == draws("0 1") != draws("0 2")
    assert np.random.random() == expected


@pytest.mark.parametrize(
    ("player", "cause", "ending"),
    [
        (lambda position: None, "gave up", "gave up"),
        (lambda position: "1-2", "illegal", "illegal"),
        (lambda position: 1 / 0, "raised", "raised"),
        (lambda position: cycle(["2H-f", "2H-3C"]), "repeated", "looped"),
        (lambda position: solve(position, nodes=10**6).moves, "too many moves", "looped"),
    ],
)
def test_each_ending_has_its_cause(player, cause, ending, monkeypatch):
    monkeypatch.setattr(limits, "LONGEST_GAME", 45)
    referee = Referee(player, Game(DEAL.variant.replace(take_back=True), 99).start)
    assert (referee.play_out(), referee.cause) == (ending, cause)


def estimate(position):
    return position.rows[8][-1].rank


def calls_a_helper(position):
    return min(position.legal_moves, key=lambda move: estimate(position.after(move)))


def misuses_a_library(position):
    return random.choice([])


def tries_an_illegal_move(position):
    yield position.after("1-2")


def has_a_lot_to_say(position):
    raise ValueError("much " * 1000)


@pytest.mark.parametrize(
    ("player", "function", "text"),
    [
        (calls_a_helper, estimate, "return position.rows[8][-1].rank"),
        (misuses_a_library, misuses_a_library, "return random.choice([])"),
        (tries_an_illegal_move, tries_an_illegal_move, 'yield position.after("1-2")'),
        (has_a_lot_to_say, has_a_lot_to_say, 'raise ValueError("much " * 1000)'),
    ],
)
def test_an_exception_is_placed_in_the_players_own_code(player, function, text):
    referee = Referee(player, DEAL)
    line = function.__code__.co_firstlineno + 1
    assert referee.play_out() == "raised"
    assert referee.problem.endswith(f". In {function.__name__}, line {line}: `{text}`")


@pytest.mark.parametrize("tie_break", ["position", "moves"])
def test_a_heap_of_costs_survives_its_ties(tie_break):
    def search(start):
        heap, lines, ends = [], {start: ()}, {(): start}
        position = start
        while not position.won:
            for move in position.legal_moves:
                if (child := position.after(move)) not in lines:
                    lines[child] = line = (*lines[position], move)
                    ends[line] = child
                    heapq.heappush(
                        heap, (-sum(child.heights), child if tie_break == "position" else line)
                    )
            _, best = heapq.heappop(heap)
            position = ends.get(best, best)
        return lines[position]

    small = Variant.named("beleaguered castle").replace(top_rank=6, rows=5)
    assert Referee(search, Game(small, 1).start).play_out() == "won"


def test_a_set_of_moves_has_one_order_in_every_process():
    move = DEAL.legal_moves[0]
    assert hash(move) == hash((move.source.number, move.target.number, move.count))
