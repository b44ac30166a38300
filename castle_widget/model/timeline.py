from .history import History as Timeline
from .history import Moves, list_moves, replay
from .moves import Move
from .position import Position

__all__ = ["Moves", "Timeline", "follow", "list_moves"]


def follow(position: Position, moves: list[Move | str]) -> tuple[list[Move], list[Position]]:
    line = replay(position, moves)
    return list(line.moves), list(line.positions[1:])
