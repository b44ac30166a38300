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

from ..formats.files import explaining_failure, locked, write_atomically
from ..formats.text import decode
from ..model.deals import Deal
from ..model.errors import prefixed
from ..players.referee import checked_player
from .csv_format import check_opening, entries_text, header, read_entries, without_cut_line
from .records import Entry, Limits, Record, Subject

_OPENING_BYTES = 4096


class Journal:
    """A survey's file while the survey runs.

    A retried deal gets a second line, and the later line counts. Closing removes the earlier one.
    """

    def __init__(self, path: Path, subject: Subject) -> None:
        """Opens the file, locked against other surveys. One that is refused is left untouched."""
        self._path, self._subject = path, subject
        self.entries: dict[Deal, Entry] = {}
        self._has_repeats = False
        self._has_counts = bool(subject.player)
        """Whether the file has the columns home and tried. An earlier release wrote neither."""
        with explaining_failure("write", path), prefixed(path), ExitStack() as held:
            if path.exists() and not path.is_file():
                raise OSError(EINVAL, "it is a folder or a device, not a file")
            held.enter_context(locked(path, seconds=0))
            self._resume()
            self._file = io.FileIO(path, "a")
            self._lock = held.pop_all()

    def append(self, records: Iterable[Record], limits: Limits) -> None:
        """Add a line for each record."""
        entries = [Entry(record, limits) for record in records]
        with explaining_failure("write", self._path):
            if not self._has_counts and any(entry.record.home is not None for entry in entries):
                self._add_count_columns()
            self._note(entries)
            self._write(entries_text(self._subject, entries, has_counts=self._has_counts))

    def close(self) -> None:
        """Make sure that the lines are on the disk, drop repeated deals, and release the lock."""
        with self._lock:
            if self._file.closed:  # Adding the columns failed, and left the file as it was.
                return
            with explaining_failure("write", self._path), self._file:
                os.fsync(self._file.fileno())
            if self._has_repeats:
                self._rewrite()

    def _resume(self) -> None:
        """Read what the file has, and leave it ready for lines to be appended."""
        ours = header(self._subject, has_counts=self._has_counts).encode()
        without_counts = header(self._subject, has_counts=False).encode()
        with self._path.open("a+b") as file:
            file.seek(0)
            opening = file.read(_OPENING_BYTES)
            if opening.startswith((ours, without_counts)):
                self._has_counts &= opening.startswith(ours)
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

    def _add_count_columns(self) -> None:
        """Raise an earlier release's file to the present version. Its lines get empty counts."""
        # Windows cannot replace a file that is open.
        self._file.close()
        self._has_counts = True
        self._rewrite()
        self._file = io.FileIO(self._path, "a")

    def _rewrite(self) -> None:
        subject, has_counts = self._subject, self._has_counts
        lines = entries_text(subject, self.entries.values(), has_counts=has_counts)
        write_atomically(self._path, header(subject, has_counts=has_counts) + lines)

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
    """The parts of a player that its digest is made from: its code and its immutable settings.

    Anything that may change as it plays, such as a list that it keeps, is left out.
    """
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
    # The depth is limited because a function may refer to itself.
    if depth < 6:
        for part in parts:
            yield from _code_and_constants(part, depth + 1)
