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
from .lessons.own_mistakes import mistakes_lesson
from .model.deals import check_deal
from .model.errors import CastleError, NotationError, prefixed, quoted, true_or_false, whole_number
from .model.game import Game
from .model.rules import rules_from_data
from .model.wording import counted
from .solver import finish

FORMAT = "castle-widget game log"
VERSION = 1
_OPENING = json.dumps({"format": FORMAT}).removesuffix("}").encode()


class LogEntry(NamedTuple):
    """One game of a log. Its moves are replayed only when `game` is called."""

    key: str
    record: dict[str, Any]
    saved: dict[str, Any]

    def game(self) -> Game:
        return game_from_data(self.saved)


class GameLog:
    """The games that boards have finished or left. With a path, they outlive the kernel.

    Any number of boards and kernels can share one file, and each sees the others' games.
    """

    def __init__(self, path: FilePath | None = None) -> None:
        self._path = None if path is None else as_path(path).absolute()
        self._lock = threading.RLock()
        self._entries: dict[str, LogEntry] = {}
        self._unwritten: dict[str, bytes] = {}
        self._lines_read = 0
        self._bytes_read = 0
        self._last_line = b""
        if self._path:
            with explaining_failure("write", self._path):
                self._path.parent.stat()
            self._read_new_lines()

    @property
    def path(self) -> Path | None:
        return self._path

    @property
    def games(self) -> tuple[Game, ...]:
        """A fresh copy of each game, oldest first."""
        return tuple(entry.game() for entry in self.entries())

    @property
    def records(self) -> list[dict[str, Any]]:
        """A dict for each game, oldest first, as `pandas.DataFrame` takes them."""
        return [dict(entry.record) for entry in self.entries()]

    def entries(self) -> list[LogEntry]:
        """Oldest first."""
        with self._lock:
            self._read_new_lines()
            return list(self._entries.values())

    def entry(self, key: str) -> LogEntry | None:
        with self._lock:
            self._read_new_lines()
            return self._entries.get(key)

    def puzzles(self, n: int = 5) -> Lesson:
        """Up to n exercises, each the position before a move that lost, newest first."""
        games = (entry.game() for entry in reversed(self.entries()))
        return finish(mistakes_lesson(games, whole_number("The number of puzzles", n, 1)))

    def add(
        self,
        game: Game,
        *,
        seconds: float | None = None,
        helped: bool = False,
        grade: str | None = None,
        key: str | None = None,
    ) -> str:
        """Log the game as it stands, and return a key with which a later call replaces it.

        If the file cannot be written, the game is kept in memory and goes in with the next.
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
            document: dict[str, Any] = {"format": FORMAT, "version": VERSION, "key": key, **facts}
            document |= {
                "status": game.status,
                "moves": len(game.moves),
                "game": game_to_data(game),
            }
            if (entry := _entry(document)) != earlier:
                self._keep(entry)
                if self._path:
                    self._unwritten[key] = json.dumps(document).encode() + b"\n"
            self._write()
        return key

    def _write(self) -> None:
        """Write any games that the file has not yet taken."""
        with self._lock:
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
        records = self.records
        return f"<GameLog: {counted(len(records), 'game')}, {sum(r['won'] for r in records):,} won>"

    def _repr_html_(self) -> str:
        from .pictures.game_log import game_log_html

        return game_log_html(self.records)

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
        """Keep the line's game, or else say what is wrong with it, if that is worth saying."""
        try:
            document = json.loads(line)
        except (ValueError, RecursionError):
            document = None
        if isinstance(document, dict) and document.get("format") == FORMAT:
            check_version(document.get("version"), VERSION, "game log")
            try:
                entry = _entry(document)
            except ValueError as error:
                return str(error)
            if entry.key not in self._unwritten:
                self._keep(entry)
            return None
        line = line.strip(b"\0 \t\r\n")
        if _OPENING.startswith(line[: len(_OPENING)]):
            # A crash leaves the beginning of a line, or nothing. One that has its end was edited.
            return "Its JSON is damaged." if 0 < line.count(b"{") <= line.count(b"}") else None
        if not self._entries:
            raise NotationError("This is not a game log. Give the log another file.")
        return "It holds no game."

    def _new_lines(self, path: Path) -> Iterator[bytes]:
        """The lines not yet read. One with no line end may still be growing, and comes again."""
        if not path.exists():
            return
        with path.open("rb") as file:
            file.seek(self._bytes_read - len(self._last_line))
            if file.read(len(self._last_line)) != self._last_line:
                # The file has been edited or replaced.
                self._entries = {key: self._entries[key] for key in self._unwritten}
                self._lines_read, self._bytes_read, self._last_line = 0, file.seek(0), b""
            while line := file.readline(MAX_BYTES):
                yield line
                if line.endswith(b"\n"):
                    self._lines_read += 1
                    self._bytes_read, self._last_line = file.tell(), line


def _append(path: Path, lines: bytes) -> None:
    with path.open("a+b") as file:
        # A line that a crash cut short is ended, so that it does not spoil the next.
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        file.write(lines if file.read(1) in (b"", b"\n") else b"\n" + lines)
        file.flush()
        os.fsync(file.fileno())


def _go_to_win(game: Game) -> bool:
    for number, leaf in enumerate(game.history.leaves()):
        if leaf.position.won:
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
