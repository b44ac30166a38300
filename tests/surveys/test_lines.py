"""Players that answer with a line, and what a record says of how far they got."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, repeat

import pandas as pd
import pytest

from castle_widget import Game, Variant, solve, survey
from castle_widget.players import referee

START = Game(deal=99).start
TAKE_BACK = START.variant.replace(take_back=True)
SMALL = Variant.named("beleaguered castle").replace(top_rank=6, rows=5)


@pytest.fixture(scope="module")
def win():
    return solve(START, nodes=10**6).moves


def played(player, variant=START.variant, deals=(99,), **options):
    return survey(variant, deals, player=player, **{"workers": 1, "nodes": 10**4, **options})


def record_of(player, variant=START.variant):
    return played(player, variant).records[0]


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        iter,
        lambda line: map(str, line),
        lambda line: ", ".join(map(str, line)),
        lambda line: [" ".join(map(str, line[:5])), *line[5:], "past the end of the game"],
    ],
)
def test_a_line_in_any_form_is_asked_for_once(form, win):
    asked = []
    record = record_of(lambda position: asked.append(position) or form(win))
    assert (record.outcome, record.played, record.home, record.tried) == ("won", len(win), 52, 0)
    assert asked == [START]


def test_a_player_may_make_moves_and_then_give_a_line(win):
    assert record_of(lambda position: win[0] if position == START else win[1:]).outcome == "won"


def breaks_after_a_move(position):
    yield "4-f"
    raise KeyError("oops")


@pytest.mark.parametrize(
    ("player", "outcome", "moves", "problem"),
    [
        (lambda position: [], "gave up", 0, ""),
        (lambda position: "", "gave up", 0, ""),
        (lambda position: ["4-f"], "gave up", 1, ""),
        (lambda position: "4-f 7-4", "gave up", 2, ""),
        (lambda position: ["4-f", None, "7-4"], "gave up", 1, ""),
        (lambda position: "4-f 1-2", "illegal", 1, "Move 2 ('1-2'): 6♣ cannot go on"),
        (lambda position: (["4-f"], 12), "illegal", 0, "Move 1 (list): One move is needed"),
        (lambda position: b"4-f", "illegal", 0, "Move 1 (bytes): One move is needed"),
        (lambda position: repeat(""), "illegal", 0, "Move 1 (''): One move is needed"),
        (breaks_after_a_move, "raised", 1, "Move 2 raised KeyError: 'oops'"),
        (lambda position: cycle(["2H-f", "2H-3C"]), "looped", 39, "It came to one position 20"),
    ],
)
def test_a_line_that_does_not_win_ends_as_a_player_does(player, outcome, moves, problem):
    record = record_of(player, TAKE_BACK)
    assert (record.outcome, record.played) == (outcome, moves)
    assert record.problem.startswith(problem)
    assert bool(record.problem) == bool(problem)


def test_a_generator_that_never_yields_again_is_stopped(monkeypatch):
    def player(position):
        yield "4-f"
        while True:
            pass

    monkeypatch.setattr(referee, "MOVE_SECONDS", 0.2)
    assert record_of(player).problem == "Move 2 took over 0.2 s."


def fresh_moves(position):
    seen = set()
    while True:
        seen.add(position.key())
        moves = [move for move in position.legal_moves if position.after(move).key() not in seen]
        if not moves:
            return
        yield moves[0]
        position = position.after(moves[0])


def test_a_generators_memory_and_its_counts_last_for_one_deal():
    def figures(**options):
        records = played(fresh_moves, SMALL, 12, **options).records
        return [(record.outcome, record.home, record.tried) for record in records]

    first = figures()
    assert "won" in {outcome for outcome, _, _ in first}
    with ThreadPoolExecutor(3) as threads:
        assert figures() == figures(executor=threads) == first


def test_only_the_players_own_tries_are_counted():
    def player(position):
        for _ in range(3):
            position.after("4-f")
        Game.from_position(position).play("4-f 7-4")
        bystander = threading.Thread(target=START.after, args=["4-f"])
        bystander.start()
        bystander.join()
        yield "4-f"
        position.after("4-f")
        yield "7-4"

    record = record_of(player)
    assert (record.played, record.home, record.tried) == (2, 5, 6)


def test_the_counts_are_none_without_a_player():
    (record,) = played(None).records
    assert (record.home, record.tried) == (None, None)


def test_the_report_tells_apart_two_players_that_never_win():
    idle, busy = played(lambda position: None), played(lambda position: ["4-f"])
    assert list(pd.DataFrame(busy.records).home) == [5]
    assert "4.0 of 52 cards home and 0 moves tried" in idle._repr_html_()
    assert 'alt="Cards home: median 5, from 5 to 5."' in busy._repr_html_()
    assert "Moves tried: median" in played(fresh_moves)._repr_html_()
    assert "Is a return missing?" in idle._repr_html_()
    assert "Is a return missing?" not in busy._repr_html_()
