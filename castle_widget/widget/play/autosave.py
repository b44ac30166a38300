"""Keeping a file up to date with the game and the options, so that they outlive the kernel."""

from __future__ import annotations

import atexit
import threading
import time
import zlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from ...display.view_data import Json
from ...formats.files import locked, read_file, write_atomically
from ...formats.saved_games import SavedGame, game_text, read_saved_game
from ...formats.text import warn
from ...game_log import GameLog
from ...model.errors import CastleError
from ...model.game import Game, includes, is_begun
from ...model.lock import after_release
from ..core.feature import Command, Feature, Request
from ..core.options import MENU_OPTIONS, Options
from ..core.pacing import Allowance
from ..core.session import Session
from .recorder import Recorder, facts_of

_LOCK_SECONDS = 2
_CATCH_UP_SECONDS = 1
_RETRY_SECONDS = 5
_DEAL_OPTIONS = {"winnable_only", "difficulty"}
"""Choosing one of these can change the other, so they are saved as a pair."""

_OPEN: list[Autosave] = []
"""The autosave of each board that has not been closed."""


class StaleError(CastleError):
    """The file holds work that this board's game lacks."""

    def __init__(self, path: Path, theirs: Game) -> None:
        super().__init__(f"Another board has saved newer work in {path.name}.")
        self.theirs = theirs


class SaveFile:
    """A saved game that other boards, in this kernel or another, may be writing too."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        """Held from copying a game to writing it, so that an older copy never follows a newer."""
        self._text: str | None = None
        """What the file held when it was last read or written from here."""
        self._game: Game | None = None
        self._options: dict[str, object] = {}

    def read(self) -> SavedGame | None:
        """None if there is no file. One that holds no saved game is refused."""
        with self.lock:
            if not self.path.exists():
                return None
            # The text is read first, so that a write in between shows as a change at the next save.
            text = read_file(self.path)
            saved = read_saved_game(self.path)
            self._text, self._game, self._options = text, saved.game.copy(), _options_in(saved)
            return saved

    def write(
        self,
        game: Game,
        facts: Mapping[str, object],
        options: Mapping[str, object],
        chosen: Collection[str] = (),
    ) -> None:
        """Replace the file, unless it holds work that the game lacks.

        Args:
            game: A copy that nothing else will change.
            facts: How the game was played.
            options: The board's options. The file keeps its own values, which another board may
                have chosen, and takes from these only what it lacks and what is in `chosen`.
            chosen: The options that have been changed on this board since it last saved.
        """
        with self.lock, locked(self.path, seconds=_LOCK_SECONDS):
            kept = self._options
            if self.path.is_file() and read_file(self.path) != self._text:
                theirs = read_saved_game(self.path)
                # Another board that only chose an option, or looked back, has done no work.
                if not any(ours and includes(ours, theirs.game) for ours in (game, self._game)):
                    raise StaleError(self.path, theirs.game)
                kept = _options_in(theirs)
            merged = {**options, **kept, **{name: options[name] for name in chosen}}
            text = game_text(game, board={"options": merged, **facts})
            write_atomically(self.path, text)
            self._text, self._game, self._options = text, game, merged


def open_autosave(game: Game, path: Path, log: GameLog) -> tuple[SaveFile, SavedGame | None]:
    """Make the game the one saved at `path`, or start the file if there is none."""
    earlier = [each for each in tuple(_OPEN) if each.session.game is game]
    for autosave in earlier:
        autosave.save()
    file = next((each.file for each in earlier if each.file.path == path), SaveFile(path))
    present = game.copy()
    if (saved := file.read()) is None:
        file.write(present, {}, {})
        return file, None
    differs = game_text(present) != game_text(saved.game)
    if differs:
        for autosave in earlier:
            if autosave.file is not file:
                autosave.keep_apart()
        if is_begun(present) and not includes(saved.game, present):
            # The key makes one entry of it, however often the cell is run.
            log.add(present, key=f"{zlib.crc32(game_text(present).encode()):08x}")
    with game.history.lock:
        if differs:
            game.history.adopt(saved.game.history)
        facts_of(game).take_up(saved.board)
    return file, saved


def _options_in(saved: SavedGame) -> dict[str, object]:
    options = saved.board.get("options")
    return options if isinstance(options, dict) else {}


def saved_options(saved: SavedGame, options: Options, *, keep: Collection[str]) -> Options:
    """The options with the file's in their place, except those to `keep` and any that are wrong."""
    chosen = _options_in(saved)
    for name in MENU_OPTIONS:
        if name in chosen and name not in keep:
            with suppress(CastleError):
                changed = options.choosing(**{name: chosen[name]})
                if all(getattr(changed, kept) == getattr(options, kept) for kept in keep):
                    options = changed
    return options


