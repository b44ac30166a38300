"""Real worker processes, and real ways of dying."""

import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pandas as pd
import psutil
import pytest
from IPython.core.compilerop import CachingCompiler

from castle_widget import CastleError, Game, Variant, survey
from castle_widget.surveys.players import random_player

SMALL = Variant.named("citadel").replace(top_rank=6, rows=4)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def run(deals=60, **options):
    return survey(SMALL, deals, **{"nodes": 10**5, "workers": 1, **options})


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def rows_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_two_workers_give_the_records_of_one_even_if_one_dies(tmp_path):
    fuse, fatal, parent = tmp_path / "fuse", Game(SMALL, 40).start, os.getpid()
    fuse.touch()

    def player(position):
        if position == fatal and os.getpid() != parent and fuse.exists():
            fuse.unlink()
            os._exit(1)
        return random_player(position)

    assert run(player=player, workers=2).records == run(player=player).records
    assert not fuse.exists()


@pytest.mark.slow
def test_a_player_that_always_kills_its_process_on_one_deal():
    fatal = Game(SMALL, 2).start
    result = run(4, player=lambda position: os._exit(1) if position == fatal else None, workers=2)
    assert [(play.deal, play.outcome) for play in result.problems] == [(2, "crashed")]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_an_executor_with_any_start_method(method):
    def player(position):
        return position.legal_moves[0]

    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as executor:
        assert run(20, player=player, executor=executor).records == run(20, player=player).records


def test_a_worker_quotes_the_line_of_a_notebooks_cell():
    cell = "def rank(row):\n    return row[99].rank\ndef player(p):\n    return rank(p.rows[0])\n"
    # This is how IPython runs a cell, whose text is in no file.
    name, names = CachingCompiler().cache(cell), {"__name__": "__main__"}
    exec(compile(cell, name, "exec"), names)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        there = run(3, player=names["player"], executor=executor)
    assert there.problems[0].problem.endswith("In rank, line 2: `return row[99].rank`")
    assert there.records == run(3, player=names["player"]).records


SCRIPT = """
import multiprocessing, pathlib, signal, sys, time
from castle_widget import Game, Variant, survey

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
multiprocessing.set_start_method("spawn")
print("started", flush=True)
small = Variant.named("citadel").replace(top_rank=6, rows=4)
gated = Game(small, 50).start

def player(position):
    while position == gated and not pathlib.Path("go").exists():
        time.sleep(0.01)

print(survey(small, 60, nodes=10**5, seconds=600, player=player, workers=2, out="out.csv").winnable)
"""


@posix_only
@pytest.mark.parametrize("ending", [pytest.param("SIGINT", marks=pytest.mark.slow), "SIGKILL"])
def test_a_script_with_no_main_guard_is_stopped_and_resumes(ending, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    command, out = [sys.executable, "script.py"], tmp_path / "out.csv"
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as first:
        try:
            wait_until(lambda: rows_in(out) > 20)
            workers = psutil.Process(first.pid).children()
            with pytest.raises(CastleError, match="another cell or program is writing"):
                run(out=out)
            first.send_signal(signal.Signals[ending])
            assert first.wait(60) != 0
        finally:
            first.kill()
    assert len(workers) >= 2
    wait_until(lambda: all(map(has_ended, workers)))

    kept = out.read_bytes()
    (tmp_path / "go").touch()
    second = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert second.stdout == f"started\n{run().winnable}\n"
    assert out.read_bytes().startswith(kept)
    assert sorted(pd.read_csv(out).deal) == list(range(1, 61))


@pytest.mark.slow
@posix_only
def test_a_dask_cluster_that_loses_a_worker(tmp_path):
    from distributed import Client, LocalCluster

    gate, gated, out = tmp_path / "gate", Game(SMALL, 150).start, tmp_path / "out.csv"

    def player(position):
        """The first worker to reach the gated deal says who it is, and waits to be killed."""
        if position == gated and not gate.exists():
            gate.write_text(f"{os.getpid()}\n")
            time.sleep(100)
        return random_player(position)

    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            # The scheduler serves HTTP even with no dashboard, and this keeps that on loopback.
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            local_directory=tmp_path,
        ) as cluster,
        Client(cluster) as client,
        ThreadPoolExecutor(1) as thread,
    ):
        options = {"player": player, "executor": client.get_executor(), "workers": 2, "out": out}
        running = thread.submit(run, 300, **options)
        wait_until(lambda: rows_in(gate) or running.done())
        victim = int(gate.read_text())
        assert victim in client.run(os.getpid).values()
        os.kill(victim, signal.SIGKILL)
        result = running.result(120)
    assert result.records == run(300, player=player).records
    assert sorted(pd.read_csv(out).deal) == list(range(1, 301))
