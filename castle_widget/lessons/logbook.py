"""What a learner did, and its file. It holds moves and counts, and never a mark."""

from __future__ import annotations

import hashlib
import json
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..formats.atomic import write_atomically
from ..formats.disk import FilePath, as_path, naming_file, read_file
from ..formats.json_text import looks_like_json, read_json_object
from ..formats.text import MAX_BYTES
from ..formats.versions import check_version
from ..model.checks import true_or_false, whole_number
from ..model.errors import CastleError, NotationError, quoted
from .checks import MAX_TITLE, blaming, checked_text
from .goals import Predicate
from .step import Step, exercise_of

FORMAT = "castle-widget results"
VERSION = 1
_MOST_COUNTED = 10**9


@dataclass
class Work:
    """One step's record. An attempt is move text, or "yes" or "no"."""

    attempts: list[str] = field(default_factory=list)
    hints: int = 0
    undos: int = 0
    read: bool = False


class Saved(NamedTuple):
    lesson: str
    student: str
    place: str
    work: dict[str, Work]


class Logbook:
    """Work is filed under each step's position and goal, so it outlives a reworded lesson."""

    def __init__(self, title: str, steps: Sequence[Step]) -> None:
        self.title = title
        self.student = ""
        self.place = 0
        """The index of the step on show."""
        self.path: Path | None = None
        self.listeners: list[Callable[[], None]] = []
        """Called when other results have been taken up."""
        self._ids = _step_ids(steps)
        self._work = {each: Work() for each in self._ids}
        self._saving = threading.Lock()

    def __getitem__(self, index: int) -> Work:
        return self._work[self._ids[index]]

    def take_up(self, saved: Saved) -> None:
        if saved.work and not saved.work.keys() & set(self._ids):
            raise CastleError(
                f"These results are for other steps, in a lesson called {quoted(saved.lesson)}."
            )
        # Work on steps that the lesson no longer has is kept, so saving again loses nothing.
        self._work = {each: Work() for each in self._ids} | saved.work
        self.student = saved.student
        self.place = self._ids.index(saved.place) if saved.place in self._ids else 0
        for listener in tuple(self.listeners):
            listener()

    def resume(self, path: FilePath, student: str | None) -> None:
        path = as_path(path).absolute()
        name = "" if student is None else checked_text("student", student, MAX_TITLE)
        if path.exists():
            saved = read_saved(path)
            with naming_file(path):
                if name and saved.student not in ("", name):
                    raise CastleError(
                        f"These are the results of {quoted(saved.student)}, not {quoted(name)}."
                    )
                self.take_up(saved)
        self.save(path, name)
        self.student = name or self.student
        self.path = path

    def autosave(self) -> None:
        if self.path is not None:
            self.save(self.path)

    def save(self, path: FilePath, student: str = "") -> None:
        with self._saving:
            document = {
                "format": FORMAT,
                "version": VERSION,
                "lesson": self.title,
                "student": student or self.student,
                "place": self._ids[self.place],
                "steps": {key: asdict(work) for key, work in self._work.items() if work != Work()},
            }
            text = json.dumps(document, indent=2) + "\n"
            if len(text) > MAX_BYTES:
                raise CastleError(f"Results of over {MAX_BYTES // 10**6} MB cannot be saved.")
            write_atomically(path, text)


def read_saved(path: FilePath) -> Saved:
    text = read_file(path)
    with naming_file(path):
        document = read_json_object(text) if looks_like_json(text) else {}
        if document.get("format") != FORMAT:
            raise NotationError("This is not a file of lesson results.")
        check_version(document.get("version"), VERSION, "results file")
        with blaming("These results are damaged"):
            steps = document.get("steps")
            if not isinstance(steps, dict):
                raise NotationError(f"steps must be an object, not {quoted(steps)}.")
            lesson, student, place = (
                checked_text(key, document.get(key), MAX_TITLE)
                for key in ("lesson", "student", "place")
            )
            return Saved(lesson, student, place, {key: _work(each) for key, each in steps.items()})


def _work(entry: object) -> Work:
    if not isinstance(entry, dict) or not isinstance(attempts := entry.get("attempts"), list):
        raise NotationError(f"A step must list its attempts, not be {quoted(entry)}.")
    return Work(
        [checked_text("An attempt", attempt, MAX_BYTES) for attempt in attempts],
        whole_number("hints", entry.get("hints"), 0, _MOST_COUNTED),
        whole_number("undos", entry.get("undos"), 0, _MOST_COUNTED),
        true_or_false("read", entry.get("read")),
    )


def _step_ids(steps: Sequence[Step]) -> list[str]:
    """Saved files hold these, so how they are made is part of the format."""
    seen: Counter[str] = Counter()
    ids = []
    for step in steps:
        exercise, rules = exercise_of(step), step.position.variant
        goal = None if exercise is None else exercise.goal
        task = "Predicate" if isinstance(goal, Predicate) else repr(goal)
        facts = f"{rules.name} {rules.take_back} {step.position}{task}"
        seen[facts] += 1
        ids.append(hashlib.sha256(f"{facts} {seen[facts]}".encode()).hexdigest()[:12])
    return ids
