"""Keeping a file up to date with the game, so that it outlives the kernel."""

from __future__ import annotations

import time
from pathlib import Path

from ..formats import load, save
from ..formats.files import read_file
from ..formats.json_text import looks_like_json, read_json_object
from ..model.errors import CastleError
from ..model.game import Game
from .feature import Feature
from .pacing import Allowance
from .session import Session


def resume(game: Game, path: Path) -> bool:
    """Make the game the one saved at `path`, if there is one. A damaged file is refused."""
    if not path.exists():
        return False
    saved, history = load(path).history, game.history
    text = read_file(path)
    if not (looks_like_json(text) and "format" in read_json_object(text)):
        raise CastleError(
            f"{path.name} is a board, not a saved game, and autosave would overwrite it. "
            "Pass load(path) as the game, and autosave to another file."
        )
    history.adopt(saved)
    return True


class Autosave(Feature):
    """Saves after each change. A loop that would spend its time saving is saved when it ends."""

    def __init__(self, session: Session, path: Path) -> None:
        super().__init__(session)
        self._path = path
        self._unsaved = False
        self._seconds = Allowance(burst=2, per_second=0.1)

    def changed(self) -> None:
        self._unsaved = True
        if self._seconds.remains():
            started = time.monotonic()
            self.settled()
            self._seconds.spend(time.monotonic() - started)

    def settled(self) -> None:
        if not self._unsaved:
            return
        self._unsaved = False
        try:
            save(self.session.game, self._path)
        except (CastleError, OSError) as error:
            self.session.notify(f"The game was not saved. {error}", bad=True)

    def close(self) -> None:
        self.settled()
