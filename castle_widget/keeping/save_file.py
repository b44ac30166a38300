"""An autosave file. A kernel's boards share one game for it, but another kernel has its own."""

from __future__ import annotations

import os
import threading
from collections.abc import Mapping
from pathlib import Path

from ..formats.files import locked, read_file, write_atomically
from ..formats.saved_games import SavedGame, game_text, read_saved_game
from ..model.errors import CastleError
from ..model.facts import Facts, new_key
from ..model.game import Game, history_of

_LOCK_SECONDS = 2


class StaleError(CastleError):
    """Another program has put work in the file since this kernel last read or wrote it."""


class SaveFile:
    """A saved game with the options of its boards."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.options: dict[str, object] = {}
        self.chosen: dict[str, object] = {}
        """The options that have been changed on a board, and not yet saved."""
        self.failure: CastleError | None = None
        """Why the game is not saved, if it is not."""
        self._lock = threading.RLock()
        """Held from copying a game to writing it, so that an older copy never follows a newer."""
        self._text = self._digest = ""
        """What the file held when it was last read or written from here."""
        self._facts = Facts()
        self._saved: object = None

    def changed_elsewhere(self) -> bool:
        """Whether another kernel has written the file, and so has what this one last put there."""
        if changed := os.path.isfile(self.path) and read_file(self.path) != self._text:  # noqa: PTH113
            self._facts.safe.add(self._digest)
        return changed

    def read(self) -> Game:
        """The file's game. A file that holds no saved game is refused."""
        with self._lock:
            # The text is read first, so that a write in between shows as a change at the next save.
            text, (game, board) = read_file(self.path), self._read()
            self._text, self._digest, self.failure = text, history_of(game).tree.digest(), None
            # This file is about to be replaced, so the game is only as safe as the log made it.
            self._facts = facts = history_of(game).facts
            facts.logged = str(board.get("logged", ""))
            facts.safe = {facts.logged}
            facts.versions |= {self._digest, facts.logged}
            return game

    def save(self, game: Game, options: Mapping[str, object]) -> None:
        """Bring the file up to date, or else set `failure`. Hold no game's lock.

        The file keeps its own options, and takes from these only what it lacks.
        """
        with self._lock:
            with history_of(game).lock.reading:
                facts, chosen = history_of(game).facts, dict(self.chosen)
                board = facts.to_data() | {"logged": facts.logged}
                state = game, history_of(game).revision, board
                if state == self._saved and not chosen:
                    return
                game = game.copy()
                history_of(game).facts = facts
            try:
                with locked(self.path, seconds=_LOCK_SECONDS):
                    self._write(SavedGame(game, board), state == self._saved, options, chosen)
            except CastleError as error:
                self.failure = error
                if not isinstance(error, StaleError):
                    return
            else:
                self.chosen = dict(self.chosen.items() - chosen.items())
            self._saved = state

    def _write(
        self,
        ours: SavedGame,
        only_options: bool,
        options: Mapping[str, object],
        chosen: Mapping[str, object],
    ) -> None:
        saved, facts, digest = (
            ours,
            history_of(ours.game).facts,
            history_of(ours.game).tree.digest(),
        )
        if self.changed_elsewhere():
            theirs = self._read()
            if only_options:
                saved = theirs
            # A kernel that has only chosen an option, or looked back, has done no work.
            elif history_of(theirs.game).tree.digest() not in (digest, self._digest):
                if digest != self._digest and facts.key == history_of(theirs.game).facts.key:
                    # The game has gone two ways, and the one in the file keeps the entry.
                    facts.key = new_key()
                raise StaleError(f"Another kernel has saved newer work in {self.path.name}.")
        self.options = {**options, **self.options, **chosen}
        text = game_text(saved.game, board=saved.board | {"options": self.options})
        write_atomically(self.path, text)
        if saved is ours:
            self._text, self._digest, self._facts, self.failure = text, digest, facts, None
            facts.versions.add(digest)

    def _read(self) -> SavedGame:
        saved = read_saved_game(self.path)
        options = saved.board.get("options")
        self.options = options if isinstance(options, dict) else {}
        return saved
