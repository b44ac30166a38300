"""A class's results, marked afresh and put in one table."""

from __future__ import annotations

import csv
import glob
import io
import os
from collections.abc import Callable, Iterable
from pathlib import Path

from ..formats.atomic import write_atomically
from ..formats.disk import FilePath, as_path
from ..model.errors import CastleError, quoted
from .checks import checked_items
from .lesson import Lesson
from .logbook import read_saved
from .results import Record, Results, logbook_of

Row = dict[str, object]

_COLUMNS = ("student", "file", *Record.__annotations__)
_MOST_FILES = 100_000


def gather_results(
    lesson: Lesson | Callable[[str], Lesson],
    files: FilePath | Iterable[FilePath],
    *,
    out: FilePath | None = None,
) -> list[Row]:
    """A row for each student and exercise, also written to `out` as CSV if that is given.

    `files` is a folder, a pattern such as "*/week1.json", or a list of them or of paths. Where
    each student had their own lesson, pass a function from the student's name to it. A file that
    cannot be used gets one row, whose outcome is "unreadable".
    """
    paths = _paths(files)
    if out is not None and as_path(out).resolve() in map(Path.resolve, paths):
        raise CastleError(f"{out} is one of the files to gather, so it cannot be written over.")
    rows = [row for path in paths for row in _rows(lesson, path)]
    if out is not None:
        write_atomically(out, _csv_text(rows))
    return rows


def _paths(files: object) -> list[Path]:
    paths: list[Path] = []
    for path in map(as_path, checked_items("files", files, _MOST_FILES)):
        if path.is_dir():
            found = [each for each in path.rglob("*.json") if not _hidden(each.relative_to(path))]
        elif not path.exists() and set("*?[") & set(str(path)):
            found = [Path(name) for name in glob.iglob(str(path), recursive=True)]  # noqa: PTH207
        else:
            found = [path]
        if not found:
            raise CastleError(f"There are no results in {path}.")
        paths += sorted(found)
    return list({os.path.realpath(path): path for path in paths}.values())


def _hidden(path: Path) -> bool:
    """Jupyter's checkpoints and macOS's "._" files would count a student twice."""
    return any(part.startswith(".") for part in path.parts)


def _rows(lesson_for: Lesson | Callable[[str], Lesson], path: Path) -> list[Row]:
    who: Row = {"student": path.stem, "file": str(path)}
    try:
        saved = read_saved(path)
    except CastleError as error:
        return [_unreadable(who, error)]
    who["student"] = name = saved.student or path.stem
    lesson = lesson_for(name) if callable(lesson_for) else lesson_for
    if not isinstance(lesson, Lesson):
        raise CastleError(f"A Lesson is needed to mark results, not {quoted(lesson)}.")
    results = Results(lesson.title, lesson.steps)
    try:
        logbook_of(results).take_up(saved)
    except CastleError as error:
        return [_unreadable(who, error)]
    return [{**who, **record} for record in results.records]


def _unreadable(who: Row, error: CastleError) -> Row:
    return {**dict.fromkeys(_COLUMNS), **who, "outcome": "unreadable", "reason": str(error)}


def _csv_text(rows: Iterable[Row]) -> str:
    # The byte-order mark makes Excel read the suit symbols as UTF-8.
    text = io.StringIO("\ufeff")
    text.seek(1)
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    writer.writerows([_cell(row[column]) for column in _COLUMNS] for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, tuple):
        # The brackets part the attempts, and keep a spreadsheet from taking 7-4 for a date.
        return " ".join(f"[{attempt}]" for attempt in value)
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return value
