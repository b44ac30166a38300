"""The idea behind a winning line's next move: the first thing that the line achieves."""

from __future__ import annotations

from collections.abc import Iterable

from ..model.cards import Card
from ..model.moves import FOUNDATION, ROW, Move, Pile
from ..model.position import Position
from ..model.variants import row_word
from .narration import moved_cards

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def idea_of(line: Iterable[tuple[Position, Move]]) -> str:
    """What a line to a win does first: empty a row, or free a card that it then plays up."""
    steps = iter(line)
    start, first = next(steps)
    if first.target.kind is FOUNDATION:
        (card,) = moved_cards(start, first)
        also = f" and empties {_row(start, first.source)}" if _empties(start, first) else ""
        return f"Builds up the {card.suit.name.lower()}{also}."

    # With several decks a card has twins, so each is followed by the place where it starts.
    places: list[list[tuple[int, int] | None]] = [
        [(number, depth) for depth in range(len(row))] for number, row in enumerate(start.rows, 1)
    ]
    freed_after = {row[-1]: 0 for row in places if row}
    emptying: tuple[int, Pile] | None = None
    position, move, made = start, first, 0
    while True:
        made += 1
        carried: list[tuple[int, int] | None] = [None]
        if move.source.kind is ROW:
            row = places[move.source.number - 1]
            carried, row[-move.count :] = row[-move.count :], []
            if row:
                freed_after.setdefault(row[-1], made)
        if move.target.kind is ROW:
            places[move.target.number - 1] += carried
        elif (place := carried[0]) is not None:
            break
        if emptying is None and _empties(position, move) and start.rows[move.source.number - 1]:
            emptying = made, move.source
        position, move = next(steps)

    if emptying is not None and not 0 < freed_after[place] < emptying[0]:
        made, pile = emptying
        return f"Empties {_row(start, pile)}{_within(made)}."
    pile, depth = Pile(ROW, place[0]), place[1]
    name = _card(start, start.rows[pile.number - 1][depth], pile)
    if freed_after[place]:
        return f"Frees {name}{_within(freed_after[place])}."
    return f"Gets {name} home{_within(made)}."


def _empties(position: Position, move: Move) -> bool:
    """Moving a whole row into another empty row gains none."""
    return position.after(move).rows.count(()) > position.rows.count(())


def _within(moves: int) -> str:
    if moves == 1:
        return ""
    return f" in {_NUMBERS[moves - 1] if moves <= len(_NUMBERS) else moves} moves"


def _row(position: Position, pile: Pile) -> str:
    return f"{row_word(position.variant)} {pile.number}"


def _card(position: Position, card: Card, pile: Pile) -> str:
    where = f" of {_row(position, pile)}" if position.variant.decks > 1 else ""
    return f"the {card.label}{where}"
