"""The mark and the points at one step, from all the work that was matched to it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ...solver import Work
from ..exercise import Exercise, Mark
from ..exercises.choosing import CanItBeWon
from ..exercises.questions import Question
from ..step import Step, exercise_of
from .editions import Label, digest
from .matching import Origin

FIRST_ANSWER = "Only the first answer to a question earns points."

Done = Sequence[tuple[Origin, tuple[str, ...]]]
"""The attempts at a step, oldest first, with the edition of the step that they were made on."""


class Marked(NamedTuple):
    """An attempt and its mark."""

    attempt: str
    step: Step | None
    """The step that gave the mark: today's, or an earlier form. It is None for a mark that is kept
    from the question as it was."""
    mark: Mark
    origin: Origin


class Score(NamedTuple):
    """How one student did at one step."""

    points: float = 0
    best: Marked | None = None
    """The attempt that the points are for."""
    attempts: tuple[str, ...] = ()
    hints: int = 0
    notes: tuple[str, ...] = ()
    """What the teacher should know of this student's work, in sentences that name the step."""
    remarks: tuple[str, ...] = ()
    """What the student should know of how a change to the step bears on their mark."""
    done: Done = ()

    @property
    def mark(self) -> Mark | None:
        """The mark of the best attempt, or None if no attempt counts."""
        return None if self.best is None else self.best.mark


def markers(step: Step, origin: Origin, attempt: str) -> list[Step | None]:
    """The forms of the step that mark an attempt. None stands for the mark that an answer had."""
    forms: list[Step | None] = list(origin.formerly)
    exercise, seen, today = exercise_of(step), origin.seen, origin.today
    if isinstance(exercise, Question):
        if _was_asked(exercise, origin, attempt):
            forms.append(step)
        elif not forms and _had_a_mark(seen):
            forms.append(None)
    elif exercise and (seen.table == today.table or exercise.can_replay(attempt)):
        forms.append(step)
    return forms


def _was_asked(question: Question, origin: Origin, attempt: str) -> bool:
    """Whether the student saw today's words and cards, and was offered today's answer."""
    seen, today = origin.seen, origin.today
    if not seen.kind:
        # The file does not describe the question, and the teacher is told to check.
        return attempt in today.choices
    if (seen.table, seen.words) != (today.table, today.words):
        return False
    if not today.choices:
        return seen.goal == today.goal
    return attempt in today.choices if question.is_withheld else question.answer in seen.choices


def _had_a_mark(seen: Label) -> bool:
    return seen.kind == Question.kind and bool(seen.marking or _solvers_question(seen))


@lru_cache(maxsize=256)
def _solvers_question(seen: Label) -> CanItBeWon | None:
    """The question "Can this be won?" as it was, since a file holds its cards and no answer."""
    if seen.withheld or seen.goal != digest(CanItBeWon.signature):
        return None
    return CanItBeWon(position) if (position := seen.position()) else None


def _keeping_mark(seen: Label, attempt: str) -> Work[Mark]:
    if question := _solvers_question(seen):
        return (yield from question.marking_saved(attempt))
    if seen.marking == digest(attempt):
        return Mark("passed", "That was the answer.")
    return Mark("failed", "That was not the answer.")


def _counting(step: Step, done: Done, every_answer: bool) -> Iterator[tuple[Origin, str]]:
    """The attempts that can earn points, oldest first.

    At a question that is the first answer, since being told that it is wrong gives the rest away.
    A students' copy tells nothing, so there it is the last.
    """
    # A question that is listed under `formerly` has a first answer of its own.
    by_form: defaultdict[tuple[int, ...], list[tuple[Origin, str]]] = defaultdict(list)
    for origin, attempts in done:
        markable = (each for each in attempts if markers(step, origin, each))
        by_form[tuple(map(id, origin.formerly))] += [(origin, each) for each in markable]
    for made in by_form.values():
        # A file that does not describe the step has work of today's kind, or it would not count.
        kinds = {origin.seen.kind or origin.today.kind for origin, _ in made}
        if every_answer or kinds != {Question.kind}:
            yield from made
        else:
            untold = list(takewhile(lambda each: each[0].seen.withheld, made))
            yield untold[-1] if untold else made[0]


def marking_each(
    step: Step, done: Done, *, every_answer: bool = False, until_passed: bool = True
) -> Work[list[Marked]]:
    """Mark the attempts that count, latest first. With `every_answer`, later tries count too."""
    marked: dict[tuple[int, str], Marked] = {}
    for origin, attempt in reversed(list(_counting(step, done, every_answer))):
        for form in reversed(markers(step, origin, attempt)):
            if (key := (id(form or origin), attempt)) in marked:
                continue
            if exercise := form and exercise_of(form):
                mark = yield from exercise.marking_saved(_as_offered(exercise, origin, attempt))
            else:
                mark = yield from _keeping_mark(origin.seen, attempt)
            marked[key] = Marked(attempt, form, mark, origin)
            if mark.passed and until_passed:
                return list(marked.values())
            yield
    return list(marked.values())


def _as_offered(exercise: Exercise, origin: Origin, attempt: str) -> str:
    """A choice that an old file knows by a hash may since have had its case or spacing mended."""
    choices = origin.seen.choices
    return exercise.attempt(attempt) if choices and attempt not in choices else attempt


def best_of(marked: Sequence[Marked]) -> Marked | None:
    """The highest score. Among equals it is one that might yet pass, or else the latest."""
    return max(
        marked,
        key=lambda each: (each.mark.passed, each.mark.score, each.mark.outcome == "unknown"),
        default=None,
    )


def points_for(step: Step, mark: Mark | None) -> float:
    """What a mark earns at a step."""
    if mark is None or not (mark.passed or step.partial):
        return 0
    return step.points if mark.passed else round(step.points * mark.score, 6)


def total(points: Iterable[float]) -> float:
    """A sum in which 0.1 and 0.2 make 0.3."""
    return round(sum(points), 6)
