"""Regenerates the shipped list of graded deals: `python -m benchmarks.graded_deals`."""

from __future__ import annotations

import argparse
import json
import textwrap
import time
from collections import Counter

from castle_widget.coach.deals import LETTERS, LIST_PATH, read_list
from castle_widget.coach.grades import DIFFICULTIES, grading
from castle_widget.model.deals import deal_position
from castle_widget.model.variants import VARIANTS, Variant
from castle_widget.solver import Verdict, finish, solve

DEALS = {
    "Beleaguered Castle": 1600,
    "Streets and Alleys": 2100,
    "Citadel": 1200,
    "Castle Mount": 240,
    "Siegecraft": 1050,
    "Stronghold": 1100,
    "Private Lane": 1050,
}
"""Enough for a thousand winnable deals of each one-deck game."""

_NODES = 2_000_000


def letter_of(variant: Variant, deal: int) -> str:
    position = deal_position(variant, deal)
    verdict = solve(position, nodes=_NODES).verdict
    if verdict is Verdict.UNWINNABLE:
        return LETTERS[verdict]
    grade = finish(grading(position))
    return LETTERS[verdict if grade == "hard" and verdict is Verdict.UNKNOWN else grade]


def shares_row(name: str, letters: str) -> str:
    """A game's line of the table in the documentation."""
    counts = Counter(letters)
    graded = [counts[LETTERS[grade]] for grade in DIFFICULTIES]
    shares = [f"{count / max(sum(graded), 1):.0%}" for count in graded]
    cells = [name, f"1-{len(letters)}", sum(graded), counts[LETTERS["unknown"]], *shares]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", type=Variant.named, help="only this game")
    parser.add_argument("--deals", type=int, help="grade the deals from 1 to this")
    options = parser.parse_args()
    grades = dict(read_list())
    for variant in [options.game] if options.game else VARIANTS:
        began = time.process_time()
        deals = range(1, (options.deals or DEALS[variant.name]) + 1)
        letters = "".join(letter_of(variant, deal) for deal in deals)
        grades[variant.name] = textwrap.wrap(letters, 100, break_on_hyphens=False)
        listing = {"version": 1, "letters": LETTERS, "grades": grades}
        LIST_PATH.write_text(json.dumps(listing, indent=2) + "\n", encoding="utf-8")
        print(shares_row(variant.name, letters), f"{time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
