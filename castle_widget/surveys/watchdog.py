"""Stopping a user's function that does not return."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import NoReturn

Rewind = Callable[[], object]


class Overtime(BaseException):
    """Not an Exception, so that the user's `except Exception` does not swallow it."""


def watchdog(seconds: float) -> AbstractContextManager[Rewind]:
    """Raise Overtime in the block, unless the function it is given is called that often."""
    if sys.platform == "emscripten":
        return nullcontext(lambda: None)
    if (
        hasattr(signal, "setitimer")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is signal.SIG_DFL
    ):
        return _by_alarm(seconds)
    return _by_thread(seconds)


@contextmanager
def _by_alarm(seconds: float) -> Iterator[Rewind]:
    """A signal also ends a sleep or a blocked read, but only the main thread can take one."""

    def ring(*_: object) -> NoReturn:
        raise Overtime

    signal.signal(signal.SIGALRM, ring)
    try:
        yield lambda: signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)


@contextmanager
def _by_thread(seconds: float) -> Iterator[Rewind]:
    import ctypes

    watched = ctypes.c_ulong(threading.get_ident())
    over = threading.Event()
    deadline = time.monotonic() + seconds

    def rewind() -> None:
        nonlocal deadline
        deadline = time.monotonic() + seconds

    def watch() -> None:
        while not over.wait(deadline - time.monotonic()):
            if time.monotonic() >= deadline:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(Overtime))
                rewind()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield rewind
    finally:
        over.set()
        watcher.join()
