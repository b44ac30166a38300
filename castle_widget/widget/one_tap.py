"""The move that one tap on a card stands for."""

from __future__ import annotations

from collections.abc import Iterable

from ..model.moves import FOUNDATION, ROW, Move, Pile
from ..model.position import Position


def obvious_moves(position: Position, moves: Iterable[Move]) -> list[Move]:
    """Of the moves on offer, at most one for each card, and none where the player must choose."""
    choices: dict[tuple[Pile, int], list[Move]] = {}
    for move in moves:
        if move.source.kind is not FOUNDATION:
            choices.setdefault((move.source, move.count), []).append(move)
    return [found for each in choices.values() if (found := _obvious(position, each))]


def _obvious(position: Position, moves: list[Move]) -> Move | None:
    cards_in = position.cards_in
    source, count = moves[0].source, moves[0].count
    if up := [move for move in moves if move.target.kind is FOUNDATION]:
        return up[0]
    if onto_cards := [move for move in moves if cards_in(move.target)]:
        if position.variant.moves_runs:
            suit = cards_in(source)[-count].suit
            in_suit = [move for move in onto_cards if cards_in(move.target)[-1].suit is suit]
            onto_cards = in_suit or onto_cards
        return onto_cards[0] if len(onto_cards) == 1 else None
    # Carrying a whole pile to an empty one of the same kind changes nothing.
    whole = count == len(cards_in(source))
    useful = [move for move in moves if not (whole and move.target.kind is source.kind)]
    return min(useful, key=lambda m: (m.target.kind is not ROW, m.target.number), default=None)
