"""Who does a survey's work: the user's executor, or worker processes of our own.

Ours are loky's, which start afresh on every platform and never run the user's script again. So
they work from a notebook, and from a script with no main guard.
"""

import importlib
import io
import linecache
import os
import signal
import sys
import threading
import time
from concurrent.futures import Executor
from contextlib import suppress
from importlib.machinery import PathFinder
from types import CodeType
from typing import Any, NamedTuple, cast

from ..model.errors import CastleError, quoted, whole_number
from ..players.referee import Player
from ..solver.machine import usable_cores, usable_memory

_MAX_WORKERS = 10_000
_CLUSTER_WORKERS = 32
"""An executor does not say how many workers it has, so this many are kept busy."""
_WORKER_OVERHEAD_MB = 100
"""Python and the solver's code."""
_USABLE_MEMORY = 0.75


class WorkerPool(NamedTuple):
    """The executor or, if there is none, that many local workers. One worker is this process."""

    workers: int
    executor: Executor | None


def checked_pool(workers: int | None, executor: Executor | None, memory_mb: float) -> WorkerPool:
    if workers is not None:
        workers = whole_number("workers", workers, 1, _MAX_WORKERS)
    if executor is None:
        return WorkerPool(local_workers(workers, memory_mb), None)
    if not isinstance(executor, Executor):
        raise CastleError(
            f"executor must be a concurrent.futures.Executor, not {quoted(executor)}. "
            "For Dask, pass client.get_executor()."
        )
    return WorkerPool(workers or _CLUSTER_WORKERS, executor)


def local_workers(wanted: int | None, memory_mb: float) -> int:
    """As many as are wanted, or one a core, but no more than fit in memory with full budgets.

    Shrinking each one's budget instead would make the records depend on their number.
    """
    if wanted == 1 or not _can_start_processes():
        return 1
    each_mb = min(memory_mb, 2**30) + _WORKER_OVERHEAD_MB
    room = _USABLE_MEMORY * usable_memory() / 2**20 / each_mb
    return max(1, int(min(wanted or usable_cores(), room)))


def start_pool(workers: int) -> Executor:
    import loky

    pool = loky.ProcessPoolExecutor(workers, initializer=_prepare_worker, initargs=(os.getpid(),))
    if hasattr(signal, "pthread_sigmask"):
        # A worker that got Ctrl-C while starting would print a traceback, so it inherits a block
        # on it. Starting the resource tracker lifts that block, and so comes first.
        importlib.import_module("multiprocessing.resource_tracker").ensure_running()
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            pool.submit(int)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return cast(Executor, pool)


def stop_pool(pool: Executor) -> None:
    """End the workers now, even in the middle of a deal."""
    cast(Any, pool).shutdown(wait=True, kill_workers=True)


def packed_player(player: Player) -> bytes:
    """The player as a pickle, with its code inside wherever a worker could not import it.

    A second pickle follows it, with the text of that code. A worker cannot read a notebook's
    cells, and needs their text to quote the line at which a player raised.
    """
    import cloudpickle

    source: dict[tuple[CodeType, int], str] = {}

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: object) -> object:
            if isinstance(value, CodeType):
                for number in {number for *_, number in value.co_lines() if number}:
                    source[value, number] = linecache.getline(value.co_filename, number)
            return super().reducer_override(value)

    name = getattr(player, "__module__", None) or "__main__"
    module = sys.modules.get(name)
    by_value = (
        module is not None
        and name != "__main__"
        and not name.startswith("castle_widget.")
        and name not in cloudpickle.list_registry_pickle_by_value()
        and PathFinder.find_spec(name.partition(".")[0]) is None
    )
    if by_value:
        cloudpickle.register_pickle_by_value(module)
    try:
        Pickler(packed := io.BytesIO()).dump(player)
        return packed.getvalue() + bytes(cloudpickle.dumps(source))
    except Exception as error:
        raise CastleError(
            f"The player cannot be sent to other processes ({error}). "
            "With workers=1 it runs in this one."
        ) from error
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)


def _can_start_processes() -> bool:
    if sys.platform in ("emscripten", "wasi"):
        return False
    try:
        # This fails on systems that have no semaphores.
        importlib.import_module("multiprocessing.synchronize")
    except ImportError:
        return False
    return not sys.modules["multiprocessing"].current_process().daemon


def _prepare_worker(parent: int) -> None:
    # Ctrl-C reaches every process of the group, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    """A parent that is killed outright cannot end its workers."""
    import psutil

    # Not os.getppid(), which on Windows goes on naming a parent that has died.
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
