"""How alike two versions of a text, a position or a question's choices are."""

from __future__ import annotations

import re
from collections.abc import Sequence, Set
from difflib import SequenceMatcher
from functools import lru_cache

from ..exercises.questions import folded, matching_choice
from .editions import Label

ALIKE = 0.6
"""From this likeness up, one thing is taken for an edit of the other."""
NEARLY_THE_SAME = 0.8

_LONGEST_COMPARED = 300


def text_likeness(one: str, other: str) -> float:
    """The share of their runs of three characters that two texts have in common, from 0 to 1."""
    return _overlap(_runs(one), _runs(other))


def material_likeness(old: Label, new: Label) -> float:
    """How alike the cards, deals or choices of two steps are, from 0 to 1.

    Stock choices give 0, since any number of different questions share them.
    """
    if old.choices or new.choices:
        if are_stock(old.choices) or are_stock(new.choices):
            return 0
        return text_likeness(*(" ".join(sorted(each.choices)) for each in (old, new)))
    if old.kind == "player":
        return 1 if old.deals == new.deals else ALIKE if old.rules == new.rules else 0
    return _overlap(_places(old.cards), _places(new.cards))


def are_stock(choices: Sequence[str]) -> bool:
    """Whether each choice is one word, like True and False, and so could belong to any question."""
    return bool(choices) and all(len(choice.split()) == 1 for choice in choices)


def renamed_choices(old: Label, new: Label, answers: Sequence[str]) -> dict[str, str]:
    """Today's text for each old choice that is still offered, perhaps in other words.

    A file that does not list the old choices gives only the student's `answers`.
    """
    offered = old.choices or tuple(dict.fromkeys(answers))
    renamed = {each: same for each in offered if (same := matching_choice(each, new.choices))}
    gone = [each for each in offered if each not in renamed]
    added = [each for each in new.choices if each not in renamed.values()]
    near = ((_spelling_likeness(one, other), one, other) for one in gone for other in added)
    for likeness, one, other in sorted(near, reverse=True):
        free = one not in renamed and other not in renamed.values()
        # A wrong choice that was replaced by the right one must not become right, unless it was
        # plainly a misspelling of it.
        changes_sides = not old.choices or old.was_right(one) != new.was_right(other)
        if free and likeness >= (NEARLY_THE_SAME if changes_sides else ALIKE):
            renamed[one] = other
    if len(old.choices) == len(new.choices):
        # A choice that was wholly reworded keeps its place in the list, and is as right as it was.
        for one, other in zip(old.choices, new.choices, strict=True):
            free = one not in renamed and other not in renamed.values()
            if free and old.was_right(one) == new.was_right(other):
                renamed[one] = other
    return renamed


def is_respelling(one: str, other: str) -> bool:
    return _spelling_likeness(one, other) >= ALIKE


def _spelling_likeness(one: str, other: str) -> float:
    """Texts with different numbers or suits in them mean different things, however alike."""
    one, other = folded(one), folded(other)
    if re.findall(r"\d+|[♣♠♥♦]", one) != re.findall(r"\d+|[♣♠♥♦]", other):
        return 0
    if max(len(one), len(other)) > _LONGEST_COMPARED:
        return text_likeness(one, other)
    return SequenceMatcher(None, one, other, autojunk=False).ratio()


@lru_cache(maxsize=4096)
def _runs(text: str) -> frozenset[str]:
    padded = f" {folded(text)} "
    return frozenset(padded[start : start + 3] for start in range(len(padded) - 2))


@lru_cache(maxsize=4096)
def _places(cards: str) -> frozenset[tuple[int, int, str]]:
    return frozenset(
        (number, depth, card)
        for number, pile in enumerate(cards.split("/"))
        for depth, card in enumerate(pile.split())
    )


def _overlap(one: Set[object], other: Set[object]) -> float:
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0
