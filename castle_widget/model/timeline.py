"""A game's history: a list of moves and a cursor, with a lock and listeners."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack

from .checks import whole_number
from .deals import Deal
from .errors import CastleError, NotationError, quoted
from .moves import Move
from .notation import parse_move, split_moves
from .position import Position, position_of, table_of

Moves = Move | str | Iterable[Move | str]
Listener = Callable[[], None]


class Timeline:
    """`moves` includes the redo tail, and `positions[n]` is the position after n of them.

    Each change is made, and its listeners are called, while `lock` is held. Hold it yourself to
    read several fields at once, or to check something and then act on it.
    """

    def __init__(self, start: Position, deal: Deal | None) -> None:
        self.lock = threading.RLock()
        self.deal = deal
        self.positions = [start]
        self.moves: list[Move] = []
        self.ply = 0
        self.revision = 0
        self._listeners: list[Listener] = []

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener` after each change, until the returned function is called."""

        def unsubscribe() -> None:
            with self.lock:
                if listener in self._listeners:
                    self._listeners.remove(listener)

        with self.lock:
            self._listeners.append(listener)
        return unsubscribe

    def play(self, moves: Moves | None) -> None:
        """Play all of the moves in place of the redo tail, or none of them."""
        # Read first: a generator is the user's code, and must not run under the lock.
        listed = list_moves(moves)
        with self.lock:
            played, positions = follow(self.positions[self.ply], listed)
            if played:
                self.moves[self.ply :] = played
                self.positions[self.ply + 1 :] = positions
                self.ply = len(self.moves)
                self._announce()

    def seek(self, ply: int) -> None:
        """Put the cursor after that many moves."""
        with self.lock:
            ply = whole_number("ply", ply, 0, len(self.moves))
            if ply != self.ply:
                self.ply = ply
                self._announce()

    def reset(self, start: Position, deal: Deal | None) -> None:
        """Begin another game."""
        with self.lock:
            self.deal, self.positions, self.moves, self.ply = deal, [start], [], 0
            self._announce()

    def _announce(self) -> None:
        self.revision += 1
        # As exit callbacks, all are called even if one raises, so no board is left behind.
        with ExitStack() as listeners:
            for listener in reversed(self._listeners):
                listeners.callback(listener)


def list_moves(moves: Moves | None) -> list[Move | str]:
    """Whatever `Game.play` takes, as single moves and single move texts."""
    if moves is None:
        raise CastleError(
            "There is no move to play: None was given. An analysis has moves only when its "
            'verdict is "winnable", and a hint has a move only when a win is known.'
        )
    several = isinstance(moves, Iterable) and not isinstance(moves, str | bytes)
    listed: list[Move | str] = []
    for item in moves if several else [moves]:  # type: ignore[union-attr]
        if isinstance(item, Move):
            listed.append(item)
        elif isinstance(item, str):
            listed += split_moves(item)
        else:
            raise NotationError(f'A move is a Move or text such as "7-4", not {quoted(item)}.')
    return listed


def follow(position: Position, moves: list[Move | str]) -> tuple[list[Move], list[Position]]:
    """The moves as played from the position, and the position after each of them."""
    table = table_of(position)
    played: list[Move] = []
    positions: list[Position] = []
    for number, move in enumerate(moves, 1):
        try:
            played.append(table.play(move if isinstance(move, Move) else parse_move(move, table)))
        except CastleError as error:
            if len(moves) == 1:
                raise
            which = f"Move {number} of {len(moves)} ({str(move)[:20]})"
            raise type(error)(f"{which}: {error} No move was played.") from None
        positions.append(position_of(table))
    return played, positions
