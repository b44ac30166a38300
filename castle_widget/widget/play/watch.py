"""Playing a list of moves, or a player's, at a pace that a person can follow."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from numbers import Real

from ...display.view_data import Json
from ...model.errors import CastleError, quoted
from ...model.game import history_of
from ...model.lines import Moves, list_moves, replay
from ...model.moves import Move
from ...model.wording import counted
from ...players.referee import FORGOT_RETURN, Player, Referee
from ..core.feature import Command, Feature, Request
from ..core.session import Session
from .drawing import Drawing

_SLOWEST_PACE = 3600
_SLOWEST_POLL_MS = 250
_SPEEDS = ("0.25", "0.5", "1", "2", "4")
_FAULTS = {"looped": "was stopped", "illegal": "made an illegal move", "raised": "failed"}
_MEDDLED = "The player was stopped, since it changed board.game. Let it try moves on a copy."

_ASKED: ContextVar[_Playback | None] = ContextVar("asked", default=None)
"""In a player's own code, the watch that has asked it for a move."""


@dataclass(eq=False)
class _Playback:
    """The state of one watch, from its start until something ends it."""

    next_move: Callable[[], Move | None]
    referee: Referee | None
    """What runs the player. A list of moves has none."""
    length: int | None
    """The number of moves in the list, or None for a player."""
    pace: float
    speed: str = "1"
    paused: bool = False
    stepping: bool = False
    """Whether to play the coming move at once, though paused."""
    played: int = 0
    coming: Move | None = None
    """The move that has been chosen and is waiting for its time."""
    since: float = field(default_factory=time.monotonic)
    """When the wait for the coming move began."""
    revision: int | None = None
    """The revision that its own move is about to make. Any other change ends the watch."""
    meddled: bool = False
    """Whether the player has changed the board's game by itself."""
    drawn_before: object = None
    """The arrows and highlights that were on show when the player was last asked for a move."""
    threaded: bool = False
    wake: threading.Event = field(default_factory=threading.Event)

    @property
    def interval(self) -> float:
        return self.pace / float(self.speed)

    @property
    def wait(self) -> float | None:
        """Seconds until there is something to do. None while that is up to the viewer."""
        if self.coming is None or self.stepping:
            return 0
        due = self.since + self.interval
        return None if self.paused else max(due - time.monotonic(), 0)


