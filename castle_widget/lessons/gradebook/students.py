"""One row of a gradebook for each student, from all the files that are theirs."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...coach.narration import listed
from ...model.errors import quoted
from ..results import progress_of
from ..results.names import name_key
from ..results.progress import Progress
from ..results.scoring import Score, total
from ..step import exercise_of
from .gathering import Opened
from .hand_ins import HandIn, printable, shortened
from .roster import Roster


class Student(NamedTuple):
    """A student's marks, from the one file of theirs that counts."""

    hand_in: HandIn
    notes: tuple[str, ...]
    """All that their teacher should look into. If they have no mark, the first says why."""
    progress: Progress | None = None
    """Their work, or None if they handed in nothing that can be marked."""
    scores: Mapping[int, Score] = {}
    """By step number."""
    canvas_id: str = ""

    @property
    def name(self) -> str:
        return self.hand_in.student

    @property
    def points(self) -> float | None:
        # A file that cannot be marked must not reach a learning platform as a zero.
        return None if self.progress is None else total(s.points for s in self.scores.values())

    @property
    def out_of(self) -> float | None:
        if self.progress is None:
            return None
        return total(self.progress.steps[number - 1].points for number in self.scores)


def students_of(opened: Sequence[Opened], roster: Roster) -> list[Student]:
    """Each student once, by name."""
    files: dict[str, list[Student]] = defaultdict(list)
    for each in opened:
        files[name_key(each.hand_in.student)].append(_marked(each))
    students = (_enrolled(_best_of(theirs), roster) for theirs in files.values())
    return sorted(students, key=_register_order)


def _marked(opened: Opened) -> Student:
    if opened.results is None:
        return Student(opened.hand_in, (opened.problem, *opened.notes))
    progress = progress_of(opened.results)
    numbers = (number for number, step in enumerate(progress.steps, 1) if exercise_of(step))
    scores = {number: progress.score(number - 1) for number in numbers}
    notes = *opened.notes, *(note for score in scores.values() for note in score.notes)
    return Student(opened.hand_in, notes, progress, scores)


def _best_of(files: Sequence[Student]) -> Student:
    if len(files) == 1:
        return files[0]
    best, *_ = files = sorted(files, key=_completeness, reverse=True)
    described = [
        f"{printable(path.as_posix())} ({each.notes[0].removesuffix('.')})"
        if each.points is None
        else f"{printable(path.as_posix())} ({each.points:g} of {each.out_of:g})"
        for each, path in zip(files, shortened([f.hand_in.found.path for f in files]), strict=True)
    ]
    counted = "" if best.points is None else f" Counted: {described.pop(0)}."
    note = f"This student has {len(files)} files.{counted} Not counted: {listed(described)}."
    # A file that came by another way, as by email, goes back through the student's account.
    own = next((each.hand_in for each in files if each.hand_in.account), best.hand_in)
    return best._replace(hand_in=own._replace(found=best.hand_in.found), notes=(*best.notes, note))


def _enrolled(student: Student, roster: Roster) -> Student:
    """The student with their ID on Canvas, and with a note if the roster lacks them."""
    row, account = roster.students.get(name_key(student.name)), student.hand_in.account
    if roster.students and row is None:
        note = "This name is not on the roster."
        if like := roster.find(student.name.lstrip("0")):
            note += f" It has {quoted(like.student)}: pandas and spreadsheets drop leading zeros."
        student = student._replace(notes=(*student.notes, note))
    known = account if account and account.name else row
    return student._replace(canvas_id=known.number if known and known.platform == "Canvas" else "")


def _completeness(student: Student) -> tuple[float, int]:
    attempts = sum(len(score.attempts) for score in student.scores.values())
    return -1 if student.points is None else student.points, attempts


def _register_order(student: Student) -> str:
    """By name, with "s9" before "s10"."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name_key(student.name))
