"""The games that a player has finished or left, in memory or in a file of JSON Lines."""

from __future__ import annotations

import json
import math
import os
import secrets
import threading
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from .formats.files import FilePath, as_path, explaining_failure, locked
from .formats.json_text import check_version
from .formats.saved_games import game_from_data, game_to_data
from .formats.text import MAX_BYTES, warn
from .lessons.lesson import Lesson
from .lessons.library.own_mistakes import mistakes_lesson
from .model.deals import check_deal
from .model.drawing import html_of
from .model.errors import CastleError, NotationError, prefixed, quoted, true_or_false, whole_number
from .model.game import Game, includes
from .model.shortcuts import finishing_moves
from .model.variants import rules_from_data
from .model.wording import counted
from .solver import finish

FORMAT = "castle-widget game log"
VERSION = 2
"""The newest. A game's line is still written as version 1, and a solved exercise's as 2."""
_OPENING = json.dumps({"format": FORMAT}).removesuffix("}").encode()
_LONGEST_BLANK = 1_000_000
"""A crash can leave a little blank space in a log. A file that starts with more is no log."""
_NOT_A_LOG = "This is not a game log. Give the log another file."


class LogEntry(NamedTuple):
    """One game of a log. Its moves are replayed only when `game` is called."""

    key: str
    """The name under which a later version of the game replaces this one."""
    record: dict[str, Any]
    """The game's item in `GameLog.records`."""
    saved: dict[str, Any]
    """The game as a saved game's JSON."""

    @property
    def played(self) -> bool:
        """Whether it has a move. A position that was only set up is neither won nor lost."""
        return any(self.saved.get(name) for name in ("moves", "redo", "continuation"))

    def game(self) -> Game:
        """The game as the player left it."""
        return game_from_data(self.saved)


