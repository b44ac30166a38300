"""Putting each game that the board finishes or leaves in its log, with how it was played."""

from __future__ import annotations

import atexit
import math
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..coach.deals import listed_grade
from ..formats.text import warn
from ..game_log import Entry, GameLog
from ..model.errors import CastleError
from ..model.game import Game
from ..model.tree import Node
from .feature import Action, Feature
from .session import Session

_LONGEST_THOUGHT = 300
"""A longer wait between two moves is a break, of which only this many seconds count."""


def _new_key() -> str:
    return secrets.token_hex(8)


@dataclass(eq=False)
class Progress:
    """What the log records of a game besides its moves. Boards that share a game share this."""

    root: Node
    key: str = field(default_factory=_new_key)
    seconds: float | None = None
    """None until a move is made by hand."""
    helped: bool = False
    grade: str | None = None
    moved_at: float = field(default_factory=time.monotonic)
    logged: dict[str, Any] | None = None
    """The game as it was last put in a log, or taken from one."""

    def to_data(self) -> dict[str, object]:
        return {"key": self.key, "seconds": self.seconds, "helped": self.helped}

    def take_up(self, data: Mapping[str, object]) -> None:
        """Carry on from `to_data`. A file may have been edited, so wrong values are passed over."""
        key, seconds = data.get("key"), data.get("seconds")
        if isinstance(key, str) and key:
            self.key = key
        if isinstance(seconds, int | float) and 0 <= seconds < math.inf:
            self.seconds = seconds
        self.helped |= data.get("helped") is True


def progress_of(game: Game) -> Progress:
    """That of the game's present deal."""
    progress: Progress | None = game.attachments.get("progress")
    if progress is None or progress.root is not game.history.tree.root:
        progress = game.attachments["progress"] = Progress(game.history.tree.root)
    return progress


def is_begun(game: Game) -> bool:
    """Whether it holds any of the player's work, even moves that have been undone."""
    tree = game.history.tree
    return bool(tree.children(tree.root) or tree.notes)


def includes(game: Game, other: Game) -> bool:
    """Whether the game has the other's cards, and every one of its moves and notes."""
    return game.history.tree.includes(other.history.tree)


class Records(Feature):
    """A game is logged when it is first won or stuck, and again, in its place, when it is left."""

    def __init__(self, session: Session, log: GameLog) -> None:
        super().__init__(session)
        self.log = log
        self.writes = 0
        self.last_left: str | None = None
        """The key of the last game that this board left."""
        self._progress = progress_of(session.game)
        self._resumed: Mapping[str, object] = {}
        self._ending = session.game.status
        self._unlogged: dict[Progress, Game] = {}
        """The games that the log has refused so far, with the last reason in `_failure`."""
        self._failure = ""
        self._own_key = ""
        self._claim_entry()
        if log.path:
            atexit.register(self.close)

    @property
    def progress(self) -> Progress:
        self._progress.helped |= self.session.helped
        return self._progress

    def entry(self, key: str) -> Entry | None:
        return next((each for each in self.log.recent(len(self.log)) if each.key == key), None)

    def resume(self, game: Game, progress: Mapping[str, object]) -> None:
        """Make the board's game a copy of one that was begun earlier."""
        self._resumed = progress
        self.session.game.history.adopt(game.history)

    def keep(self, game: Game | None = None) -> None:
        """Log the board's game, or the one that it has just left. A failure is reported later."""
        game = game or self.session.game
        if is_begun(game):
            self._add(game, self.progress)

    def keep_as_own(self) -> None:
        """Log the game apart from the entry that it has shared with another board's until now."""
        if self._own_key != self._progress.key:
            self._own_key = self._progress.key = _new_key()
        self.keep()

    def replaced(self, left: Game) -> None:
        self.keep(left)
        if is_begun(left):
            self.last_left = self._progress.key
        self._progress = progress_of(self.session.game)
        resumed, self._resumed = self._resumed, {}
        if resumed:
            self._progress.take_up(resumed)
            self._claim_entry()
        self._ending = self.session.game.status

    def changed(self) -> None:
        progress, now = self._progress, time.monotonic()
        if self._ending != "won":
            if progress.seconds is not None:
                progress.seconds += min(now - progress.moved_at, _LONGEST_THOUGHT)
            position = self.session.game.position
            # Looking for one move first spares a loop in a cell the listing of them all.
            can_move = any(position.mutable().legal_moves())
            if (position.won or not can_move) and position.status != self._ending:
                self._ending = position.status
                self.keep()
        progress.moved_at = now
        if self._unlogged:
            self.session.notify(f"A game is not yet in the log's file. {self._failure}", bad=True)

    def acted(self, action: Action) -> None:
        self._progress.seconds = self._progress.seconds or 0.0

    def settled(self) -> None:
        for progress, game in tuple(self._unlogged.items()):
            self._add(game, progress)

    def close(self) -> None:
        atexit.unregister(self.close)
        with self.session.locked():
            self.keep()
            self.settled()
        if self._unlogged:
            warn(f"A game is missing from the log's file. {self._failure}")

    def _add(self, game: Game, progress: Progress) -> None:
        try:
            if self._make_room(game, progress):
                self.writes += 1
                grade = progress.grade or listed_grade(game.variant, game.deal)
                seconds, helped = progress.seconds, progress.helped
                self.log.add(game, seconds=seconds, helped=helped, grade=grade, key=progress.key)
                progress.logged = entry.saved if (entry := self.entry(progress.key)) else None
        except CastleError as error:
            self._unlogged[progress], self._failure = game.copy(), str(error)
        else:
            self._unlogged.pop(progress, None)

    def _claim_entry(self) -> None:
        """A resumed game takes the place of its earlier entry, even if a note is then rewritten."""
        with suppress(CastleError):
            entry = self.entry(self._progress.key)
            if entry and includes(self.session.game, entry.game()):
                self._progress.logged = entry.saved

    def _make_room(self, game: Game, progress: Progress) -> bool:
        """Never replace what another board has made of this game. False if there is no news."""
        entry = self.entry(progress.key)
        if entry is None or entry.saved == progress.logged:
            return True
        # An entry that cannot be replayed is left as it is, too.
        with suppress(CastleError):
            theirs = entry.game()
            if includes(game, theirs):
                return True
            if includes(theirs, game):
                return False
        progress.key = _new_key()
        return True
