"""A learner's work as it is saved. The file holds moves and counts, and never a mark."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..formats.files import FilePath, read_file, write_atomically
from ..formats.json_text import check_version, looks_like_json, read_json_object
from ..formats.text import MAX_BYTES
from ..model.errors import CastleError, NotationError, prefixed, quoted, true_or_false, whole_number
from .checks import MAX_ITEMS, MAX_TITLE, checked_text
from .step import Step

FORMAT = "castle-widget results"
VERSION = 2
_MOST_COUNTED = 10**9


class Work(NamedTuple):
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
    """A whole file. Steps are named by their ids."""

    lesson: str
    student: str
    place: str
    work: Mapping[str, Work]
    contents: tuple[str, ...]
    """Every step of the lesson, tried or not. The first release did not list them."""
    version: int

    @property
    def ids(self) -> set[str]:
        """The steps that the file's lesson is known to have had."""
        return {*self.work, *self.contents} or {self.place}


def step_ids(steps: Sequence[Step]) -> list[tuple[str, ...]]:
    """For each step, the ids of what it was formerly and then its own.

    Saved files hold these, so how they are made is part of the format. They come from the position
    and the goal, so that work outlives a lesson's being reworded or reordered.
    """
    sharing = Counter(map(_facts, steps))
    seen: Counter[str] = Counter()

    def step_id(step: Step) -> str:
        facts = _facts(step)
        # Only their words tell apart two true-or-false questions, or two pages of reading.
        if step.choices and sharing[facts] > 1:
            facts += step.text
        elif step.position is None and step.exercise is None:
            facts += step.title or step.text
        seen[facts] += 1
        return hashlib.sha256(f"{facts} {seen[facts]}".encode()).hexdigest()[:12]

    return [tuple(map(step_id, (*step.formerly, step))) for step in steps]


def _facts(step: Step) -> str:
    goal = "None" if step.exercise is None else step.exercise.signature
    if (rules := step.variant) is None:
        return goal
    cards = step.position or f"{rules.rows} {rules.top_rank} {rules.free_cells} "
    return f"{rules.name} {rules.take_back} {cards}{goal}"


def write_saved(saved: Saved, path: FilePath) -> None:
    document = {
        "format": FORMAT,
        "version": saved.version,
        "lesson": saved.lesson,
        "student": saved.student,
        "place": saved.place,
        "contents": " ".join(saved.contents),
        "steps": {key: _entry(work) for key, work in saved.work.items() if work != Work()},
    }
    text = json.dumps(document, indent=2) + "\n"
    if len(text) > MAX_BYTES:
        raise CastleError(f"Results of over {MAX_BYTES // 10**6} MB cannot be saved.")
    write_atomically(path, text)


def read_saved(path: FilePath) -> Saved:
    text = read_file(path)
    with prefixed(path):
        document = read_json_object(text) if looks_like_json(text) else {}
        if document.get("format") != FORMAT:
            raise NotationError("This is not a file of lesson results.")
        version: Any = document.get("version")
        check_version(version, VERSION, "results file")
        with prefixed("These results are damaged"):
            steps = document.get("steps")
            if not isinstance(steps, dict):
                raise NotationError(f"steps must be an object, not {quoted(steps)}.")
            lesson, student, place = (
                checked_text(key, document.get(key), MAX_TITLE)
                for key in ("lesson", "student", "place")
            )
            work = {key: _work(each) for key, each in steps.items()}
            contents = checked_text("contents", document.get("contents", ""), MAX_BYTES)
            return Saved(lesson, student, place, work, tuple(contents.split()), version)


def _entry(work: Work) -> dict[str, object]:
    entry = work._asdict() | {"seen": " ".join(sorted(work.seen)) or None}
    return {key: value for key, value in entry.items() if value is not None}


def _work(entry: object) -> Work:
    if not isinstance(entry, dict) or not isinstance(attempts := entry.get("attempts"), list):
        raise NotationError(f"A step must list its attempts, not be {quoted(entry)}.")
    hints, ply = whole_number("hints", entry.get("hints"), 0, _MOST_COUNTED), entry.get("ply")
    # The first release only counted hints, and it always gave the teacher's own first.
    numbers = " ".join(map(str, range(1, min(hints, MAX_ITEMS) + 1)))
    seen = checked_text("seen", entry.get("seen", numbers), MAX_BYTES)
    return Work(
        tuple(checked_text("An attempt", attempt, MAX_BYTES) for attempt in attempts),
        hints,
        whole_number("undos", entry.get("undos"), 0, _MOST_COUNTED),
        true_or_false("read", entry.get("read")),
        None if ply is None else whole_number("ply", ply, 0, _MOST_COUNTED),
        frozenset(seen.split()),
    )
