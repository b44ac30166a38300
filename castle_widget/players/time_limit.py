"""The limit on a player's thinking time, and stopping a player that passes it, whatever it catches.

Running code is interrupted by an alarm signal or, where there is none, from a second thread. Either
only raises `Overtime` in the player. From then on a trace function raises it again each time that
the player carries on. So a player that keeps within the limit is never traced, and is not slowed.
"""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from contextvars import Context, ContextVar, copy_context
from functools import partial
from importlib import import_module
from opcode import opmap
from types import FrameType
from typing import Any

# Pyodide has one thread, and may lack its clock.
thread_seconds = getattr(time, "thread_time", time.process_time)

_WAITING_FACTOR = 3
"""A player that only sleeps or waits is stopped after this many times its limit, by the clock."""
_LOAD_FACTOR = 30
"""A player that gets one part in this many of a core is not waiting: the computer is busy."""
_CLEAN_UP_SECONDS = 1.0
"""How long a stopped player's `except`, `finally` and `with` clauses may go on running."""
_TICK_SECONDS = 0.1
_IN_BROWSER = sys.platform == "emscripten"

_RUNNING: ContextVar["TimeLimit"] = ContextVar("time_limit")


class Overtime(BaseException):
    """The player's time is up. `except Exception` does not catch it."""

    def __init__(self) -> None:
        # Python makes the exception on the player's thread, whichever thread asked for it. That is
        # the only chance to set a trace function there.
        if limit := _RUNNING.get(None):
            limit.trace_player()


class TimeLimit:
    """Runs code that calls a player, and stops it if any one move takes too much CPU time."""

    def __init__(self) -> None:
        self.spent = 0.0
        """The CPU time of all its runs."""
        self.problem = ""
        """Which limit the player passed, such as "took over 20 s", or "" if it passed none."""
        self._cpu_clock: Callable[[], float] = time.process_time
        self._context: Context | None = None
        self._seconds = self._started = self._cpu_started = self._stopped = 0.0
        self._base: FrameType | None = None
        """While the run lasts, the frame from which it was called."""

    def run(self, work: Callable[[], None], seconds: float) -> None:
        """Call `work`. If a limit was passed, `problem` says so and its exceptions are dropped."""
        # A generator is resumed in the context that it yielded in, though maybe on another thread.
        self._context, self._seconds = self._context or copy_context(), seconds
        timed = partial(self._context.run, self._timed, work)
        try:
            if _can_take_alarm():
                self._run_with_alarm(timed)
            elif _IN_BROWSER:  # The alarm is that of a player which is running this one.
                work()
            else:
                self._run_on_a_thread(timed)
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) or not self.problem:
                raise

    def start_move(self) -> None:
        """Give the player its whole time again, unless it has been stopped."""
        if self._stopped:
            raise Overtime
        self._started, self._cpu_started = time.monotonic(), self._cpu_clock()

    def trace_player(self) -> None:
        """Have Python report each line of the player's running functions, and of any new ones."""
        frames, frame = [], sys._getframe()
        while frame.f_back and frame is not self._base:
            frames.append(frame)
            frame = frame.f_back
        if frame is self._base:
            for frame in frames:
                frame.f_trace = self._on_trace
            sys.settrace(self._on_trace)

    def _timed(self, work: Callable[[], None]) -> None:
        """Call `work`, on the thread on which the player is to run."""
        _RUNNING.set(self)
        # Windows and macOS have no clock for one thread that another thread can read.
        if sys.platform == "linux":
            clock_id = time.pthread_getcpuclockid(threading.get_ident())
            self._cpu_clock = partial(time.clock_gettime, clock_id)
        debugger, began = sys.gettrace(), thread_seconds()
        self.start_move()
        try:
            self._base = sys._getframe()
            work()
        finally:
            self._base = None
            self.spent += thread_seconds() - began
            if self._stopped:
                sys.settrace(debugger)

    def _is_up(self) -> bool:
        """Whether the player is running and has passed a limit. The first time, this records it."""
        now = time.monotonic()
        if self._base and not self._stopped and now - self._started > self._seconds:
            with suppress(OSError):  # The thread has just ended, and its clock with it.
                used = self._cpu_clock() - self._cpu_started
                patience = _WAITING_FACTOR * self._seconds
                if used > self._seconds:
                    self._stopped, self.problem = now, f"took over {self._seconds:g} s"
                elif now - self._started > max(patience, _LOAD_FACTOR * used):
                    self._stopped, self.problem = now, f"slept or waited for over {patience:g} s"
        return bool(self._base and self._stopped)

    def _must_raise(self, frame: FrameType) -> bool:
        """Whether its time is up, and it is not merely releasing a lock or closing a file."""
        if frame.f_globals is globals() or not self._is_up():
            return False
        # This instruction starts a `with` block's clean-up, before `sys.exception` shows it.
        starts_clean_up = frame.f_code.co_code[frame.f_lasti] == opmap["PUSH_EXC_INFO"]
        may_clean_up = time.monotonic() < self._stopped + _CLEAN_UP_SECONDS
        return not (starts_clean_up or (may_clean_up and sys.exception() is not None))

    def _on_trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line" and self._must_raise(frame):
            overtime = Overtime()
            # When a trace function raises, Python turns tracing off and then drops the frame's
            # `f_trace`. Dropping this one turns tracing on again, for the next `except` outwards.
            frame.f_trace = _CallWhenDropped(self.trace_player)  # type: ignore[assignment]
            raise overtime
        return self._on_trace

    def _run_with_alarm(self, timed: Callable[[], None]) -> None:
        """A signal ends even a sleep, and leaves the player where profilers can see it."""

        def ring(_: int, frame: FrameType | None) -> None:
            if frame and self._must_raise(frame):
                raise Overtime

        signal.signal(signal.SIGALRM, ring)
        try:
            with (_browser_alarm if _IN_BROWSER else _system_alarm)(max(self._seconds, 0.001)):
                timed()
        finally:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)

    def _run_on_a_thread(self, timed: Callable[[], None]) -> None:
        """Nothing ends a wait without a signal, so the player gets a thread that can be left."""
        import ctypes

        result: Future[None] = Future()

        def play() -> None:
            try:
                timed()
                result.set_result(None)
            except BaseException as error:
                result.set_exception(error)

        thread = threading.Thread(target=play, name="castle-widget player", daemon=True)
        try:
            thread.start()
            while not (wait([result], _TICK_SECONDS).done or self._is_up()):
                pass
        finally:
            if not result.done():  # Its time is up, or the user has pressed Ctrl-C.
                self._stopped = time.monotonic()
                # A thread that is waiting gets the exception if it ever wakes.
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Overtime))
                wait([result], _CLEAN_UP_SECONDS)
        if not self._stopped:
            result.result()


