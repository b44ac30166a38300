"""Fresh exercises in which only one move wins.

A fair puzzle is one whose wrong moves can be seen to fail. So each is refuted by playing out all
that can follow it, a few dozen positions at most, and the solver has only to confirm the right one.

Teachers mark by making each student's puzzles again, so a seed's puzzles may never change. Every
choice here therefore rests on the random numbers and on facts of the game: how many positions can
be reached, and whether one can be won. None rests on a clock, or on the way a search goes. The
numbers below, and the order in which random numbers are drawn, are as fixed as a file format.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import inf
from typing import NamedTuple, TypeVar

from ...model.cards import SUIT_CARDS
from ...model.errors import CastleError, whole_number
from ...model.moves import FOUNDATION, ROW, Move
from ...model.position import Position
from ...model.rules import MutablePosition
from ...model.variants import Variant, as_variant, foundation_suits
from ...solver import Budget, Verdict, finish, solving
from ..checks import MAX_TITLE, checked_characters
from ..lesson import Lesson
from ..results import progress_of
from ..step import Step

T = TypeVar("T")
_Cost = Callable[[MutablePosition, int], int]
"""How far cards are from what is wanted. It may stop counting above the number given."""
_ANY_COST = 10_000

MAX_PUZZLES = 100


class _Level(NamedTuple):
    fewest_moves: int
    most_moves: int
    refutation: int
    """The most positions that may follow a wrong move."""
    trap_depth: int
    """How many more moves the trap must allow."""
    tries: int
    """How many deals may fail, one after another, before the rules are refused."""


_LEVELS = {
    1: _Level(fewest_moves=3, most_moves=4, refutation=30, trap_depth=0, tries=2_000),
    2: _Level(fewest_moves=4, most_moves=5, refutation=30, trap_depth=2, tries=300),
    3: _Level(fewest_moves=6, most_moves=9, refutation=60, trap_depth=4, tries=300),
}
_SWAPS = 200
_REDEALS = 12
_TRAP_REDEALS = 100
_PLAIN_REFUTATION = 20
"""The most positions after a wrong move that is not the trap, in a puzzle that has one."""

_TEXT = "Every move here but one loses the game. Look ahead, then play the one that wins."
_TRAP_COMMENT = "It looks natural, and cards can still move, but every line runs out."


class _Puzzle(NamedTuple):
    position: Position
    trap: Move | None = None


class _DeadEnd(NamedTuple):
    """All that can follow a losing move."""

    positions: list[Position]
    depth: int
    """The number of moves that it takes to reach the farthest of them."""


def puzzles(
    variant: Variant | str, n: int, *, seed: int | str | None = None, level: int = 1
) -> Lesson:
    """Make a lesson of positions in which only one move keeps the win.

    Args:
        variant: The game, by name or as a `Variant`.
        n: How many puzzles to make, from 1 to 100.
        seed: A number or a text, such as a student's name. The same seed gives the same puzzles at
            a level, on any machine and in any release. With none, the puzzles are random.
        level: At 1 there are three or four moves to choose from. At 2 there are four or five, and
            at 3 six or more, with a trap among them: a move that looks natural and fails later.

    Returns:
        A `Lesson` with one step for each puzzle.

    Raises:
        CastleError: Such positions hardly arise under these house rules.
    """
    rules = as_variant(variant)
    n = whole_number("The number of puzzles", n, 1, MAX_PUZZLES)
    level = whole_number("level", level, 1, len(_LEVELS))
    if seed is not None and not isinstance(seed, str):
        seed = whole_number("A seed that is not text", seed, 0, 10**40)
    steps = [
        Step(
            _TEXT,
            position,
            goal="find the only move",
            title=f"Puzzle {number}",
            mistakes={} if trap is None else {str(trap): _TRAP_COMMENT},
        )
        for number, (position, trap) in enumerate(
            islice(_found(rules, level, random.Random(seed)), n), 1
        )
    ]
    lesson = Lesson(f"Puzzles: {rules}" + (f", level {level}" if level > 1 else ""), steps)
    # A seed that a results file could not hold still makes puzzles, and is just not recorded.
    with suppress(CastleError):
        text = "" if seed is None else str(seed)
        progress_of(lesson.results).seed = checked_characters("seed", text, MAX_TITLE)
    return lesson


def _found(variant: Variant, number: int, rng: random.Random) -> Iterator[_Puzzle]:
    level = _LEVELS[number]
    seen = set()
    tries = 0
    while tries < level.tries:
        tries += 1
        if level.trap_depth:
            puzzle = _puzzle_with_trap(variant, level, rng)
        else:
            # A choice of two is a coin toss, so it is taken only where the rules offer no better.
            eased = level if tries < level.tries / 2 else level._replace(fewest_moves=2)
            puzzle = _plain_puzzle(variant, eased, rng)
        if puzzle and puzzle.position.key() not in seen:
            seen.add(puzzle.position.key())
            tries = 0
            yield puzzle
    advice = "Fewer rows or a higher top_rank make them more common."
    if level.trap_depth:
        advice = f"Level {number} needs room for {level.fewest_moves} moves: try a lower level, "
        advice += "or rules nearer the game's own."
    raise CastleError(f"Only {len(seen)} such puzzles turned up in {variant}. {advice}")


def _plain_puzzle(variant: Variant, level: _Level, rng: random.Random) -> _Puzzle | None:
    """Deal a position with few moves, and keep it if it happens to be a puzzle."""

    def clutter(cards: MutablePosition, ceiling: int) -> int:
        moves = len(list(islice(cards.legal_moves(), ceiling + 1)))
        return moves if moves > ceiling else moves + _safe_cards(cards) * level.most_moves

    dealt = _late_game(variant, rng, extra_ranks=variant.free_cells)
    swaps = _SWAPS if min(map(len, dealt.rows)) > 1 else 0
    cards = _swapped_until(dealt, clutter, level.most_moves, swaps, rng)
    if cards is None or not _has_one_winner(position := Position.of(cards), level):
        return None
    return _Puzzle(position)


def _puzzle_with_trap(variant: Variant, level: _Level, rng: random.Random) -> _Puzzle | None:
    """Choose the free cards, and then deal the covered ones so that each move but one fails.

    Chance alone would hardly ever make so many moves lose. So the covered cards are dealt again
    until one move fails, those that its refutation uncovers are left where they are from then on,
    and the rest are dealt again for the next move.
    """
    position = _contested(variant, level, rng)
    if position is None:
        return None
    trap, *others = _shuffled(sorted(position.legal_moves, key=str), rng)
    unseen = [len(row) - position.mutable().movable_count(row) for row in position.rows]
    right = None
    for move in (trap, *others):
        if right is None and move is others[-1]:
            break
        for redealt in _redeals(position, unseen, _TRAP_REDEALS if move is trap else _REDEALS, rng):
            if move is trap:
                dead_end = _sprung_trap(redealt, move, level)
            else:
                dead_end = _dead_end(redealt.after(move), _PLAIN_REFUTATION)
            if dead_end:
                position, unseen = redealt, _still_unseen(unseen, dead_end)
                break
        else:
            # One move that will not fail can be the answer.
            if move is trap or right is not None:
                return None
            right = move
    for redealt in _redeals(position, unseen, _REDEALS, rng):
        # A covered card can lengthen a run, and so undo a refutation: all are checked again.
        if _sprung_trap(redealt, trap, level) and _has_one_winner(redealt, level):
            return _Puzzle(redealt, trap)
    return None


def _contested(variant: Variant, level: _Level, rng: random.Random) -> Position | None:
    """A position in which nearly all moves go to one pile, so that each shuts out the others.

    A move that leaves the right one open usually wins too, and so does one that can be reversed.
    """
    # One deck has only four cards to contend for a fifth, so more moves need an empty pile. With
    # taking back, a foundation's card could always visit that pile and return.
    empty_pile = level.fewest_moves > 4 * variant.decks and not variant.take_back
    elsewhere = _pick(rng, 2) + (not empty_pile)

    def faults(cards: MutablePosition, ceiling: int) -> int:
        moves = list(islice(cards.legal_moves(), level.most_moves + ceiling + 1))
        contending = max(Counter(move.target for move in moves).values(), default=0)
        # Taking back can be reversed, and leaving a free cell makes room, so neither tends to lose.
        harmless = sum(move.source.kind is not ROW for move in moves)
        return (
            max(0, level.fewest_moves - len(moves), len(moves) - level.most_moves)
            + max(0, len(moves) - contending - elsewhere)
            + 2 * (harmless + _safe_cards(cards))
        )

    # The more ranks are in play, the likelier it is that an uncovered card fits nowhere.
    extra_ranks = 1 if variant.decks > 1 else 2 + empty_pile + variant.free_cells
    dealt = _late_game(variant, rng, extra_ranks=extra_ranks, empty_pile=empty_pile)
    cards = _swapped_until(dealt, faults, 0, _SWAPS if any(dealt.rows) else 0, rng)
    return None if cards is None else Position.of(cards)


def _late_game(
    variant: Variant, rng: random.Random, *, extra_ranks: int, empty_pile: bool = False
) -> MutablePosition:
    """Three cards or more to a row, and the rest at home. With few ranks in play, no move loses.

    Every pile has cards, unless `empty_pile` spares a free cell or, for want of one, a row.
    """
    ranks_out = max(5, -(-3 * variant.rows // (4 * variant.decks))) + extra_ranks
    lowest = int(variant.aces_start_up)
    suits = foundation_suits(variant)
    heights = [max(lowest, variant.top_rank - ranks_out - _pick(rng, 2)) for _ in suits]
    pack = [
        card
        for suit, height in zip(suits, heights, strict=True)
        for card in SUIT_CARDS[suit][height : variant.top_rank]
    ]
    cards = _shuffled(pack, rng)
    held = [(cards.pop(),) for _ in range(min(variant.free_cells - empty_pile, len(cards)))]
    free_cells = held + [()] * (variant.free_cells - len(held))
    filled = variant.rows - (empty_pile and not free_cells)
    rows = [tuple(cards[row::filled]) for row in range(filled)]
    if filled < variant.rows:
        rows.insert(_pick(rng, variant.rows), ())
    return MutablePosition(variant, rows, heights, free_cells)


def _swapped_until(
    cards: MutablePosition, cost: _Cost, enough: int, swaps: int, rng: random.Random
) -> MutablePosition | None:
    """Swap free cards with others, keeping each swap that does not raise the cost.

    None means that the cost did not come down to `enough`.
    """
    least, rows = cost(cards, _ANY_COST), len(cards.rows)
    filled = [index for index, pile in enumerate(cards.rows + cards.free_cells) if pile]
    for _ in range(swaps):
        if least <= enough:
            break
        piles = cards.rows + cards.free_cells
        one, other = filled[_pick(rng, len(filled))], filled[_pick(rng, len(filled))]
        depth = _pick(rng, len(piles[other]))
        free, covered = piles[one][-1], piles[other][depth]
        piles[one] = (*piles[one][:-1], covered)
        piles[other] = (*piles[other][:depth], free, *piles[other][depth + 1 :])
        swapped = MutablePosition(cards.variant, piles[:rows], cards.heights, piles[rows:])
        if (swapped_cost := cost(swapped, least)) <= least:
            cards, least = swapped, swapped_cost
    return cards if least <= enough else None


def _redeals(
    position: Position, unseen: Sequence[int], count: int, rng: random.Random
) -> Iterator[Position]:
    """The position with its unseen cards shuffled, `count` times, less those with other moves.

    `unseen` says how many cards at the covered end of each row may change.
    """
    rows = list(zip(position.rows, unseen, strict=True))
    pack = [card for row, depth in rows for card in row[:depth]]
    for _ in range(count if len(pack) > 1 else 1):
        shuffled = iter(_shuffled(pack, rng))
        cards = position.mutable()
        cards.rows = [(*islice(shuffled, depth), *row[depth:]) for row, depth in rows]
        if (redealt := Position.of(cards)).legal_moves == position.legal_moves:
            yield redealt


def _still_unseen(unseen: Sequence[int], dead_end: _DeadEnd) -> list[int]:
    """For each row, how many of its unseen cards are never free in the dead end."""
    return [
        max(0, min(depth, *(len(position.rows[index]) - 1 for position in dead_end.positions)))
        for index, depth in enumerate(unseen)
    ]


def _safe_cards(cards: MutablePosition) -> int:
    """How many free cards are safe to play up. Any one would give the answer away."""
    return sum(cards.is_safe(pile[-1]) for pile in cards.rows + cards.free_cells if pile)


def _looks_natural(position: Position, move: Move) -> bool:
    """Whether the move plays up, uncovers a card that can go home, or gains an empty pile."""
    if move.target.kind is FOUNDATION:
        return True
    if left := position.cards_in(move.source)[: -move.count]:
        return position.mutable().first_fit(left[-1]) is not None
    return move.target.kind is ROW and bool(position.cards_in(move.target))


def _sprung_trap(position: Position, move: Move, level: _Level) -> _DeadEnd | None:
    """What follows the move, if it looks natural and fails late enough to be the level's trap."""
    if not _looks_natural(position, move):
        return None
    dead_end = _dead_end(position.after(move), level.refutation)
    return dead_end if dead_end and dead_end.depth >= level.trap_depth else None


