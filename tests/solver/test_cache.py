"""Getting the compiled solver: the first answer, a damaged cache, forks and fallbacks."""

import os
import shutil
import tempfile
import time
from pathlib import Path

import pytest

import castle_widget
from castle_widget import Game, solve
from castle_widget.solver import cache
from castle_widget.solver.cache import Cache
from tests.solver.processes import run_python

START = """
import os, sys
from castle_widget import Game, solve
from castle_widget.solver import finish
from castle_widget.solver.engine import INTERPRETED, LOADER

def report(deal, name="beleaguered castle", **limits):
    analysis = solve(Game(name, deal), **limits)
    state = {None: "compiling", INTERPRETED: "interpreted"}.get(LOADER.engine, "compiled")
    print(state, analysis.verdict, analysis.nodes, len(analysis.moves or ()), flush=True)

def report_in_a_fork(*arguments, **limits):
    if hasattr(os, "fork") and os.fork():
        assert os.wait()[1] == 0
        return
    report(*arguments, **limits)
    if hasattr(os, "fork"):
        os._exit(0)
"""


def expected(state, deal, name="beleaguered castle", nodes=10**7):
    analysis = solve(Game(name, deal), nodes=nodes)
    return f"{state} {analysis.verdict} {analysis.nodes} {len(analysis.moves or ())}"


@pytest.fixture(scope="module")
def first_use(tmp_path_factory):
    """An empty cache folder after its first process, and what that printed."""
    folder = tmp_path_factory.mktemp("cache")
    code = "report(2)\nreport_in_a_fork(3)\nreport(1240, 'streets and alleys', nodes=10**7)\n"
    return folder, run_python(START + code, NUMBA_CACHE_DIR=folder)


def test_answers_come_while_the_solver_compiles_and_a_long_one_changes_engine(first_use):
    _, done = first_use
    assert done.stdout.splitlines() == [
        expected("compiling", 2),
        expected("compiling", 3),
        expected("compiled", 1240, "streets and alleys"),
    ]
    assert done.stderr.count("Compiling the solver") == 1


def test_a_later_process_loads_it_silently_even_if_it_forks_meanwhile(first_use):
    code = "next(LOADER.loading())\nreport_in_a_fork(99)\nreport(99)"
    done = run_python(START + code, NUMBA_CACHE_DIR=first_use[0])
    assert done.stdout.splitlines() == [expected("compiled", 99)] * 2
    assert "Compiling" not in done.stderr


def truncated(data):
    return data[: len(data) // 2]


def partly_zeroed(data):
    return data[:8192] + bytes(4096) + data[8192 + 4096 :]


def damaged_copy(folder, copy, pattern, damage):
    shutil.copytree(folder, copy, dirs_exist_ok=True)
    file = max(copy.rglob(pattern), key=lambda file: file.stat().st_size)
    file.write_bytes(damage(file.read_bytes()))
    return Cache(next(copy.iterdir()))


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [("*.nbc", truncated), ("*.nbc", partly_zeroed), ("*.nbi", truncated), ("checksum", truncated)],
)
def test_a_damaged_cache_is_never_loaded(first_use, tmp_path, pattern, damage):
    assert damaged_copy(first_use[0], tmp_path / "whole", pattern, bytes).load() is not None
    assert damaged_copy(first_use[0], tmp_path / "damaged", pattern, damage).load() is None


def test_a_damaged_cache_is_rebuilt_though_the_process_that_found_it_has_gone(first_use, tmp_path):
    damaged = damaged_copy(first_use[0], tmp_path, "*.nbc", partly_zeroed)
    done = run_python(START + "report(2)", NUMBA_CACHE_DIR=tmp_path)
    assert done.stdout.splitlines() == [expected("compiling", 2)]
    deadline = time.monotonic() + 400
    while damaged.load() is None:
        assert time.monotonic() < deadline
        time.sleep(0.2)


@pytest.fixture
def copy_of_solver(tmp_path):
    package = tmp_path / "castle_widget"
    shutil.copytree(Path(castle_widget.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    return package / "solver"


def test_a_change_to_any_kernel_needs_another_cache(copy_of_solver, monkeypatch):
    monkeypatch.setattr(cache, "_SOLVER", copy_of_solver)
    before = Cache.find()
    assert Cache.find() == before
    with (copy_of_solver / "kernels/piles.py").open("a") as kernel:
        kernel.write("# edited\n")
    assert Cache.find() != before


def test_with_nowhere_to_keep_a_cache_a_temporary_one_is_used(copy_of_solver, monkeypatch):
    not_a_folder = copy_of_solver / "__pycache__"
    not_a_folder.touch()
    monkeypatch.setattr(cache, "_SOLVER", copy_of_solver)
    for name in "NUMBA_CACHE_DIR", "XDG_CACHE_HOME":
        monkeypatch.setenv(name, str(not_a_folder))
    folder = Cache.find().folder
    assert folder.parent == Path(tempfile.gettempdir())
    assert os.access(folder, os.W_OK)


def test_if_the_compiler_cannot_run_the_interpreter_answers_with_a_warning(tmp_path):
    code = "sys.executable = 'no such program'\nfinish(LOADER.loading())\nreport(2)"
    done = run_python(START + code, NUMBA_CACHE_DIR=tmp_path)
    assert done.stdout.splitlines() == [expected("interpreted", 2)]
    assert "could not compile the solver" in done.stderr


@pytest.mark.slow
def test_if_numbas_private_interfaces_change_its_public_ones_are_used(copy_of_solver, tmp_path):
    (copy_of_solver / "numba_extensions.py").write_text("from numba.core import renamed\n")
    code = "finish(LOADER.loading())\nreport(99)\nreport(1, 'castle mount')\nreport(1, 'fastness')"
    done = run_python(START + code, cwd=tmp_path)
    assert done.stdout.splitlines() == [
        expected("compiled", 99),
        expected("compiled", 1, "castle mount"),
        expected("compiled", 1, "fastness"),
    ]
    assert done.stderr == ""
