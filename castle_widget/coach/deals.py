"""Winnable deals: at once from the shipped list, or by a search."""

from __future__ import annotations

import json
import random
import time
from functools import cache
from pathlib import Path

from ..model.deals import Deal, deal_position, random_deal
from ..model.errors import CastleError
from ..model.position import Position
from ..model.variants import Variant, as_variant, house_rules
from ..solver import Budget, Verdict, Work, solving
from .grades import DIFFICULTIES, Difficulty, check_difficulty, grading
from .strategies import CASUAL, playing

LIST_PATH = Path(__file__).with_name("graded_deals.json")
LETTERS = {"easy": "e", "medium": "m", "hard": "h", "unwinnable": "-", "unknown": "?"}
"""The shipped list gives each game a string with one of these letters for each deal, from 1."""

_FEWEST_TO_CHOOSE_FROM = 10
"""With fewer on the list, a player would soon meet the same deal again."""
_NODES_PER_DEAL = 300_000
_MOST_DEALS = 5000
_MOST_SECONDS = 60

_UNSEEDED = random.SystemRandom()


def listed_deal(
    variant: Variant | str, difficulty: str | None = None, *, other_than: Deal | None = None
) -> int | None:
    """A random winnable deal from the shipped list, or None if it has too few for these rules."""
    grade = check_difficulty(difficulty)
    wanted = {LETTERS[each] for each in DIFFICULTIES if grade in (None, each)}
    letters = listed_grades(as_variant(variant))
    deals = [deal for deal, letter in enumerate(letters, 1) if letter in wanted]
    if len(deals) < _FEWEST_TO_CHOOSE_FROM:
        return None
    return _UNSEEDED.choice([deal for deal in deals if deal != other_than])


def listed_grade(variant: Variant, deal: Deal | None) -> str | None:
    """A deal's grade, or "unwinnable", if the shipped list has it."""
    letters = listed_grades(variant)
    if not isinstance(deal, int) or not 1 <= deal <= len(letters):
        return None
    grade = next(grade for grade, letter in LETTERS.items() if letter == letters[deal - 1])
    return None if grade == "unknown" else grade


def finding_deal(
    variant: Variant | str, difficulty: str | None = None, *, other_than: Deal | None = None
) -> Work[int]:
    """Try random deals until one can be won, and is of that difficulty."""
    rules, grade = as_variant(variant), check_difficulty(difficulty)
    give_up = time.monotonic() + _MOST_SECONDS
    tried = 0
    while tried < _MOST_DEALS and time.monotonic() < give_up:
        deal = random_deal()
        position = deal_position(rules, deal)
        # Citadel can deal a small pack straight to the foundations, which leaves no game.
        is_new_game = position.status == "playing" and deal != other_than
        if is_new_game and (yield from _qualifying(position, grade)):
            return deal
        tried += 1
        yield
    raise CastleError(
        f"No {grade or 'winnable'} deal of {rules} turned up among {tried:,} random ones. "
        f"Try {'another difficulty' if grade else 'more rows, or a deal that may not be winnable'}."
    )


def listed_grades(variant: Variant) -> str:
    """The shipped list's letters for a game. It has none for house rules, which change verdicts."""
    return "" if house_rules(variant) else "".join(read_list().get(variant.name, ()))


@cache
def read_list() -> dict[str, list[str]]:
    """Each game's letters, split into lines as the file has them."""
    grades: dict[str, list[str]] = json.loads(LIST_PATH.read_text(encoding="utf-8"))["grades"]
    return grades


def _qualifying(position: Position, grade: Difficulty | None) -> Work[bool]:
    """Whether the position can be won and, if a grade is given, is of that grade."""
    # A strategy's win shows that the deal can be won, so these grades need no solver.
    if grade == "easy":
        return (yield from playing(position, CASUAL)) is not None
    if grade == "medium":
        return (yield from grading(position)) == grade
    analysis = yield from solving(position, Budget(nodes=_NODES_PER_DEAL))
    if analysis.verdict is not Verdict.WINNABLE:
        return False
    return grade is None or (yield from grading(position)) == grade