class GameLog:
    """The games that boards have finished or left. In a cell it draws the player's record.

    Any number of boards and kernels can share one file, and each sees the others' games.

    Args:
        path: A file in which to keep the games, so that they outlive the kernel. It is made when
            the first game is added. With no path they are kept in memory.

    Raises:
        CastleError: If the file holds something other than a game log, or its folder is missing.
    """

    def __init__(self, path: FilePath | None = None) -> None:
        self._path = None if path is None else as_path(path).absolute()
        self._lock = threading.RLock()
        self._entries: dict[str, LogEntry] = {}
        self._solved: set[str] = set()
        self._unwritten: dict[str, bytes] = {}
        """The lines that the file has not yet taken, under a game's key or an exercise's name."""
        self._lines_read = 0
        self._bytes_read = 0
        self._last_line = b""
        if self._path:
            with explaining_failure("write", self._path):
                self._path.parent.stat()
            self._read_new_lines()

    @property
    def path(self) -> Path | None:
        """The log's file, or None if it is kept in memory."""
        return self._path

    @property
    def games(self) -> tuple[Game, ...]:
        """A fresh copy of each game, with its side lines and notes, oldest first.

        A game that was left when only playing up remained comes with those moves played.
        """
        games = []
        for entry in self.entries():
            games.append(game := entry.game())
            if entry.record["won"]:
                game.play(finishing_moves(game.position) or ())
        return tuple(games)

    @property
    def records(self) -> list[dict[str, Any]]:
        """A dict for each game, oldest first, as `pandas.DataFrame` takes them.

        The keys are `ended` (in UTC), `game`, `deal`, `grade`, `status`, `won`, `moves`, `seconds`
        and `helped`.
        """
        return [dict(entry.record) for entry in self.entries()]

    def entries(self) -> list[LogEntry]:
        """Each game's key, record and saved form, oldest first, with no move replayed.

        :meta private:
        """
        with self._lock:
            self._read_new_lines()
            return list(self._entries.values())

    def entry(self, key: str) -> LogEntry | None:
        """The entry that `add` gave this key to, or None if there is none.

        :meta private:
        """
        with self._lock:
            self._read_new_lines()
            return self._entries.get(key)

    def puzzles(self, n: int = 5) -> Lesson:
        """Make a lesson from the positions in which the player threw a win away.

        Side lines count. The search stops after ten seconds with no new position.

        Args:
            n: The most exercises to make.

        Returns:
            A lesson with the newest mistakes first, less those that have since been solved.

        Raises:
            CastleError: If no such position is found.
        """
        games = (entry.game() for entry in reversed(self.entries()))
        return finish(mistakes_lesson(games, whole_number("The number of puzzles", n, 1), self))

    def is_solved(self, exercise: str) -> bool:
        """Whether the player has solved the exercise of that name, which `puzzles` made.

        :meta private:
        """
        with self._lock:
            self._read_new_lines()
            return exercise in self._solved

    def note_solved(self, exercise: str) -> None:
        """Remember that the exercise of that name was solved, so that `puzzles` leaves it out.

        :meta private:
        """
        with self._lock:
            if not self.is_solved(exercise):
                self._solved.add(exercise)
                if self._path:
                    document = {"format": FORMAT, "version": 2, "solved": exercise}
                    self._unwritten[exercise] = _line(document)
            self._write()

    def add(
        self,
        game: Game,
        *,
        seconds: float | None = None,
        helped: bool = False,
        grade: str | None = None,
        key: str | None = None,
    ) -> str:
        """Log a game as it stands. One that needs only playing up counts as won.

        Args:
            game: The game, of which the log keeps a copy.
            seconds: How long it took.
            helped: Whether the solver helped the player.
            grade: The deal's difficulty.
            key: The key of an earlier entry, which this one replaces. A game once won stays won.

        Returns:
            The entry's key.

        Raises:
            CastleError: If the game is too large for the file, in which case it is not logged. Or
                if the file cannot be written, in which case the game goes in with the next one.
        """
        if not isinstance(game, Game):
            raise CastleError(
                f"A Game is needed, not {quoted(game)}. For a board, pass board.game."
            )
        game, key = game.copy(), key or secrets.token_hex(8)
        facts = {
            "ended": datetime.now(UTC).isoformat(timespec="seconds"),
            "seconds": seconds,
            "helped": helped,
            "grade": grade,
        }
        with self._lock:
            earlier = self.entry(key)
            if earlier and earlier.record["won"]:
                # Looking back over a won game leaves it won, as and when it was.
                if not _go_to_win(game):
                    return key
                facts = {name: earlier.record[name] for name in facts} | {
                    "grade": grade or earlier.record["grade"]
                }
            remaining = finishing_moves(game.position) if game.ply else None
            document: dict[str, Any] = {"format": FORMAT, "version": 1, "key": key, **facts}
            document |= {
                "status": "won" if remaining else game.status,
                "moves": game.ply + len(remaining or ()),
                "game": game_to_data(game, board={}),
            }
            if (entry := _entry(document)) != earlier:
                if self._path:
                    self._unwritten[key] = _line(document)
                self._keep(entry)
            self._write()
        return key

    def _write(self) -> None:
        """Write any lines that the file has not yet taken."""
        if self._path and self._unwritten:
            with locked(self._path), explaining_failure("write", self._path):
                _append(self._path, b"".join(self._unwritten.values()))
            self._unwritten.clear()

    def __len__(self) -> int:
        return len(self.entries())

    def __bool__(self) -> bool:
        # Otherwise `log or GameLog()` would pass over an empty log.
        return True

    def __repr__(self) -> str:
        entries = self.entries()
        wins = sum(entry.record["won"] for entry in entries)
        unplayed = sum(not entry.played for entry in entries)
        aside = f", {unplayed:,} not yet played" if unplayed else ""
        return f"<GameLog: {counted(len(entries), 'game')}, {wins:,} won{aside}>"

    def _repr_html_(self) -> str:
        return html_of(self)

    def _keep(self, entry: LogEntry) -> None:
        if self._entries.get(entry.key) != entry:
            self._entries.pop(entry.key, None)
            self._entries[entry.key] = entry

    def _read_new_lines(self) -> None:
        if (path := self._path) is None:
            return
        with explaining_failure("read", path), prefixed(path):
            for line in self._new_lines(path):
                if fault := self._read_line(line):
                    warn(f"{path}: Line {self._lines_read + 1} is passed over. {fault}")

    def _read_line(self, line: bytes) -> str | None:
        """Keep what the line holds. Returns what is wrong with it, if that is worth saying."""
        try:
            document = json.loads(line)
        except (ValueError, RecursionError):
            document = None
        if isinstance(document, dict) and document.get("format") == FORMAT:
            check_version(document.get("version"), VERSION, "game log")
            if isinstance(exercise := document.get("solved"), str):
                self._solved.add(exercise)
                return None
            try:
                entry = _entry(document)
            except ValueError as error:
                return str(error)
            if entry.key not in self._unwritten:
                self._keep(entry)
            return None
        text = line.strip(b"\0 \t\r\n")
        is_empty = not (self._entries or self._solved)
        if is_empty and not text and self._bytes_read + len(line) > _LONGEST_BLANK:
            raise NotationError(_NOT_A_LOG)
        if not _OPENING.startswith(text[: len(_OPENING)]):
            if is_empty:
                raise NotationError(_NOT_A_LOG)
            return "It holds no game."
        if len(line) >= MAX_BYTES:
            return f"It is over the limit of {MAX_BYTES // 10**6} MB."
        # A crash leaves the beginning of a line, or nothing. One that has its end was edited.
        return "Its JSON is damaged." if 0 < text.count(b"{") <= text.count(b"}") else None

    def _new_lines(self, path: Path) -> Iterator[bytes]:
        """The lines not yet read. One with no line end may still be growing, and comes again."""
        if not path.exists():
            return
        with path.open("rb") as file:
            file.seek(self._bytes_read - len(self._last_line))
            if file.read(len(self._last_line)) != self._last_line:
                # The file has been edited or replaced, so it is read again from its start.
                unwritten = self._unwritten.keys()
                self._entries = {
                    key: each for key, each in self._entries.items() if key in unwritten
                }
                self._solved &= unwritten
                self._lines_read, self._bytes_read, self._last_line = 0, file.seek(0), b""
            while line := file.readline(MAX_BYTES):
                yield line
                is_too_long = len(line) == MAX_BYTES
                while len(line) == MAX_BYTES and not line.endswith(b"\n"):
                    line = file.readline(MAX_BYTES)
                if is_too_long or line.endswith(b"\n"):
                    self._lines_read += 1
                    self._bytes_read, self._last_line = file.tell(), line


