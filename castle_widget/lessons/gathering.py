"""A class's results files: found, matched with their lesson, marked afresh and put in a table."""

from __future__ import annotations

import csv
import glob
import io
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..formats.files import FilePath, as_path, write_atomically
from ..model.errors import CastleError, quoted
from .checks import checked_items
from .lesson import Lesson
from .questions import folded
from .results import Results, StepResult
from .results_file import Saved, read_saved

Lessons = Lesson | Callable[[str], Lesson]
"""The class's lesson, or a function from a student's name to their own."""
Files = FilePath | Iterable[FilePath]

_COLUMNS = ("student", "file", *StepResult.__annotations__)
_MOST_FILES = 100_000
_FORMULA = r"(?=[\s\"]*[=+\-@＝＋－＠])"


class HandIn(NamedTuple):
    """One file. It has `results` to mark, or else a `problem`."""

    student: str
    file: str
    named: bool = False
    """Whether the student's name is in the file. If not, the file's own name stands for it."""
    results: Results | None = None
    problem: str = ""
    doubt: str = ""
    """Why results that were marked may yet be another lesson's."""


def gather_results(
    lesson: Lessons, files: Files, *, out: FilePath | None = None
) -> list[dict[str, object]]:
    """A row for each student and exercise, also written to `out` as CSV if that is given.

    `files` is a folder, a pattern such as "*/week1.json", or a list of them or of paths. Where
    each student had their own lesson, pass a function from the student's name to it. A file that
    cannot be used gets one row, whose outcome is "unreadable".
    """
    hand_ins = read_hand_ins(lesson, files)
    rows: list[dict[str, object]] = []
    for student, file, _, results, problem, _ in hand_ins:
        who = {**dict.fromkeys(_COLUMNS), "student": student, "file": file}
        if results is None:
            rows.append({**who, "outcome": "unreadable", "reason": problem})
        else:
            rows += ({**who, **record} for record in results.records)
    if out is not None:
        write_csv(out, _COLUMNS, rows, hand_ins)
    return rows


def read_hand_ins(lesson: Lessons, files: Files) -> list[HandIn]:
    """No file or folder, whatever its state, keeps the others from being marked."""
    if not isinstance(lesson, Lesson) and not callable(lesson):
        raise CastleError(f"A Lesson is needed to mark results, not {quoted(lesson)}.")
    found: dict[str, tuple[Path, str]] = {}
    empty = []
    for place in map(as_path, checked_items("files", files, _MOST_FILES)):
        if not (listing := sorted(_listing(place))):
            listing = [(place, f"There are no results in {place}.")]
            empty += listing
        found |= {os.path.realpath(path): (path, problem) for path, problem in listing}
    if empty and len(empty) >= len(found):
        raise CastleError(empty[0][1])
    stems = Counter(path.stem for path, _ in found.values())
    hand_ins = []
    for path, problem in found.values():
        # A learning platform gives each student a folder, and the files in them may share a name.
        label = path.stem if stems[path.stem] == 1 else f"{path.parent.name}/{path.stem}"
        unnamed = HandIn(_printable(label), _printable(str(path)))
        hand_in = unnamed._replace(problem=problem) if problem else _read(lesson, path, unnamed)
        hand_ins.append(hand_in._replace(problem=_printable(hand_in.problem)))
    return hand_ins


def write_csv(
    path: FilePath,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, object]],
    hand_ins: Iterable[HandIn],
) -> None:
    """Text is quoted, so that no spreadsheet splits it, whichever separator it expects."""
    if os.path.realpath(as_path(path)) in (os.path.realpath(each.file) for each in hand_ins):
        raise CastleError(f"{path} is one of the files to gather, so it cannot be written over.")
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
        # The brackets part the attempts, and keep a spreadsheet from taking 7-4 for a date.
        value = " ".join(f"[{attempt}]" for attempt in value)
    if not isinstance(value, str):
        return value
    # An apostrophe keeps text from running as a formula. A spreadsheet that expects semicolons
    # honours only the first column's quotes, so in the others a cell may also begin inside text.
    return re.sub(f"^{_FORMULA}" if first else f"(?:^|(?<=[;\t\n])){_FORMULA}", "'", value)


