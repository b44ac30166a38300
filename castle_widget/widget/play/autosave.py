"""Keeping a file up to date with the game and the options, so that they outlive the kernel."""

from __future__ import annotations

import atexit
import os
import threading
import time
from collections import deque
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from ...display.view_data import Json
from ...formats.text import warn
from ...keeping.logbook import Logbook
from ...keeping.save_file import SaveFile, StaleError
from ...model.errors import CastleError
from ...model.game import Game, history_of, is_begun
from ...model.lock import after_release
from ..core.feature import Command, Feature, Request
from ..core.options import DEAL_OPTIONS, MENU_OPTIONS, SOLVER_OPTIONS, Options
from ..core.pacing import Allowance
from ..core.session import Session
from .recorder import Recorder

_CATCH_UP_SECONDS = 1
_RETRY_SECONDS = 5

_OPEN: list[Autosave] = []
"""The autosave of each board that has not been closed."""


def open_autosave(
    path: Path, game: Game, options: Options, log: Logbook, *, shared: bool
) -> tuple[SaveFile, Game]:
    """The file, and the one game that it has in this kernel.

    That is `game` if there is no file yet, or if the user's code has `shared` it with the board.
    Any earlier boards of the file come to show the same game.
    """
    path = Path(os.path.realpath(path))
    earlier = next((each for each in tuple(_OPEN) if each.file.path == path), None)
    file, live = (earlier.file, earlier.session.game) if earlier else (SaveFile(path), None)
    if not os.path.exists(path):  # noqa: PTH110
        file = SaveFile(path)
        _name_after_its_moves(game)
        file.save(game, _menu(options))
        if file.failure:
            raise file.failure
    else:
        if earlier:
            earlier.save()
        game = live if live and not shared else game
        if game is not live or file.changed_elsewhere():
            saved = file.read()
            if game is not live:
                _make_way(game, saved, log)
            history_of(game).adopt(history_of(saved))
    for each in tuple(_OPEN):
        if each.file.path == path:
            each.file = file
            each.show(game)
    return file, game


def _menu(options: Options) -> dict[str, object]:
    return {name: getattr(options, name) for name in MENU_OPTIONS}


def _name_after_its_moves(game: Game) -> None:
    """A cell that builds a game gets the same key each time that it is run, and so one entry."""
    facts = history_of(game).facts
    if is_begun(game) and not facts.key:
        facts.key = history_of(game).tree.digest()
        facts.safe.add(facts.key)


def _make_way(game: Game, saved: Game, log: Logbook) -> None:
    """A saved game is about to be resumed into `game`, so keep what that holds."""
    facts, copy = history_of(game).facts, game.copy()
    _name_after_its_moves(game)
    theirs = history_of(saved).facts.key, history_of(saved).tree.digest()
    if is_begun(copy) and history_of(copy).tree.digest() not in theirs:
        log.write(*log.keep(deque([(copy.copy(), facts, True)])))
    history_of(copy).facts = facts
    for other in [each for each in _OPEN if each.session.game is game]:
        other.show(copy)
        other.session.notify(
            "Another board has resumed a file into this board's Game. This one goes on with "
            f"a copy, which it saves in {other.file.path.name}."
        )


def saved_options(file: SaveFile, options: Options, *, keep: Collection[str]) -> Options:
    """The options with the file's in their place, except those to `keep` and any that are wrong."""
    for name in MENU_OPTIONS:
        if name in file.options and name not in keep:
            with suppress(CastleError):
                changed = options.choosing(**{name: file.options[name]})
                if all(getattr(changed, kept) == getattr(options, kept) for kept in keep):
                    options = changed
    return options


