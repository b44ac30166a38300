"""Who is in the class: a list of names, or the CSV that Canvas or Moodle exports."""

from __future__ import annotations

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from numbers import Real
from os import PathLike
from typing import NamedTuple

from ...formats.files import FilePath, read_file
from ...model.errors import CastleError, prefixed, quoted
from ..checks import MAX_TITLE, checked_items, checked_text
from ..results.names import name_key
from .downloads import MOST_FILES

_LOGINS = "sis login id", "username", "login", "email address", "email"
"""The columns that may give a row its `student`, the best first."""


class Enrolled(NamedTuple):
    """One student on a roster."""

    student: str
    other_names: tuple[str, ...] = ()
    platform: str = ""
    number: str = ""
    """The number by which the platform's download names the student, if the roster has it."""


class Roster:
    """The students of a class, to be looked up by name or by account."""

    def __init__(self, rows: Iterable[Enrolled]) -> None:
        self.students: dict[str, Enrolled] = {}
        self.accounts: dict[str, dict[str, Enrolled]] = defaultdict(dict)
        self._called: dict[str, set[Enrolled]] = defaultdict(set)
        for row in rows:
            if key := name_key(row.student):
                row = self.students.setdefault(key, row)
                self.accounts[row.platform][row.number] = row
                for name in filter(None, map(name_key, row.other_names)):
                    self._called[name].add(row)

    def find(self, name: str) -> Enrolled | None:
        """The student with that login, or else the only one who has that as another name."""
        called = self._called.get(key := name_key(name), ())
        return self.students.get(key) or (next(iter(called)) if len(called) == 1 else None)


def read_roster(roster: FilePath | Iterable[object]) -> Roster:
    if isinstance(roster, str | PathLike):
        text = read_file(roster, prose=True)
        with prefixed(roster):
            if not (rows := list(_exported(text))):
                raise CastleError("No student in this roster has a login or an email address.")
        return Roster(rows)
    if not isinstance(roster, Iterable) or getattr(roster, "ndim", 1) > 1:
        raise CastleError(f"roster is a CSV file's path, or a list of names, not {quoted(roster)}.")
    cells = checked_items("names in the roster", iter(roster), MOST_FILES)
    return Roster(Enrolled(_name_in(cell)) for cell in cells)


def _name_in(cell: object) -> str:
    """pandas gives NaN or NA for an empty cell, and then floats for the numbers in its column."""
    if not isinstance(cell, str) and str(cell) in ("None", "nan", "<NA>"):
        return ""
    if isinstance(cell, Real) and (digits := str(cell).removesuffix(".0")).isdigit():
        return digits
    return checked_text("A name in the roster", cell, MAX_TITLE).removeprefix("\ufeff")


def _exported(text: str) -> Iterator[Enrolled]:
    for row in _rows(text):
        logins = [row[column] for column in _LOGINS if row.get(column)]
        halves = row.get("first name", ""), row.get("last name") or row.get("surname", "")
        name = row.get("student") or row.get("full name") or " ".join(halves)
        # Canvas adds rows of its own, such as "Points Possible", and a student to test with.
        if not logins or name == "Student, Test":
            continue
        is_canvas = "sis login id" in row
        number = row.get("id" if is_canvas else "identifier", "").removeprefix("Participant ")
        if (number := number.removesuffix(".0")) and not number.isdigit():
            raise CastleError(f"The ID of {quoted(logins[0])} is {quoted(number)}, not a number.")
        others = *logins[1:], name, row.get("sis user id") or row.get("id number", "")
        platform = ("Canvas" if is_canvas else "Moodle") if number else ""
        yield Enrolled(_name_in(logins[0]), others, platform, number)


def _rows(text: str) -> list[dict[str, str]]:
    """The cells below the header, by its names. Moodle can export with any of these separators."""
    for separator in ",;\t:":
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise CastleError(f"This cannot be read as CSV: {error}.") from None
        for index, row in enumerate(rows):
            if set(header := list(map(name_key, row))) & set(_LOGINS):
                below = (map(str.strip, cells) for cells in rows[index + 1 :] if cells != row)
                return [dict(zip(header, cells, strict=False)) for cells in below]
    raise CastleError(
        'A roster needs a column called "SIS Login ID", "Username" or "Email address", as Canvas '
        "and Moodle export it in English."
    )
