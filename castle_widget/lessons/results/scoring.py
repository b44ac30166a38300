"""The mark and the points at one step, from all the work that was matched to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...model.errors import quoted
from ...solver import Work
from ..exercise import Mark
from ..step import Step
from .likeness import are_stock, is_respelling
from .matching import Origin
from .pairing import can_replay

Done = Sequence[tuple[Origin, tuple[str, ...]]]
"""The attempts at a step, oldest first, with the edition of the step that they were made on."""


class Marked(NamedTuple):
    """An attempt and its mark."""

    attempt: str
    step: Step
    """The step that gave the mark: today's, or one of its earlier forms."""
    mark: Mark


class Score(NamedTuple):
    """How one student did at one step."""

    points: float = 0
    best: Marked | None = None
    """The attempt that the points are for."""
    attempts: tuple[str, ...] = ()
    hints: int = 0
    notes: tuple[str, ...] = ()
    """Why any work was not counted, or was counted on a guess. Each is to follow "Step 3"."""

    @property
    def mark(self) -> Mark | None:
        return None if self.best is None else self.best.mark


def marking_each(step: Step, done: Done, *, first_answer: bool) -> Work[list[Marked]]:
    """Mark the attempts, latest first, until one passes.

    With `first_answer`, only that counts at a question, since a wrong one gives the rest away.
    """
    marked = []
    markable = reversed(list(_markable(step, done, first_answer)))
    for form, attempt in {(id(each[0]), each[1]): each for each in markable}.values():
        if form.exercise:
            mark = yield from form.exercise.marking_saved(attempt)
            marked.append(Marked(attempt, form, mark))
            if mark.passed:
                break
            yield
    return marked


def best_of(marked: Sequence[Marked]) -> Marked | None:
    """The highest score. Among equals it is one that might yet pass, or else the latest."""
    return max(
        marked,
        key=lambda each: (each.mark.passed, each.mark.score, each.mark.outcome == "unknown"),
        default=None,
    )


def points_for(step: Step, mark: Mark | None) -> float:
    if mark is None or not (mark.passed or step.partial):
        return 0
    return step.points if mark.passed else round(step.points * mark.score, 6)


def total(points: Iterable[float]) -> float:
    """A sum in which 0.1 and 0.2 make 0.3."""
    return round(sum(points), 6)


def notes_on(step: Step, done: Done, marked: Sequence[Marked]) -> Iterator[str]:
    """What a teacher must be told about the mark at a step. Each note is to follow "Step 3"."""
    passed = any(each.mark.passed for each in marked)
    if not passed:
        for each in [each for each in marked if each.mark.outcome == "unknown"][:1]:
            yield f"could not be marked. {each.mark.reason}"
    for origin, attempts in done:
        if _is_superseded(step, origin, done):
            yield "has a new answer, so one that may be to another question is not counted."
        elif origin.formerly:
            continue
        elif not replayed(step, origin, attempts):
            yield f"was done on {_other(step, origin)}, and that work is not counted."
        elif origin.guessed:
            yield "has changed. The work that seems to be for it is counted: check that it is."
        elif not origin.same_cards and not passed:
            yield f"was done on {_other(step, origin)}. What could be replayed is marked."
        elif origin.renamed is not None:
            first, now = attempts[0], origin.renamed.get(attempts[0])
            if now is None:
                yield f"was answered with {quoted(first)}, which is no longer a choice."
            elif now == step.answer and not is_respelling(first, now):
                yield f"was answered with {quoted(first)}, which is counted as {quoted(now)}."


def _markable(step: Step, done: Done, first_answer: bool) -> Iterator[tuple[Step, str]]:
    """Each attempt, oldest first, with each form of the step that is to mark it."""
    answered: set[tuple[int, ...]] = set()
    for origin, attempts in done:
        if _is_superseded(step, origin, done):
            continue
        forms = [(form, attempts) for form in origin.formerly]
        forms.append((step, replayed(step, origin, attempts)))
        # A question that is listed under `formerly` has a first answer of its own.
        question = tuple(map(id, origin.formerly))
        is_first = question not in answered
        for form, markable in forms:
            if markable and form.exercise and form.exercise.kind == "question":
                answered.add(question)
                if first_answer:
                    markable = markable[:1] if is_first else ()
            yield from ((form, attempt) for attempt in markable)


def replayed(step: Step, origin: Origin, attempts: tuple[str, ...]) -> tuple[str, ...]:
    """The attempts that today's step can mark, in today's words."""
    if not origin.same_cards:
        # An answer about other cards cannot be replayed, so a question has none of these.
        return tuple(attempt for attempt in attempts if can_replay(step, attempt))
    if origin.renamed is None:
        return attempts
    return tuple(origin.renamed.get(each, each) for each in attempts) if origin.renamed else ()


def _is_superseded(step: Step, origin: Origin, done: Done) -> bool:
    """An answer that may be to another question gives way to one that is surely to this one."""
    if not origin.guessed or not step.choices:
        return False
    # An old file's answer is matched by its text, and that is good evidence if it is a rare one.
    if not origin.label.kind and not are_stock(step.choices):
        return False
    return any(not other.guessed for other, _ in done)


def _other(step: Step, origin: Origin) -> str:
    if origin.same_cards:
        return "other choices"
    old, exercise = origin.label, step.exercise
    if exercise is None or old.kind not in ("", exercise.kind):
        return "another kind of exercise"
    return "other deals or rules" if exercise.kind == "player" else "another position"