class Autosave(Feature):
    """Saves after each change. A loop that would spend its time saving is saved once a second."""

    name = "autosave"
    any_revision = unlocked = frozenset({"load_newer"})

    def __init__(self, session: Session, file: SaveFile) -> None:
        super().__init__(session)
        self.file = file
        self._told = ""
        """The failure that this board last spoke of."""
        self._seconds = Allowance(burst=2, per_second=0.1)
        self._timer: threading.Timer | None = None
        _OPEN.append(self)
        atexit.register(self.close)

    def commands(self) -> Mapping[str, Command]:
        return {"load_newer": self._load_newer}

    def section(self) -> Json:
        return {"stale": isinstance(self.file.failure, StaleError)}

    def show(self, game: Game) -> None:
        if self.session.game is not game:
            self.session.use_game(game)

    def replaced(self, left: Game) -> None:
        after_release(self._look_at_file)
        after_release(self._share_game)

    def changed(self) -> None:
        if self._seconds.remains():
            after_release(self._save_on_allowance)
        else:
            self._save_later(_CATCH_UP_SECONDS)

    def noted(self) -> None:
        self.changed()

    def option_changed(self, name: str) -> None:
        if name in MENU_OPTIONS:
            for each in DEAL_OPTIONS if name in DEAL_OPTIONS else [name]:
                self.file.chosen[each] = getattr(self.session.options, each)
            self.changed()
        if name in SOLVER_OPTIONS and not getattr(self.session.options, name):
            # An earlier board that nobody sees would go on judging, which counts as help.
            for board in self._boards():
                after_release(partial(board.session.choose, **{name: False}))

    def settled(self) -> None:
        after_release(self.save)

    def close(self) -> None:
        atexit.unregister(self.close)
        with self.session.locked():
            if self in _OPEN:
                _OPEN.remove(self)
                if self._timer:
                    self._timer.cancel()
                after_release(self._save_last)

    def save(self) -> None:
        """Bring the file up to date, and say on the board if that fails. Hold no game's lock."""
        session, file = self.session, self.file
        file.save(session.game, _menu(session.options))
        with session.locked():
            if isinstance(file.failure, StaleError):
                words = f"{file.failure} This board leaves it alone, and keeps its own under Games."
            else:
                words = f"The game was not saved. {file.failure}" if file.failure else ""
                if words:
                    self._save_later(_RETRY_SECONDS)
            # Each poll tries again, and a screen reader would repeat each notice.
            if words != self._told or (words and session.notice is None):
                self._told = words
                session.notify(words or f"The game is saved in {file.path.name}.", bad=bool(words))
                if isinstance(file.failure, StaleError) and self in _OPEN:
                    session.feature(Recorder).keep(session.game)

    def _boards(self) -> list[Autosave]:
        return [each for each in _OPEN if each.file is self.file]

    def _save_on_allowance(self) -> None:
        started = time.monotonic()
        self.save()
        self._seconds.spend(time.monotonic() - started)

    def _share_game(self) -> None:
        """Setting `board.game` gives the file another game, which its other boards show too."""
        for each in self._boards():
            each.show(self.session.game)

    def _look_at_file(self) -> None:
        """Before a game is logged as left, find out if another kernel has gone on with it."""
        with suppress(CastleError):
            self.file.changed_elsewhere()

    def _save_last(self) -> None:
        self._look_at_file()
        self.save()
        if self.file.failure and not isinstance(self.file.failure, StaleError):
            warn(self._told)

    def _save_later(self, seconds: float) -> None:
        """Set a timer, since in a script no cell ends and no view polls to prompt a save."""
        if self._timer is None and self in _OPEN:
            timer = threading.Timer(seconds, self._catch_up)
            self._timer = timer if self.session.jobs.start_thread(timer) else None

    def _catch_up(self) -> None:
        with self.session.locked():
            self._timer = None
            if self in _OPEN:
                self.settled()

    def _load_newer(self, request: Request) -> None:
        if isinstance(self.file.failure, StaleError):
            saved, self._told = self.file.read(), ""
            with self.session.changing():
                history_of(self.session.game).adopt(history_of(saved))
                self.session.notify(f"Resumed the game saved in {self.file.path.name}.")
