"""The CSV file that a survey appends to, and resumes from."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable
from contextlib import ExitStack
from errno import EINVAL
from pathlib import Path

from ..formats.files import explaining_failure, locked, write_atomically
from ..formats.text import MAX_BYTES, as_text
from ..model.deals import Deal
from ..model.errors import prefixed
from .csv_format import check_opening, entries_text, header, read_entries, without_cut_line
from .records import Entry, Limits, Record, Subject

_OPENING_BYTES = 4096


class Journal:
    """A survey's file while the survey runs.

    A retried deal gets a second line, and the later line counts. Closing removes the earlier one.
    """

    def __init__(self, path: Path, subject: Subject) -> None:
        """Reads the file, locked against other surveys. One that is refused is untouched."""
        self._path, self._subject = path, subject
        self.entries: dict[Deal, Entry] = {}
        self._has_repeats = False
        self._file: io.FileIO | None = None
        with explaining_failure("write", path), prefixed(path), ExitStack() as held:
            if path.exists() and not path.is_file():
                raise OSError(EINVAL, "it is a folder or a device, not a file")
            held.enter_context(locked(path, seconds=0))
            self._takes_our_lines = self._read()
            self._lock = held.pop_all()

    def append(self, records: Iterable[Record], limits: Limits) -> None:
        """Add a line for each record."""
        # A deal that is solved again keeps its player's game, and so what is known of that game.
        entries = [
            self.entries.get(record.deal, Entry(record, limits))._replace(
                record=record, limits=limits
            )
            for record in records
        ]
        with explaining_failure("write", self._path):
            if self._file is None:
                if not self._takes_our_lines:
                    self._rewrite()
                self._file = io.FileIO(self._path, "a")
            self._note(entries)
            data = memoryview(entries_text(self._subject, entries).encode())
            while data:
                data = data[self._file.write(data) :]

    def close(self) -> None:
        """Make sure that the lines are on the disk, drop repeated deals, and release the lock."""
        with self._lock:
            if self._file is not None:
                with explaining_failure("write", self._path), self._file:
                    os.fsync(self._file.fileno())
            if self._has_repeats:
                self._rewrite()

    def _read(self) -> bool:
        """Take in the file's entries, and say whether lines can be added to it as it stands.

        They cannot if it is new, cut short, of an earlier version, or saved by a spreadsheet.
        """
        ours = header(self._subject).encode()
        with self._path.open("a+b") as file:
            file.seek(0)
            data = file.read(_OPENING_BYTES)
            if len(data) < len(ours) and ours.startswith(data.strip()):
                return False
            check_opening(data)
            data += file.read()
        whole = without_cut_line(data)
        # A long survey passes the size limit of `as_text`, and we wrote it in UTF-8.
        text = as_text(whole) if len(whole) <= MAX_BYTES else whole.decode("utf-8-sig", "replace")
        self._note(read_entries(text, self._subject))
        return data.startswith(ours) and data.endswith(b"\n")

    def _note(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._has_repeats |= entry.record.deal in self.entries
            self.entries[entry.record.deal] = entry

    def _rewrite(self) -> None:
        lines = entries_text(self._subject, self.entries.values())
        write_atomically(self._path, header(self._subject) + lines)
