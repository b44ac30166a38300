"""The limit on a player's thinking time, and stopping a player that passes it, whatever it catches.

Each kind of host has its own way to interrupt running code: a signal, a second thread, or
`sys.monitoring`. All three only raise `Overtime` in the player. From then on a trace function
raises it again each time that the player carries on. So a player that keeps within the limit is
never traced, and runs at full speed.
"""

import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from contextvars import Context, ContextVar, copy_context
from functools import partial
from opcode import opmap
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

# Pyodide has one thread, and may lack its clock.
thread_seconds = getattr(time, "thread_time", time.process_time)

_WAITING_FACTOR = 3
"""A player that only sleeps or waits is stopped after this many times its limit, by the clock."""
_LOAD_FACTOR = 20
"""Each second of CPU time adds this many by the clock, so that a busy computer changes no mark."""
_CLEAN_UP_SECONDS = 1.0
"""How long a stopped player's `except`, `finally` and `with` clauses may go on running."""
_TICK_SECONDS = 0.1
_PACKAGE_FOLDER = str(Path(__file__).parents[1])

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
            if sys.platform == "emscripten":
                self._run_monitored(timed)
            elif _can_take_alarm():
                self._run_with_alarm(timed)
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
                elif now - self._started > patience + _LOAD_FACTOR * used:
                    self._stopped, self.problem = now, f"slept or waited for over {patience:g} s"
        return bool(self._base and self._stopped)

    def _must_raise(self) -> bool:
        """Whether its time is up, and it is not merely releasing a lock or closing a file."""
        return self._is_up() and (
            sys.exception() is None or time.monotonic() > self._stopped + _CLEAN_UP_SECONDS
        )

    def _on_trace(self, frame: FrameType, event: str, _: object) -> Any:
        # This instruction starts a `with` block's clean-up, before `sys.exception` shows it.
        starts_clean_up = frame.f_code.co_code[frame.f_lasti] == opmap["PUSH_EXC_INFO"]
        is_ours = frame.f_globals is globals()
        if event == "line" and not (starts_clean_up or is_ours) and self._must_raise():
            overtime = Overtime()
            # When a trace function raises, Python turns tracing off and then drops the frame's
            # `f_trace`. Dropping this one turns tracing on again, for the next `except` outwards.
            frame.f_trace = _CallWhenDropped(self.trace_player)  # type: ignore[assignment]
            raise overtime
        return self._on_trace

    def _run_with_alarm(self, timed: Callable[[], None]) -> None:
        """A signal ends even a sleep, and leaves the player where profilers can see it."""

        def ring(*_: object) -> None:
            if self._must_raise():
                raise Overtime

        signal.signal(signal.SIGALRM, ring)
        try:
            signal.setitimer(signal.ITIMER_REAL, max(self._seconds, 0.001), _TICK_SECONDS)
            timed()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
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

    def _run_monitored(self, timed: Callable[[], None]) -> None:
        """Pyodide has no signals or threads, so the player's loops and calls read the clock."""
        monitoring: Any = getattr(sys, "monitoring", None)  # New in Python 3.12.
        tool = 4  # Python reserves the ids 0, 1, 2 and 5.
        if monitoring is None or monitoring.get_tool(tool):
            return timed()

        def on_event(code: CodeType, *_: int) -> object:
            if code.co_filename.startswith(_PACKAGE_FOLDER):
                return monitoring.DISABLE
            if time.monotonic() - self._started > self._seconds and self._must_raise():
                raise Overtime
            return None

        events = monitoring.events.JUMP, monitoring.events.PY_START
        monitoring.use_tool_id(tool, __name__)
        try:
            for event in events:
                monitoring.register_callback(tool, event, on_event)
            monitoring.set_events(tool, sum(events))
            return timed()
        finally:
            monitoring.set_events(tool, 0)
            monitoring.free_tool_id(tool)


class _CallWhenDropped:
    def __init__(self, call: Callable[[], None]) -> None:
        self._call = call

    def __del__(self) -> None:
        self._call()


def _can_take_alarm() -> bool:
    """Only the main thread takes signals, Windows has no alarm, and the user's own comes first."""
    return (
        hasattr(signal, "setitimer")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is signal.SIG_DFL
    )
