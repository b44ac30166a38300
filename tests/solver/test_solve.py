"""What `solve` returns, and how it keeps to its budget."""

import dataclasses
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count

import psutil
import pytest
from hypothesis import given

from castle_widget import CastleError, Game, Position, Variant, solve
from castle_widget.model import variants
from castle_widget.model.cards import parse_card
from castle_widget.model.rules import PLACES
from castle_widget.solver import Budget, cores, finish, shortening, solving, state
from castle_widget.solver.engines import best_engine
from castle_widget.solver.supported_rules import unsupported_rule
from tests.positions import games
from tests.solver.small_games import solved

HARD = Game("streets and alleys", 1240).start


def replay(analysis):
    game = Game.from_position(analysis.position)
    positions = [game.position]
    for move in analysis.moves:
        game.play(str(move))
        positions.append(game.position)
    return positions


def summary(analysis):
    return analysis.verdict, analysis.moves, analysis.nodes


@given(games)
def test_any_position_of_any_variant_is_solved_or_unknown(game):
    analysis = solve(game, nodes=20_000)
    assert analysis.nodes <= 20_000
    assert analysis.nodes == sum(stage.nodes for stage in analysis.stages)
    if analysis.verdict == "winnable":
        assert replay(analysis)[-1].status == "won"
    else:
        assert analysis.moves is None


@pytest.mark.parametrize(
    ("variant", "deals"),
    [
        ("beleaguered castle", 150),
        (Variant.named("streets and alleys").replace(take_back=True), 100),
        ("castle mount", 8),
        ("siegecraft", 40),
        (Variant.named("private lane").replace(take_back=True), 40),
    ],
)
def test_lines_have_no_move_that_merely_undoes_another(variant, deals):
    analyses = [solve(Game(variant, deal), nodes=200_000) for deal in range(2001, 2001 + deals)]
    wins = [analysis for analysis in analyses if analysis.moves]
    assert len(wins) > deals / 3
    for analysis in wins:
        keys = [position.key() for position in replay(analysis)]
        assert len(set(keys)) == len(keys)
        for move, following in zip(analysis.moves, analysis.moves[1:], strict=False):
            assert (move.target, move.count) != (following.source, following.count)


def test_shortest_shortens_and_claims_no_more_than_it_proved():
    first, short = solved(Game(deal=99)), solve(Game(deal=99), shortest=True, nodes=61_000)
    assert len(short.moves) < len(first.moves)
    assert not first.optimal
    assert not short.optimal


def test_finished_games():
    won = Game(deal=99)
    won.play(solved(won).moves)
    assert (solved(won).verdict, solved(won).moves, solved(won).optimal) == ("winnable", (), True)
    stuck = solved(Game(deal=18))
    assert (stuck.verdict, stuck.reason) == ("unwinnable", "There is no legal move.")


def test_neither_an_analysis_nor_a_verdict_is_true_or_false():
    analysis = solved(Game(deal=3))
    for value in analysis, analysis.verdict:
        with pytest.raises(TypeError, match='verdict == "winnable"'):
            bool(value)


@pytest.mark.parametrize(
    "options",
    [
        {"seconds": 0},
        {"seconds": float("nan")},
        {"seconds": "1"},
        {"nodes": 0},
        {"nodes": 1.5},
        {"memory_mb": 0.5},
        {"memory_mb": None},
        {"shortest": "yes"},
    ],
)
def test_a_bad_budget_is_refused_by_name(options):
    with pytest.raises(CastleError, match=next(iter(options))):
        solve(HARD, **options)


def test_only_games_and_positions_are_solved():
    with pytest.raises(CastleError, match="A Game or a Position is needed"):
        solve("citadel")


@pytest.mark.parametrize("nodes", [1, 7, 50_000])
def test_a_spent_node_budget_is_unknown_and_the_same_every_time(nodes):
    analysis = solve(HARD, nodes=nodes)
    assert (analysis.verdict, analysis.moves) == ("unknown", None)
    assert f"{nodes:,} position" in analysis.reason
    assert nodes - 100 < analysis.nodes <= nodes
    assert summary(solve(HARD, nodes=nodes)) == summary(analysis)


def test_the_clock_stops_the_search_unless_there_is_only_a_node_budget(monkeypatch):
    monkeypatch.setattr(state, "perf_counter", count().__next__)
    assert "the limit of 10 s" in solve(HARD).reason
    assert "the limit of 30 s" in solve(HARD, seconds=30, nodes=10**9).reason
    assert "50,000 positions" in solve(HARD, nodes=50_000).reason