def entry_of(log: GameLog, game: Game) -> LogEntry | None:
    """The newest entry that has the game's cards, with exactly its moves and notes."""
    start = str(game.start).splitlines()
    for entry in log.entries()[::-1]:
        # Comparing the cards first spares replaying every game in the log.
        if entry.saved.get("start") == start:
            theirs = entry.game()
            if includes(game, theirs) and includes(theirs, game):
                return entry
    return None


def _line(document: dict[str, Any]) -> bytes:
    line = json.dumps(document).encode() + b"\n"
    if len(line) >= MAX_BYTES:
        raise CastleError(f"This game is too large to log: the limit is {MAX_BYTES // 10**6} MB.")
    return line


def _append(path: Path, lines: bytes) -> None:
    with path.open("a+b") as file:
        # A line that a crash cut short is ended, so that it does not spoil the next.
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        file.write(lines if file.read(1) in (b"", b"\n") else b"\n" + lines)
        file.flush()
        os.fsync(file.fileno())


def _go_to_win(game: Game) -> bool:
    """Go to the end of a line that is won, or else to where only playing up remains, if any."""
    ends = [leaf.position for leaf in game.history.leaves()]
    won = [number for number, end in enumerate(ends) if end.won]
    if not won and game.ply and finishing_moves(game.position):
        return True
    for number in won or (number for number, end in enumerate(ends) if finishing_moves(end)):
        game.switch(number)
        return True
    return False


def _entry(document: dict[str, Any]) -> LogEntry:
    match document:
        case {
            "key": str(key),
            "ended": str(ended),
            "seconds": int() | float() | None as seconds,
            "grade": str() | None as grade,
            "status": "playing" | "won" | "stuck" as status,
            "game": {"rules": dict(rules), "deal": deal} as saved,
        } if 0 <= (seconds or 0) < math.inf:
            record = {
                "ended": datetime.fromisoformat(ended).astimezone(UTC).isoformat(),
                "game": str(rules_from_data(rules)),
                "deal": None if deal is None else check_deal(deal),
                "grade": grade,
                "status": status,
                "won": status == "won",
                "moves": whole_number("moves", document.get("moves"), 0),
                "seconds": None if seconds is None else round(seconds, 1),
                "helped": true_or_false("helped", document.get("helped")),
            }
            return LogEntry(key, record, dict(saved))
    raise NotationError("The key, time, grade, status or game of this entry is not valid.")
