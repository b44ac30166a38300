"""A class at a glance: each student's points, and what went wrong most often at each step."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ..coach.narration import listed
from ..formats.files import FilePath
from ..model.moves import Move
from ..model.position import Position
from ..model.wording import counted
from ..solver import finish
from .exercise import Mark
from .gathering import Files, HandIn, Lessons, read_hand_ins, write_csv
from .lesson import Lesson
from .plays import Play
from .progress import Progress
from .questions import folded
from .step import Step

_CANVAS_COLUMNS = "Student", "ID", "SIS User ID", "SIS Login ID", "Section"
"""Canvas expects a file to begin so. It looks for a student by each ID, and then by name."""


class Score(NamedTuple):
    """How one student did at one step."""

    points: float
    mark: Mark | None
    attempts: int
    hints: int


class Student(NamedTuple):
    hand_in: HandIn
    """The file that counts."""
    scores: dict[int, Score]
    """By step number."""
    notes: tuple[str, ...]

    @property
    def points(self) -> float | None:
        # A file that cannot be marked must not reach a learning platform as a zero.
        if self.hand_in.results is None:
            return None
        return _total([score.points for score in self.scores.values()])

    @property
    def out_of(self) -> float | None:
        if self.hand_in.results is None:
            return None
        steps = self.hand_in.results.progress.steps
        return _total([steps[number - 1].points for number in self.scores])


class Mistake(NamedTuple):
    """A wrong move with the position that it was made in, or a wrong answer to a question."""

    wrong: Move | str
    position: Position | None
    reason: str
    students: int = 1


class Gradebook:
    """A class's marks. Get one from `gradebook`."""

    def __init__(self, lesson: Lessons, hand_ins: Sequence[HandIn]) -> None:
        self._hand_ins = hand_ins
        self.students = sorted(_students(hand_ins), key=_register_order)
        marked = [each.hand_in.results.progress for each in self.students if each.hand_in.results]
        lessons = [lesson] if isinstance(lesson, Lesson) else marked[::-1]
        self.title = lessons[-1].title if lessons else "No lesson"
        exercises = (_exercises(each.steps) for each in lessons)
        self.steps = dict(
            sorted({n: step for each in exercises for n, step in each.items()}.items())
        )
        """The exercises by number. Where each student had their own, these are the first's."""
        self.mistakes = {
            number: mistake for number in self.steps if (mistake := _commonest(marked, number - 1))
        }

    @property
    def records(self) -> list[dict[str, object]]:
        """A dict for each student, ready for pandas."""
        return [
            {
                "student": student.hand_in.student,
                "points": student.points,
                "out_of": student.out_of,
                **{
                    f"step {number}": score.points
                    if (score := student.scores.get(number))
                    else None
                    for number in self.steps
                },
                "note": " ".join(student.notes),
                "file": student.hand_in.file,
            }
            for student in self.students
        ]

    def save(self, path: FilePath) -> None:
        """Write the records as CSV, one row for each student, for Canvas or Moodle to import."""
        steps = (f"step {number}" for number in self.steps)
        columns = *_CANVAS_COLUMNS, "student", "points", "out_of", *steps, "note", "file"
        # "ID" is left empty: Canvas would take a student's number there for one of its own.
        rows = (
            dict.fromkeys(_CANVAS_COLUMNS, record["student"]) | {"ID": "", "Section": ""} | record
            for record in self.records
        )
        write_csv(path, columns, rows, self._hand_ins)

    def __repr__(self) -> str:
        flagged = sum(bool(student.notes) for student in self.students)
        notes = f", {flagged} with a note" if flagged else ""
        return f"<Gradebook of {self.title!r}: {counted(len(self.students), 'student')}{notes}>"

    def _repr_html_(self) -> str:
        from ..pictures.results import gradebook_html

        return gradebook_html(self)


