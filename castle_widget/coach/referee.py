"""Running a user's player, whatever that player does: for surveys, lessons and the board."""

import random
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from types import CodeType
from typing import Any, Literal, NoReturn

from ..model.errors import CastleError, quoted
from ..model.history import replay
from ..model.moves import Move
from ..model.position import Position

Player = Callable[[Position], Move | str | None]
Ending = Literal["won", "stuck", "gave up", "looped", "illegal", "raised", "crashed"]
"""How a player's game ended. Only a survey, which has worker processes, can report a crash."""

MOVE_SECONDS = 20.0
MAX_MOVES = 2_000
MAX_VISITS = 20
"""A player that chooses at random may come back to a position and still get out again."""

GAME_RANDOM: ContextVar[random.Random | None] = ContextVar("game_random", default=None)
"""A generator for this game alone. A Dask worker's own threads draw from the `random` module."""

_MAX_PROBLEM_LENGTH = 300
_RANDOM_LOCK = threading.RLock()

_RestartClock = Callable[[], object]


class Referee:
    """One game by a player. Its faults end the game and are recorded; only Ctrl-C is raised."""

    def __init__(
        self,
        player: Player,
        start: Position,
        *,
        seed: str | None = None,
        move_seconds: float = MOVE_SECONDS,
    ) -> None:
        """A `seed` (see `game_seed`) fixes what the player draws from the `random` module."""
        self._player, self._move_seconds = checked_player(player), move_seconds
        self._generator = None if seed is None else random.Random(seed)
        self._module_state = None if self._generator is None else self._generator.getstate()
        self._visits: Counter[Position] = Counter()
        self._answers: list[Move | str] = []
        self._start = self._previous = self.position = start
        self.ending: Ending | None = None
        """None until the player has been asked for a move and none was played."""
        self.problem = ""
        """The player's fault in one printable sentence, or "" if it has made none."""

    @property
    def played(self) -> int:
        return len(self._answers)

    @property
    def moves(self) -> tuple[Move, ...]:
        return replay(self._start, self._answers).moves

    def next_move(self) -> Move | None:
        """Ask for one move, and play it on `position`. None means that the game has ended."""
        self._play_until(self.played + 1)
        return None if self.ending else replay(self._previous, self._answers[-1]).moves[0]

    def play_out(self) -> Ending:
        """Play to the end of the game."""
        self._play_until(sys.maxsize)
        assert self.ending
        return self.ending

    def _play_until(self, played: int) -> None:
        try:
            with self._seeded(), _time_limit(self._move_seconds) as restart_clock:
                while not self.ending and self.played < played:
                    restart_clock()
                    self._ask()
        except _Overtime:
            self._end("looped", f"Move {self.played + 1} took over {self._move_seconds:g} s.")
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # Even sys.exit() must not end the caller's program.
            self._end("raised", f"Move {self.played + 1} raised {_described(error)}")

    def _ask(self) -> None:
        position = self.position
        self._visits[position] += 1
        if (status := position.status) != "playing":
            self._end(status)
        elif self._visits[position] == MAX_VISITS:
            self._end("looped", f"It came to one position {MAX_VISITS} times.")
        elif self.played >= MAX_MOVES:
            self._end("looped", f"It was still playing after {MAX_MOVES:,} moves.")
        elif (move := self._player(position)) is None:
            self._end("gave up")
        else:
            try:
                self._previous, self.position = position, position.after(move)
            except CastleError as error:
                shown = quoted(str(move)) if isinstance(move, Move | str) else type(move).__name__
                self._end("illegal", f"Move {self.played + 1} ({shown}): {error}")
            else:
                self._answers.append(move)

    def _end(self, ending: Ending, problem: str = "") -> None:
        printable = (c if c.isprintable() else " " for c in problem[:_MAX_PROBLEM_LENGTH])
        self.ending, self.problem = ending, "".join(printable).strip()

    @contextmanager
    def _seeded(self) -> Iterator[None]:
        """Lend the `random` module to this game. Threads share it, so they take turns."""
        if self._module_state is None:
            yield
            return
        with _RANDOM_LOCK:
            outer_state = random.getstate()
            random.setstate(self._module_state)
            token = GAME_RANDOM.set(self._generator)
            try:
                yield
            finally:
                GAME_RANDOM.reset(token)
                self._module_state = random.getstate()
                random.setstate(outer_state)


def checked_player(player: object) -> Player:
    if not callable(player):
        raise CastleError(
            f"A player is a function from a position to a move, not {quoted(player)}."
        )
    return player


def game_seed(deal: object, seed: int = 0) -> str:
    """The seed under which `survey(..., seed=seed)` plays a deal."""
    return f"{seed} {deal}"


def _described(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:
        return type(error).__name__


class _Overtime(BaseException):
    """Not an Exception, so that the user's `except Exception` does not swallow it."""


def _time_limit(seconds: float) -> AbstractContextManager[_RestartClock]:
    """Raise _Overtime in the block whenever its clock has run that long without a restart."""
    if sys.platform == "emscripten":
        return _by_monitoring(seconds)
    if (
        hasattr(signal, "setitimer")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is signal.SIG_DFL
    ):
        return _by_alarm(seconds)
    return _by_thread(seconds)


@contextmanager
def _by_alarm(seconds: float) -> Iterator[_RestartClock]:
    """A signal also ends a sleep or a blocked read, but only the main thread can take one."""

    def ring(*_: object) -> NoReturn:
        raise _Overtime

    signal.signal(signal.SIGALRM, ring)
    try:
        yield lambda: signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)


@contextmanager
def _by_thread(seconds: float) -> Iterator[_RestartClock]:
    import ctypes

    watched = ctypes.c_ulong(threading.get_ident())
    over = threading.Event()
    deadline = time.monotonic() + seconds

    def restart() -> None:
        nonlocal deadline
        deadline = time.monotonic() + seconds

    def watch() -> None:
        while not over.wait(deadline - time.monotonic()):
            if time.monotonic() >= deadline:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(watched, ctypes.py_object(_Overtime))
                restart()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield restart
    finally:
        over.set()
        watcher.join()


@contextmanager
def _by_monitoring(seconds: float) -> Iterator[_RestartClock]:
    """Pyodide has no signals or threads, so each loop in the user's code reads the clock."""
    monitoring: Any = getattr(sys, "monitoring", None)  # New in Python 3.12.
    tool = 4  # Python reserves the ids 0, 1, 2 and 5.
    package = str(Path(__file__).parents[1])
    deadline = time.monotonic() + seconds

    def restart() -> None:
        nonlocal deadline
        deadline = time.monotonic() + seconds

    def on_jump(code: CodeType, *_: int) -> object:
        if code.co_filename.startswith(package):
            return monitoring.DISABLE
        if time.monotonic() > deadline:
            restart()
            raise _Overtime
        return None

    if monitoring is None or monitoring.get_tool(tool):
        yield restart
        return
    monitoring.use_tool_id(tool, __name__)
    monitoring.register_callback(tool, monitoring.events.JUMP, on_jump)
    monitoring.set_events(tool, monitoring.events.JUMP)
    try:
        yield restart
    finally:
        monitoring.set_events(tool, 0)
        monitoring.free_tool_id(tool)
