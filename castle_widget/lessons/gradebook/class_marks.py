"""What holds for a class as a whole: its notes, and the commonest mistakes at each step."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ..exercise import Mistake
from ..lesson import Lesson
from ..step import Step, exercise_of
from .gathering import Lessons
from .students import Student

_FEW_STUDENTS = 3
"""A change that no more students met, as when they used an old copy, is noted for each of them."""
_MOST_MISTAKES = 5


class ClassMarks(NamedTuple):
    """All that a gradebook's grid is drawn from."""

    title: str
    steps: dict[int, Step]
    """The exercises by number. Where each student had their own, these are the first's."""
    students: Sequence[Student]
    notes: tuple[str, ...]

    def mistakes(self, number: int) -> list[tuple[Mistake, int]]:
        """The mistakes that most students made at a step, each with how many made it."""
        examples: dict[Hashable, Mistake] = {}
        counts: Counter[Hashable] = Counter()
        for student in self.students:
            if student.progress and number in student.scores:
                made = student.progress.mistakes(number - 1)
                examples.update(made)
                counts.update(made.keys())
        return [(examples[key], count) for key, count in counts.most_common(_MOST_MISTAKES)]


def class_marks(lesson: Lessons, students: Sequence[Student], notes: Sequence[str]) -> ClassMarks:
    """A note that every marked student has is given once, as is one on a change that many met."""
    marked = [(each, each.progress) for each in students if each.progress]
    changes = {student.name: progress.changes() for student, progress in marked}
    met = Counter(note for theirs in changes.values() for note in theirs)
    own = Counter(note for student, _ in marked for note in dict.fromkeys(student.notes))
    once = {
        note: note if count == len(marked) else f"For {count} students: {note}"
        for note, count in met.items()
        if count == len(marked) or count > _FEW_STUDENTS
    } | {note: f"Every student: {note}" for note, count in own.items() if count == len(marked) > 1}
    students = [
        each._replace(notes=tuple(n for n in (*each.notes, *changes[each.name]) if n not in once))
        if each.progress
        else each
        for each in students
    ]
    lessons = [lesson] if isinstance(lesson, Lesson) else [each for _, each in reversed(marked)]
    steps = {
        n: step for each in lessons for n, step in enumerate(each.steps, 1) if exercise_of(step)
    }
    title = lessons[-1].title if lessons else "No lesson"
    return ClassMarks(title, dict(sorted(steps.items())), students, (*once.values(), *notes))
