"""What the player does with the cards. Every route ends in `Game.play` or the game's history."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ..model.errors import CastleError, IllegalMoveError
from ..model.game import timeline_of
from ..model.moves import FOUNDATION
from ..model.notation import parse_move
from ..model.position import Position, table_of
from ..model.shortcuts import finishing_moves, safe_moves, sequence_moves
from ..model.timeline import follow
from .feature import Action, Command, Feature
from .request import Request
from .table import Table

DISPLAY_OPTIONS = ("four_colour", "large_indices")
SHORTCUT_OPTIONS = ("auto_play", "drag_sequences")

_SEQUENCE = re.compile(r"([0-9]{1,2})-([0-9]{1,2})x([1-9][0-9]?)")


class Playing(Feature):
    timeless = frozenset({"option"})

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._followers: dict[int, Position] = {}
        """By ply, the positions that were reached as part of the gesture before them."""

    def commands(self) -> Mapping[str, Command]:
        history = {
            "undo": self._undo,
            "redo": self._redo,
            "restart": self._restart,
            "finish": self._finish,
        }
        offered = {name: action for name, action in history.items() if name in self.table.controls}
        return {"move": self._move, "lift": self._lift, "option": self._option, **offered}

    def _move(self, request: Request) -> None:
        table, text = self.table, request.text("move")
        self._check_movable()
        with self._reporting_refusal():
            if table.options.drag_sequences and (match := _SEQUENCE.fullmatch(text)):
                chosen = sequence_moves(table.position, *map(int, match.groups()))
                moves, positions = follow(table.position, list(chosen))
            else:
                moves, positions = follow(table.position, [text])
        # A card that has just been taken back must not fly up again.
        if table.options.auto_play and moves[0].source.kind is not FOUNDATION:
            moves += safe_moves(positions[-1])
        if table.previewed and table.previewed.take_over:
            table.previewed.take_over()
        self._play(Action("move", tuple(moves)))

    def _lift(self, request: Request) -> None:
        """Say why these cards cannot be picked up."""
        pile, count = request.text("pile"), request.integer("count", 1, 999)
        self._check_movable()
        with self._reporting_refusal():
            parse_move(f"{pile}-1x{count}", table_of(self.table.position))

    def _finish(self, request: Request) -> None:
        if self._history_is_on_show():
            moves = finishing_moves(self.table.position)
            if not moves:
                raise CastleError("This game cannot be finished by playing up alone.")
            self._play(Action("finish", moves))

    def _undo(self, request: Request) -> None:
        if self._history_is_on_show():
            timeline = timeline_of(self.table.game)
            start = end = timeline.ply
            while self._follows(start):
                start -= 1
            moves = tuple(timeline.moves[max(0, start - 1) : end])
            self.table.game.undo(end - start + 1)
            self._tell(Action("undo", moves))

    def _redo(self, request: Request) -> None:
        if self._history_is_on_show():
            timeline = timeline_of(self.table.game)
            start, end = timeline.ply, timeline.ply + 1
            while self._follows(end + 1):
                end += 1
            moves = tuple(timeline.moves[start:end])
            self.table.game.redo(end - start)
            self._tell(Action("redo", moves))

    def _restart(self, request: Request) -> None:
        if self._history_is_on_show() and (moves := self.table.game.moves):
            self.table.seek(0)
            self._tell(Action("restart", moves))

    def _option(self, request: Request) -> None:
        shortcuts = (name for name in SHORTCUT_OPTIONS if name in self.table.controls)
        name = request.choice("option", (*DISPLAY_OPTIONS, *shortcuts))
        setattr(self.table.options, name, request.flag("value"))

    def _play(self, action: Action) -> None:
        timeline = timeline_of(self.table.game)
        start = timeline.ply
        self.table.game.play(action.moves)
        followers = timeline.positions[start + 2 : start + len(action.moves) + 1]
        self._followers.update(enumerate(followers, start + 2))
        self._tell(action)

    def _follows(self, ply: int) -> bool:
        # Comparing by identity ignores whatever was noted for a line that has been replaced.
        positions = timeline_of(self.table.game).positions
        return ply < len(positions) and self._followers.get(ply) is positions[ply]

    def _tell(self, action: Action) -> None:
        for feature in tuple(self.table.features):
            feature.acted(action)

    def _check_movable(self) -> None:
        if self.table.locked:
            raise CastleError(self.table.locked)
        if self.table.previewed and not self.table.previewed.take_over:
            raise CastleError("This position is only on show. Go back to your game to move.")

    def _history_is_on_show(self) -> bool:
        """In a preview the history's buttons only lead back to the game."""
        if self.table.previewing:
            self.table.end_preview()
            return False
        self._check_movable()
        return True

    @contextmanager
    def _reporting_refusal(self) -> Iterator[None]:
        try:
            yield
        except IllegalMoveError as error:
            for feature in tuple(self.table.features):
                feature.refused(error)
            raise
