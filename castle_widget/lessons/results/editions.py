"""A lesson as it stood when a student worked on it.

A teacher may correct a lesson after handing it out. So a results file describes each step that the
student saw, well enough for `matching` to recognise it in the corrected lesson.
"""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..exercises.player_games import PlayerGames
from ..exercises.questions import folded
from ..step import Step

_WORDS_KEPT = 200
"""How many characters of a long text are kept from its beginning, and from its end."""


class Label(NamedTuple):
    """What a results file says of one step. Files of versions 1 and 2 give only `key`."""

    key: str
    """A hash of the step's position and goal, which no other step of its lesson has."""
    number: int = 0
    """The step's place in its lesson, from 1, or 0 if the file does not say."""
    id: str = ""
    title: str = ""
    kind: str = ""
    """"reading", or the kind of the step's exercise. It is empty if the file does not say."""
    words: str = ""
    rules: str = ""
    cards: str = ""
    """The rows and free cells, with "/" between them."""
    deals: str = ""
    """The first and last deals of a player's goal, as in "1-20"."""
    goal: str = ""
    choices: tuple[str, ...] = ()
    answer: str = ""
    """A hash of the right choice, so that opening the file does not give the answer away."""
    marking: str = ""
    """A hash of all that decides a mark, which tells a step from its earlier forms."""
    revision: int = 0
    """How many earlier forms the step listed under `formerly`."""

    @property
    def task(self) -> tuple[object, ...]:
        """What the student was asked to do, apart from any limits."""
        return self.kind, self.rules, self.cards, self.goal

    def was_right(self, choice: str) -> bool:
        return self.answer == digest(folded(choice))


@dataclass(frozen=True)
class Edition:
    """A lesson's title, and a label for each of its steps."""

    title: str
    labels: tuple[Label, ...]

    @cached_property
    def key(self) -> str:
        return digest(self.title, self.labels)


def edition_of(title: str, steps: Sequence[Step]) -> Edition:
    numbered = enumerate(zip(steps, step_keys(steps), strict=True), 1)
    return Edition(title, tuple(label_of(step, keys[-1], n) for n, (step, keys) in numbered))


def label_of(step: Step, key: str = "", number: int = 0) -> Label:
    exercise, rules, position = step.exercise, step.variant, step.position
    piles = () if position is None else position.rows + position.free_cells
    deals = exercise.goal.deals if isinstance(exercise, PlayerGames) else None
    label = Label(
        key,
        number,
        id=step.id or "",
        title=" ".join(step.title.split()),
        kind="reading" if exercise is None else exercise.kind,
        words=_shortened(" ".join(step.text.split())),
        rules=""
        if rules is None
        else f"{rules.name} {rules.rows} {rules.top_rank} {rules.free_cells} {rules.take_back}",
        cards="/".join(" ".join(map(str, pile)) for pile in piles),
        deals=f"{deals[0]}-{deals[-1]}" if deals else "",
        goal="" if exercise is None else digest(exercise.signature),
        choices=step.choices,
        answer="" if step.answer is None else digest(folded(step.answer)),
        revision=len(step.formerly),
    )
    limits = exercise and exercise.words, step.max_moves, step.max_tried
    return label._replace(marking=digest(label.task, label.answer, limits))


def step_keys(steps: Sequence[Step]) -> list[tuple[str, ...]]:
    """For each step, the keys of its earlier forms and then its own.

    Files of versions 1 and 2 name a step by its key alone, so how keys are made cannot change.
    """
    sharing = Counter(map(_facts, steps))
    seen: Counter[str] = Counter()

    def step_key(step: Step) -> str:
        facts = _facts(step)
        # Only their words tell apart two true-or-false questions, or two pages of reading.
        if step.choices and sharing[facts] > 1:
            facts += step.text
        elif step.position is None and step.exercise is None:
            facts += step.title or step.text
        seen[facts] += 1
        return _key(facts, seen[facts])

    return [tuple(map(step_key, (*step.formerly, step))) for step in steps]


def worded_key(question: Step) -> str:
    """The key that a question has while another in its lesson has the same choices."""
    return _key(_facts(question) + question.text, 1)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


def _key(facts: str, occurrence: int) -> str:
    return hashlib.sha256(f"{facts} {occurrence}".encode()).hexdigest()[:12]


def _facts(step: Step) -> str:
    goal = "None" if step.exercise is None else step.exercise.signature
    if (rules := step.variant) is None:
        return goal
    cards = step.position or f"{rules.rows} {rules.top_rank} {rules.free_cells} "
    return f"{rules.name} {rules.take_back} {cards}{goal}"


def _shortened(words: str) -> str:
    """A long text's two ends, with a hash of the whole so that two such texts still differ."""
    if len(words) <= 2 * _WORDS_KEPT:
        return words
    return f"{words[:_WORDS_KEPT]} [{digest(words)}] {words[-_WORDS_KEPT:]}"
