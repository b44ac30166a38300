"""One row of a gradebook for each student, from all the files that are theirs."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ...coach.narration import listed
from ...model.errors import CastleError, quoted
from ..checks import MAX_TITLE, checked_items, checked_text
from ..results.names import name_key
from ..results.progress import Progress
from ..results.scoring import Score, total
from .downloads import MOST_FILES
from .gathering import Opened


class Student(NamedTuple):
    """A student's marks, from the one file of theirs that counts."""

    name: str
    file: str = ""
    progress: Progress | None = None
    """Their work, or None if they handed in nothing that can be marked."""
    scores: Mapping[int, Score] = {}
    """By step number."""
    problem: str = ""
    """Why there is no work to mark."""
    notes: tuple[str, ...] = ()
    """All that their teacher should look into, the problem included."""

    @property
    def points(self) -> float | None:
        # A file that cannot be marked must not reach a learning platform as a zero.
        return None if self.progress is None else total(s.points for s in self.scores.values())

    @property
    def out_of(self) -> float | None:
        if self.progress is None:
            return None
        return total(self.progress.steps[number - 1].points for number in self.scores)


def read_roster(roster: object) -> list[str]:
    """The names, each once. Student numbers become text, and blank lines are left out."""
    if isinstance(roster, str | bytes | PathLike) or not isinstance(roster, Iterable):
        raise CastleError(f'roster is a list of names, as in ["apark"], not {quoted(roster)}.')
    if getattr(roster, "ndim", 1) > 1:
        raise CastleError('roster is one column of names, as in table["login"], not a whole table.')
    names: dict[str, str] = {}
    for each in checked_items("names in the roster", iter(roster), MOST_FILES):
        text = str(each) if isinstance(each, Integral) else each
        name = checked_text("A name in the roster", text, MAX_TITLE).removeprefix("\ufeff")
        names.setdefault(name_key(name), name)
    return [name for key, name in names.items() if key]


def students_of(opened: Sequence[Opened], roster: Sequence[str] | None) -> list[Student]:
    """Each student once, by name, with those who have no points last."""
    files: dict[str, list[Student]] = defaultdict(list)
    for each in opened:
        files[name_key(each.hand_in.student)].append(_marked(each))
    students = {key: _best_of(theirs) for key, theirs in files.items()}
    if roster is not None:
        enrolled = {name_key(name): name for name in roster}
        for key in students.keys() - enrolled.keys():
            students[key] = _noted(students[key], "This name is not on the roster.")
        for key, name in enrolled.items():
            # The platform knows a student by the roster's spelling.
            missing = _unmarked(name, "", "Nothing was handed in under this name.")
            students[key] = students.get(key, missing)._replace(name=name)
    return sorted(students.values(), key=_register_order)


def _unmarked(name: str, file: str, problem: str) -> Student:
    return Student(name, file, problem=problem, notes=(problem,))


def _noted(student: Student, note: str) -> Student:
    return student._replace(notes=(*student.notes, note))


def _marked(opened: Opened) -> Student:
    hand_in = opened.hand_in
    if opened.results is None:
        return _unmarked(hand_in.student, hand_in.file, opened.problem)
    progress, scores = opened.results.progress, {}
    notes = [] if progress.student else ["The file holds no student's name."]
    notes += progress.notes()
    for number, step in enumerate(progress.steps, 1):
        if step.exercise is None:
            continue
        scores[number] = score = progress.score(number - 1)
        notes += (f"Step {number} {note}" for note in score.notes)
        if (best := score.best) and best.step.exercise:
            notes += (f"Step {number}: {note}" for note in best.step.exercise.notes(best.attempt))
    return Student(hand_in.student, hand_in.file, progress, scores, notes=tuple(notes))


def _best_of(files: Sequence[Student]) -> Student:
    best = max(files, key=_completeness)
    if len(files) == 1:
        return best
    # The folder that all the files are in would only make the note longer.
    shared = set.intersection(*(set(Path(each.file).parents) for each in files))

    def described(student: Student) -> str:
        path = Path(student.file)
        file = path.relative_to(max(shared)).as_posix() if shared else student.file
        if student.points is None:
            return f"{file} ({student.problem.removesuffix('.')})"
        return f"{file} ({student.points:g} of {student.out_of:g})"

    others = listed([described(each) for each in files if each is not best])
    counted = "" if best.points is None else f" Counted: {described(best)}."
    return _noted(best, f"{len(files)} files have this name.{counted} Not counted: {others}.")


def _completeness(student: Student) -> tuple[float, int]:
    attempts = sum(len(score.attempts) for score in student.scores.values())
    return -1 if student.points is None else student.points, attempts


def _register_order(student: Student) -> tuple[bool, str]:
    """By name, with "s9" before "s10"."""
    name = re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name_key(student.name))
    return student.points is None, name
