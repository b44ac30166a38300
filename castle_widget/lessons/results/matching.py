"""Matching the work in a results file to the steps of today's lesson.

Work stays filed under the step that it was done on, as that step then stood. It is matched afresh
whenever it is marked, so a wrong match loses nothing, and the teacher can put it right.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...model.errors import quoted
from ..exercises.questions import folded
from ..step import Step
from .editions import Edition, Label
from .likeness import are_stock, renamed_choices
from .pairing import Pair, Pairing
from .results_file import Slot, StepWork


class Origin(NamedTuple):
    """A step, of any edition, whose work belongs to one of today's steps."""

    slot: Slot
    label: Label
    formerly: tuple[Step, ...] = ()
    """Those of the step's earlier forms that the work was done on. They mark it too."""
    same_cards: bool = True
    """Whether the position and rules are today's, and all of a player's deals are still set."""
    same_task: bool = True
    """Whether the goal or the choices are too, so that a board can reopen the last attempt."""
    guessed: bool = False
    """Whether the work might instead be for a step that this one has replaced."""
    renamed: Mapping[str, str] | None = None
    """For a question whose choices have changed, today's text for each that is still offered."""


class Match(NamedTuple):
    """What `match_work` found."""

    origins: list[list[Origin]]
    """For each of today's steps, where its work is filed, oldest first."""
    unmatched: list[tuple[Slot, Label]]
    """The steps of earlier editions of this lesson that are not in it today."""
    others: list[Edition]
    """The editions that are of other lessons, though they may share a step with this one."""
    doubts: list[str]
    """Why work that was matched may yet be for another lesson, in sentences."""


def match_work(
    steps: Sequence[Step],
    today: Edition,
    editions: Sequence[Edition],
    work: Mapping[Slot, StepWork],
) -> Match:
    """Find which of today's steps each piece of work is for, and what is left over."""
    match = Match([[] for _ in steps], [], [], [])
    pairing = None
    has_own_title = any(same_title(edition, today) for edition in editions)
    for edition in editions:
        if edition.key == today.key:
            for origins, label in zip(match.origins, today.labels, strict=True):
                origins.append(Origin((today.key, label.key), label))
            continue
        pairing = pairing or Pairing(steps, today)
        attempts = {key: each.attempts for (of, key), each in work.items() if of == edition.key}
        pairs = pairing.pairs(edition, attempts)
        if (doubt := _doubt(edition, today, list(pairs.values()))) is None:
            match.others.append(edition)
            pairs = {old: pair for old, pair in pairs.items() if _carries_over(old, pair, steps)}
        elif doubt and doubt not in match.doubts:
            match.doubts.append(doubt)
        # A file that also has a lesson of today's title may have been kept from last week.
        perhaps_last_weeks = has_own_title and not same_title(edition, today)
        for label in edition.labels:
            slot, pair = (edition.key, label.key), pairs.get(label)
            if pair and perhaps_last_weeks and steps[pair.step].choices:
                is_ambiguous = _could_be_any(label, pair, steps[pair.step])
                pair = None if is_ambiguous else pair._replace(guessed=True)
            if pair:
                origin = _origin(slot, label, pair, steps[pair.step], pairing, attempts)
                match.origins[pair.step].append(origin)
            elif doubt is not None:
                match.unmatched.append((slot, label))
    return match


def same_title(one: Edition, other: Edition) -> bool:
    return folded(one.title) == folded(other.title)


def _doubt(edition: Edition, today: Edition, pairs: Sequence[Pair]) -> str | None:
    """None if the edition is of another lesson. Otherwise why it may be, or else nothing.

    A teacher may edit a lesson's steps or its title, so only a change of both rules it out.
    """
    if titled := same_title(edition, today):
        if not any(pair.recognised for pair in pairs):
            return None
    else:
        pairs = [pair for pair in pairs if pair.unchanged]
    shared = len({pair.step for pair in pairs})
    mostly_shared = 2 * shared > len(today.labels) + len(edition.labels) - len(pairs)
    # The first release listed only the steps that were worked on.
    if titled and (mostly_shared or not any(label.number for label in edition.labels)):
        return ""
    if not titled and not mostly_shared:
        return None
    return (
        f"It may be from another lesson, called {quoted(edition.title)}, "
        f"with {shared} of these {len(today.labels)} steps."
    )


def _carries_over(old: Label, pair: Pair, steps: Sequence[Step]) -> bool:
    """Whether work in another lesson counts here, because it met the very same goal.

    A question that is set again is to be answered again. Files of versions 1 and 2 keep one list of
    answers for both lessons, so an answer of theirs counts unless it could be to any question.
    """
    is_question = old.kind == "question" or _could_be_any(old, pair, steps[pair.step])
    return pair.unchanged and not is_question


def _could_be_any(old: Label, pair: Pair, step: Step) -> bool:
    """Whether all that links two questions is that they are both true-or-false, or the like."""
    if pair.same_words or step.position or not are_stock(step.choices):
        return False
    return bool(old.kind) or len(step.choices) == 2


def _origin(
    slot: Slot,
    old: Label,
    pair: Pair,
    step: Step,
    pairing: Pairing,
    attempts: Mapping[str, Sequence[str]],
) -> Origin:
    *earlier, new = pairing.forms[pair.step]
    forms = list(zip(step.formerly, earlier, strict=True))
    if old.kind:
        formerly = _done_on(old, new, forms)
    else:
        # An old file describes no step, but one whose key is known is described by the lesson.
        keys = pairing.keys[pair.step][:-1]
        known = [form for form, key in zip(forms, keys, strict=True) if key == old.key]
        formerly = tuple(form for form, _ in known)
        old = known[0][1] if known else new if pair.unchanged else old
    same_task = old.task == new.task
    renamed = None
    if step.choices and not same_task:
        renamed = renamed_choices(old, new, attempts.get(slot[1], ()))
    same_cards = _has_same_cards(old, new) if old.kind else bool(step.choices)
    return Origin(slot, old, formerly, same_cards, same_task, pair.guessed, renamed)


def _done_on(old: Label, new: Label, forms: Sequence[tuple[Step, Label]]) -> tuple[Step, ...]:
    """The earlier forms of a step that some work was done on.

    Work on today's form has none, so that a tighter limit binds those who were given it.
    """
    if (old.marking, old.revision) == (new.marking, new.revision):
        return ()
    exact = tuple(form for form, label in forms if label.marking == old.marking)
    if exact or old.marking == new.marking:
        return exact
    return tuple(form for form, label in forms if label.task == old.task)


def _has_same_cards(old: Label, new: Label) -> bool:
    if (old.kind, old.rules, old.cards) != (new.kind, new.rules, new.cards):
        return False
    if bool(old.choices) != bool(new.choices):
        return False
    if not new.deals:
        return True
    first, last = map(int, new.deals.split("-"))
    ends = old.deals.split("-")
    return all(end.isdecimal() and first <= int(end) <= last for end in ends)
