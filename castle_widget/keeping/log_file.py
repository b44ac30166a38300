"""A game log's file of JSON Lines, which is appended to so that kernels can share it."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from ..formats.files import explaining_failure, locked, write_atomically
from ..formats.json_text import check_version
from ..formats.text import MAX_BYTES, warn
from ..game_log import LogEntry
from ..model.deals import check_deal
from ..model.errors import CastleError, NotationError, prefixed, true_or_false, whole_number
from ..model.game import history_of
from ..model.variants import rules_from_data
from .folder import make_folders

FORMAT = "castle-widget game log"
VERSION = 3
MOST_KEPT = 2000
"""The user's folder keeps this many games, and an older one only if it has a note."""
_OPENING = json.dumps({"format": FORMAT}).removesuffix("}").encode()
_LONGEST_BLANK = 1_000_000
"""A crash can leave a little blank space in a log. A file that starts with more is no log."""
_NOT_A_LOG = "This is not a game log. Give the log another file."


class GameLine:
    """The line that holds one game, with its values checked."""

    def __init__(self, document: dict[str, Any]) -> None:
        self.document = document
        match document:
            case {
                "key": str(key),
                "ended": str(ended),
                "seconds": int() | float() | None as seconds,
                "grade": str() | None as grade,
                "status": "playing" | "won" | "stuck" as status,
                "game": {"rules": dict(rules), "deal": deal} as saved,
            } if 0 <= (seconds or 0) < math.inf:
                self.ended = datetime.fromisoformat(ended).astimezone(UTC)
            case _:
                raise NotationError(
                    "The key, time, grade, status or game of this entry is not valid."
                )
        self.written = str(document.get("written", ""))
        record = {
            "ended": self.ended.isoformat(timespec="seconds"),
            "game": str(rules_from_data(rules)),
            "deal": None if deal is None else check_deal(deal),
            "grade": grade,
            "status": status,
            "won": status == "won",
            "moves": whole_number("moves", document.get("moves"), 0),
            "seconds": None if seconds is None else round(seconds, 1),
            "helped": true_or_false("helped", document.get("helped")),
        }
        self.entry = LogEntry(key, record, dict(saved))

    @cached_property
    def text(self) -> bytes:
        return _text(self.document)

    @cached_property
    def digest(self) -> str:
        """The game's `Tree.digest`. One that cannot be replayed has a digest that no game has."""
        with suppress(CastleError):
            return history_of(self.entry.game()).tree.digest()
        return "damaged"


class LogFile:
    """The games and solved exercises of one file. With no path they are only in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.games: dict[str, GameLine] = {}
        """By key, in the order in which they were last written."""
        self.solved: set[str] = set()
        self.unwritten: dict[str, bytes] = {}
        """The lines that the file has not yet taken, under a game's key or an exercise's name."""
        self._lines_read = self._bytes_read = 0
        self._last_line = b""

    def put(self, line: GameLine) -> None:
        """Take a game, which `write` then puts in the file."""
        earlier = self.games.get(line.entry.key)
        if earlier is None or earlier.document != line.document:
            if self.path:
                self.unwritten[line.entry.key] = line.text
            self._hold(line)

    def put_solved(self, exercise: str) -> None:
        """As `put`, for the name of a solved exercise."""
        if self.path and exercise not in self.solved:
            self.unwritten[exercise] = _text({"solved": exercise})
        self.solved.add(exercise)

    def write(self) -> None:
        """Write any lines that the file has not yet taken."""
        if self.path and self.unwritten:
            with locked(self.path), explaining_failure("write", self.path):
                # Reading refuses a file of another kind that has taken the log's place.
                self.read()
                self._append(self.path)
            self.unwritten.clear()

    def read(self) -> None:
        """Take in the lines that have been written since the last time, by any kernel."""
        if (path := self.path) is None:
            return
        with explaining_failure("read", path), prefixed(path):
            for line in self._new_lines(path):
                if fault := self._read_line(line):
                    warn(f"{path}: Line {self._lines_read + 1} is passed over. {fault}")

    def _append(self, path: Path) -> None:
        lines = b"".join(self.unwritten.values())
        with path.open("a+b") as file:
            # A line that a crash cut short is ended, so that it does not spoil the next.
            file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
            file.write(lines if file.read(1) in (b"", b"\n") else b"\n" + lines)
            file.flush()
            os.fsync(file.fileno())

    def _hold(self, line: GameLine) -> None:
        self.games.pop(line.entry.key, None)
        self.games[line.entry.key] = line

    def _read_line(self, line: bytes) -> str | None:
        """Keep what the line holds. Returns what is wrong with it, if that is worth saying."""
        try:
            document = json.loads(line)
        except (ValueError, RecursionError):
            document = None
        if isinstance(document, dict) and document.get("format") == FORMAT:
            check_version(document.get("version"), VERSION, "game log")
            if isinstance(exercise := document.get("solved"), str):
                self.solved.add(exercise)
                return None
            try:
                game = GameLine(document)
            except ValueError as error:
                return str(error)
            if game.entry.key not in self.unwritten:
                self._hold(game)
            return None
        text = line.strip(b"\0 \t\r\n")
        is_empty = (self.games.keys() | self.solved) <= self.unwritten.keys()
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
            self._forget_what_was_read()
            return
        with path.open("rb") as file:
            file.seek(self._bytes_read - len(self._last_line))
            if file.read(len(self._last_line)) != self._last_line:
                # The file has been edited or replaced, so it is read again from its start.
                self._forget_what_was_read()
                file.seek(0)
            while line := file.readline(MAX_BYTES):
                yield line
                is_too_long = len(line) == MAX_BYTES
                while len(line) == MAX_BYTES and not line.endswith(b"\n"):
                    line = file.readline(MAX_BYTES)
                if is_too_long or line.endswith(b"\n"):
                    self._lines_read += 1
                    self._bytes_read, self._last_line = file.tell(), line

    def _forget_what_was_read(self) -> None:
        self.games = {key: line for key, line in self.games.items() if key in self.unwritten}
        self.solved &= self.unwritten.keys()
        self._lines_read, self._bytes_read, self._last_line = 0, 0, b""


class KeptFile(LogFile):
    """The log in the user's folder. It takes a line after each move, so it clears out old ones."""

    def write(self) -> None:
        if self.path and self.unwritten:
            make_folders(self.path)
        super().write()

    def _append(self, path: Path) -> None:
        lines = [_text({"solved": exercise}) for exercise in self.solved] + [
            line.text
            for number, line in enumerate(self.games.values(), MOST_KEPT - len(self.games))
            if number >= 0 or b'"notes": {' in line.text
        ]
        if self._bytes_read > 1.25 * sum(map(len, lines)) + 50_000:
            write_atomically(path, b"".join(lines))
        else:
            super()._append(path)


def _text(document: dict[str, Any]) -> bytes:
    text = json.dumps({"format": FORMAT, "version": VERSION} | document).encode() + b"\n"
    if len(text) >= MAX_BYTES:
        raise CastleError(f"This game is too large to log: the limit is {MAX_BYTES // 10**6} MB.")
    return text
