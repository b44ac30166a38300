"""Filling in what results files of versions 1 to 3 leave out, from the lesson that is being marked.

Versions 1 and 2 name a step by a hash and say nothing else of it, and version 3 abridges its words.
Where that hash or those words are those of a step of today's, or of one under its `formerly`, the
student saw that step. Nothing outside this file and the reader needs to know a file's version.
"""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Sequence, Set

from ..step import Step, exercise_of
from .editions import Edition, digest, label_of

_WORDS_KEPT = 200
"""How many characters of a long text version 3 keeps from its beginning, and from its end."""


def completed(edition: Edition, worked_on: Set[str], title: str, steps: Sequence[Step]) -> Edition:
    """The edition with all that the lesson can tell of it. `worked_on` has keys of its steps."""
    if any(label.abridged for label in edition.labels):
        whole = {_abridged(form.text): form.text for s in steps for form in (*s.formerly, s)}
        labels = (old._replace(words=whole.get(old.words, old.words)) for old in edition.labels)
        return Edition(edition.title, tuple(labels))
    if all(label.kind for label in edition.labels):
        return edition
    known = _steps_by_key(steps, must_show_words=edition.title != title)
    found = {
        old: label_of(known[old.key], old.number)._replace(key=old.key)
        for old in edition.labels
        if old.key in known
    }
    # These files bear the title, and list the steps, of only the lesson that was last open.
    if edition.title != title and any(not old.number and old.key in worked_on for old in found):
        return Edition(title, tuple(found.values()))
    return Edition(edition.title, tuple(found.get(old, old) for old in edition.labels))


def _steps_by_key(steps: Sequence[Step], *, must_show_words: bool) -> dict[str, Step]:
    """Each step and earlier form, by the hash that versions 1 and 2 name it by."""
    sharing = Counter(map(_facts, steps))
    seen: Counter[str] = Counter()
    known: dict[str, Step] = {}
    for form in (form for step in steps for form in (*step.formerly, step)):
        facts = _facts(form)
        # Only their words tell apart two true-or-false questions, or two pages of reading.
        if form.choices:
            known.setdefault(_key(facts + form.text, 1), form)
            if sharing[facts] > 1:
                facts += form.text
            elif must_show_words and len(form.choices) == 2 and form.position is None:
                # Any lesson may have a true-or-false question, and they all have this hash.
                continue
        elif form.position is None and exercise_of(form) is None:
            facts += form.title or form.text
        seen[facts] += 1
        known[_key(facts, seen[facts])] = form
    return known


def _key(facts: str, occurrence: int) -> str:
    return hashlib.sha256(f"{facts} {occurrence}".encode()).hexdigest()[:12]


def _facts(step: Step) -> str:
    goal = exercise.signature if (exercise := exercise_of(step)) else "None"
    if (rules := step.variant) is None:
        return goal
    cards = step.position or f"{rules.rows} {rules.top_rank} {rules.free_cells} "
    return f"{rules.name} {rules.take_back} {cards}{goal}"


def _abridged(text: str) -> str:
    """Text on one line. Of a long one it is the two ends, with a hash of the whole."""
    words = " ".join(text.split())
    if len(words) <= 2 * _WORDS_KEPT:
        return words
    return f"{words[:_WORDS_KEPT]} [{digest(words)}] {words[-_WORDS_KEPT:]}"