def _has_one_winner(position: Position, level: _Level) -> bool:
    outcomes = {after.key(): after for after in map(position.after, position.legal_moves)}
    if len(outcomes) < level.fewest_moves:
        return False
    unrefuted = (after for after in outcomes.values() if not _dead_end(after, level.refutation))
    left = list(islice(unrefuted, 2))
    return len(left) == 1 and _can_be_won(left[0])


def _dead_end(start: Position, most: int) -> _DeadEnd | None:
    """All that can be reached, unless that is a win or more than `most` positions."""
    seen = {start.key(): start}
    farthest, depth = [start], -1
    while farthest:
        nearer, farthest, depth = farthest, [], depth + 1
        for position in nearer:
            for child in map(position.after, position.legal_moves):
                if seen.setdefault(child.key(), child) is child:
                    farthest.append(child)
            if position.won or len(seen) > most:
                return None
    return _DeadEnd(list(seen.values()), depth)


def _can_be_won(position: Position) -> bool:
    """There is no clock, and a position that is not settled is an error, never passed over."""
    verdict = finish(solving(position, Budget(inf))).verdict
    if verdict is Verdict.UNKNOWN:
        raise CastleError("The solver ran out of memory on one of this seed's puzzles.")
    return verdict is Verdict.WINNABLE


def _pick(rng: random.Random, count: int) -> int:
    # Python promises a seed's sequence for random() alone, so nothing else is drawn.
    return int(rng.random() * count)


def _shuffled(items: Sequence[T], rng: random.Random) -> list[T]:
    return sorted(items, key=lambda _: rng.random())
