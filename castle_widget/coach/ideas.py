"""The former home of `hints.idea_of`."""

from collections.abc import Iterable

from ..model.moves import Move
from ..model.position import Position
from . import hints


def idea_of(line: Iterable[tuple[Position, Move]]) -> str:
    positions, moves = zip(*line, strict=True)
    return hints.idea_of(positions[0], moves) or "Wins."