def _listing(place: Path) -> Iterator[tuple[Path, str]]:
    """Each file that the place stands for, with no problem; and each folder that has one."""
    errors: list[OSError] = []
    if os.path.isdir(place):  # noqa: PTH112
        for folder, folders, names in os.walk(place, onerror=errors.append):
            # Jupyter's checkpoints and macOS's "._" files would count a student twice.
            folders[:] = [name for name in folders if not name.startswith(".")]
            for name in names:
                if name.lower().endswith(".json") and not name.startswith("."):
                    yield Path(folder, name), ""
    elif not os.path.lexists(place) and set("*?[") & set(str(place)):
        yield from ((Path(name), "") for name in _matching(place))
        # A pattern passes over the folders that it cannot open, and their students with them.
        for folder in filter(os.path.isdir, _matching(place.parent)):
            try:
                os.scandir(folder).close()
            except OSError as error:
                errors.append(error)
    else:
        yield place, ""
    for failure in errors:
        yield Path(failure.filename), f"This folder cannot be read: {failure.strerror}."


def _matching(pattern: Path) -> list[str]:
    return glob.glob(str(pattern), recursive=True)  # noqa: PTH207


def _read(lessons: Lessons, path: Path, unnamed: HandIn) -> HandIn:
    if _printable(path.name) != path.name:
        return unnamed._replace(
            problem="The file's name is not UTF-8. Rename it to have it marked."
        )
    # Reading a pipe would wait for ever.
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
        return unnamed._replace(problem="This is a folder or a device, not a file.")
    try:
        saved = read_saved(path)
    except CastleError as error:
        return unnamed._replace(problem=str(error))
    hand_in = unnamed._replace(student=saved.student, named=True) if saved.student else unnamed
    name = saved.student or path.stem
    try:
        lesson = lessons(name) if callable(lessons) else lessons
    except Exception as error:
        problem = f"Making the lesson for {quoted(name)} raised {type(error).__name__}: {error}."
    else:
        if not isinstance(lesson, Lesson):
            raise CastleError(f"A Lesson is needed to mark results, not {quoted(lesson)}.")
        results = Results(lesson.title, lesson.steps)
        problem, doubt = _mismatch(saved, results)
        if not problem:
            results.progress.restore(saved)
            return hand_in._replace(results=results, doubt=doubt)
    if callable(lessons) and not saved.student:
        problem = (
            "The lesson was resumed with no student=, so the file does not say whose lesson to "
            f"mark it by, and {quoted(name)} does not fit. Rename the file to the name that the "
            f"lesson was made from. {problem}"
        )
    return hand_in._replace(problem=problem)


def _mismatch(saved: Saved, results: Results) -> tuple[str, str]:
    """Why the file is not of this lesson, and else why it may not be.

    A teacher may edit a lesson's steps or its title, so only a change of both rules a file out.
    """
    ids, called = results.progress.ids, f"called {quoted(saved.lesson)}"
    shared = sum(not saved.ids.isdisjoint(names) for names in ids)
    mostly_shared = 2 * shared > len(ids) + len(saved.ids.difference(*ids))
    same_title = folded(saved.lesson) == folded(results.progress.title)
    if not same_title and not mostly_shared:
        return f"These results are from another lesson, {called}.", ""
    if not shared:
        return f"These results are for other steps, in a lesson {called}.", ""
    # A file that does not list its lesson's steps shows only those that were tried.
    if same_title and (mostly_shared or not saved.contents):
        return "", ""
    return "", f"It may be from another lesson, {called}, with {shared} of these {len(ids)} steps."


def _printable(text: str) -> str:
    """Python holds the bytes of a name that is not UTF-8 as characters that cannot be written."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
