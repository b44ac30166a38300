"""The CSV file that a survey appends to, and resumes from."""

from __future__ import annotations

import hashlib
import inspect
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from errno import EINVAL
from functools import partial
from pathlib import Path
from types import CodeType

from ..coach.referee import checked_player
from ..formats.files import explaining_failure, locked, write_atomically
from ..formats.text import decode
from ..model.deals import Deal
from ..model.errors import prefixed
from .csv_format import check_opening, entries_text, header, read_entries, without_cut_line
from .records import Entry, Limits, Record, Subject

_OPENING_BYTES = 4096


class Journal:
    """A retried deal gets a second line. The last one counts, until closing tidies the file."""

    def __init__(self, path: Path, subject: Subject) -> None:
        """Opens the file, locked against other surveys. One that is refused is left untouched."""
        self._path, self._subject = path, subject
        self.entries: dict[Deal, Entry] = {}
        self._has_repeats = False
        with explaining_failure("write", path), prefixed(path), ExitStack() as held:
            if path.exists() and not path.is_file():
                raise OSError(EINVAL, "it is a folder or a device, not a file")
            held.enter_context(locked(path, seconds=0))
            self._resume()
            self._file = io.FileIO(path, "a")
            self._lock = held.pop_all()

    def append(self, records: Iterable[Record], limits: Limits) -> None:
        entries = [Entry(record, limits) for record in records]
        self._note(entries)
        with explaining_failure("write", self._path):
            self._write(entries_text(self._subject, entries))

    def close(self) -> None:
        with self._lock:
            with explaining_failure("write", self._path), self._file:
                os.fsync(self._file.fileno())
            if self._has_repeats:
                self._rewrite()

    def _resume(self) -> None:
        """Read what the file has, and leave it ready for lines to be appended."""
        ours = header(self._subject).encode()
        with self._path.open("a+b") as file:
            file.seek(0)
            opening = file.read(_OPENING_BYTES)
            if opening.startswith(ours):
                whole = without_cut_line(opening + file.read())
                self._note(read_entries(decode(whole), self._subject))
                file.truncate(len(whole))
                if not whole.endswith(b"\n"):
                    file.write(b"\n")
                return
            is_new = len(opening) < len(ours) and ours.startswith(opening.strip())
            if not is_new:
                check_opening(opening)
                self._note(read_entries(decode(opening + file.read()), self._subject))
        # It is new, or a spreadsheet has saved it in a form to which our lines cannot be added.
        self._rewrite()

    def _note(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._has_repeats |= entry.record.deal in self.entries
            self.entries[entry.record.deal] = entry

    def _rewrite(self) -> None:
        lines = entries_text(self._subject, self.entries.values())
        write_atomically(self._path, header(self._subject) + lines)

    def _write(self, text: str) -> None:
        data = memoryview(text.encode())
        while data:
            data = data[self._file.write(data) :]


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
