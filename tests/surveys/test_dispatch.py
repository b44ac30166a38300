"""Sharing out and recovery, with executors that fail on cue and no processes."""

import itertools
import threading
from concurrent.futures import BrokenExecutor, Executor, Future

import pytest
import tqdm.notebook

from castle_widget import CastleError, Variant, survey
from castle_widget.surveys import pool, running, work
from castle_widget.surveys.players import greedy_player

SMALL = Variant.named("citadel").replace(top_rank=5, rows=3)


class Immediate(Executor):
    """Runs each batch as it is submitted, unless `fault(deals, tasks)` gives an error for it."""

    def __init__(self, fault=lambda deals, tasks: None):
        self.fault, self.batches = fault, []

    def submit(self, function, job, tasks):
        future = Future()
        self.batches.append([task.deal for task in tasks])
        if error := self.fault(self.batches[-1], tasks):
            future.set_exception(error)
        else:
            future.set_result(function(job, tasks))
        return future


def run(executor=None, deals=60, **options):
    return survey(SMALL, deals, nodes=10**5, workers=1, executor=executor, **options)


def test_one_empty_batch_tries_the_workers_and_then_batches_grow():
    executor = Immediate()
    assert run(executor, 300).records == run(deals=300).records
    assert executor.batches[:2] == [[], [1]]
    assert len(executor.batches) < 100


def test_deals_behind_a_slow_one_are_handed_back(monkeypatch):
    monkeypatch.setattr(work, "BATCH_SECONDS", -1)
    executor = Immediate()
    assert run(executor).records == run().records
    assert sum(map(len, executor.batches)) > 60


def test_work_in_flight_is_bounded_and_cancelled_on_ctrl_c(monkeypatch):
    futures, beats = [], itertools.count()

    class Stalled(Immediate):
        def submit(self, function, job, tasks):
            futures.append(Future() if tasks else super().submit(function, job, tasks))
            return futures[-1]

    def interrupt(bar, done):
        if next(beats) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr("tqdm.auto.tqdm.update", interrupt)
    monkeypatch.setattr("castle_widget.surveys.dispatch._HEARTBEAT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        run(Stalled(), 100_000)
    assert [future.cancelled() for future in futures] == [False, True, True]


def test_batches_that_fail_by_chance_are_run_again():
    turns = itertools.count(1)
    flaky = Immediate(lambda deals, tasks: next(turns) % 5 == 0 and OSError("lost"))
    assert run(flaky, player=greedy_player).records == run(player=greedy_player).records


def test_an_executor_that_caches_calls_as_dask_does_still_runs_a_retry():
    turns, cache = itertools.count(1), {}

    class Caching(Immediate):
        def submit(self, function, job, tasks):
            call = job, tuple(tasks)
            if call not in cache:
                cache[call] = super().submit(function, job, tasks)
            return cache[call]

    flaky = Caching(lambda deals, tasks: next(turns) in (1, 3) and OSError("lost"))
    assert run(flaky).records == run().records


def test_a_deal_that_kills_its_player_is_singled_out():
    fatal = Immediate(lambda deals, tasks: work.Task(37, True) in tasks and OSError("killed"))
    result = run(fatal, player=greedy_player)
    assert [(play.deal, play.outcome) for play in result.problems] == [(37, "crashed")]
    assert [play.verdict for play in result.records] == [each.verdict for each in run().records]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda deals, tasks: 37 in deals and MemoryError(), "Deal 37 fails on every try"),
        (lambda deals, tasks: ImportError("no castle_widget"), "cannot start .ImportError: no c"),
        (lambda deals, tasks: 37 in deals and BrokenExecutor(), "The executor has broken"),
    ],
)
def test_a_lasting_failure_stops_the_survey_and_it_resumes(fault, message, tmp_path):
    with pytest.raises(CastleError, match=message):
        run(Immediate(fault), out=tmp_path / "out.csv")
    assert run(Immediate(), out=tmp_path / "out.csv").records == run().records


def test_a_player_that_cannot_travel_is_explained():
    lock = threading.Lock()
    with pytest.raises(CastleError, match="With workers=1"):
        run(Immediate(), player=lambda position: lock and None)


def test_workers_fit_in_memory(monkeypatch):
    monkeypatch.setattr(pool, "usable_memory", lambda: 4000 << 20)
    assert [pool.local_workers(64, memory_mb) for memory_mb in (100, 512, 9000)] == [15, 4, 1]


def test_with_no_processes_it_runs_in_place(monkeypatch):
    expected = run(player=greedy_player).records
    monkeypatch.setattr("sys.platform", "emscripten")
    monkeypatch.setattr(running, "Dispatcher", None)
    assert survey(SMALL, 60, nodes=10**5, player=greedy_player, workers=4).records == expected


def test_a_long_survey_shows_progress(monkeypatch, capsys):
    monkeypatch.setattr(running, "_QUIET_SECONDS", 0)
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    run()
    assert "0/60" in capsys.readouterr().err


@pytest.mark.parametrize(("setting", "shown"), [("1", False), ("0", True)])
def test_tqdm_disable_holds_in_a_notebook_too(setting, shown, monkeypatch, capsys):
    monkeypatch.setattr(running, "_QUIET_SECONDS", 0)
    monkeypatch.setattr("tqdm.auto.tqdm", tqdm.notebook.tqdm)
    monkeypatch.setenv("TQDM_DISABLE", setting)
    run(deals=3)
    assert ("0/3" in capsys.readouterr().out) == shown
