"""A class at a glance: each student's points, and what went wrong most often at each step."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from ...formats.files import FilePath, as_path, explaining_failure, write_atomically
from ...model.drawing import html_of
from ...model.wording import counted
from ..lesson import Lesson
from ..results.names import name_key
from .class_csv import check_not_handed_in, write_csv
from .common_mistakes import commonest_mistake
from .downloads import Files
from .gathering import Lessons, open_hand_ins
from .students import Student, read_roster, students_of

_CANVAS_COLUMNS = "Student", "ID", "SIS User ID", "SIS Login ID", "Section"
"""Canvas expects a file to begin so. It looks for a student by each ID, and then by name."""
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_LONGEST_FILE_NAME = 50


class Gradebook:
    """A class's marks, as `gradebook` returns them.

    In a cell it draws a grid of students by steps, the notes, and each step's commonest mistake.
    """

    def __init__(
        self,
        lesson: Lessons,
        students: Sequence[Student],
        notes: Sequence[str],
        paths: Sequence[Path],
    ) -> None:
        self._paths = paths
        self.students = students
        """What the pages are drawn from.

        :meta private:
        """
        self.notes = tuple(notes)
        """Notes that concern no one student, such as which loose files were passed over."""
        class_work = [each.progress for each in students if each.progress]
        lessons = [lesson] if isinstance(lesson, Lesson) else class_work[::-1]
        self.title = lessons[-1].title if lessons else "No lesson"
        """The lesson's title."""
        exercises = {
            number: step
            for each in lessons
            for number, step in enumerate(each.steps, 1)
            if step.exercise
        }
        self.steps = dict(sorted(exercises.items()))
        """The exercises by number. Where each student had their own, these are the first's.

        :meta private:
        """
        self.mistakes = {
            number: mistake
            for number in self.steps
            if (mistake := commonest_mistake(class_work, number - 1))
        }
        """The commonest wrong move or answer at each step that had one, by the step's number.

        :meta private:
        """

    @property
    def records(self) -> list[dict[str, object]]:
        """A dict for each student, ready for pandas.

        The keys are `student`, `points`, `out_of`, one such as `step 2` for each exercise, `note`
        and `file`. The points are None, never 0, for a student with nothing that can be marked.
        """
        return [
            {
                "student": student.name,
                "points": student.points,
                "out_of": student.out_of,
                **{
                    f"step {number}": score.points
                    if (score := student.scores.get(number))
                    else None
                    for number in self.steps
                },
                "note": " ".join(student.notes),
                "file": student.file,
            }
            for student in self.students
        ]

    def save(self, path: FilePath) -> None:
        """Write the marks as CSV for Canvas or Moodle to import, or as a page to read.

        Args:
            path: A name that ends in ".html" gets the page that a cell shows. Any other gets CSV,
                with one row for each student.

        Raises:
            CastleError: The name is that of a hand-in, or promises another format, as ".xlsx" does.
        """
        check_not_handed_in(path, self._paths)
        if as_path(path).suffix.lower() in (".html", ".htm"):
            from ...display.reports.gradebook import gradebook_page

            write_atomically(path, gradebook_page(self))
            return
        steps = (f"step {number}" for number in self.steps)
        columns = *_CANVAS_COLUMNS, "student", "points", "out_of", *steps, "note", "file"
        # "ID" is left empty: Canvas would take a student's number there for one of its own.
        rows = (
            dict.fromkeys(_CANVAS_COLUMNS, record["student"]) | {"ID": "", "Section": ""} | record
            for record in self.records
        )
        write_csv(path, columns, rows)

    def feedback(self, folder: FilePath) -> list[Path]:
        """Write each student a self-contained HTML page about their own work.

        A page has the student's points and, for each exercise, what they did, the mark's reason,
        and a picture of any losing move. A student with nothing to mark gets a page that says why.

        Args:
            folder: Where to put the pages, which are named after the students. It is made if need
                be, and pages from an earlier marking are replaced.

        Returns:
            The pages' paths, in the order of `records`.
        """
        from ...display.pages.feedback import feedback_page

        folder = as_path(folder)
        paths = [folder / name for name in _page_names(each.name for each in self.students)]
        pages = [feedback_page(self.title, student) for student in self.students]
        with explaining_failure("write", folder):
            folder.mkdir(parents=True, exist_ok=True)
        for path, page in zip(paths, pages, strict=True):
            write_atomically(path, page)
        return paths

    def __repr__(self) -> str:
        flagged = sum(bool(student.notes) for student in self.students)
        notes = f", {flagged} with a note" if flagged else ""
        notes += ", and files that were passed over" if self.notes else ""
        return f"<Gradebook of {self.title!r}: {counted(len(self.students), 'student')}{notes}>"

    def _repr_html_(self) -> str:
        return html_of(self)


def gradebook(lesson: Lessons, files: Files, *, roster: Iterable[str] | None = None) -> Gradebook:
    """Mark a class's results files afresh, against the lesson as it stands today.

    A step's points go to any attempt that passes, but at a question only to the first answer,
    since a wrong one gives the rest away. Work that is not counted, and a student with nothing to
    mark, always get a note that says why.

    Args:
        lesson: The lesson, or a function from a student's name to their own lesson.
        files: The zip that Canvas or Moodle gives, a folder, a pattern such as `"*/week1.json"`,
            or a list of those or of paths.
        roster: The names of the class, as the students give them to `resume`. Each gets one row,
            even if nothing was handed in, and any other name gets a note.

    Returns:
        The marks, with one row for each student.

    Raises:
        CastleError: There are no results in `files`, or there is too much to look through.
    """
    names = None if roster is None else read_roster(roster)
    opened, notes = open_hand_ins(lesson, files, names or ())
    paths = [each.hand_in.path for each in opened]
    return Gradebook(lesson, students_of(opened, names), notes, paths)


def _page_names(students: Iterable[str]) -> Iterator[str]:
    """File names that every system allows, and that differ even where case is ignored."""
    taken: set[str] = set()
    for student in students:
        name = re.sub(r"[^\w@.+ -]+", "_", unicodedata.normalize("NFC", student))
        name = name[:_LONGEST_FILE_NAME].strip(". ") or "student"
        name = f"_{name}" if _RESERVED_ON_WINDOWS.match(name) else name
        numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
        name = next(each for each in numbered if name_key(each) not in taken)
        taken.add(name_key(name))
        yield f"{name}.html"
