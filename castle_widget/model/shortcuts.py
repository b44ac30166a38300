"""Lists of single moves that need no thought: safe cards, the finish, and moving a sequence."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

from .cards import Card
from .errors import IllegalMoveError
from .moves import ROW, Move, Pile, play_up_move, row_move
from .position import Position, table_of
from .table import Table
from .variants import row_word
from .wording import counted


def is_safe(position: Position, card: Card) -> bool:
    """Whether a foundation accepts the card and playing it up can never cost the game.

    docs/solver.md gives the argument.
    """
    return _is_safe(table_of(position), card)


def safe_moves(position: Position) -> tuple[Move, ...]:
    """The moves that play up safe cards, lowest first, until none is free."""
    table = table_of(position)
    return tuple(_playing_up(table, lambda card: _is_safe(table, card)))


def finishing_moves(position: Position) -> tuple[Move, ...] | None:
    """The moves that win by playing up alone, lowest card first, or None if that does not win."""
    table = table_of(position)
    moves = tuple(_playing_up(table, lambda card: True))
    return None if any(table.rows) else moves


def sequence_moves(position: Position, source: int, target: int, count: int) -> tuple[Move, ...]:
    """Legal moves that carry `count` descending cards between rows, by way of the empty rows.

    Rows are numbered from 1. A run that may move as a unit does so.
    """
    table = table_of(position)
    from_pile, to_pile = Pile(ROW, source), Pile(ROW, target)
    held, onto = table.cards_in(from_pile), table.cards_in(to_pile)
    if count <= table.movable_count(held) or count > len(held) or source == target:
        return (table.play(Move(from_pile, to_pile, count)),)
    cards = held[-count:]
    for under, over in pairwise(cards):
        if under.rank != over.rank + 1:
            raise IllegalMoveError(
                f"{under.label} and {over.label} cannot move together: they are not in sequence."
            )
    if onto and onto[-1].rank != cards[0].rank + 1:
        raise IllegalMoveError(table.row_refusal(cards[0], to_pile))

    units: list[int] = []
    while cards:
        units.append(table.movable_count(cards))
        cards = cards[: -units[-1]]
    spare = [index for index, row in enumerate(table.rows) if not row and index != target - 1]
    needed = (len(units) - 1).bit_length()
    if needed > len(spare):
        rows = counted(needed, f"{'' if onto else 'other '}empty {row_word(table.variant)}")
        raise IllegalMoveError(
            f"Moving these {count} cards takes {rows}, "
            f"and there {'is' if len(spare) == 1 else 'are'} {len(spare) or 'none'}."
        )
    return tuple(map(table.play, _carrying(units, source - 1, target - 1, spare)))


def _carrying(units: list[int], source: int, target: int, spare: list[int]) -> Iterator[Move]:
    """Park the outer units in a spare row, carry the rest, then fetch the parked ones.

    n spare rows carry 2**n units. Parking as few as will do keeps the list short.
    """
    if len(units) == 1:
        yield row_move(source, target, units[0])
        return
    park, *others = spare
    capacity = 2 ** len(others)
    parked = max(len(units) - capacity, min(-(-len(units) // (len(spare) + 1)), capacity))
    yield from _carrying(units[:parked], source, park, others)
    yield from _carrying(units[parked:], source, target, others)
    yield from _carrying(units[:parked], park, target, others)


def _is_safe(table: Table, card: Card) -> bool:
    first = card.code % 4 * table.decks
    lowest_of_suit = min(table.heights[first : first + table.decks])
    return card.rank == lowest_of_suit + 1 and card.rank <= min(table.heights) + 2


def _playing_up(table: Table, wanted: Callable[[Card], bool]) -> Iterator[Move]:
    while choices := [
        (row[-1].rank, index, foundation)
        for index, row in enumerate(table.rows)
        if row and (foundation := table.first_fit(row[-1])) is not None and wanted(row[-1])
    ]:
        _, index, foundation = min(choices)
        yield table.play(play_up_move(index, foundation))