def gradebook(lesson: Lessons, files: Files) -> Gradebook:
    """Mark a class's results files afresh. It takes what `gather_results` takes.

    A step's points go to any attempt that passes, but at a question only to the first answer.
    """
    return Gradebook(lesson, read_hand_ins(lesson, files))


def _register_order(student: Student) -> tuple[bool, str]:
    """By name, with "s9" before "s10". What could not be marked comes last."""
    name = re.sub("[0-9]+", lambda digits: digits[0].zfill(20), folded(student.hand_in.student))
    return student.points is None, name


def _exercises(steps: Sequence[Step]) -> dict[int, Step]:
    return {number: step for number, step in enumerate(steps, 1) if step.exercise}


def _total(points: Sequence[float]) -> float:
    """A sum in which 0.1 and 0.2 make 0.3."""
    return round(sum(points), 6)


def _students(hand_ins: Sequence[HandIn]) -> Iterator[Student]:
    by_name = defaultdict(list)
    for hand_in in hand_ins:
        # Files with no student's name are never taken for one student's.
        name = folded(hand_in.student) if hand_in.named else hand_in.file
        by_name[hand_in.named, name].append(_scored(hand_in))
    for files in by_name.values():
        best = max(files, key=_completeness)
        if others := [_described(each) for each in files if each is not best]:
            note = f"{len(files)} files have this name. Counted: {_described(best)}."
            best = best._replace(notes=(*best.notes, f"{note} Not counted: {listed(others)}."))
        yield best


def _described(student: Student) -> str:
    hand_in, points = student.hand_in, student.points
    worth = (
        hand_in.problem.removesuffix(".") if points is None else f"{points:g} of {student.out_of:g}"
    )
    return f"{hand_in.file} ({worth})"


def _completeness(student: Student) -> tuple[float, int]:
    attempts = sum(score.attempts for score in student.scores.values())
    return -1 if student.points is None else student.points, attempts


def _scored(hand_in: HandIn) -> Student:
    if hand_in.results is None:
        return Student(hand_in, {}, (hand_in.problem,))
    progress, scores = hand_in.results.progress, {}
    notes = [] if hand_in.named else ["The file holds no student's name."]
    notes += filter(None, [hand_in.doubt])
    for number, step in _exercises(progress.steps).items():
        work, mark = progress.total(number - 1), finish(progress.marking(number - 1, scoring=True))
        scores[number] = Score(step.points if mark else 0, mark, len(work.attempts), work.hints)
        if mark is not None and mark.outcome == "unknown":
            notes.append(f"Step {number} could not be marked. {mark.reason}")
    return Student(hand_in, scores, tuple(notes))


def _commonest(marked: Sequence[Progress], index: int) -> Mistake | None:
    """The mistake that most students made, however often each of them made it."""
    examples: dict[Hashable, Mistake] = {}
    students: Counter[Hashable] = Counter()
    for progress in marked:
        made = dict(_mistakes(progress, index)) if index < len(progress.steps) else {}
        students.update(made.keys())
        examples = made | examples
    for key, count in students.most_common(1):
        return examples[key]._replace(students=count)
    return None


def _mistakes(progress: Progress, index: int) -> Iterator[tuple[Hashable, Mistake]]:
    step = progress.steps[index]
    if (exercise := step.exercise) is None or exercise.kind == "player":
        return
    attempts = progress[index].attempts
    for attempt in dict.fromkeys(attempts if isinstance(exercise, Play) else attempts[:1]):
        mark = finish(exercise.marking_saved(attempt))
        if mark.outcome != "failed":
            continue
        if exercise.kind == "question" and exercise.counts(attempt):
            yield (step.position, attempt), Mistake(attempt, step.position, mark.reason)
        elif isinstance(exercise, Play) and (ply := mark.bad_move):
            moves, positions, _ = exercise.legal_part(attempt)
            if ply <= len(moves):
                # Which empty row was used makes no difference to a mistake.
                before, after = positions[ply - 1 : ply + 1]
                yield (before.key(), after.key()), Mistake(moves[ply - 1], before, mark.reason)
