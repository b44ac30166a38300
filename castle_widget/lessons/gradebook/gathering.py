"""A class's results files, each matched with its lesson and ready to be marked afresh."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...coach.narration import listed
from ...formats.files import FilePath
from ...formats.text import warn
from ...model.errors import CastleError, quoted
from ..lesson import Lesson
from ..results import Results, StepResult
from ..results.names import same_name
from ..results.results_file import Saved
from .class_csv import check_not_handed_in, write_csv
from .downloads import Files, read_download
from .hand_ins import HandIn, printable, sort_out

Lessons = Lesson | Callable[[str], Lesson]
"""The class's lesson, or a function from a student's name to their own."""

_COLUMNS = ("student", "file", *StepResult.__annotations__)
_MOST_FILES_NAMED = 10


class Opened(NamedTuple):
    """A hand-in with its results on today's lesson, or else with the reason that it has none."""

    hand_in: HandIn
    results: Results | None = None
    problem: str = ""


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
        CastleError: There are no results in `files`, or there is too much to look through.
    """
    opened, notes = open_hand_ins(lesson, files)
    for note in notes:
        warn(note)
    rows: list[dict[str, object]] = []
    for hand_in, results, problem in opened:
        who = {**dict.fromkeys(_COLUMNS), "student": hand_in.student, "file": hand_in.file}
        if results is None:
            rows.append({**who, "outcome": "unreadable", "reason": problem})
            continue
        notes = results.progress.notes()
        for record in results.records:
            rows.append({**who, **record, "note": " ".join([record["note"], *notes]).strip()})
    if out is not None:
        check_not_handed_in(out, (each.hand_in.path for each in opened))
        write_csv(out, _COLUMNS, rows)
    return rows


def open_hand_ins(
    lesson: Lessons, files: Files, roster: Sequence[str] = ()
) -> tuple[list[Opened], list[str]]:
    """Every hand-in, and a note of any files that were passed over."""
    if not isinstance(lesson, Lesson) and not callable(lesson):
        raise CastleError(f"A Lesson is needed to mark results, not {quoted(lesson)}.")
    hand_ins, passed_over = sort_out(read_download(files), roster)
    if not hand_ins and not roster:
        raise CastleError(f"There are no results in {files}.")
    return [_opened(lesson, each, roster) for each in hand_ins], list(_notes_on(passed_over))


def _notes_on(passed_over: Sequence[Path]) -> Iterator[str]:
    names = [printable(path.name) for path in passed_over]
    if len(names) > _MOST_FILES_NAMED:
        names[_MOST_FILES_NAMED:] = [f"{len(names) - _MOST_FILES_NAMED} more"]
    if names:
        yield f"These files hold no results, and were passed over: {listed(names)}."


def _opened(lessons: Lessons, hand_in: HandIn, roster: Sequence[str]) -> Opened:
    if (saved := hand_in.saved) is None:
        return Opened(hand_in, problem=printable(hand_in.problem))
    if isinstance(lessons, Lesson):
        return _on_lesson(lessons, hand_in, saved)
    tries = []
    for name in _seeds(hand_in, saved, roster):
        try:
            lesson = lessons(name)
        except Exception as error:
            problem = (
                f"Making the lesson for {quoted(name)} raised {type(error).__name__}: {error}."
            )
            tries.append(Opened(hand_in, problem=printable(problem)))
            continue
        if not isinstance(lesson, Lesson):
            raise CastleError(f"A Lesson is needed to mark results, not {quoted(lesson)}.")
        tries.append(opened := _on_lesson(lesson, hand_in, saved))
        if _misfits(opened) == (False, 0):
            break
    best = min(tries, key=_misfits)
    if best.results is None and not saved.student:
        problem = (
            "The lesson was resumed with no student=, so the file does not say whose lesson to "
            f"mark it by, and {quoted(printable(hand_in.path.stem))} does not fit. Rename the file "
            f"to the name that the lesson was made from. {best.problem}"
        )
        return best._replace(problem=problem)
    return best


def _seeds(hand_in: HandIn, saved: Saved, roster: Sequence[str]) -> list[str]:
    """The texts that a student's own lesson may have been made from, the likeliest first."""
    if not (name := saved.student):
        return list(dict.fromkeys([hand_in.path.stem, hand_in.student]))
    # Earlier releases saved a name without the space that was pasted with it.
    padded = [] if saved.spellings else [f"{name} ", f" {name}"]
    spellings = [*saved.spellings, name, *roster, *padded]
    return [each for each in dict.fromkeys(spellings) if same_name(each, name)]


def _misfits(opened: Opened) -> tuple[bool, int]:
    """Whether the file is not of the lesson, and at how many steps it was done on other cards."""
    if opened.results is None:
        return True, 0
    progress = opened.results.progress
    done = (progress.done(index) for index in range(len(progress.steps)))
    moved = sum(any(not origin.same_cards for origin, _ in each) for each in done)
    return False, moved + len(progress.notes())


def _on_lesson(lesson: Lesson, hand_in: HandIn, saved: Saved) -> Opened:
    results = Results(lesson.title, lesson.steps)
    try:
        results.progress.take_for_marking(saved)
    except CastleError as error:
        return Opened(hand_in, problem=str(error))
    return Opened(hand_in, results)