class Watch(Feature):
    """Plays moves in the board's game one at a time, with controls to pause, step and stop.

    A thread keeps the time. Where there are no threads, as in Pyodide, the view's polls do. The
    view polls in either case, since some hosts lose a snapshot that a thread sends.
    """

    name = "watch"
    any_revision = frozenset({"watch_pause", "watch_step", "watch_speed", "watch_stop"})

    def __init__(self, session: Session, drawing: Drawing) -> None:
        super().__init__(session)
        self._drawing = drawing
        self._playback: _Playback | None = None

    def start(self, source: Moves | Player, pace: float) -> None:
        """Begin a watch in place of any other.

        A list with an illegal move is refused whole, and whatever was being watched goes on.
        """
        if isinstance(pace, bool) or not isinstance(pace, Real) or not 0 <= pace <= _SLOWEST_PACE:
            raise CastleError(
                f"pace is the seconds between moves, from 0 to {_SLOWEST_PACE}, not {quoted(pace)}."
            )
        listed = [] if callable(source) else list_moves(source)
        with self.session.changing():
            position = self.session.game.position
            if callable(source):
                referee = Referee(source, position)
                playback = _Playback(referee.next_move, referee, None, float(pace))
            else:
                moves = replay(position, listed).moves
                next_move = partial(next, iter(moves), None)
                playback = _Playback(next_move, None, len(moves), float(pace))
            self._end()
            self.session.leave_mode()
            self._playback = playback
            clock = threading.Thread(target=self._keep_time, args=[playback])
            playback.threaded = self.session.jobs.start_thread(clock)

    def commands(self) -> Mapping[str, Command]:
        return {
            "watch_pause": lambda request: self._steer(paused=request.flag("paused")),
            "watch_step": lambda request: self._steer(paused=True, stepping=True),
            "watch_speed": lambda request: self._steer(speed=request.choice("speed", _SPEEDS)),
            "watch_stop": self._stop,
        }

    def section(self) -> Json | None:
        if (playback := self._playback) is None:
            return None
        names = "paused", "speed", "played", "length"
        return {name: getattr(playback, name) for name in names}

    def poll_ms(self) -> int | None:
        playback = self._playback
        if playback is None or playback.wait is None:
            return None
        if playback.threaded:
            return _SLOWEST_POLL_MS
        # Ten polls to a move keep the pace even.
        return round(min(max(1000 * playback.interval / 10, 5), _SLOWEST_POLL_MS))

    def polled(self) -> None:
        if (playback := self._playback) and not playback.threaded:
            self._advance(playback)

    def changed(self) -> None:
        playback = self._playback
        if playback and playback.revision != history_of(self.session.game).revision:
            playback.meddled = _ASKED.get() is playback
            self._end()

    def close(self) -> None:
        self._end()

    def _steer(self, **changes: object) -> None:
        # A press that was on its way when the watch ended is no mistake of the viewer's.
        if playback := self._playback:
            vars(playback).update(changes)
            if playback.stepping or not playback.paused:
                self.session.leave_mode()
            playback.wake.set()

    def _stop(self, request: Request) -> None:
        self._end()

    def _end(self) -> None:
        playback, self._playback = self._playback, None
        if playback:
            playback.wake.set()
            # The player's arrows are about a move that will now never be played.
            if playback.drawn_before not in (None, self._drawn()):
                self._drawing.arrows, self._drawing.highlights = {}, ()

    def _drawn(self) -> object:
        return self._drawing.arrows, self._drawing.highlights

    def _keep_time(self, playback: _Playback) -> None:
        while playback is self._playback:
            playback.wake.wait(playback.wait)
            playback.wake.clear()
            if playback is self._playback:
                self._advance(playback)

    def _advance(self, playback: _Playback) -> None:
        """Play the coming move if it is due, or find out what it is."""
        try:
            if playback.coming is None:
                self._ask(playback)
            elif playback.wait == 0:
                self._play(playback)
        except Exception as error:
            # One of the user's observers has raised, and there is no cell to show that in.
            with self.session.locked():
                if playback is self._playback:
                    self._end()
                self.session.report(error)

    def _ask(self, playback: _Playback) -> None:
        # The player is the user's code, so it runs outside the lock. It is asked before the wait,
        # so that the arrows which it draws are on show until its move is played.
        playback.drawn_before = self._drawn() if playback.referee else None
        token = _ASKED.set(playback)
        try:
            with self._drawing.only_while(lambda: playback is self._playback):
                move = playback.next_move()
        finally:
            _ASKED.reset(token)
        with self.session.changing():
            if playback.meddled:
                self.session.notify(_MEDDLED, bad=True)
            if playback is not self._playback:
                return
            playback.coming = move
            if move is None:
                self._end()
                self._report_ending(playback)
            elif self._drawing.arrows or self._drawing.highlights:
                playback.since = time.monotonic()

    def _play(self, playback: _Playback) -> None:
        with self.session.changing():
            if playback is not self._playback:
                return
            if self.session.previewing:
                playback.paused, playback.stepping = True, False
                return
            move, playback.coming = playback.coming, None
            playback.stepping, playback.since = False, time.monotonic()
            playback.played += 1
            playback.revision = history_of(self.session.game).revision + 1
            self.session.record_help()
            self.session.game.play(move)
            playback.revision = None

    def _report_ending(self, playback: _Playback) -> None:
        """Say why the watch ended, unless the game is won or stuck: the status line says that."""
        referee, moves = playback.referee, counted(playback.played, "move")
        if referee and referee.ending in _FAULTS:
            fault = _FAULTS[referee.ending]
            self.session.notify(f"The player {fault}. {referee.problem}", bad=True)
        elif self.session.game.status == "playing":
            words = f"The player gave up after {moves}." if referee else f"Played {moves}."
            if referee and not playback.played:
                words += f" {FORGOT_RETURN}"
            self.session.notify(words)
