"""What the teacher and the student are told when work was done on a step that has since changed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...model.errors import quoted
from ..exercises.questions import Question
from ..step import Step
from .editions import Label
from .matching import Origin
from .scoring import Done, markers

_LONGEST_QUOTED = 500


class Change(NamedTuple):
    """One change to a step, in words for each reader."""

    for_teacher: str
    """It holds for all who worked on that edition, and so it says nothing of any one student."""
    for_student: str = ""


def changes_at(step: Step, done: Done) -> Iterator[Change]:
    """The changes that may bear on the mark. The teacher knows of those under `formerly`."""
    for origin, attempts in done:
        if origin.formerly:
            continue
        name, seen, today = f"Step {origin.today.number}", origin.seen, origin.today
        add = f"add {_line_to_add(seen)}"
        if origin.by_place:
            yield Change(
                f"{name} stands where {_old_name(seen)} stood, and is taken for it: check that it "
                "is. A step with a new id is never taken for one that had an id."
            )
        used = [form for attempt in attempts for form in markers(step, origin, attempt)]
        if len(used) < len(attempts):
            yield Change(
                f"{name} has changed, and some work on it as it was is not counted. "
                f"To count that work, {add}.",
                "This step has changed since you worked on it, and some work is not counted.",
            )
        elif None in used:
            yield Change(
                f"{name} has changed, so answers to it as it was keep the marks that they had. "
                f"To mark them afresh, {add}.",
                "This question has changed since you answered it, so your answer keeps its mark.",
            )
        elif seen.kind and seen.table != today.table:
            yield Change(f"{name} has other cards or deals, and earlier work is replayed on them.")
        elif _has_new_choices_and_key(origin):
            yield Change(f"{name} has other choices, and today's key marks earlier answers.")


def retitled(title: str) -> str:
    """What the teacher is told of work in a lesson that had these steps under another title."""
    return (
        f"There is work under another title, {quoted(title)}. It counts at steps that are exactly "
        "today's and have no other work: check that it is this lesson."
    )


def removed(label: Label) -> str:
    """What the teacher is told of work on a step that is paired with none of today's."""
    return (
        f"Work on {_old_name(label)} is not counted, as it matches no one step of this lesson. "
        f"If it is still there, give it {f'id={label.id!r}' if label.id else _line_to_add(label)}."
    )


def _has_new_choices_and_key(origin: Origin) -> bool:
    """A students' copy does not say what the key was, so it may have changed."""
    seen, today = origin.seen, origin.today
    return seen.kind == Question.kind and seen.task != today.task and seen.marking != today.marking


def _old_name(label: Label) -> str:
    if not label.number:
        return "a step that the file does not name"
    called = label.title or label.id or label.words
    return f"what was step {label.number}" + (f" ({quoted(called)})" if called else "")


def _line_to_add(label: Label) -> str:
    """The step as it was, in Python, with dots for what the teacher must fill in."""
    arguments = [repr(label.words) if label.kind and len(label.words) <= _LONGEST_QUOTED else "..."]
    if label.cards:
        arguments.append("position=...")
    if label.choices:
        arguments += f"choices={list(label.choices)!r}", "answer=..."
    elif label.kind:
        arguments.append("goal=..." if label.cards or label.deals else "answer=...")
    return f"formerly=Step({', '.join(arguments)})"
