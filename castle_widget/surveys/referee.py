"""One game by a user's player, whatever that player does."""

import random
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..model.errors import CastleError, quoted
from ..model.moves import Move
from ..model.position import Position
from .records import Outcome
from .watchdog import Overtime, Rewind, watchdog

Player = Callable[[Position], Move | str | None]

MOVE_SECONDS = 20.0
MAX_MOVES = 2_000
MAX_VISITS = 20
"""A player that chooses at random may come back to a position and still get out again."""

GAME_RANDOM: ContextVar[random.Random | None] = ContextVar("game_random", default=None)
"""A generator for this game alone. A Dask worker's own threads draw from the `random` module."""

_MAX_PROBLEM_LENGTH = 300
_RANDOM_LOCK = threading.RLock()


def play_out(
    player: Player, start: Position, *, seed: str, move_seconds: float
) -> tuple[Outcome, int, str]:
    """How the game ended, the number of moves made, and what was wrong with the player."""
    line = [start]
    outcome: Outcome
    try:
        with _seeded(seed), watchdog(move_seconds) as rewind:
            outcome, problem = _play(player, line, rewind)
    except Overtime:
        outcome, problem = "looped", f"Move {len(line)} took over {move_seconds:g} s."
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # Even sys.exit() must not end the survey.
        outcome, problem = "raised", f"Move {len(line)} raised {_described(error)}"
    printable = "".join(c if c.isprintable() else " " for c in problem[:_MAX_PROBLEM_LENGTH])
    return outcome, len(line) - 1, printable.strip()


def _play(player: Player, line: list[Position], rewind: Rewind) -> tuple[Outcome, str]:
    """Adds each position to `line`, so that the caller has them if the player raises."""
    visits: Counter[Position] = Counter()
    while (position := line[-1]).status == "playing":
        visits[position] += 1
        if visits[position] == MAX_VISITS:
            return "looped", f"It came to one position {MAX_VISITS} times."
        if len(line) > MAX_MOVES:
            return "looped", f"It was still playing after {MAX_MOVES:,} moves."
        rewind()
        move = player(position)
        if move is None:
            return "gave up", ""
        try:
            line.append(position.after(move))
        except CastleError as error:
            shown = quoted(str(move)) if isinstance(move, Move | str) else type(move).__name__
            return "illegal", f"Move {len(line)} ({shown}): {error}"
    return ("won" if position.status == "won" else "stuck"), ""


@contextmanager
def _seeded(seed: str) -> Iterator[None]:
    """Seed the `random` module for one game. Threads share it, so they take turns."""
    with _RANDOM_LOCK:
        state = random.getstate()
        random.seed(seed)
        token = GAME_RANDOM.set(random.Random(seed))
        try:
            yield
        finally:
            GAME_RANDOM.reset(token)
            random.setstate(state)


def _described(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:
        return type(error).__name__
