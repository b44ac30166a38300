"""Which of today's steps each step of an earlier edition of the lesson has become."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from typing import NamedTuple

from ..exercises.plays import Play
from ..exercises.questions import matching_choice
from ..step import Step
from .editions import Edition, Label, label_of, step_keys, worded_key
from .likeness import (
    ALIKE,
    NEARLY_THE_SAME,
    material_likeness,
    renamed_choices,
    text_likeness,
)

_TELLING_MOVES = 3
"""So many moves in a row are seldom legal in another step's position by chance."""


class Pair(NamedTuple):
    """What an old step is today, and how that is known."""

    step: int
    """The index of today's step."""
    unchanged: bool = False
    """Whether it asks just what it asked, which shows that two lessons have it in common."""
    same_words: bool = False
    """Whether its text is known to be the same."""
    recognised: bool = True
    """Whether its id, cards or choices show it to be the same, and not only its title or place."""
    guessed: bool = False
    """Whether it might instead be a new step that has taken the old one's place."""


def can_replay(step: Step, attempt: str) -> bool:
    """Whether moves or games that were played on other cards can be played on the step's."""
    if isinstance(step.exercise, Play):
        return step.exercise.legal_part(attempt)[2] is None
    return step.exercise is not None and step.exercise.can_replay(attempt)


class Pairing:
    """Pairs the steps of old editions with those of one lesson."""

    def __init__(self, steps: Sequence[Step], today: Edition) -> None:
        self._steps, self._today = steps, today
        self.keys = step_keys(steps)
        self.forms = [
            (*(label_of(form, number=label.number) for form in step.formerly), label)
            for step, label in zip(steps, today.labels, strict=True)
        ]
        """For each step, the labels of its earlier forms and then its own."""

    def pairs(self, edition: Edition, attempts: Mapping[str, Sequence[str]]) -> dict[Label, Pair]:
        """The old steps that are still in the lesson. `attempts` has their work, by key."""
        if any(label.kind for label in edition.labels):
            return self._by_description(edition.labels)
        return self._by_key(edition.labels, attempts)

    def _by_description(self, labels: Sequence[Label]) -> dict[Label, Pair]:
        """The surest evidence is used first, and each step is paired at most once."""
        pairs: dict[Label, Pair] = {}
        free = dict(enumerate(self.forms))
        reused = _reused_choices(labels) | _reused_choices(self._today.labels)

        def take(old: Label, index: int) -> None:
            if old not in pairs and index in free and self._may_be(old, index):
                pairs[old] = self._pair(old, index, reused)
                del free[index]

        exact: tuple[Callable[[Label], Hashable], ...] = (
            lambda label: label.id,
            lambda label: (label.marking, label.words, label.title, label.number),
            lambda label: (label.marking, label.words, label.title),
            lambda label: (label.task, label.words, label.title),
            lambda label: (label.task, label.words),
        )
        for evidence in exact:
            having = defaultdict(list)
            for index, forms in free.items():
                for form in forms:
                    having[evidence(form)].append(index)
            for old in filter(evidence, labels):
                for index in having[evidence(old)]:
                    take(old, index)
        likely = [
            (-likeness, abs(old.number - index - 1), old, index)
            for old in labels
            if old not in pairs
            for index, forms in free.items()
            if (likeness := max(_likeness(old, form, reused) for form in forms))
        ]
        for *_, old, index in sorted(likely):
            take(old, index)
        for old, index in self._in_the_same_place(labels, pairs):
            new = self.forms[index][-1]
            if any(matching_choice(choice, new.choices) for choice in old.choices):
                take(old, index)
        return pairs

    def _may_be(self, old: Label, index: int) -> bool:
        """A step with another id is another step, however alike the two are."""
        return not old.id or self._steps[index].id in (None, old.id)

    def _pair(self, old: Label, index: int, reused: Set[str]) -> Pair:
        forms = self.forms[index]
        same_task = [form for form in forms if form.task == old.task]
        same_words = any(form.words == old.words for form in same_task)
        # Where there are cards or deals, they say what is asked, whatever the words.
        if same_words or (same_task and (old.cards or old.deals)):
            return Pair(index, unchanged=True, same_words=same_words)
        is_alike = (bool(old.id) and old.id == forms[-1].id) or any(
            _material(old, form, reused) >= ALIKE for form in forms
        )
        if not old.choices:
            return Pair(index, recognised=is_alike or not old.rules)
        words = max(text_likeness(old.words, form.words) for form in forms)
        return Pair(index, guessed=not is_alike and words < NEARLY_THE_SAME)

    def _by_key(
        self, labels: Sequence[Label], attempts: Mapping[str, Sequence[str]]
    ) -> dict[Label, Pair]:
        """A corrected step has a new key, so only its place and the work on it can show it."""
        # Whether a question's key includes its text depends on the lesson's other questions.
        worded = {worded_key(step): n for n, step in enumerate(self._steps) if step.choices}
        indices = worded | {key: index for index, keys in enumerate(self.keys) for key in keys}
        pairs = {
            old: Pair(indices[old.key], unchanged=True, same_words=old.key in worded)
            for old in labels
            if old.key in indices
        }

        def fits(old: Label, index: int) -> bool:
            step, tried = self._steps[index], attempts.get(old.key, ())
            if step.choices and tried:
                return set(tried) <= renamed_choices(old, self.forms[index][-1], tried).keys()
            return any(can_replay(step, attempt) for attempt in tried)

        def is_telling(old: Label, index: int) -> bool:
            moves = max(len(attempt.split()) for attempt in attempts[old.key])
            return moves >= _TELLING_MOVES or not isinstance(self._steps[index].exercise, Play)

        for old, index in self._in_the_same_place(labels, pairs):
            if fits(old, index):
                pairs[old] = Pair(index, recognised=is_telling(old, index), guessed=True)
        # What is left may have been moved as well. It is paired only where there is no rival.
        free = set(range(len(self._steps))) - {pair.step for pair in pairs.values()}
        left = [old for old in labels if old not in pairs and attempts.get(old.key)]
        if any(old.number for old in labels):
            # Work that the contents do not list was for another lesson, or for a removed step.
            left = [old for old in left if old.number]
        fitting = {old: [index for index in free if fits(old, index)] for old in left}
        wanted = [index for each in fitting.values() for index in each]
        for old, (index, *rivals) in ((old, each) for old, each in fitting.items() if each):
            if not rivals and wanted.count(index) == 1 and is_telling(old, index):
                pairs[old] = Pair(index, guessed=True)
        return pairs

    def _in_the_same_place(
        self, labels: Sequence[Label], pairs: Mapping[Label, Pair]
    ) -> list[tuple[Label, int]]:
        """Unpaired steps, old and new, from runs of one length that follow the same step."""
        old_runs = _runs([pairs.get(old, old) for old in labels if old.number])
        taken = {pair.step: pair for pair in pairs.values()}
        new_runs = _runs([taken.get(label.number - 1, label) for label in self._today.labels])
        return [
            (old, new.number - 1)
            for after, run in old_runs.items()
            if len(run) == len(new_runs[after])
            for old, new in zip(run, new_runs[after], strict=True)
        ]


