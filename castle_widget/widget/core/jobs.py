"""Work behind the board.

Some hosts lose updates that come from a worker thread, and Pyodide has no threads. So a job never
touches the widget: it leaves its results in a mailbox, which is emptied when a view polls.
"""

from __future__ import annotations

import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from ...solver import Work

T = TypeVar("T")

SLICE_SECONDS = 0.04
"""How long one poll works, where there is no thread to do it."""
CLOSING_SECONDS = 0.25


@dataclass(eq=False)
class _Job:
    name: str
    work: Work[Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    idle: bool


class Jobs:
    """Named jobs that take turns on one thread, which exists only while there is work."""

    def __init__(self, failed: Callable[[Exception], object]) -> None:
        self.threaded = sys.platform != "emscripten"
        self._failed = failed
        self._mutex = threading.Lock()
        self._wanted: dict[str, _Job] = {}
        self._turns: deque[_Job] = deque()
        self._mailbox: deque[tuple[_Job, Callable[[], object], bool]] = deque()
        self._stepping: _Job | None = None
        self._worker: threading.Thread | None = None
        self._closed = False

    @property
    def busy(self) -> bool:
        """Whether any result is still to be delivered."""
        return bool(self._wanted)

    @property
    def has_mail(self) -> bool:
        return bool(self._mailbox)

    def running(self, name: str) -> bool:
        return name in self._wanted

    def start(
        self,
        name: str,
        work: Work[T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
        *,
        idle: bool = False,
    ) -> None:
        """Run `work` in place of any job of that name. If `idle`, it waits for all other jobs."""
        self.cancel(name)
        if self._closed:
            work.close()
            return
        with self._mutex:
            self._wanted[name] = job = _Job(name, work, done, failed or self._failed, idle)
            self._turns.append(job)
            if self._worker is None:
                worker = threading.Thread(target=self._run, name="castle-widget")
                self._worker = worker if self.start_thread(worker) else None

    def cancel(self, name: str) -> None:
        """Stop a job. Nothing more of it is delivered, even if it has already finished."""
        with self._mutex:
            job = self._wanted.pop(name, None)
            if job is None:
                return
            self._mailbox = deque(letter for letter in self._mailbox if letter[0] is not job)
            # A job in the middle of a step is closed by the worker, when the step ends.
            if job not in self._turns:
                return
            self._turns.remove(job)
        job.work.close()

    def post(self, name: str, callback: Callable[[], object]) -> None:
        """From inside a job's work: deliver a partial result."""
        with self._mutex:
            job = self._wanted.get(name)
            if job is not None and job is self._stepping:
                self._mailbox.append((job, callback, False))

    def work(self, seconds: float) -> None:
        """Give the jobs up to that long: by waiting for the thread, or by doing the work here."""
        if worker := self._worker:
            worker.join(seconds)
        elif not self.threaded:
            deadline = time.monotonic() + seconds
            while self._step() and time.monotonic() < deadline:
                if self._mailbox and all(job.idle for job in self._turns):
                    return

    def deliver(self) -> None:
        """Run the callbacks in the mailbox."""
        while True:
            with self._mutex:
                if not self._mailbox:
                    return
                job, callback, last = self._mailbox.popleft()
                if last:
                    del self._wanted[job.name]
            try:
                callback()
            except Exception as error:
                self._failed(error)

    def close(self) -> None:
        self._closed = True
        for name in tuple(self._wanted):
            self.cancel(name)
        # The thread ends when its slice of work does. A slow slice is not waited for.
        self.work(CLOSING_SECONDS)

    def start_thread(self, thread: threading.Thread) -> bool:
        """Start it if this Python has threads, and say whether it has."""
        if self.threaded:
            thread.daemon = True
            try:
                thread.start()
            except RuntimeError:
                self.threaded = False
        return self.threaded

    def _run(self) -> None:
        while self._step():
            pass

    def _step(self) -> bool:
        """Give the next job one turn. False if there is none."""
        with self._mutex:
            if not self._turns:
                self._worker = None
                return False
            self._stepping = job = min(self._turns, key=lambda job: job.idle)
            self._turns.remove(job)
        ending: Callable[[], object] | None = None
        try:
            next(job.work)
        except StopIteration as end:
            ending = partial(job.done, end.value)
        except Exception as error:
            ending = partial(job.failed, error)
        except BaseException:
            self.cancel(job.name)
            raise
        with self._mutex:
            self._stepping = None
            if self._wanted.get(job.name) is job:
                if ending is None:
                    self._turns.append(job)
                else:
                    self._mailbox.append((job, ending, True))
                return True
        job.work.close()
        return True
