"""Putting each game that the board finishes or leaves in its log, with how it was played."""

from __future__ import annotations

import atexit
import math
import secrets
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from ...coach.deals import listed_grade
from ...formats.text import warn
from ...game_log import GameLog, entry_of
from ...model.errors import CastleError, NotationError
from ...model.game import Game, includes, is_begun
from ...model.lock import after_release
from ...model.tree import Node
from ..core.feature import Action, Feature
from ..core.session import Session

_LONGEST_THOUGHT = 300
"""A longer wait between two moves is a break, of which only this many seconds count."""


def _new_key() -> str:
    return secrets.token_hex(8)


@dataclass(eq=False)
class PlayFacts:
    """What the log records of a game besides its moves. Boards that share a game share this."""

    root: Node
    """The start of the game that these are about. A new deal has another."""
    key: str = field(default_factory=_new_key)
    """The name of the game's entry in the log."""
    seconds: float | None = None
    """The time spent on it. None until a move is made by hand."""
    helped: bool = False
    set_up: bool = False
    """Whether the player set out the cards in the editor, so that no number brings them back."""
    grade: str | None = None
    moved_at: float = field(default_factory=time.monotonic)
    logged: dict[str, Any] | None = None
    """The game as it was last put in a log, or taken from one."""

    def to_data(self) -> dict[str, object]:
        """The facts that a file keeps beside the game."""
        data: dict[str, object] = {"key": self.key, "seconds": self.seconds, "helped": self.helped}
        return data | ({"set_up": True} if self.set_up else {})

    def take_up(self, data: Mapping[str, object]) -> None:
        """Carry on from `to_data`. A file may have been edited, so wrong values are passed over."""
        key, seconds = data.get("key"), data.get("seconds")
        if isinstance(key, str) and key:
            self.key = key
        if isinstance(seconds, int | float) and 0 <= seconds < math.inf:
            self.seconds = seconds
        self.helped |= data.get("helped") is True
        self.set_up |= data.get("set_up") is True


_FACTS: WeakKeyDictionary[Game, PlayFacts] = WeakKeyDictionary()


def facts_of(game: Game) -> PlayFacts:
    """The facts of the game's present deal. A new deal starts with blank ones."""
    with game.history.lock:
        facts, root = _FACTS.get(game), game.history.root
        if facts is None or facts.root is not root:
            facts = _FACTS[game] = PlayFacts(root)
        return facts


