"""A class's results files, each matched with its lesson and ready to be marked afresh."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ...formats.files import FilePath
from ...formats.text import warn
from ...model.errors import CastleError, quoted
from ..lesson import Lesson
from ..results import Results, StepResult, marked_results, progress_of
from ..results.names import name_key, same_name
from ..results.results_file import Saved
from ..step import is_withheld
from .class_csv import write_csv
from .downloads import Files, read_download
from .hand_ins import HandIn, printable, sort_out
from .roster import Roster

Lessons = Lesson | Callable[[str], Lesson]
"""The class's lesson, or a function from a student's name to their own."""

_COLUMNS = ("student", "file", *StepResult.__annotations__)


class Opened(NamedTuple):
    """A hand-in with its results on today's lesson, or else with the reason that it has none."""

    hand_in: HandIn
    results: Results | None = None
    problem: str = ""
    made_for: str = ""
    """The name that the lesson was made from, where each student has their own."""

    @property
    def notes(self) -> tuple[str, ...]:
        """What the teacher should know of whose work this is."""
        notes, name = self.hand_in.notes, self.hand_in.found.student
        if name and self.made_for and not same_name(self.made_for, name):
            notes += (f"The work is on the lesson that was made for {quoted(self.made_for)}.",)
        if self.results and not name and not self.hand_in.account:
            notes += ("The file holds no student's name.",)
        return notes


def gather_results(
    lesson: Lessons, files: Files, *, out: FilePath | None = None
) -> list[dict[str, object]]:
    """Mark a class's results files, in detail: one row for each file and exercise.

    Args:
        lesson: The lesson, or a function from a student's name to their own lesson.
        files: A folder, a zip, a pattern such as `"*/week1.json"`, or a list of those or of paths.
        out: A CSV file to write the rows to.

    Returns:
        Each student's `Results.records`, with the keys `student` and `file` added. A hand-in that
        cannot be marked gets one row, whose `outcome` is "unreadable" and whose `reason` says why.

    Raises:
        CastleError: There are no results in `files`, there is too much to look through, or `out`
            is a file of another kind.
    """
    opened, passed_over = open_hand_ins(lesson, files, Roster(()))
    for note in passed_over:
        warn(note)
    rows: list[dict[str, object]] = []
    for each in opened:
        who = {
            **dict.fromkeys(_COLUMNS),
            "student": each.hand_in.student,
            "file": each.hand_in.file,
        }
        if each.results is None:
            rows.append({**who, "outcome": "unreadable", "reason": each.problem})
            continue
        progress = progress_of(each.results)
        notes = *each.notes, *progress.changes()
        for record in each.results.records:
            theirs = progress.score(record["step"] - 1).notes
            note = " ".join(dict.fromkeys([record["note"], *theirs, *notes]))
            rows.append({**who, **record, "note": note.strip()})
    if out is not None:
        write_csv(out, _COLUMNS, rows)
    return rows


def open_hand_ins(lesson: Lessons, files: Files, roster: Roster) -> tuple[list[Opened], list[str]]:
    """Every hand-in, and a note of any files that were passed over."""
    if not callable(lesson):
        _check_lesson(lesson)
    hand_ins, notes = sort_out(read_download(files), roster)
    if not hand_ins:
        raise CastleError(f"There are no results in {files}.")
    names = {name_key(each.student) for each in hand_ins}
    return [_opened(lesson, each, names) for each in hand_ins], notes


def _check_lesson(lesson: object) -> None:
    if not isinstance(lesson, Lesson):
        raise CastleError(f"A Lesson is needed to mark results, not {quoted(lesson)}.")
    if any(map(is_withheld, lesson.steps)):
        raise CastleError(
            "This is the students' copy of the lesson, which has no answers to mark by. "
            "Give the lesson that it was made from."
        )


def _opened(lessons: Lessons, hand_in: HandIn, class_names: set[str]) -> Opened:
    if (saved := hand_in.found.saved) is None:
        return Opened(hand_in, problem=printable(hand_in.found.problem))
    if isinstance(lessons, Lesson):
        return _on_lesson(lessons, hand_in, saved)
    tries = []
    for name in _seeds(hand_in, saved):
        try:
            lesson = lessons(name)
        except Exception as error:
            problem = (
                f"Making the lesson for {quoted(name)} raised {type(error).__name__}: {error}."
            )
            tries.append(Opened(hand_in, problem=printable(problem)))
            continue
        _check_lesson(lesson)
        tries.append(opened := _on_lesson(lesson, hand_in, saved)._replace(made_for=name))
        if _misfits(opened) == (False, 0):
            break
    best = min(tries, key=_misfits)
    if not saved.student and best.made_for not in saved.spellings and any(_misfits(best)):
        problem = (
            "The lesson was resumed with no student=, so the file does not say whose lesson to "
            "mark it by. Rename the file to the name that the lesson was made from."
        )
        return Opened(hand_in, problem=f"{problem} {best.problem}".strip())
    if best.results is None:
        return Opened(hand_in, problem=best.problem)
    if name_key(best.made_for) in class_names and not same_name(best.made_for, hand_in.student):
        problem = f"The work is on the lesson of another student, {quoted(best.made_for)}."
        return Opened(hand_in, problem=problem)
    return best


def _seeds(hand_in: HandIn, saved: Saved) -> list[str]:
    """The texts that a student's own lesson may have been made from, their own name first."""
    name = saved.student or hand_in.found.path.stem
    # Files of version 1 and 2 hold a name without the space that was pasted with it.
    padded = [] if saved.spellings else [f"{name} ", f" {name}"]
    names = dict.fromkeys([*saved.spellings, name, hand_in.student, *padded])
    return sorted(names, key=lambda each: bool(saved.student) and not same_name(each, name))


def _misfits(opened: Opened) -> tuple[bool, int]:
    """Whether the file is not of the lesson, and at how many steps it was done on other cards."""
    return (False, progress_of(opened.results).misfits) if opened.results else (True, 0)


def _on_lesson(lesson: Lesson, hand_in: HandIn, saved: Saved) -> Opened:
    seed = progress_of(lesson.results).seed
    try:
        return Opened(hand_in, marked_results(lesson.title, lesson.steps, saved, seed=seed))
    except CastleError as error:
        return Opened(hand_in, problem=str(error))