def _runs(steps: Sequence[Label | Pair]) -> defaultdict[int, list[Label]]:
    """The unpaired steps, by the paired step that they follow. The first run follows -1."""
    runs, after = defaultdict(list), -1
    for step in steps:
        if isinstance(step, Pair):
            after = step.step
        else:
            runs[after].append(step)
    return runs


def _reused_choices(labels: Sequence[Label]) -> set[str]:
    """The goals of those questions that offer the same choices as another."""
    counts = Counter(label.goal for label in labels if label.choices)
    return {goal for goal, count in counts.items() if count > 1}


def _material(old: Label, new: Label, reused: Set[str]) -> float:
    """Choices that several questions offer are no sign of which question this is."""
    return 0 if old.goal in reused else material_likeness(old, new)


def _likeness(old: Label, new: Label, reused: Set[str]) -> float:
    """How strongly the new step looks like a correction of the old, or 0 if it does not."""
    if (old.kind, bool(old.choices)) != (new.kind, bool(new.choices)):
        return 0
    material, words = _material(old, new, reused), text_likeness(old.words, new.words)
    same_title = bool(old.title) and old.title == new.title
    same_cards = bool(old.cards) and old.cards == new.cards
    if max(material, words) < ALIKE and not same_title and not same_cards:
        return 0
    return material + words + same_cards + (same_title + (old.goal == new.goal)) / 2
