"""What the player does with the cards. Every route ends in `Game.play` or the game's history."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..model.errors import CastleError
from ..model.game import timeline_of
from ..model.moves import FOUNDATION
from ..model.notation import parse_move
from ..model.position import Position, table_of
from ..model.shortcuts import finishing_moves, safe_moves, sequence_moves
from ..model.timeline import follow
from .feature import Action, Command, Feature, Request
from .options import DISPLAY_OPTIONS, SHORTCUT_OPTIONS
from .session import Session

_SEQUENCE = re.compile(r"([0-9]{1,2})-([0-9]{1,2})x([1-9][0-9]?)")


class Playing(Feature):
    any_revision = frozenset({"option"})

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._followers: dict[int, Position] = {}
        """By ply, the positions that were reached as part of the gesture before them."""

    def commands(self) -> Mapping[str, Command]:
        history = {
            "undo": self._undo,
            "redo": self._redo,
            "restart": self._restart,
            "finish": self._finish,
        }
        offered = {
            name: action for name, action in history.items() if name in self.session.controls
        }
        return {"move": self._move, "lift": self._lift, "option": self._option, **offered}

    def _move(self, request: Request) -> None:
        session, text = self.session, request.text("move")
        self._check_movable()
        if session.options.drag_sequences and (match := _SEQUENCE.fullmatch(text)):
            chosen = sequence_moves(session.position, *map(int, match.groups()))
            moves, positions = follow(session.position, list(chosen))
        else:
            moves, positions = follow(session.position, [text])
        # A card that has just been taken back must not fly up again.
        if session.options.auto_play and moves[0].source.kind is not FOUNDATION:
            moves += safe_moves(positions[-1])
        if session.previewed and session.previewed.take_over:
            session.previewed.take_over()
        self._play(Action("move", tuple(moves)))

    def _lift(self, request: Request) -> None:
        """Say why these cards cannot be picked up."""
        pile, count = request.text("pile"), request.integer("count", 1, 999)
        self._check_movable()
        parse_move(f"{pile}-1x{count}", table_of(self.session.position))

    def _finish(self, request: Request) -> None:
        if self._history_is_on_show():
            moves = finishing_moves(self.session.position)
            if not moves:
                raise CastleError("This game cannot be finished by playing up alone.")
            self._play(Action("finish", moves))

    def _undo(self, request: Request) -> None:
        if self._history_is_on_show():
            timeline = timeline_of(self.session.game)
            start = end = timeline.ply
            while self._follows(start):
                start -= 1
            moves = tuple(timeline.moves[max(0, start - 1) : end])
            self.session.game.undo(end - start + 1)
            self._tell(Action("undo", moves))

    def _redo(self, request: Request) -> None:
        if self._history_is_on_show():
            timeline = timeline_of(self.session.game)
            start, end = timeline.ply, timeline.ply + 1
            while self._follows(end + 1):
                end += 1
            moves = tuple(timeline.moves[start:end])
            self.session.game.redo(end - start)
            self._tell(Action("redo", moves))

    def _restart(self, request: Request) -> None:
        if self._history_is_on_show() and (moves := self.session.game.moves):
            self.session.seek(0)
            self._tell(Action("restart", moves))

    def _option(self, request: Request) -> None:
        shortcuts = (name for name in SHORTCUT_OPTIONS if name in self.session.controls)
        name = request.choice("option", (*DISPLAY_OPTIONS, *shortcuts))
        value = request.text("value") if name == "animation" else request.flag("value")
        self.session.choose(**{name: value})

    def _play(self, action: Action) -> None:
        timeline = timeline_of(self.session.game)
        start = timeline.ply
        self.session.game.play(action.moves)
        followers = timeline.positions[start + 2 : start + len(action.moves) + 1]
        self._followers.update(enumerate(followers, start + 2))
        self._tell(action)

    def _follows(self, ply: int) -> bool:
        # Comparing by identity ignores whatever was noted for a line that has been replaced.
        positions = timeline_of(self.session.game).positions
        return ply < len(positions) and self._followers.get(ply) is positions[ply]

    def _tell(self, action: Action) -> None:
        for feature in tuple(self.session.features):
            feature.acted(action)

    def _check_movable(self) -> None:
        if self.session.previewed and not self.session.previewed.take_over:
            raise CastleError("This position is only on show. Go back to your game to move.")

    def _history_is_on_show(self) -> bool:
        """In a preview the history's buttons only lead back to the game."""
        if self.session.previewing:
            self.session.end_preview()
            return False
        return True
