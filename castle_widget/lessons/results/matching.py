"""Matching the work in a results file to the steps of today's lesson.

Work stays filed under the step that it was done on, as that step then stood. It is matched afresh
whenever it is marked, so a wrong match loses nothing, and the teacher can put it right.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..step import Step
from .editions import Edition, Label, label_of
from .old_files import completed
from .pairing import pair_steps, unchanged_steps
from .results_file import Slot, StepWork


class Origin(NamedTuple):
    """A step, of any edition, whose work belongs to one of today's steps."""

    slot: Slot
    seen: Label
    """The step as the student saw it."""
    today: Label
    formerly: tuple[Step, ...] = ()
    """Those of the step's earlier forms that the work was done on. They mark it too."""
    by_place: bool = False
    """Whether all that links the two steps is that one stands where the other stood."""
    other_title: str | None = None
    """The title of the lesson that the work was done in, if that is not today's."""


class Match(NamedTuple):
    """What `match_work` found."""

    origins: list[list[Origin]]
    """For each of today's steps, where its work is filed, oldest first."""
    unmatched: list[tuple[Slot, Label]]
    """The steps of earlier editions of this lesson that are not in it today."""


def match_work(
    steps: Sequence[Step],
    today: Edition,
    editions: Sequence[Edition],
    work: Mapping[Slot, StepWork],
    *,
    from_seed: bool,
) -> Match:
    """Find which of today's steps each piece of work is for, and what is left over.

    A lesson that is made `from_seed` is never corrected, so work on other cards is for another
    seed's, although that has the same title and words.
    """
    tried = defaultdict(set)
    for (edition_key, key), each in work.items():
        if each.attempts:
            tried[edition_key].add(key)
    seen = {each.key: completed(each, tried[each.key], today.title, steps) for each in editions}
    own = {key for key, edition in seen.items() if edition.title == today.title}
    contents = [_contents(today), *(_contents(seen[key]) for key in own)]
    forms = [
        [*(label_of(form, label.number) for form in step.formerly), label]
        for step, label in zip(steps, today.labels, strict=True)
    ]
    match = Match([[] for _ in steps], [])
    for key, edition in seen.items():
        by_place: Mapping[Label, int] = {}
        if key in own:
            pairs, by_place = pair_steps(edition.labels, forms)
            pairs |= by_place
            if from_seed:
                pairs = {old: n for old, n in pairs.items() if old.table == today.labels[n].table}
            match.unmatched.extend(
                ((key, old.key), old) for old in edition.labels if old not in pairs
            )
        elif not own or _contents(edition) in contents:
            # A student who goes on after a change of title has the same steps under both titles.
            pairs = unchanged_steps(edition.labels, today.labels)
            if not any(old.key in tried[key] for old in pairs):
                continue
        else:
            continue
        other_title = None if key in own else edition.title
        for old, index in pairs.items():
            *earlier, new = forms[index]
            formerly = _done_on(old, new, list(zip(steps[index].formerly, earlier, strict=True)))
            origin = Origin((key, old.key), old, new, formerly, old in by_place, other_title)
            match.origins[index].append(origin)
    return match


def _contents(edition: Edition) -> list[object]:
    return [(label.task, label.words) for label in edition.labels]


def _done_on(old: Label, new: Label, forms: Sequence[tuple[Step, Label]]) -> tuple[Step, ...]:
    """The earlier forms of a step that some work was done on.

    Work on today's form has none, so that a tighter limit binds those who were given it.
    """
    is_todays = (old.task, old.marking) == (new.task, new.marking)
    if is_todays and old.revision == new.revision:
        return ()
    same_task = [(form, label) for form, label in forms if label.task == old.task]
    exact = tuple(form for form, label in same_task if label.marking == old.marking)
    return exact if exact or is_todays else tuple(form for form, _ in same_task)
