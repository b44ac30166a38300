"""A class's marks as CSV that a spreadsheet or a learning platform reads safely."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from ...formats.files import FilePath, as_path, refuse_other_kind, write_atomically
from ...model.errors import CastleError, quoted

_FORMULA = r"(?=[\s\"]*[=+\-@＝＋－＠])"
_MOST_IN_A_CELL = 32_000
"""Excel holds no more in a cell, and lets the rest spill into the rows below."""


def write_csv(path: FilePath, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """Text is quoted, so that no spreadsheet splits it, whichever separator it expects."""
    ending = as_path(path).suffix
    if ending.lower() in (".html", ".htm", ".xlsx", ".xls", ".ods", ".json", ".pdf", ".zip"):
        raise CastleError(
            f'This table is written as CSV, so give it a name that ends in ".csv", not '
            f"{quoted(ending)}."
        )
    # A platform's own export begins with the same columns as a gradebook's, but ends with others.
    ours = ",".join(columns[-2:])
    refuse_other_kind(path, "a table of this kind", lambda old: ours in old.partition("\n")[0])
    # The byte-order mark makes Excel read the suit symbols as UTF-8. A reader that does not expect
    # one would find a quote in the middle of the first name, so the header has no quotes.
    text = io.StringIO()
    text.write(f"\ufeff{','.join(columns)}\r\n")
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_cell(row[column], first=column == columns[0]) for column in columns] for row in rows
    )
    write_atomically(path, text.getvalue())


def _cell(value: object, *, first: bool) -> object:
    if isinstance(value, tuple):
        # The brackets separate the attempts, and keep a spreadsheet from reading 7-4 as a date.
        value = " ".join(f"[{attempt}]" for attempt in value)
    if not isinstance(value, str):
        return value
    text = value if len(value) <= _MOST_IN_A_CELL else value[:_MOST_IN_A_CELL] + "…"
    # An apostrophe keeps text from running as a formula. A spreadsheet that expects semicolons
    # honours only the first column's quotes, so in the others a cell may also begin inside text.
    return re.sub(f"^{_FORMULA}" if first else f"(?:^|(?<=[;\t\n])){_FORMULA}", "'", text)
