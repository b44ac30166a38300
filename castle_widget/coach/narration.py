"""Moves in words, and a line of them grouped into chapters."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from ..model.cards import SUITS, Card, rank_name
from ..model.moves import FOUNDATION, Move
from ..model.position import Position, heights_of, table_of
from ..model.variants import row_word
from ..model.wording import counted

_SHORTEST_CHAPTER = 6
"""Smaller gains are told together with the next, or a line would have thirty headings."""


class Chapter(NamedTuple):
    """`moves[start:stop]` of a line, what they achieve, and the position that they reach."""

    title: str
    start: int
    stop: int
    position: Position


def positions_along(position: Position, moves: Iterable[Move]) -> list[Position]:
    """The position itself, then the one after each move."""
    return list(accumulate(moves, Position.after, initial=position))


def moved_cards(position: Position, move: Move) -> tuple[Card, ...]:
    """The cards that a legal move carries, deepest first."""
    return table_of(position).cards_in(move.source)[-move.count :]


def describe_move(position: Position, move: Move) -> str:
    """A legal move in words, with no full stop: "7♥ from row 7 onto 8♠ in row 4"."""
    table = table_of(position)
    cards = moved_cards(position, move)
    what = cards[0].label if move.count == 1 else f"{cards[0].label}–{cards[-1].label} run"
    source = "back from" if move.source.kind is FOUNDATION else "from"
    if move.target.kind is FOUNDATION:
        target = f"to {'its' if position.variant.decks == 1 else 'a'} foundation"
    elif onto := table.cards_in(move.target):
        target = f"onto {onto[-1].label} in {table.pile_name(move.target)}"
    else:
        target = f"into empty {table.pile_name(move.target)}"
    return f"{what} {source} {table.pile_name(move.source)} {target}"


def describe_line(position: Position, moves: Sequence[Move]) -> list[str]:
    """Each move of a line in words."""
    return list(map(describe_move, positions_along(position, moves), moves))


def chapters(position: Position, moves: Sequence[Move]) -> tuple[Chapter, ...]:
    """The line cut where a row has been emptied or a spell of playing up ends."""
    positions = positions_along(position, moves)
    finish = len(moves)
    if positions[-1].status == "won":
        while finish and moves[finish - 1].target.kind is FOUNDATION:
            finish -= 1
    found: list[Chapter] = []
    start = 0
    for stop in range(1, finish + 1):
        if stop == finish or (
            stop - start >= _SHORTEST_CHAPTER and _pauses(positions, moves, stop)
        ):
            gains = _gains(positions[start], positions[stop])
            if gains or stop == finish:
                title = gains or "Put the cards in order"
                found.append(Chapter(title, start, stop, positions[stop]))
                start = stop
    if finish < len(moves):
        found.append(Chapter("Play every card up", finish, len(moves), positions[-1]))
    return tuple(found)


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _pauses(positions: list[Position], moves: Sequence[Move], stop: int) -> bool:
    if moves[stop].target.kind is FOUNDATION:
        return False
    emptied = positions[stop].rows.count(()) > positions[stop - 1].rows.count(())
    return emptied or moves[stop - 1].target.kind is FOUNDATION


def _gains(before: Position, after: Position) -> str:
    pairs = enumerate(zip(before.rows, after.rows, strict=True), 1)
    emptied = [str(number) for number, (old, new) in pairs if old and not new]
    gains = []
    if emptied:
        gains.append(f"empty {row_word(after.variant)}{'s' * (len(emptied) > 1)} {listed(emptied)}")
    if suits := _suits_advanced(before, after):
        gains.append(f"{'build' if after.variant.decks == 1 else 'play up'} {listed(suits)}")
    text = "; ".join(gains)
    return text[:1].upper() + text[1:]


def _suits_advanced(before: Position, after: Position) -> list[str]:
    decks = after.variant.decks
    advanced = []
    for index, suit in enumerate(SUITS):
        piles = slice(index * decks, (index + 1) * decks)
        old, new = sum(heights_of(before)[piles]), sum(heights_of(after)[piles])
        if new > old:
            name = suit.name.lower()
            advanced.append(
                f"{name} to {rank_name(new)}" if decks == 1 else counted(new - old, name[:-1])
            )
    return advanced
