"""The CSV file that a survey appends to, and resumes from."""

from __future__ import annotations

import hashlib
import inspect
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from errno import EACCES, EAGAIN, EINVAL
from functools import partial
from pathlib import Path
from types import CodeType

from ..coach.referee import checked_player
from ..formats.atomic import write_atomically
from ..formats.disk import explaining_failure, naming_file
from ..formats.text import decode
from ..model.deals import Deal
from .csv_format import entries_text, header, read_entries
from .records import Entry, Limits, Record, Subject


class Journal:
    """A retried deal gets a second row. The last one counts, until closing tidies the file."""

    def __init__(self, path: Path, subject: Subject) -> None:
        """Opens the file, locked against other surveys. One that is refused is left untouched."""
        self._path, self._subject = path, subject
        self.entries: dict[Deal, Entry] = {}
        self._has_repeats = False
        with explaining_failure("write", path), naming_file(path):
            self._file = _open_locked(path)
            try:
                self._resume()
            except BaseException:
                self._file.close()
                raise

    def append(self, records: Iterable[Record], limits: Limits) -> None:
        entries = [Entry(record, limits) for record in records]
        self._note(entries)
        with explaining_failure("write", self._path):
            self._write(entries_text(self._subject, entries))

    def close(self) -> None:
        with explaining_failure("write", self._path), self._file:
            os.fsync(self._file.fileno())
        if self._has_repeats:
            self._rewrite()

    def _resume(self) -> None:
        self._file.seek(0)
        found, ours = self._file.readall(), header(self._subject).encode()
        if not (found.startswith(ours) or ours.startswith(found)):
            # A spreadsheet has saved it in another form, to which our rows cannot be added.
            self._note(read_entries(decode(found), self._subject))
            self._rewrite()
            self._file = _open_locked(self._path)
            return
        # A last row with no line end may have been cut short by a crash.
        whole = found[: found.rfind(b"\n") + 1]
        if whole:
            self._note(read_entries(decode(whole), self._subject))
        self._file.truncate(len(whole))
        if not whole:
            self._write(header(self._subject))

    def _note(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._has_repeats |= entry.record.deal in self.entries
            self.entries[entry.record.deal] = entry

    def _rewrite(self) -> None:
        # Windows cannot replace an open file.
        self._file.close()
        rows = entries_text(self._subject, self.entries.values())
        write_atomically(self._path, header(self._subject) + rows)

    def _write(self, text: str) -> None:
        data = memoryview(text.encode())
        while data:
            data = data[self._file.write(data) :]


def _open_locked(path: Path) -> io.FileIO:
    if path.exists() and not path.is_file():
        raise OSError(EINVAL, "it is a folder or a device, not a file")
    file = io.FileIO(path, "a+")
    if sys.platform != "win32" and sys.platform != "emscripten":
        import fcntl

        try:
            # Unlike flock, this lock does not live on in forked workers.
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Any other error means a file system with no locks.
            if error.errno in (EACCES, EAGAIN):
                file.close()
                raise OSError(error.errno, "another survey is writing to it") from None
    return file


def player_label(player: object) -> str:
    """Its name and a digest of its code, as in "my_player 3fa1b2c4".

    The digest stops a survey from being resumed with an edited player of the same name.
    """
    checked_player(player)
    function = player.func if isinstance(player, partial) else player
    name = re.sub(r"\W", "", str(getattr(function, "__name__", type(function).__name__)))
    digest = hashlib.sha256(repr(list(_code_and_constants(player))).encode()).hexdigest()
    return f"{name[:60] or 'player'} {digest[:8]}"


def _code_and_constants(value: object, depth: int = 0) -> Iterator[object]:
    """What may change as a player plays, such as a list that it keeps, is left out."""
    parts: list[object] = []
    if value is None or isinstance(value, int | float | str | bytes):
        yield value
    elif isinstance(value, tuple):
        parts = list(value)
    elif isinstance(value, CodeType):
        parts = [value.co_code, value.co_names, *value.co_consts]
    elif isinstance(value, partial):
        parts = [value.func, *value.args, *value.keywords.items()]
    elif inspect.isfunction(value):
        bound = {**inspect.getclosurevars(value).nonlocals, **(value.__kwdefaults__ or {})}
        parts = [value.__code__, value.__defaults__, *bound.values()]
    elif inspect.ismethod(value):
        parts = [value.__func__]
    elif callable(value) and not depth:
        parts = [type(value).__call__]
    # A function may refer to itself.
    if depth < 6:
        for part in parts:
            yield from _code_and_constants(part, depth + 1)
