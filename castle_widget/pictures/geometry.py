"""Where each pile and card lies in a picture, for both shapes of table."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ..model.moves import FOUNDATION, ROW, Pile
from ..model.position import Position

CARD_WIDTH, CARD_HEIGHT = 44, 60
WING_STRIP, COLUMN_STRIP = 21, 20
"""How much of a covered card shows. It never shrinks: the table grows instead."""

_MARGIN = 12
_GAP = 7
_LABEL_ROOM = 24
_LEAST_ROOM = 3
_BALANCED_ROOM = 7
"""The wings are equally wide until a row holds more cards than this."""

Fan = Literal["left", "right", "down", "stack"]
Point = tuple[float, float]

_STEPS: dict[Fan, Point] = {
    "left": (-WING_STRIP, 0),
    "right": (WING_STRIP, 0),
    "down": (0, COLUMN_STRIP),
    "stack": (0, 0),
}


class Place(NamedTuple):
    """A pile's first card, the way the others fan from it, and the baseline of its label."""

    x: float
    y: float
    fan: Fan
    label: Point | None = None

    def corner(self, index: int) -> Point:
        """The top left corner of the card that has `index` cards beneath it."""
        across, down = _STEPS[self.fan]
        return self.x + across * index, self.y + down * index


class Layout(NamedTuple):
    width: float
    height: float
    places: dict[Pile, Place]


def lay_out(position: Position, *others: Position) -> Layout:
    """A table that fits the position, and any others of the same game."""
    rows = zip(position.rows, *(other.rows for other in others), strict=True)
    lengths = [max(_LEAST_ROOM, *map(len, row)) for row in rows]
    arrange = _wings if position.variant.table == "wings" else _columns
    return arrange(lengths, len(position.foundations))


def _wings(lengths: list[int], foundations: int) -> Layout:
    on_left = (len(lengths) + 1) // 2

    def reach(wing: list[int]) -> float:
        cards = max([*wing, min(max(lengths), _BALANCED_ROOM)])
        return CARD_WIDTH + WING_STRIP * (cards - 1) + _LABEL_ROOM if wing else 0

    middle = _MARGIN + reach(lengths[:on_left])
    lines = max(on_left, foundations)
    pitch = CARD_HEIGHT + _GAP

    def top(line: int, of: int) -> float:
        return _MARGIN + pitch * (line + (lines - of) / 2)

    places = {
        Pile(FOUNDATION, index + 1): Place(middle, top(index, foundations), "stack")
        for index in range(foundations)
    }
    for index in range(len(lengths)):
        y = top(index % on_left, on_left)
        baseline = y + CARD_HEIGHT / 2 + 4
        if index < on_left:
            edge = middle - _LABEL_ROOM
            place = Place(edge - CARD_WIDTH, y, "left", (edge + _LABEL_ROOM * 0.45, baseline))
        else:
            edge = middle + CARD_WIDTH + _LABEL_ROOM
            place = Place(edge, y, "right", (edge - _LABEL_ROOM * 0.45, baseline))
        places[Pile(ROW, index + 1)] = place
    width = middle + CARD_WIDTH + reach(lengths[on_left:]) + _MARGIN
    return Layout(width, 2 * _MARGIN + lines * pitch - _GAP, places)


def _columns(lengths: list[int], foundations: int) -> Layout:
    across = max(len(lengths), foundations)
    pitch = CARD_WIDTH + _GAP
    foundations_top = _LABEL_ROOM
    columns_top = foundations_top + CARD_HEIGHT + _LABEL_ROOM + 2
    places = {}
    for kind, count, y in (
        (FOUNDATION, foundations, foundations_top),
        (ROW, len(lengths), columns_top),
    ):
        for index in range(count):
            x = _MARGIN + pitch * (index + (across - count) / 2)
            label = x + CARD_WIDTH / 2, y - 6
            places[Pile(kind, index + 1)] = Place(x, y, "down" if kind is ROW else "stack", label)
    height = columns_top + COLUMN_STRIP * (max(lengths) - 1) + CARD_HEIGHT + _MARGIN
    return Layout(2 * _MARGIN + across * pitch - _GAP, height, places)