class Autosave(Feature):
    """Saves after each change. A loop that would spend its time saving is saved once a second."""

    name = "autosave"
    any_revision = unlocked = frozenset({"load_newer"})

    def __init__(self, session: Session, file: SaveFile, recorder: Recorder) -> None:
        super().__init__(session)
        self.file = file
        self._recorder = recorder
        self._unsaved = False
        self._saved_facts = recorder.facts.key, recorder.facts.helped
        self._chosen: set[str] = set()
        """The options that have been changed on this board, and not yet saved."""
        self._failure: CastleError | None = None
        self._seconds = Allowance(burst=2, per_second=0.1)
        self._timer: threading.Timer | None = None
        _OPEN.append(self)
        atexit.register(self.close)

    def commands(self) -> Mapping[str, Command]:
        return {"load_newer": self._load_newer}

    def section(self) -> Json:
        return {"stale": isinstance(self._failure, StaleError)}

    def keep_apart(self) -> None:
        """Carry on with a copy of the game, since another file is about to be resumed into it."""
        with self.session.changing():
            game, facts = self.session.game.copy(), self._recorder.facts
            facts_of(game).take_up(facts.to_data())
            self.session.use_game(game)
            self.session.notify(
                "Another board has resumed a file into this board's Game. This one goes on with "
                f"a copy, which it saves in {self.file.path.name}."
            )

    def changed(self) -> None:
        self._unsaved = True
        if self._seconds.remains():
            after_release(self._save_on_allowance)
        else:
            self._save_later(_CATCH_UP_SECONDS)

    def noted(self) -> None:
        self.changed()

    def option_changed(self, name: str) -> None:
        if name in MENU_OPTIONS:
            self._chosen |= _DEAL_OPTIONS if name in _DEAL_OPTIONS else {name}
            self.changed()

    def settled(self) -> None:
        if self._is_behind():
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
        with self.file.lock:
            with self.session.locked():
                if not self._is_behind():
                    return
                game, facts = self.session.game.copy(), self._recorder.facts
                options = {name: getattr(self.session.options, name) for name in MENU_OPTIONS}
                chosen, self._chosen = self._chosen, set()
                self._unsaved, self._saved_facts = False, (facts.key, facts.helped)
            had_failed, failure = self._failure is not None, None
            try:
                self.file.write(game, facts.to_data(), options, chosen)
            except CastleError as error:
                failure = error
            except KeyboardInterrupt:
                self._unsaved, self._chosen = True, self._chosen | chosen
                raise
            self._failure = failure
        if failure:
            with self.session.locked():
                self._chosen |= chosen
        if isinstance(failure, StaleError):
            if not includes(failure.theirs, game):
                self._recorder.keep_as_own(game, facts)
            self._say(f"{failure} This board leaves it alone, and keeps its own moves under Games.")
        elif failure:
            with self.session.locked():
                self._unsaved = True
                self._save_later(_RETRY_SECONDS)
            self._say(f"The game was not saved. {failure}")
        elif had_failed:
            self.session.notify(f"The game is saved in {self.file.path.name} again.")

    def _is_behind(self) -> bool:
        # Asking for a hint moves no card, and a new key comes from the log after the move.
        facts = self._recorder.facts
        return self._unsaved or self._saved_facts != (facts.key, facts.helped)

    def _save_on_allowance(self) -> None:
        started = time.monotonic()
        self.save()
        self._seconds.spend(time.monotonic() - started)

    def _save_last(self) -> None:
        self.save()
        if self._unsaved:
            warn(f"The game was not saved. {self._failure}")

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

    def _say(self, text: str) -> None:
        # Each poll tries again, and a screen reader would repeat each notice.
        if self.session.notice is None or self.session.notice.text != text:
            self.session.notify(text, bad=True)

    def _load_newer(self, request: Request) -> None:
        if isinstance(self._failure, StaleError) and (saved := self.file.read()):
            with self.session.changing():
                self._failure = None
                self._recorder.resume(saved.game, saved.board)
                self.session.notify(f"Resumed the game saved in {self.file.path.name}.")
