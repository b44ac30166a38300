"""Lines of moves: listing them as users give them, and replaying them under the rules."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .errors import CastleError, NotationError, quoted
from .moves import Move
from .notation import parse_move, split_moves
from .position import Position

Moves = Move | str | Iterable[Move | str]

MAX_MOVES = 1_000_000
"""The most moves in one line or one file. It is also what ends an endless iterable of moves."""


class Line(NamedTuple):
    """Moves that have been checked, each in the form in which `legal_moves` lists it.

    `positions[n]` is the position after n of them.
    """

    moves: tuple[Move, ...]
    positions: tuple[Position, ...]

    @property
    def end(self) -> Position:
        """The position after the last move."""
        return self.positions[-1]


def list_moves(moves: Moves | None, *, most: int = MAX_MOVES) -> list[Move | str]:
    """Whatever `Game.play` takes, as single moves and single move texts."""
    if isinstance(moves, Move):
        return [moves]
    if moves is None:
        raise CastleError(
            "There is no move to play: None was given. An analysis has moves only when its "
            'verdict is "winnable", and a hint has a move only when a win is known.'
        )
    several = isinstance(moves, Iterable) and not isinstance(moves, str | bytes)
    listed: list[Move | str] = []
    for count, item in enumerate(moves if several else [moves], 1):
        if isinstance(item, Move):
            listed.append(item)
        elif isinstance(item, str):
            listed += split_moves(item)
        else:
            raise NotationError(f'A move is a Move or text such as "7-4", not {quoted(item)}.')
        if max(count, len(listed)) > most:
            raise CastleError(f"There are too many moves: the most is {most:,}.")
    return listed


def replay(position: Position, moves: Moves | None) -> Line:
    """The line that the moves make from the position. A refusal says which move it is about."""
    played, positions = replay_listed(position, list_moves(moves))
    return Line(tuple(played), tuple(positions))


def replay_listed(
    position: Position, moves: Sequence[Move | str]
) -> tuple[list[Move], list[Position]]:
    """As `replay`, for moves that `list_moves` has listed. It returns a line's two lists."""
    cards = position.mutable()
    played, positions = [], [position]
    for number, move in enumerate(moves, 1):
        try:
            played.append(cards.play(move if isinstance(move, Move) else parse_move(move, cards)))
        except CastleError as error:
            if len(moves) == 1:
                raise
            which = f"Move {number} of {len(moves)} ({str(move)[:20]})"
            raise type(error)(f"{which}: {error} No move was played.") from None
        positions.append(Position.of(cards))
    return played, positions
