"""The kernels give one result however they are run: compiled, interpreted, sliced or checked."""

import pytest

from castle_widget import Game, solve
from castle_widget.solver import finish
from castle_widget.solver import search as search_module
from castle_widget.solver.engine import INTERPRETED, LOADER
from castle_widget.solver.kernels.space import FULL, WON
from castle_widget.solver.search import method
from tests.solver.processes import run_python
from tests.solver.small_games import ALL_CARDS, new_search, run_out, small_positions


def outcome(search, status, coarse=False):
    return status, search.nodes, search.winning_line() if status == WON and not coarse else None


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
def test_interpreted_kernels_match_compiled_ones(how):
    for position in [*small_positions(4, 25), Game(deal=99).start, Game("castle mount", 1).start]:
        if how.coarse and position.variant.free_cells:
            continue
        compiled, interpreted = new_search(position, how), new_search(position, how, INTERPRETED)
        assert outcome(interpreted, run_out(interpreted, 500), how.coarse) == outcome(
            compiled, run_out(compiled, 500), how.coarse
        )


@pytest.mark.parametrize("name", ["streets and alleys", "castle mount"])
def test_a_search_that_pauses_and_grows_matches_an_unbroken_one(name, monkeypatch):
    engine = finish(LOADER.loading())
    grown = 0
    for deal in range(1, 30 if name != "castle mount" else 5):
        position = Game(name, deal).start
        with monkeypatch.context() as patch:
            patch.setattr(search_module, "_FIRST_CAPACITY", 100_000)
            never_copies = engine._replace(slice_effort=1 << 40, copy_entries=None)
            unbroken = new_search(position, method(), never_copies)
        status = finish(unbroken.run(60_000))
        with monkeypatch.context() as patch:
            patch.setattr(search_module, "_FIRST_CAPACITY", 100)
            resumed = new_search(position, method(), engine._replace(slice_effort=97))
        resumed_status = FULL
        while resumed_status == FULL and resumed.nodes < 59_000:
            resumed_status = finish(resumed.run(700))
        if resumed_status == FULL:
            resumed_status = finish(resumed.run(60_000 - resumed.nodes))
        assert outcome(resumed, resumed_status) == outcome(unbroken, status)
        grown += resumed.nodes > 800
    assert grown >= 3


def test_without_numba_or_numpy_solve_gives_the_same_line():
    code = (
        "import sys; sys.modules['numba'] = sys.modules['numpy'] = None\n"
        "from castle_widget import Game, solve\n"
        "print(*solve(Game(deal=99), nodes=10**5).moves)"
    )
    done = run_python(code)
    assert done.stdout.split() == [str(move) for move in solve(Game(deal=99), nodes=10**5).moves]
    assert done.stderr == ""


BOUNDS_CHECKED_RUN = """
from castle_widget import Game, Variant, solve
from castle_widget.solver import finish
from castle_widget.solver.search import new_space
from castle_widget.solver.engine import LOADER
from castle_widget.solver.search import method
from castle_widget.solver.weights import first_weights
from tests.solver.small_games import small_positions

finish(LOADER.loading())
for position in small_positions(5, 400):
    solve(position, nodes=5000, shortest=True)
for name in "streets and alleys", "castle mount":
    for rows in 1, 8, 12, 16:
        for top_rank in 2, 13:
            variant = Variant.named(name).replace(rows=rows, top_rank=top_rank, take_back=True)
            variant = variant.replace(free_cells=4 * (rows != 8))
            for memory_mb in 1, 512:
                solve(Game(variant, 1591), nodes=40_000, memory_mb=memory_mb)
solve(Game("streets and alleys", 1591), nodes=10**6)

start = Game(deal=99).start
space = new_space(LOADER.engine, start, method(), first_weights(start.variant), 20, 1 << 20)
try:
    LOADER.engine.advance(space, 10**6, 10**6)
except IndexError:
    print("checked")
"""


def test_no_kernel_reaches_outside_its_arrays(tmp_path):
    done = run_python(BOUNDS_CHECKED_RUN, NUMBA_BOUNDSCHECK=1, NUMBA_CACHE_DIR=tmp_path)
    assert done.stdout == "checked\n"
