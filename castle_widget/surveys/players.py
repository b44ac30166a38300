"""Example players. Each is a function from a position to a move, or to None to give up.

A survey's file knows its player by a digest of that function's own code and docstring. Change the
helpers here rather than the three players, or the files that users have will not resume.
"""

import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise

from ..model.cards import Card
from ..model.moves import FOUNDATION, FREE_CELL, ROW, Move
from ..model.position import Position
from ..model.rules import builds_on
from ..model.shortcuts import is_safe
from ..players.chance import GAME_RANDOM

__all__ = ["greedy_player", "look_ahead_player", "random_player"]

_FREE_CELL_MESS = 5
"""One more than a card in a row counts, so that a free cell is filled only for some gain."""


def random_player(position: Position) -> Move | None:
    """Any legal move."""
    choose = (GAME_RANDOM.get() or random).choice
    return choose(position.legal_moves) if position.legal_moves else None


def greedy_player(position: Position) -> Move | None:
    """The move that tidies the table most, or None if no move tidies it."""
    return look_ahead_player(position, depth=1)


def look_ahead_player(position: Position, *, depth: int | None = None) -> Move | None:
    """The first move towards the tidiest table within `depth` moves, or None if this is it.

    The usual depth is 4, or 3 with several decks, where there are many more moves to try.
    It cannot loop: after each move its aim is one move nearer, unless a tidier one has appeared.
    """
    for move in position.legal_moves:
        plays_up = move.source.kind is ROW and move.target.kind is FOUNDATION
        if plays_up and is_safe(position, position.rows[move.source.number - 1][-1]):
            return move
    if depth is None:
        depth = 4 if position.variant.decks == 1 else 3
    best_move, least_mess = None, _mess(position)
    seen = {position.key()}
    frontier: list[tuple[Move | None, Position]] = [(None, position)]
    for _ in range(depth):
        reached, frontier = frontier, []
        for first_move, before in reached:
            for move in _moves_worth_trying(before):
                after = before.after(move)
                if (key := after.key()) not in seen:
                    seen.add(key)
                    frontier.append((first_move or move, after))
                    if (mess := _mess(after)) < least_mess:
                        best_move, least_mess = first_move or move, mess
    return best_move


def _moves_worth_trying(position: Position) -> Iterator[Move]:
    """No taking back, and of several empty rows or free cells only the first."""
    spare = [
        pile
        for kind, piles in ((ROW, position.rows), (FREE_CELL, position.free_cells))
        for pile in [(kind, number) for number, cards in enumerate(piles, 1) if not cards][1:]
    ]
    for move in position.legal_moves:
        if move.source.kind is not FOUNDATION and move.target not in spare:
            yield move


def _mess(position: Position) -> int:
    return sum(map(_row_mess, position.rows)) + _FREE_CELL_MESS * sum(map(len, position.free_cells))


@lru_cache(maxsize=1 << 14)
def _row_mess(row: tuple[Card, ...]) -> int:
    """Four points a card, one for each lower card under it, and one for each break in sequence."""
    buried = sum(under.rank < over.rank for under, over in combinations(row, 2))
    breaks = sum(not builds_on(over, under) for under, over in pairwise(row))
    return 4 * len(row) + buried + breaks
