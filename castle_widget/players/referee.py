"""Running a user's player, whatever that player does: for surveys, lessons and the board."""

import linecache
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from functools import partial
from traceback import walk_tb
from types import CodeType
from typing import Any, Literal

from ..model.effort import EFFORT, Effort
from ..model.errors import CastleError, quoted
from ..model.lines import replay
from ..model.moves import Move
from ..model.notation import split_moves
from ..model.position import Position
from .chance import Chance
from .time_limit import TimeLimit

Player = Callable[[Position], Move | str | Iterable[Move | str] | None]
"""A function from a position to a move, to a line of moves, or to None to give up.

After a move it is asked again. A line is its whole game: the moves are taken from it one at a time,
and if it ends short of a win then the player has given up.
"""
Ending = Literal["won", "stuck", "gave up", "looped", "illegal", "raised", "crashed"]
"""How a player's game ended. Only a survey, which has worker processes, can report a crash."""
Cause = Literal[
    "won", "stuck", "gave up", "repeated", "too many moves", "out of time", "illegal", "raised"
]
"""Why a game ended. It is the `Ending`, with the three kinds of "looped" told apart."""
Source = Mapping[tuple[CodeType, int], str]
"""The text of each line of a player's functions, for a process that cannot read their files."""

MOVE_SECONDS = 20.0
"""How much CPU time a player may use before any one move."""
LONGEST_GAME = 2_000
"""The number of moves after which a player is taken to be looping."""
MAX_VISITS = 20
"""The number of visits to one position at which a player is taken to be looping.

It is more than two because a player that chooses at random may come back and still get out again.
"""
FORGOT_RETURN = "Is a return missing? A function without one gives None, which means giving up."

_MAX_PROBLEM_LENGTH = 300
_MAX_PLACE_LENGTH = 170


class Referee:
    """One game by a player. Its faults end the game and are recorded; only Ctrl-C is raised."""

    def __init__(
        self,
        player: Player,
        start: Position,
        *,
        seed: str | None = None,
        seeds_numpy: bool = True,
        move_seconds: float = MOVE_SECONDS,
        source: Source | None = None,
    ) -> None:
        """A `seed` (see `game_seed`) fixes what it draws from `random` and `numpy.random`."""
        self._player, self._source = checked_player(player), source or {}
        self._chance = None if seed is None else Chance(seed, with_numpy=seeds_numpy)
        self.move_seconds = move_seconds
        """The CPU time allowed for each move. It may be changed between calls of `next_move`."""
        self._limit = TimeLimit()
        self._visits: Counter[Position] = Counter()
        self._answers: list[Move | str] = []
        self._line: Iterator[object] | None = None
        """The rest of the player's line, once it has answered with one."""
        self.effort = Effort()
        """What the player has done to find its moves. The referee's own moves are not in it."""
        self._start = self._previous = self.position = start
        self.cause: Cause | None = None
        """Why the game ended. It is None until a move has been asked for and none was played."""
        self.problem = ""
        """The player's fault in one printable sentence, or "" if it has made none."""

    @property
    def ending(self) -> Ending | None:
        """How the game ended, in the words of a survey's `outcome`."""
        if self.cause in ("repeated", "too many moves", "out of time"):
            return "looped"
        return self.cause

    @property
    def seconds(self) -> float:
        """The CPU time that the game has taken so far."""
        return self._limit.spent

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
            with self._chance.in_force() if self._chance else nullcontext():
                self._limit.run(partial(self._play, played), self.move_seconds)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # Even sys.exit() must not end the caller's program.
            place = _place_of(error, self._source)[:_MAX_PLACE_LENGTH]
            problem = f"Move {self.played + 1} raised {_described(error)}"
            self._end("raised", problem[: _MAX_PROBLEM_LENGTH - len(place)] + place)
        if self._limit.problem:
            self._end("out of time", f"Move {self.played + 1} {self._limit.problem}.")

    def _play(self, played: int) -> None:
        while not self.cause and self.played < played:
            self._limit.start_move()
            self._ask()
        if self.cause:
            # Dropping a generator runs its `finally` clauses, so do it against the clock.
            self._line = None

    def _ask(self) -> None:
        position = self.position
        self._visits[position] += 1
        if (status := position.status) != "playing":
            self._end(status)
        elif self._visits[position] == MAX_VISITS:
            self._end("repeated", f"It came to one position {MAX_VISITS} times.")
        elif self.played >= LONGEST_GAME:
            self._end("too many moves", f"It was still playing after {LONGEST_GAME:,} moves.")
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

    def _end(self, cause: Cause, problem: str = "") -> None:
        printable = (c if c.isprintable() else " " for c in problem[:_MAX_PROBLEM_LENGTH])
        self.cause, self.problem = cause, "".join(printable).strip()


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
        return f"{type(error).__name__}: {error}".removesuffix(": ").removesuffix(".")
    except Exception:
        return type(error).__name__


def _place_of(error: BaseException, source: Source) -> str:
    """The last line of the user's own code that led to the error, as words to go after it."""
    for frame, number in reversed(list(walk_tb(error.__traceback__))):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        file = frame.f_code.co_filename
        is_library = package in sys.stdlib_module_names or "-packages" in file
        if package != "castle_widget" and not is_library:
            linecache.checkcache(file)
            # Python has no text for code that was typed at a plain prompt.
            text = source.get((frame.f_code, number)) or linecache.getline(file, number)
            function = frame.f_code.co_qualname.replace(".<locals>", "")
            return f". In {function}, line {number}" + (f": `{text.strip()}`" if text else ".")
    return "."
