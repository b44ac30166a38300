import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest

from castle_widget import Game, Variant, solve, survey
from castle_widget.players import referee
from castle_widget.surveys.players import greedy_player, look_ahead_player, random_player
from castle_widget.surveys.resuming import player_label

SMALL = Variant.named("beleaguered castle").replace(top_rank=6, rows=5)
DEAL = Game(deal=99).start


def played(player, variant=SMALL, deals=40, **options):
    return survey(variant, deals, player=player, **{"workers": 1, "nodes": 10**5, **options})


def test_looking_further_wins_more_and_never_wins_a_lost_deal():
    greedy, careful = played(greedy_player), played(partial(look_ahead_player, depth=3))
    assert 0 < greedy.won < careful.won <= careful.winnable
    assert careful.won_interval[0] < careful.won / 40 < careful.won_interval[1]
    assert {record.verdict for record in careful.records if record.outcome == "won"} == {"winnable"}
    assert greedy.problems == careful.problems == ()


def test_the_example_players_keep_the_rules_of_castle_mount():
    mount = Variant.named("castle mount").replace(top_rank=4, rows=6)
    assert played(look_ahead_player, mount, 3).problems == ()
    assert {play.outcome for play in played(random_player, mount, 3).problems} <= {"looped"}


def test_the_example_players_use_free_cells():
    cramped = SMALL.replace(rows=3)
    without, with_two = (
        played(partial(look_ahead_player, depth=3), cramped.replace(free_cells=cells), 20)
        for cells in (0, 2)
    )
    assert with_two.won > without.winnable
    assert with_two.problems == played(greedy_player, with_two.variant, 20).problems == ()


def test_the_example_players_give_up_when_stuck():
    stuck = Game(deal=18).start
    assert random_player(stuck) is greedy_player(stuck) is look_ahead_player(stuck) is None


def test_the_seed_and_the_deal_fix_a_random_game():
    state = random.getstate()
    first = played(random_player, seed=1).records
    assert random.getstate() == state
    assert played(random_player, deals=range(40, 0, -1), seed=1).records == first[::-1]
    assert played(random_player, seed=2).records != first
    with ThreadPoolExecutor(3) as threads:
        assert played(random_player, seed=1, executor=threads).records == first


def test_the_random_module_is_seeded_too_and_the_example_does_not_depend_on_it():
    def own(position):
        return random.choice(position.legal_moves)

    def disturbed(position):
        random.random()
        return random_player(position)

    assert played(own, deals=10).records == played(own, deals=10).records
    assert played(disturbed, deals=10).records == played(random_player, deals=10).records


def shuttle(position):
    return "2H-3C" if len(position.foundations[2]) == 2 else "2H-f"


def spin(position):
    while True:
        with suppress(BaseException):
            position.legal_moves[99]


@pytest.mark.parametrize(
    ("player", "outcome", "problem"),
    [
        (lambda position: None, "gave up", ""),
        (lambda position: "1-2", "illegal", "Move 1 ('1-2'): 6♣ cannot go on 10♦"),
        (lambda position: 42, "illegal", "Move 1 (int): One move is needed"),
        (lambda position: 1 / 0, "raised", "Move 1 raised ZeroDivisionError: division by zero"),
        (lambda position: sys.exit("two\nlines"), "raised", "Move 1 raised SystemExit: two lines"),
        (shuttle, "looped", "It came to one position 20 times."),
    ],
)
def test_a_faulty_player_is_reported_and_the_survey_goes_on(player, outcome, problem):
    result = played(player, DEAL.variant.replace(take_back=True), [99, 18])
    first, second = result.records
    assert (first.deal, first.outcome, first.verdict) == (99, outcome, "winnable")
    assert first.problem.startswith(problem)
    assert (first in result.problems) == bool(problem)
    assert (second.deal, second.outcome) == (18, "stuck")


@pytest.mark.parametrize("threaded", [False, True])
def test_a_player_that_never_answers_is_stopped(threaded, monkeypatch):
    monkeypatch.setattr(referee, "MOVE_SECONDS", 0.1)
    with ThreadPoolExecutor(1) as thread:
        result = played(spin, DEAL.variant, [99, 67], executor=thread if threaded else None)
    assert [play.problem for play in result.problems] == ["Move 1 took over 0.1 s."] * 2
    assert result.seconds > 0.15


def test_a_players_win_settles_a_deal_that_the_solver_did_not():
    line = solve(DEAL, nodes=10**6).moves
    moves = iter(line)
    (record,) = played(lambda position: next(moves), DEAL.variant, [99], nodes=1).records
    assert (record.verdict, record.outcome, record.length) == ("winnable", "won", len(line))


def test_a_retry_does_not_play_again():
    calls = []
    first = played(calls.append, DEAL.variant, [99], nodes=1)
    (record,) = first.retry(nodes=10**6, workers=1).records
    assert (first.unknown, record.verdict, record.outcome) == (1, "winnable", "gave up")
    assert calls == [DEAL]


def test_a_players_label_follows_its_code_and_settings():
    def nth(n):
        return lambda position: position.legal_moves[n]

    players = [nth(0), nth(1), lambda p: p.legal_moves[0], lambda p: p.legal_moves[-1]]
    players += [look_ahead_player, partial(look_ahead_player, depth=2)]
    assert len(set(map(player_label, players))) == len(players)
    assert player_label(nth(0)) == player_label(nth(0))
