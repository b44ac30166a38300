"""Where each pile and card lies in a picture, for both shapes of table."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ...model.moves import FOUNDATION, FREE_CELL, ROW, Pile
from ...model.position import Position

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


class Table(NamedTuple):
    """The size of a picture, and the place of each pile in it."""

    width: float
    height: float
    places: dict[Pile, Place]


def lay_out(position: Position, *others: Position) -> Table:
    """A table that fits the position, and any others of the same game."""
    rows = zip(position.rows, *(other.rows for other in others), strict=True)
    lengths = [max(_LEAST_ROOM, *map(len, row)) for row in rows]
    arrange = _wings if position.variant.table == "wings" else _columns
    return arrange(lengths, len(position.foundations), len(position.free_cells))


def _wings(lengths: list[int], foundations: int, free_cells: int) -> Table:
    on_left = (len(lengths) + 1) // 2

    def reach(wing: list[int]) -> float:
        cards = max([*wing, min(max(lengths), _BALANCED_ROOM)])
        return CARD_WIDTH + WING_STRIP * (cards - 1) + _LABEL_ROOM if wing else 0

    lines = max(on_left, foundations)
    pitch = CARD_HEIGHT + _GAP
    cells_top = _LABEL_ROOM
    rows_top = cells_top + pitch + _GAP if free_cells else _MARGIN
    cells_reach = (CARD_WIDTH + _GAP) * max(free_cells - 1, 0) / 2
    left, right = (max(reach(wing), cells_reach) for wing in (lengths[:on_left], lengths[on_left:]))
    middle = _MARGIN + left

    def top(line: int, of: int) -> float:
        return rows_top + pitch * (line + (lines - of) / 2)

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
    for index in range(free_cells):
        x = middle - cells_reach + (CARD_WIDTH + _GAP) * index
        places[Pile(FREE_CELL, index + 1)] = _labelled_above(x, cells_top, "stack")
    width = middle + CARD_WIDTH + right + _MARGIN
    return Table(width, rows_top + lines * pitch - _GAP + _MARGIN, places)


def _columns(lengths: list[int], foundations: int, free_cells: int) -> Table:
    """As on the board, the free cells stand to the left of the foundations, a little apart."""
    first_foundation = free_cells and free_cells + 0.3
    along_top = first_foundation + foundations
    across = max(len(lengths), along_top)
    pitch = CARD_WIDTH + _GAP
    foundations_top = _LABEL_ROOM
    columns_top = foundations_top + CARD_HEIGHT + _LABEL_ROOM + 2
    places = {}
    for kind, count, first, y in (
        (FREE_CELL, free_cells, (across - along_top) / 2, foundations_top),
        (FOUNDATION, foundations, (across - along_top) / 2 + first_foundation, foundations_top),
        (ROW, len(lengths), (across - len(lengths)) / 2, columns_top),
    ):
        for index in range(count):
            x = _MARGIN + pitch * (first + index)
            places[Pile(kind, index + 1)] = _labelled_above(
                x, y, "down" if kind is ROW else "stack"
            )
    height = columns_top + COLUMN_STRIP * (max(lengths) - 1) + CARD_HEIGHT + _MARGIN
    return Table(2 * _MARGIN + across * pitch - _GAP, height, places)


def _labelled_above(x: float, y: float, fan: Fan) -> Place:
    return Place(x, y, fan, (x + CARD_WIDTH / 2, y - 6))
