"""Putting the board's games in its log, with how they were played."""

from __future__ import annotations

import atexit
import time
from collections import deque
from functools import partial

from ...formats.text import warn
from ...keeping.logbook import LISTENERS, Logbook
from ...model.errors import CastleError
from ...model.facts import Facts, new_key
from ...model.game import Game, history_of, is_begun
from ...model.lock import after_release
from ..core.feature import Action, Feature
from ..core.session import Session

_LONGEST_THOUGHT = 300
"""A longer wait between two moves is a break, of which only this many seconds count."""


class Recorder(Feature):
    """A game is logged when it is first won or stuck, and again, in its place, when it is left.

    A log that has the user's folder also gets it after each change, once a person has worked on it.
    The hooks only set a copy of the game aside. The log, which may have to read and write its file,
    gets the copy once the game's lock has been released.
    """

    def __init__(self, session: Session, log: Logbook) -> None:
        super().__init__(session)
        self.log = log
        self.last_key = log.last_key()
        """The game that this board last left, or else the log's last. None for a newcomer."""
        self.unkept = ""
        """Why the user's folder cannot be written, if it cannot."""
        self.is_listed = False
        """Whether a view has the log's list of games, and so must be told when that changes."""
        self.version = 0
        """Counts the times that it was told."""
        self._waiting: deque[tuple[Game, Facts, bool]] = deque()
        self._kept: object = None
        self._failure = ""
        """Why the log's own file could not be written, the last time that it was tried."""
        self.is_outdated = False
        """Whether the log has another version of the game on the board."""
        self._ending, self._first_revision = "", 0
        self._take_up()
        LISTENERS.append(self._hear)
        if log.own.path:
            atexit.register(self.close)

    @property
    def facts(self) -> Facts:
        """Those of the game on the board."""
        return history_of(self.session.game).facts

    @property
    def back(self) -> str | None:
        """The key of the game to offer, until the player goes on with the present one."""
        is_untouched = history_of(self.session.game).revision == self._first_revision
        return self.last_key if is_untouched and self.last_key != self.facts.key else None

    def keep(self, game: Game, *, ended: bool = True) -> bool:
        """Have the game logged if it holds any of the player's work, and say whether it does."""
        with history_of(game).lock:
            facts = history_of(game).facts
            # A game whose only note has been removed must replace the version that had the note.
            if is_work := is_begun(game) or facts.set_up or bool(facts.by_hand and facts.logged):
                self._waiting.append((game.copy(), facts, ended))
                after_release(self._write)
            return is_work

    def replaced(self, left: Game) -> None:
        if self.keep(left):
            self.last_key = history_of(left).facts.key
        self._take_up()

    def changed(self) -> None:
        facts, now = self.facts, time.monotonic()
        if self._ending != "won":
            if facts.seconds is not None:
                facts.seconds += min(now - facts.moved_at, _LONGEST_THOUGHT)
            position = self.session.game.position
            # The status lists every legal move, which would slow down a loop in a cell. Finding
            # just one is enough to know that the game is not stuck.
            can_move = any(position.mutable().legal_moves())
            if (position.won or not can_move) and position.status != self._ending:
                self._ending = position.status
                self.keep(self.session.game)
        facts.moved_at = now

    def acted(self, action: Action) -> None:
        self.facts.seconds = self.facts.seconds or 0.0
        # Stepping through the moves of a program is no work of the player's.
        self.facts.by_hand |= action.kind in ("move", "finish")

    def settled(self) -> None:
        game, facts = self.session.game, self.facts
        state = facts, history_of(game).revision, facts.helped, facts.grade
        if self.log.kept and facts.by_hand and state != self._kept:
            self._kept = state
            self.keep(game, ended=False)
        elif self._failure:
            after_release(self._write)

    def close(self) -> None:
        atexit.unregister(self.close)
        with self.session.locked():
            if self._hear in LISTENERS:
                LISTENERS.remove(self._hear)
                self.keep(self.session.game)
                after_release(self._write_last)

    def _take_up(self) -> None:
        """Begin on the game that has come to the board."""
        game, facts = self.session.game, self.facts
        self._ending, self._first_revision = game.status, history_of(game).revision
        self.is_outdated = False
        if facts.key:
            after_release(partial(self._hear, facts.key))
        facts.key = facts.key or new_key()

    def _hear(self, key: str) -> None:
        """A game has been logged, perhaps by another board."""
        facts, was = self.facts, self.is_outdated
        if key == facts.key or was:
            self.is_outdated = self.log.has_other_version(facts)
        if self.is_listed or self.is_outdated != was:
            with self.session.changing():
                self.is_listed = False
                self.version += 1

    def _write(self) -> None:
        """Give the log the games that are waiting, and say on the board what goes wrong."""
        was_failing, had_said, refusal, keys = self._failure, self.unkept, "", []
        try:
            keys = self.log.keep(self._waiting)
        except CastleError as error:
            refusal = str(error)
        try:
            self._failure, self.unkept = "", self.log.write(*keys) or had_said
        except CastleError as error:
            self._failure = str(error)
        if refusal:
            self.session.notify(refusal, bad=True)
        elif self._failure and (self._failure != was_failing or self.session.notice is None):
            self.session.notify(f"A game is not yet in the log's file. {self._failure}", bad=True)
        elif self.unkept and not had_said:
            self.session.notify(f"Your games are not being kept. {self.unkept}", bad=True)

    def _write_last(self) -> None:
        self._write()
        if self._failure:
            warn(f"A game is missing from the log's file. {self._failure}")
