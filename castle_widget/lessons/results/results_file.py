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
from ..exercises.choosing import folded
from ..exercises.questions import Question
from .editions import Edition, Label, digest

FORMAT = "castle-widget results"
VERSION = 4
MAX_SPELLINGS = 20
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
    """Each name that the file has borne, just as it was typed, and each seed of its puzzles.

    A personal lesson was made from one of these, even if the name has been corrected since.
    """
    lesson: str
    """The title of the lesson that was last open."""
    place: str
    """The key of the step that was last on show."""
    editions: tuple[Edition, ...]
    """Each lesson that the file was used for, once for each way that it stood, oldest first."""
    work: Mapping[Slot, StepWork]


def write_saved(saved: Saved, path: FilePath) -> None:
    """Replace the file, whatever it holds. To lose nothing, merge with it first."""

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
            {
                "title": edition.title,
                "steps": [entry(edition, label) for label in edition.labels],
            }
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
            entries = _listed("lessons", document.get("lessons"), _MOST_EDITIONS)
            lessons = [_lesson(entry, version) for entry in entries]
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
    """Versions 1 and 2 name steps by their keys. Version 1 lists only those worked on."""
    if not isinstance(steps := document.get("steps"), dict):
        raise NotationError(f"steps must be an object, not {quoted(steps)}.")
    work = {checked_text("A key", key, MAX_TITLE): _work(each) for key, each in steps.items()}
    contents = checked_text("contents", document.get("contents", ""), MAX_BYTES).split()
    numbers = {key: number for number, key in enumerate(contents, 1)}
    keys = _listed("steps", [*dict.fromkeys([*contents, *work, place])], 2 * MAX_STEPS)
    return Edition(title, tuple(Label(key, numbers.get(key, 0)) for key in keys)), work


def _lesson(entry: object, version: int) -> tuple[Edition, dict[str, StepWork]]:
    if not isinstance(entry, dict):
        raise NotationError(f"A lesson must have a title and steps, not be {quoted(entry)}.")
    steps = _listed("steps", entry.get("steps"), 2 * MAX_STEPS)
    labels = tuple(_label(step) if version > 3 else _label_of_version_3(step) for step in steps)
    if len({label.key for label in labels}) < len(labels):
        raise NotationError("One step is listed twice.")
    work = {
        label.key: _work(step)
        for label, step in zip(labels, steps, strict=True)
        if step.keys() & set(StepWork._fields)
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
        elif name in ("abridged", "withheld"):
            fields[name] = true_or_false(name, value)
        elif name == "choices":
            choices = _listed(name, value or [], MAX_ITEMS)
            fields[name] = tuple(checked_characters(name, each, MAX_TEXT) for each in choices)
        else:
            fields[name] = checked_characters(name, value, MAX_TEXT)
    if fields["kind"] not in _KINDS:
        raise NotationError(f"There is no kind of step called {quoted(fields['kind'])}.")
    return Label(**fields)


def _label_of_version_3(entry: Any) -> Label:
    """Version 3 abridges a step's words, and has a hash of the right choice once it is `folded`."""
    label = _label(entry)
    label = label._replace(abridged=bool(label.kind))
    if label.kind != Question.kind:
        return label
    # If two choices fold alike then the file does not say which of them was right.
    right = [each for each in label.choices if digest(folded(each)) == entry.get("answer")]
    return label._replace(marking=digest(*right) if len(right) == 1 else "")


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
    # Version 1 only counts hints, of which the teacher's own were always given first.
    numbers = " ".join(map(str, range(1, min(hints, MAX_ITEMS) + 1)))
    seen = checked_text("seen", entry.get("seen", numbers), MAX_BYTES)
    return StepWork(
        tuple(checked_characters("An attempt", attempt, MAX_BYTES) for attempt in attempts),
        hints,
        whole_number("undos", entry.get("undos"), 0, _MOST_COUNTED),
        true_or_false("read", entry.get("read")),
        None if ply is None else whole_number("ply", ply, 0, _MOST_COUNTED),
        frozenset(seen.split()),
    )
