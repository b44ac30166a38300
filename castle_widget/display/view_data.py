"""Cards and moves as the JavaScript reads them, on a board and in a replay alike."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..model.moves import Move
from ..model.position import Position
from ..model.rules import Row, longest_row
from ..model.variants import foundation_suits, row_word

Json = dict[str, Any]


def table_data(start: Position) -> Json:
    """What the table needs to lay itself out, which stays the same all game."""
    variant = start.variant
    return {
        "shape": variant.table,
        "rowWord": row_word(variant),
        "depth": longest_row(variant, start.rows),
        "suits": [suit.value for suit in foundation_suits(variant)],
    }


def cards_data(position: Position) -> Json:
    """The cards of every pile, with the free card last."""

    def texts(piles: Iterable[Row]) -> list[list[str]]:
        return [[str(card) for card in pile] for pile in piles]

    return {
        "rows": texts(position.rows),
        "foundations": texts(position.foundations),
        "cells": texts(position.free_cells),
    }


def transfer_data(move: Move) -> Json:
    """Which cards go where, for a move that has been played or listed as legal."""
    source, target = str(move.source), str(move.target)
    return {"from": source, "to": target, "count": move.count, "text": str(move)}