class Recorder(Feature):
    """A game is logged when it is first won or stuck, and again, in its place, when it is left.

    The hooks only set a copy of the game aside. The log, which may have to read and write its file,
    gets the copy once the game's lock has been released.
    """

    def __init__(self, session: Session, log: GameLog) -> None:
        super().__init__(session)
        self.log = log
        self.writes = 0
        """Counts the games given to the log, so that a view knows when to ask for its list."""
        self.last_left: PlayFacts | None = None
        """The facts of the last game that this board left and logged."""
        self._facts = facts_of(session.game)
        self._resumed: Mapping[str, object] = {}
        self._ending = session.game.status
        self._waiting: dict[PlayFacts, Game] = {}
        """The games that the log has yet to take, oldest first."""
        self._writing = threading.Lock()
        self._failure = ""
        """Why the log's file would not take them, the last time that it was tried."""
        self._own_key = ""
        self._look_for_entry()
        if log.path:
            atexit.register(self.close)

    @property
    def facts(self) -> PlayFacts:
        """Those of the game on the board."""
        self._facts.helped |= self.session.helped
        return self._facts

    def resume(self, game: Game, facts: Mapping[str, object]) -> None:
        """Make the board's game a copy of one that was begun earlier."""
        with self.session.changing():
            self._resumed = facts
            self.session.game.history.adopt(game.history)

    def keep_as_own(self, game: Game, facts: PlayFacts) -> None:
        """Log the game's new moves apart from the entry that it has shared with another board."""
        with suppress(CastleError):
            entry = self.log.entry(facts.key)
            if entry and includes(entry.game(), game):
                return
        if self._own_key != facts.key:
            self._own_key = facts.key = _new_key()
        self._keep(game, facts)

    def replaced(self, left: Game) -> None:
        if self._keep(left, self.facts):
            self.last_left = self._facts
        self._facts = facts_of(self.session.game)
        resumed, self._resumed = self._resumed, {}
        self._facts.take_up(resumed)
        self._look_for_entry()
        self._ending = self.session.game.status

    def changed(self) -> None:
        facts, now = self._facts, time.monotonic()
        if self._ending != "won":
            if facts.seconds is not None:
                facts.seconds += min(now - facts.moved_at, _LONGEST_THOUGHT)
            position = self.session.game.position
            # The status lists every legal move, which would slow down a loop in a cell. Finding
            # just one is enough to know that the game is not stuck.
            can_move = any(position.mutable().legal_moves())
            if (position.won or not can_move) and position.status != self._ending:
                self._ending = position.status
                self._keep(self.session.game, self.facts)
        facts.moved_at = now
        # Each move clears the board's notice, and this one should stay while it is true.
        self._tell_failure()

    def acted(self, action: Action) -> None:
        self._facts.seconds = self._facts.seconds or 0.0

    def settled(self) -> None:
        if self._waiting:
            after_release(self._write)

    def close(self) -> None:
        atexit.unregister(self.close)
        with self.session.locked():
            self._keep(self.session.game, self.facts)
            self.settled()
            after_release(self._warn_of_failure)

    def _write(self) -> None:
        """Give the log the games that are waiting."""
        refusals, added = [], 0
        with self._writing:
            earlier, self._failure = self._failure, ""
            for facts, game in tuple(self._waiting.items()):
                try:
                    added += self._add(game, facts)
                except (OSError, NotationError) as error:
                    # The fault is the file's, and may pass.
                    self._failure = str(error)
                    continue
                except CastleError as error:
                    refusals.append(str(error))
                with self.session.locked():
                    if self._waiting.get(facts) is game:
                        del self._waiting[facts]
        if added or refusals or self._failure != earlier:
            with self.session.changing():
                self.writes += 1
                self._tell_failure()
                if refusals:
                    self.session.notify(refusals[-1], bad=True)

    def _keep(self, game: Game, facts: PlayFacts) -> bool:
        """Have the game logged if it holds any of the player's work, and say whether it does."""
        with self.session.locked():
            if is_work := is_begun(game) or facts.set_up:
                self._waiting[facts] = game.copy()
                after_release(self._write)
            return is_work

    def _tell_failure(self) -> None:
        if self._failure:
            self.session.notify(f"A game is not yet in the log's file. {self._failure}", bad=True)

    def _warn_of_failure(self) -> None:
        if self._failure:
            warn(f"A game is missing from the log's file. {self._failure}")

    def _add(self, game: Game, facts: PlayFacts) -> bool:
        if not self._choose_key(game, facts):
            return False
        grade = facts.grade or listed_grade(game.variant, game.deal)
        self.log.add(game, seconds=facts.seconds, helped=facts.helped, grade=grade, key=facts.key)
        facts.logged = entry.saved if (entry := self.log.entry(facts.key)) else None
        return True

    def _look_for_entry(self) -> None:
        game = self.session.game
        # A fresh deal is a new game, even if the log has another attempt at it.
        if is_begun(game) or game.deal is None:
            after_release(partial(self._claim_entry, game.copy(), self._facts))

    def _claim_entry(self, game: Game, facts: PlayFacts) -> None:
        """If the log already has a game that has just come to the board, go on with its entry."""
        with self._writing, suppress(CastleError):
            entry = self.log.entry(facts.key)
            if entry is None and is_begun(game):
                # A file that `save` wrote has no key, so the game is known by its moves.
                entry = entry_of(self.log, game)
            if entry is None or (theirs := entry.game()).start != game.start:
                return
            facts.key = entry.key
            facts.helped |= entry.record["helped"]
            if facts.seconds is None:
                facts.seconds = entry.record["seconds"]
            if includes(game, theirs):
                # From here on the game replaces the entry, even if a note or a line is removed.
                facts.logged = entry.saved
                facts.set_up |= not is_begun(theirs)

    def _choose_key(self, game: Game, facts: PlayFacts) -> bool:
        """Settle which entry the game goes in. False if that entry already has all of it.

        If another board has added to our entry, our game gets a new key, so that neither is lost.
        """
        entry = self.log.entry(facts.key)
        if entry is None or entry.saved == facts.logged:
            return True
        # An entry that cannot be replayed is left as it is, too.
        with suppress(CastleError):
            theirs = entry.game()
            if includes(game, theirs):
                return True
            if includes(theirs, game):
                return False
        facts.key = _new_key()
        return True
