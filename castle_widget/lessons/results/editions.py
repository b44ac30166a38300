"""A lesson as it stood when a student worked on it.

A teacher may correct a lesson after handing it out. So a results file describes each step that the
student saw, and `matching` compares those descriptions with the corrected lesson's.
"""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...model.cards import SUIT_CARDS, parse_card
from ...model.errors import CastleError
from ...model.position import Position
from ...model.variants import Variant, foundation_suits
from ..exercises.questions import Question
from ..step import Step, exercise_of, is_withheld


class Label(NamedTuple):
    """What a results file says of one step. If it has no `kind`, it says nothing of the step."""

    key: str
    """A name that no other step of its lesson has."""
    number: int = 0
    """The step's place in its lesson, from 1, or 0 if the file does not say."""
    id: str = ""
    title: str = ""
    kind: str = ""
    """"reading", or the kind of the step's exercise."""
    words: str = ""
    abridged: bool = False
    """Whether `words` is on one line and, if it was long, cut short."""
    rules: str = ""
    cards: str = ""
    """The rows and free cells, with "/" between them."""
    deals: str = ""
    goal: str = ""
    """A hash of the exercise's signature."""
    choices: tuple[str, ...] = ()
    marking: str = ""
    """A hash of a goal with its limits, or of the teacher's answer to a question."""
    withheld: bool = False
    """Whether it is a question in a students' copy, which has no answer to make a hash of."""
    revision: int = 0
    """How many earlier forms the step listed under `formerly`."""

    @property
    def table(self) -> tuple[str, ...]:
        """The cards or deals that the work was done on."""
        return self.kind, self.rules, self.cards, self.deals

    @property
    def task(self) -> tuple[object, ...]:
        """What was asked, apart from any limits. Only at a question do the words decide that."""
        question = (self.words, frozenset(self.choices)) if self.kind == Question.kind else None
        return self.table, self.goal, question

    def position(self) -> Position | None:
        """The position that the student saw, if there was one and the file describes it soundly."""
        try:
            name, *sizes, take_back = self.rules.rsplit(" ", 4)
            rows, top_rank, cells = map(int, sizes)
            variant = Variant.named(name).replace(
                rows=rows, top_rank=top_rank, free_cells=cells, take_back=take_back == "True"
            )
            piles = [list(map(parse_card, pile.split())) for pile in self.cards.split("/")]
            # Every card that is not on the table is home.
            out = Counter(card for pile in piles for card in pile)
            heights = [
                sum(out[card] <= number % variant.decks for card in SUIT_CARDS[suit][:top_rank])
                for number, suit in enumerate(foundation_suits(variant))
            ]
            return Position(variant, piles[:rows], heights, free_cells=piles[rows:])
        except (CastleError, ValueError):
            return None


@dataclass(frozen=True)
class Edition:
    """A lesson's title, and a label for each of its steps."""

    title: str
    labels: tuple[Label, ...]

    @cached_property
    def key(self) -> str:
        """What tells this edition from the others in a file."""
        return digest(self.title, self.labels)


def edition_of(title: str, steps: Sequence[Step]) -> Edition:
    """The lesson as a results file describes it."""
    return Edition(title, tuple(label_of(step, number) for number, step in enumerate(steps, 1)))


def label_of(step: Step, number: int) -> Label:
    """The step as a results file describes it."""
    exercise, rules, position = exercise_of(step), step.variant, step.position
    piles = () if position is None else position.rows + position.free_cells
    label = Label(
        "",
        number,
        id=step.id or "",
        title=" ".join(step.title.split()),
        kind="reading" if exercise is None else exercise.kind,
        words=step.text,
        rules=""
        if rules is None
        else f"{rules.name} {rules.rows} {rules.top_rank} {rules.free_cells} {rules.take_back}",
        cards="/".join(" ".join(map(str, pile)) for pile in piles),
        deals="" if exercise is None else exercise.deals,
        goal="" if exercise is None else digest(exercise.signature),
        choices=step.choices,
        withheld=is_withheld(step),
        revision=len(step.formerly),
    )
    if isinstance(exercise, Question):
        marking = "" if exercise.answer is None else digest(exercise.answer)
    else:
        # Results files hold this hash, so what goes into it cannot change.
        task = label.kind, label.rules, label.cards, label.goal
        marking = digest(task, "", (exercise and exercise.words, step.max_moves, step.max_tried))
    return label._replace(key=digest(label), marking=marking)


def digest(*parts: object) -> str:
    """A short hash of JSON values."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]