class _CallWhenDropped:
    def __init__(self, call: Callable[[], None]) -> None:
        self._call = call

    def __del__(self) -> None:
        self._call()


def _can_take_alarm() -> bool:
    """Only the main thread takes signals, Windows has no alarm, and the user's own comes first."""
    return (
        (_IN_BROWSER or hasattr(signal, "setitimer"))
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is signal.SIG_DFL
    )


@contextmanager
def _system_alarm(seconds: float) -> Iterator[None]:
    """Send SIGALRM after that long, and then at every tick."""
    signal.setitimer(signal.ITIMER_REAL, seconds, _TICK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


@contextmanager
def _browser_alarm(seconds: float) -> Iterator[None]:
    """The same in Pyodide, whose timers cannot fire while Python is busy.

    Python there keeps reading the first item of an "interrupt buffer" for a signal's number. This
    one looks at the clock when it is read, and otherwise passes on what the host's own one holds.
    """
    pyodide = import_module("pyodide_js")
    make_buffer = import_module("pyodide.code").run_js("""(host, signal, wait, tick) => {
        let due = Date.now() + wait;
        return {
            get 0() {
                if (Date.now() < due) return host ? host[0] : 0;
                due = Date.now() + tick;
                return signal;
            },
            set 0(value) { if (host) host[0] = value; },
        };
    }""")
    host = getattr(pyodide._module, "Py_EmscriptenSignalBuffer", None)
    buffer = make_buffer(host, int(signal.SIGALRM), 1000 * seconds, 1000 * _TICK_SECONDS)
    pyodide.setInterruptBuffer(buffer)
    try:
        yield
    finally:
        pyodide.setInterruptBuffer(host)
