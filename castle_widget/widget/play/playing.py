"""What the player does with the cards. Every route ends in `Game.play` or the game's history."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ...model.errors import CastleError
from ...model.game import history_of
from ...model.lines import replay
from ...model.moves import FOUNDATION
from ...model.notation import parse_move
from ...model.shortcuts import finishing_moves, safe_moves, sequence_moves
from ..core.feature import Action, Command, Feature, Request
from ..core.options import DISPLAY_OPTIONS, SHORTCUT_OPTIONS

_SEQUENCE = re.compile(r"([0-9]{1,2})-([0-9]{1,2})x([1-9][0-9]?)")


class Playing(Feature):
    """The commands that every board has. A move in any mode first takes over from that mode."""

    any_revision = frozenset({"option", "leave"})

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
        return {
            "move": self._move,
            "lift": self._lift,
            "option": self._option,
            "leave": lambda request: self.session.leave_mode(),
            **offered,
        }

    def _move(self, request: Request) -> None:
        session, text = self.session, request.text("move")
        self._check_movable()
        if session.options.drag_sequences and (match := _SEQUENCE.fullmatch(text)):
            chosen = sequence_moves(session.position, *map(int, match.groups()))
        else:
            chosen = (parse_move(text, session.position.mutable()),)
        moves, positions = replay(session.position, chosen)
        # A card that has just been taken back must not fly up again.
        if session.options.auto_play and moves[0].source.kind is not FOUNDATION:
            moves += safe_moves(positions[-1])
        session.take_over()
        self._play(Action("move", moves))

    def _lift(self, request: Request) -> None:
        """Say why these cards cannot be picked up."""
        pile, count = request.text("pile"), request.integer("count", 1, 999)
        self._check_movable()
        parse_move(f"{pile}-1x{count}", self.session.position.mutable())

    def _finish(self, request: Request) -> None:
        if self._history_is_on_show():
            moves = finishing_moves(self.session.position)
            if not moves:
                raise CastleError("This game cannot be finished by playing up alone.")
            self._play(Action("finish", moves))

    def _undo(self, request: Request) -> None:
        if self._history_is_on_show():
            moves = history_of(self.session.game).group_before()
            self.session.game.undo(len(moves) or 1)
            self._tell(Action("undo", moves))

    def _redo(self, request: Request) -> None:
        if self._history_is_on_show():
            moves = history_of(self.session.game).group_after()
            self.session.game.redo(len(moves) or 1)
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
        history_of(self.session.game).play(action.moves, together=True)
        self._tell(action)

    def _tell(self, action: Action) -> None:
        for feature in tuple(self.session.features):
            feature.acted(action)

    def _check_movable(self) -> None:
        if self.session.mode.no_moves:
            raise CastleError(self.session.mode.no_moves)

    def _history_is_on_show(self) -> bool:
        """In any mode but playing, the history's buttons only lead back to the game."""
        if self.session.previewing:
            self.session.leave_mode()
            return False
        return True
