"""Fresh exercises in which only one move wins.

A fair puzzle is one whose wrong moves can be seen to fail. So each is refuted by playing out all
that can follow it, a few dozen positions at most, and the solver has only to confirm the right one.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from itertools import islice
from math import inf

from ..model.cards import SUIT_CARDS
from ..model.errors import CastleError, whole_number
from ..model.position import Position
from ..model.rules import MutablePosition
from ..model.shortcuts import is_safe
from ..model.variants import Variant, as_variant, foundation_suits
from ..solver import Budget, Verdict, finish, solving
from .goals import Win
from .judge import searching
from .lesson import Lesson
from .plays import distinct_moves
from .step import Step

MAX_PUZZLES = 100

_MOST_MOVES = 4
_REFUTATION = 30
"""The most positions that may follow a wrong move."""
_SHORT_SEARCH = 2_000
_TRIES = 2_000
_SWAPS = 200


def puzzles(variant: Variant | str, n: int, *, seed: int | str | None = None) -> Lesson:
    """A lesson of n late-game positions in which only one move keeps the win.

    The same seed, such as a student's name, gives the same puzzles.
    """
    rules = as_variant(variant)
    n = whole_number("The number of puzzles", n, 1, MAX_PUZZLES)
    if seed is not None and not isinstance(seed, str):
        seed = whole_number("A seed that is not text", seed, 0, 10**40)
    text = "Every move here but one loses the game. Look ahead, then play the one that wins."
    steps = [
        Step(text, position, goal="find the only move", title=f"Puzzle {number}")
        for number, position in enumerate(islice(_found(rules, random.Random(seed)), n), 1)
    ]
    return Lesson(f"Puzzles: {rules}", steps)


def _found(variant: Variant, rng: random.Random) -> Iterator[Position]:
    seen = set()
    tries = 0
    while tries < _TRIES:
        tries += 1
        position = _cramped(_late_game(variant, rng), rng)
        # A choice of two is a coin toss, so it is taken only where the rules offer no better.
        if position.key() not in seen and _is_puzzle(position, 3 if tries < _TRIES / 2 else 2):
            seen.add(position.key())
            tries = 0
            yield position
    raise CastleError(
        f"Only {len(seen)} such puzzles turned up in {variant}. "
        "Fewer rows or a higher top_rank make them more common."
    )


def _pick(rng: random.Random, count: int) -> int:
    # Python promises a seed's sequence for random() alone, and marking must find the same puzzles.
    return int(rng.random() * count)


def _late_game(variant: Variant, rng: random.Random) -> MutablePosition:
    """Three cards or more to a row, and the rest at home. With few ranks in play, no move loses."""
    ranks_out = max(5, -(-3 * variant.rows // (4 * variant.decks)))
    lowest = int(variant.aces_start_up)
    suits = foundation_suits(variant)
    heights = [max(lowest, variant.top_rank - ranks_out - _pick(rng, 2)) for _ in suits]
    cards = [
        card
        for suit, height in zip(suits, heights, strict=True)
        for card in SUIT_CARDS[suit][height : variant.top_rank]
    ]
    cards.sort(key=lambda _: rng.random())
    rows = [tuple(cards[row :: variant.rows]) for row in range(variant.rows)]
    return MutablePosition(variant, rows, heights)


def _cramped(table: MutablePosition, rng: random.Random) -> Position:
    """Swap free cards with others for as long as there is too much to think about."""
    clutter = _clutter(table)
    for _ in range(_SWAPS if min(map(len, table.rows)) > 1 else 0):
        if clutter <= _MOST_MOVES:
            break
        rows = [list(row) for row in table.rows]
        one, other = rows[_pick(rng, len(rows))], rows[_pick(rng, len(rows))]
        depth = _pick(rng, len(other))
        one[-1], other[depth] = other[depth], one[-1]
        swapped = MutablePosition(table.variant, list(map(tuple, rows)), table.heights)
        if (less := _clutter(swapped)) <= clutter:
            table, clutter = swapped, less
    return Position.of(table)


def _clutter(table: MutablePosition) -> int:
    """The number of moves, or too many if a safe card would give the answer away."""
    position = Position.of(table)
    safe = sum(is_safe(position, row[-1]) for row in table.rows if row)
    return len(position.legal_moves) + safe * _MOST_MOVES


def _is_puzzle(position: Position, fewest_choices: int) -> bool:
    if not fewest_choices <= _clutter(position.mutable()) <= _MOST_MOVES:
        return False
    outcomes = distinct_moves(position).values()
    unrefuted = (
        after for after in outcomes if _searched(after, _REFUTATION) is not Verdict.UNWINNABLE
    )
    left = list(islice(unrefuted, 2))
    if len(left) != 1 or len(outcomes) < fewest_choices:
        return False
    return _can_be_won(left[0])


def _searched(position: Position, most: int) -> Verdict:
    return finish(searching(Win(), position, None, positions=most, seconds=inf))[0]


def _can_be_won(position: Position) -> bool:
    """A seed must give the same puzzles on any machine and with any solver.

    So there is no clock, and a position that is not settled is an error and is never passed over.
    """
    # A short search on the model settles most, and then nobody waits for the compiler.
    verdict = _searched(position, _SHORT_SEARCH if position.variant.decks == 1 else 0)
    if verdict is Verdict.UNKNOWN:
        verdict = finish(solving(position, Budget(inf))).verdict
    if verdict is Verdict.UNKNOWN:
        raise CastleError("The solver ran out of memory on one of this seed's puzzles.")
    return verdict is Verdict.WINNABLE
