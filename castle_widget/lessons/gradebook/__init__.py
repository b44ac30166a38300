"""A class at a glance: each student's points, and what went wrong most often at each step."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ...formats.files import FilePath, as_path, explaining_failure, write_atomically
from ...model.drawing import html_of
from ...model.wording import counted
from .class_csv import write_csv
from .class_marks import ClassMarks, class_marks
from .downloads import Files
from .gathering import Lessons, open_hand_ins
from .pages import check_replaceable, page_names, page_of
from .roster import read_roster
from .students import students_of

_CANVAS_COLUMNS = "Student", "ID", "SIS User ID", "SIS Login ID", "Section"
"""Canvas expects a file to begin so. It looks for a student by each ID, and then by name."""


class Gradebook:
    """A class's marks, as `gradebook` returns them.

    In a cell it draws a grid of students by steps, the notes, and each step's commonest mistake.
    """

    def __init__(self, marks: ClassMarks) -> None:
        self._marks = marks
        self.title = marks.title
        """The lesson's title."""
        self.notes = marks.notes
        """Notes that concern no one student, such as how a corrected question was marked."""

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
                    for number in self._marks.steps
                },
                "note": " ".join(student.notes),
                "file": student.hand_in.file,
            }
            for student in self._marks.students
        ]

    def save(self, path: FilePath) -> None:
        """Write the marks as CSV for Canvas or Moodle to import, or as a page to read.

        Args:
            path: A name that ends in ".html" gets the page that a cell shows. Any other gets CSV,
                with a row for each student who has a mark. An empty cell could erase a grade.

        Raises:
            CastleError: A file of another kind is there, or the name promises another format, as
                ".xlsx" does.
        """
        if as_path(path).suffix.lower() in (".html", ".htm"):
            check_replaceable(as_path(path))
            write_atomically(path, page_of(self._marks, self.title))
            return
        steps = (f"step {number}" for number in self._marks.steps)
        columns = *_CANVAS_COLUMNS, "student", "points", "out_of", *steps, "note", "file"
        rows = (
            dict.fromkeys(_CANVAS_COLUMNS, each.name) | {"ID": each.canvas_id, "Section": ""} | row
            for each, row in zip(self._marks.students, self.records, strict=True)
            if each.points is not None
        )
        write_csv(path, columns, rows)

    def feedback(self, folder: FilePath) -> list[Path]:
        """Write each student a self-contained HTML page about their own work.

        A page has the student's points and, for each exercise, what they did, the mark's reason,
        and a picture of any losing move. A student with nothing to mark gets a page that says why.

        Args:
            folder: Where to put the pages. It is made if need be, and pages from an earlier marking
                are replaced. They are named after the students or, for a download from Canvas or
                Moodle, so that the platform takes a zip of them back.

        Returns:
            The pages' paths, in the order of `records`.

        Raises:
            CastleError: A file of another kind has a page's name. Then no page is written.
        """
        folder, students = as_path(folder), self._marks.students
        paths = [folder / name for name in page_names(each.hand_in for each in students)]
        for path in paths:
            check_replaceable(path)
        pages = [page_of(student, self.title) for student in students]
        with explaining_failure("write", folder):
            folder.mkdir(parents=True, exist_ok=True)
        for path, page in zip(paths, pages, strict=True):
            write_atomically(path, page)
        return paths

    def __repr__(self) -> str:
        students = self._marks.students
        flagged = sum(bool(student.notes) for student in students)
        notes = f", {flagged} with a note" if flagged else ""
        notes += f", and {counted(len(self.notes), 'note')} on the class" if self.notes else ""
        return f"<Gradebook of {self.title!r}: {counted(len(students), 'student')}{notes}>"

    def _repr_html_(self) -> str:
        return html_of(self._marks)


def gradebook(
    lesson: Lessons, files: Files, *, roster: FilePath | Iterable[object] | None = None
) -> Gradebook:
    """Mark a class's results files afresh, against the lesson as it stands today.

    Work that is not counted, and a student with nothing to mark, always get a note that says why.

    Args:
        lesson: The lesson with its answers, or a function from a student's name to their own.
        files: The zip that Canvas or Moodle gives, a folder, a pattern such as `"*/week1.json"`,
            or a list of those or of paths.
        roster: The path of the CSV that Canvas or Moodle exports, or a list of the names that the
            students give to `resume`. Each student on it gets one row, even if nothing was handed
            in, and anyone else gets a note.

    Returns:
        The marks, with one row for each student.

    Raises:
        CastleError: There are no results in `files`, or there is too much to look through.
    """
    enrolled = read_roster(() if roster is None else roster)
    opened, notes = open_hand_ins(lesson, files, enrolled)
    return Gradebook(class_marks(lesson, students_of(opened, enrolled), notes))
