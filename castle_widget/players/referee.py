"""Running a user's player, whatever that player does: for surveys, lessons and the board."""

import random
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from types import CodeType
from typing import Any, Literal, NoReturn

from ..model.effort import EFFORT, Effort
from ..model.errors import CastleError, quoted
from ..model.lines import replay
from ..model.moves import Move
from ..model.notation import split_moves
from ..model.position import Position

Player = Callable[[Position], Move | str | Iterable[Move | str] | None]
"""A function from a position to a move, to a line of moves, or to None to give up.

After a move it is asked again. A line is its whole game: the moves are taken from it one at a time,
and if it ends short of a win then the player has given up.
"""
Ending = Literal["won", "stuck", "gave up", "looped", "illegal", "raised", "crashed"]
"""How a player's game ended. Only a survey, which has worker processes, can report a crash."""

MOVE_SECONDS = 20.0
"""How long a player may think before any one move."""
LONGEST_GAME = 2_000
"""The number of moves after which a player is taken to be looping."""
MAX_VISITS = 20
"""The number of visits to one position at which a player is taken to be looping.

It is more than two because a player that chooses at random may come back and still get out again.
"""
FORGOT_RETURN = "Is a return missing? A function without one gives None, which means giving up."

GAME_RANDOM: ContextVar[random.Random | None] = ContextVar("game_random", default=None)
"""A random generator that only the running game draws from.

Seeding the `random` module is not enough in a Dask worker, whose own threads draw from it too.
"""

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
        self._line: Iterator[object] | None = None
        """The rest of the player's line, once it has answered with one."""
        self.effort = Effort()
        """What the player has done to find its moves. The referee's own moves are not in it."""
        self._start = self._previous = self.position = start
        self.ending: Ending | None = None
        """How the game ended. It is None until a move has been asked for and none was played."""
        self.problem = ""
        """The player's fault in one printable sentence, or "" if it has made none."""

    @property
    def played(self) -> int:
        """The number of moves that the player has made."""
        return len(self._answers)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves that the player has made."""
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
                if self.ending:
                    # Dropping a generator runs its `finally` clauses, so do it against the clock.
                    self._line = None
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
        elif self.played >= LONGEST_GAME:
            self._end("looped", f"It was still playing after {LONGEST_GAME:,} moves.")
        elif (move := self._choice()) is None:
            self._end("gave up")
        else:
            try:
                self._previous, self.position = position, position.after(move)
            except CastleError as error:
                shown = quoted(str(move)) if isinstance(move, Move | str) else type(move).__name__
                self._end("illegal", f"Move {self.played + 1} ({shown}): {error}")
            else:
                self._answers.append(move)

    def _choice(self) -> Any:
        """Whatever the player gives as its next move, or None if it gives up."""
        token = EFFORT.set(self.effort)
        try:
            if self._line is None:
                answer = self._player(self.position)
                if not _is_line(answer):
                    return answer
                self._line = _one_at_a_time(answer)
            return next(self._line, None)
        finally:
            EFFORT.reset(token)

    def _end(self, ending: Ending, problem: str = "") -> None:
        printable = (c if c.isprintable() else " " for c in problem[:_MAX_PROBLEM_LENGTH])
        self.ending, self.problem = ending, "".join(printable).strip()

    @contextmanager
    def _seeded(self) -> Iterator[None]:
        """Give the `random` module this game's state for the block, and then put back the user's.

        All threads share that module, so games on different threads take turns.
        """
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


def _is_line(answer: object) -> bool:
    """Text of exactly one move is a move, but a list of one move is a line."""
    if isinstance(answer, str):
        return len(split_moves(answer)) != 1
    return isinstance(answer, Iterable) and not isinstance(answer, bytes)


def _one_at_a_time(line: Any) -> Iterator[object]:
    """The moves of a line. As in `Game.play`, each text in it may hold several moves."""
    if isinstance(line, str):
        line = split_moves(line)
    for item in line:
        # Empty text is passed on to be refused. If it were skipped, an endless line of it would
        # never reach the limit on moves.
        yield from (split_moves(item) or [item]) if isinstance(item, str) else [item]


def checked_player(player: object) -> Player:
    """The player itself. Anything that cannot be called is refused."""
    if not callable(player):
        raise CastleError(
            f"A player is a function from a position to a move or a line, not {quoted(player)}."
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
    """Keep time with a signal. It ends even a sleep, but only the main thread can take one."""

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
    """Keep time on a second thread, which raises in this one as soon as it runs Python code."""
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
