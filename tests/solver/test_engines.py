"""The kernels give one result however they are run: as WebAssembly, interpreted, or in slices."""

import sys
from itertools import pairwise, product
from pathlib import Path

import pytest

from castle_widget import Game, Variant, solve
from castle_widget.solver import arrays, finish
from castle_widget.solver.engines import INTERPRETED, best_engine, native
from castle_widget.solver.kernels.space import FULL, WON
from castle_widget.solver.search import Search, method
from castle_widget.solver.weights import first_weights
from tests.solver.small_games import ALL_CARDS, new_search, run_out, small_positions

SOLVE = sys.modules["castle_widget.solver.solve"]


def outcome(search, status, coarse=False):
    line = search.winning_line() if status == WON and not coarse and not search.first_swap else None
    return status, search.nodes, line, search.proof()


def summary(analysis):
    stages = [(stage.name, stage.nodes, stage.outcome) for stage in analysis.stages]
    return analysis.verdict, analysis.moves, analysis.optimal, analysis.proof, stages


def test_the_module_is_what_runs():
    assert best_engine() is not INTERPRETED


@pytest.mark.parametrize(
    "how",
    [
        method(),
        method(witnessed_cards=ALL_CARDS),
        method(focused=True),
        method(waste_limit=40),
        method(coarse=True),
    ],
)
def test_each_kind_of_search_is_the_same_interpreted(how):
    for position in [*small_positions(4, 25), Game(deal=99).start, Game("castle mount", 1).start]:
        if how.coarse and position.variant.free_cells:
            continue
        module, interpreted = new_search(position, how), new_search(position, how, INTERPRETED)
        assert outcome(interpreted, run_out(interpreted, 400), how.coarse) == outcome(
            module, run_out(module, 400), how.coarse
        )


@pytest.mark.parametrize("name", ["beleaguered castle", "streets and alleys", "castle mount"])
def test_solve_is_the_same_interpreted_under_every_rule_option(name, monkeypatch):
    """The standard number of rows has copies of the kernels to itself, so both kinds are tried."""
    options = product([False, True], [0, 2], [None, 5], [4, 13])
    games = [
        Game(Variant.named(name).replace(take_back=back, free_cells=n, rows=rows, top_rank=top), 7)
        for back, n, rows, top in options
    ]
    expected = [summary(solve(game, nodes=300, shortest=True)) for game in games]
    monkeypatch.setattr(SOLVE, "best_engine", lambda: INTERPRETED)
    assert [summary(solve(game, nodes=300, shortest=True)) for game in games] == expected
    assert len({each[0] for each in expected}) > 1


@pytest.mark.parametrize("name", ["streets and alleys", "castle mount"])
def test_a_search_that_pauses_and_grows_in_used_memory_matches_an_unbroken_one(name, monkeypatch):
    def search_of(position, instance, slice_effort, first_capacity):
        with monkeypatch.context() as patch:
            patch.setattr(arrays, "_FIRST_CAPACITY", first_capacity)
            patch.setattr("castle_widget.solver.search.arrays_of", arrays.arrays_of.__wrapped__)
            weights = first_weights(position.variant)
            return Search(instance, slice_effort, position, method(), weights, 1 << 26)

    used, grown = best_engine().borrow(), 0
    for deal in range(1, 30 if name != "castle mount" else 5):
        position = Game(name, deal).start
        unbroken = search_of(position, best_engine()._new_instance(), 1 << 40, 100_000)
        status = finish(unbroken.run(60_000))
        resumed, resumed_status = search_of(position, used, 97, 100), FULL
        while resumed_status == FULL and resumed.nodes < 59_000:
            resumed_status = finish(resumed.run(700))
        if resumed_status == FULL:
            resumed_status = finish(resumed.run(60_000 - resumed.nodes))
        assert outcome(resumed, resumed_status) == outcome(unbroken, status)
        grown += resumed.nodes > 800
    assert grown >= 3


@pytest.fixture(scope="module")
def checked_engine():
    """It stops at an index outside an array, and at any value that Python would not wrap round."""
    return native.load(Path(__file__).with_name("checked_kernels.wasm").read_bytes())


def test_no_kernel_overflows_or_reaches_outside_its_arrays(checked_engine, monkeypatch):
    jobs = [(position, {"nodes": 5000, "shortest": True}) for position in small_positions(5, 400)]
    for name, rows, top_rank, memory_mb in product(
        ["streets and alleys", "castle mount"], [1, 8, 12, 16], [2, 13], [1, 512]
    ):
        variant = Variant.named(name).replace(rows=rows, top_rank=top_rank, take_back=True)
        game = Game(variant.replace(free_cells=4 * (rows in (1, 16))), 1591)
        jobs.append((game, {"nodes": 40_000, "memory_mb": memory_mb}))
    for rows, cells in (8, 0), (16, 0), (5, 4):
        variant = Variant.named("streets and alleys").replace(rows=rows, free_cells=cells)
        jobs.append((Game(variant.replace(take_back=True), 7), {"nodes": 80_000, "shortest": True}))
    jobs.append((Game("streets and alleys", 1240), {"nodes": 100_000}))
    jobs.append((Game("castle mount", 600_167), {"nodes": 100_000}))
    expected = [summary(solve(game, **options)) for game, options in jobs]
    monkeypatch.setattr(SOLVE, "best_engine", lambda: checked_engine)
    assert [summary(solve(game, **options)) for game, options in jobs] == expected


def test_the_checked_module_does_stop_at_a_bad_index(checked_engine):
    search = new_search(Game(deal=99).start, method(), checked_engine)
    search._write("nodes", [search._arrays.nodes_at, 50])
    with pytest.raises(Exception, match="unreachable"):
        finish(search.run(1000))


@pytest.mark.parametrize("megabytes", [1, 3, 8, 64, 512, 5000, 1 << 20])
def test_arrays_keep_within_memory_and_never_grow_into_a_set_that_is_in_use(megabytes):
    for piles, decks, limits_waste in product([1, 8, 20], [1, 3], [False, True]):
        rules = arrays.Rules(piles, piles, decks, 0, 0)
        stages = arrays.arrays_of(rules, limits_waste, 52 * limits_waste, megabytes << 20)
        assert stages[-1].end <= min((megabytes << 20) + arrays.FIRST_ADDRESS, 1 << 32)
        for smaller, larger in pairwise(stages):
            seen_at = larger.words[8]
            assert seen_at >= smaller.end
