"""A learner's work as it is saved. The file holds moves and counts, and never a mark."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from ...formats.files import FilePath, read_file, write_atomically
from ...formats.json_text import check_version, looks_like_json, read_json_object
from ...formats.text import MAX_BYTES
from ...model.errors import (
    CastleError,
    NotationError,
    prefixed,
    quoted,
    true_or_false,
    whole_number,
)
from ..checks import MAX_ITEMS, MAX_STEPS, MAX_TEXT, MAX_TITLE, checked_characters, checked_text
from .editions import Edition, Label

FORMAT = "castle-widget results"
VERSION = 3
MAX_SPELLINGS = 5
_MOST_COUNTED = 10**9
_MOST_EDITIONS = 1_000
_KINDS = "", "reading", "moves", "question", "player"

Slot = tuple[str, str]
"""Where a piece of work is filed: the key of an edition of a lesson, and that of its step."""


class StepWork(NamedTuple):
    """What was done at one step. An attempt is move text, a choice, or a player's games."""

    attempts: tuple[str, ...] = ()
    hints: int = 0
    undos: int = 0
    read: bool = False
    ply: int | None = None
    """How many of the last attempt's moves are still played, if some were taken back."""
    seen: frozenset[str] = frozenset()
    """A name for each hint that was counted. The teacher's own are named by their numbers."""


class Saved(NamedTuple):
    """A whole file."""

    student: str
    spellings: tuple[str, ...]
    """The name exactly as it was typed each time, since a personal lesson is made from that."""
    lesson: str
    """The title of the lesson that was last open."""
    place: str
    """The key of the step that was last on show."""
    editions: tuple[Edition, ...]
    """Each lesson that the file was used for, once for each way that it stood, oldest first."""
    work: Mapping[Slot, StepWork]


def write_saved(saved: Saved, path: FilePath) -> None:
    def entry(edition: Edition, label: Label) -> dict[str, object]:
        described = {name: value for name, value in label._asdict().items() if value}
        work = saved.work.get((edition.key, label.key), StepWork())
        return described | ({} if work == StepWork() else _work_entry(work))

    document = {
        "format": FORMAT,
        "version": VERSION,
        "student": saved.student,
        "spellings": saved.spellings,
        "lesson": saved.lesson,
        "place": saved.place,
        "lessons": [
            {"title": edition.title, "steps": [entry(edition, label) for label in edition.labels]}
            for edition in saved.editions
        ],
    }
    text = json.dumps(document, indent=1) + "\n"
    if len(text) > MAX_BYTES or len(saved.editions) > _MOST_EDITIONS:
        raise CastleError(
            f"Results of over {MAX_BYTES // 10**6} MB or {_MOST_EDITIONS:,} lessons are not saved."
        )
    write_atomically(path, text)


def read_saved(path: FilePath) -> Saved:
    text = read_file(path)
    with prefixed(path):
        return parse_saved(text)


def parse_saved(text: str) -> Saved:
    document = read_json_object(text) if looks_like_json(text) else {}
    if document.get("format") != FORMAT:
        raise NotationError("This is not a file of lesson results.")
    version: Any = document.get("version")
    check_version(version, VERSION, "results file")
    with prefixed("These results are damaged"):
        student, lesson, place = (
            checked_text(key, document.get(key), MAX_TITLE)
            for key in ("student", "lesson", "place")
        )
        if version < 3:
            lessons = [_lesson_of_keys(document, lesson, place)]
        else:
            lessons = list(
                map(_lesson, _listed("lessons", document.get("lessons"), _MOST_EDITIONS))
            )
        spellings = tuple(
            checked_characters("A spelling", each, MAX_TITLE)
            for each in _listed("spellings", document.get("spellings", []), MAX_SPELLINGS)
        )
        editions = tuple(edition for edition, _ in lessons)
        if len(set(editions)) < len(editions):
            raise NotationError("One lesson is listed twice.")
        work = {(edition.key, key): each for edition, done in lessons for key, each in done.items()}
        return Saved(student, spellings, lesson, place, editions, work)


def _lesson_of_keys(
    document: Mapping[str, object], title: str, place: str
) -> tuple[Edition, dict[str, StepWork]]:
    """Versions 1 and 2 name steps by their keys. The first release listed only those worked on."""
    if not isinstance(steps := document.get("steps"), dict):
        raise NotationError(f"steps must be an object, not {quoted(steps)}.")
    work = {checked_text("A key", key, MAX_TITLE): _work(each) for key, each in steps.items()}
    contents = checked_text("contents", document.get("contents", ""), MAX_BYTES).split()
    numbers = {key: number for number, key in enumerate(contents, 1)}
    keys = _listed("steps", [*dict.fromkeys([*contents, *work])] or [place], 2 * MAX_STEPS)
    return Edition(title, tuple(Label(key, numbers.get(key, 0)) for key in keys)), work


def _lesson(entry: object) -> tuple[Edition, dict[str, StepWork]]:
    if not isinstance(entry, dict):
        raise NotationError(f"A lesson must have a title and steps, not be {quoted(entry)}.")
    steps = _listed("steps", entry.get("steps"), 2 * MAX_STEPS)
    labels = tuple(map(_label, steps))
    if len({label.key for label in labels}) < len(labels):
        raise NotationError("One step is listed twice.")
    work = {
        label.key: _work(step)
        for label, step in zip(labels, steps, strict=True)
        if not step.keys() <= set(Label._fields)
    }
    return Edition(checked_text("title", entry.get("title"), MAX_TITLE), labels), work


def _label(entry: object) -> Label:
    if not isinstance(entry, dict):
        raise NotationError(f"A step must be an object, not {quoted(entry)}.")
    fields: dict[str, Any] = {}
    for name in Label._fields:
        value = entry.get(name, Label._field_defaults.get(name))
        if name in ("number", "revision"):
            fields[name] = whole_number(name, value, 0, _MOST_COUNTED)
        elif name == "choices":
            choices = _listed(name, value or [], MAX_ITEMS)
            fields[name] = tuple(checked_characters(name, each, MAX_TEXT) for each in choices)
        else:
            fields[name] = checked_characters(name, value, 1_000)
    if fields["kind"] not in _KINDS:
        raise NotationError(f"There is no kind of step called {quoted(fields['kind'])}.")
    return Label(**fields)


def _listed(name: str, value: object, most: int) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        raise NotationError(f"{name} must be a list of at most {most:,}, not {quoted(value)}.")
    return value


def _work_entry(work: StepWork) -> dict[str, object]:
    entry = work._asdict() | {"seen": " ".join(sorted(work.seen))}
    return {key: value for key, value in entry.items() if value is not None}


def _work(entry: object) -> StepWork:
    if not isinstance(entry, dict) or not isinstance(attempts := entry.get("attempts"), list):
        raise NotationError(f"A step must list its attempts, not be {quoted(entry)}.")
    hints, ply = whole_number("hints", entry.get("hints"), 0, _MOST_COUNTED), entry.get("ply")
    # The first release only counted hints, and it always gave the teacher's own first.
    numbers = " ".join(map(str, range(1, min(hints, MAX_ITEMS) + 1)))
    seen = checked_text("seen", entry.get("seen", numbers), MAX_BYTES)
    return StepWork(
        tuple(checked_text("An attempt", attempt, MAX_BYTES) for attempt in attempts),
        hints,
        whole_number("undos", entry.get("undos"), 0, _MOST_COUNTED),
        true_or_false("read", entry.get("read")),
        None if ply is None else whole_number("ply", ply, 0, _MOST_COUNTED),
        frozenset(seen.split()),
    )