@pytest.mark.parametrize(
    ("position", "megabytes"), [(HARD, 2), (HARD, 20), (Game("castle mount", 2018).start, 10)]
)
def test_memory_is_kept_to(position, megabytes, monkeypatch):
    engine, lent = best_engine(), []

    def borrow():
        lent.append(engine._new_instance())
        return lent[-1]

    monkeypatch.setattr(engine, "borrow", borrow)
    assert solve(position, memory_mb=megabytes, nodes=1_000_000).verdict == "unknown"
    assert 0.5 * megabytes < sum(instance.size for instance in lent) / 2**20 < 1.2 * megabytes


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_memory_is_given_back_and_the_solver_stays_usable(is_interrupted):
    process = psutil.Process()
    solved(Game(deal=1))
    before, grown = process.memory_info().rss, [0]

    def watch():
        grown.append((process.memory_info().rss - before) / 2**20)
        if is_interrupted and grown[-1] > 40:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) if is_interrupted else nullcontext():
        finish(solving(HARD, Budget(nodes=1_200_000)), watch)
    assert max(grown) > 40
    assert (process.memory_info().rss - before) / 2**20 < 15
    assert solved(Game(deal=99)).verdict == "winnable"


def test_two_threads_solve_at_once():
    positions = [Game(deal=deal).start for deal in range(1, 60)]
    with ThreadPoolExecutor(2) as pool:
        together = list(pool.map(solved, positions))
    assert list(map(summary, together)) == [summary(solved(each)) for each in positions]


def test_a_budget_is_charged_for_what_its_shares_spend(monkeypatch):
    monkeypatch.setattr(state, "perf_counter", count().__next__)
    whole = Budget(seconds=100)
    before, part = whole.copy(), whole.share(4)
    analysis = finish(solving(HARD, part))
    assert "the limit of 25 s" in analysis.reason
    assert (part.spent, whole.spent) == (True, False)
    assert 100 - whole.seconds == 25 - part.seconds
    assert before.seconds == 100
    assert before.exceeds(part)
    assert not before.exceeds(whole)


def test_shortening_gives_a_shorter_win_and_the_same_one_every_time():
    first = solved(Game(deal=99))
    lines = {finish(shortening(first.position, first.moves, Budget(nodes=10**6))) for _ in "ab"}
    (line,) = lines
    game = Game(deal=99)
    game.play(line)
    assert game.status == "won"
    assert len(line) < len(first.moves)
    assert len(finish(shortening(first.position, line, Budget(nodes=5)))) <= len(line)


def test_a_new_house_rule_stops_the_solver_only_for_the_games_that_use_it():
    @dataclasses.dataclass(frozen=True, kw_only=True)
    class Later(Variant):
        wraps_round: bool = False

    start = Game(deal=3).start

    def analysis(**rules):
        variant = Later(**dataclasses.asdict(start.variant), **rules)
        return solved(Position(variant, start.rows, start.heights))

    assert analysis().verdict == "unwinnable"
    refused = analysis(wraps_round=True)
    assert (refused.verdict, refused.nodes) == ("unknown", 0)
    assert "the rule wraps_round=True" in refused.reason


@pytest.mark.parametrize("words", ["the rule decks=2", "any way to build but down by rank"])
def test_rules_that_the_kernels_lack_are_not_judged(words, monkeypatch, request):
    game = Game(deal=3)
    if "decks" in words:
        monkeypatch.setitem(variants._FIXED_RULES, game.variant.name, variants._FixedRules(decks=2))
    else:
        monkeypatch.setitem(PLACES, parse_card("KS"), frozenset([parse_card("AH")]))
    unsupported_rule.cache_clear()
    request.addfinalizer(unsupported_rule.cache_clear)
    analysis = solved(game)
    assert (analysis.verdict, analysis.nodes) == ("unknown", 0)
    assert words in analysis.reason


def test_a_win_found_on_another_core_ends_the_solve(monkeypatch):
    def never_decides(main):
        while True:
            main.nodes = cores._NODES_ALONE + 1
            time.sleep(0.001)
            yield

    monkeypatch.setattr(cores, "find_verdict", never_decides)
    monkeypatch.setattr(cores, "_idle_cores", lambda: 2)
    threads = threading.active_count()
    analysis = solve(Game("castle mount", 1), seconds=600)
    assert replay(analysis)[-1].status == "won"
    assert analysis.stages[-1][::3] == ("fresh starts on other cores", "found a win")
    assert threading.active_count() == threads


def test_a_node_budget_or_a_thread_keeps_a_solve_to_one_core(monkeypatch):
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(cores._idle_cores).result() == 0
    monkeypatch.setattr(cores, "_NODES_ALONE", 0)
    monkeypatch.setattr(cores, "_idle_cores", lambda: 2)
    assert not any("cores" in stage.name for stage in solve(HARD, nodes=100_000).stages)


def test_a_known_line_is_the_start_of_the_search_for_the_shortest():
    position = Game(deal=99).position
    first = solved(position).moves
    kept = finish(solving(position, Budget(nodes=1), line=first))
    assert (kept.moves, kept.nodes, kept.optimal) == (first, 0, False)
    best = finish(solving(position, Budget(nodes=5_000_000), shortest=True, line=first))
    assert (len(best.moves), best.optimal) == (77, True)
