"""The Games tab: the record, the way back to recent games, and saved games as files."""

from __future__ import annotations

import base64
import warnings
from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile

from ...display.replay.data import file_name
from ...display.view_data import Json
from ...formats.boards import read_board
from ...formats.saved_games import game_text, holds_saved_game, read_game
from ...formats.text import as_text
from ...game_log import LogEntry
from ...keeping.record import outcome, restarted_after
from ...model.errors import CastleError, prefixed
from ...model.game import Game, history_of
from ...model.variants import Variant
from ...pictures.replay import replay_page
from ..core.feature import Command, Feature, Request
from ..core.session import Session
from .recorder import Recorder

_MOST_LISTED = 30
_LONGEST_UPLOAD = 4_000_000
"""In characters of base64. Jupyter drops the connection over a message of 10 MB."""


class Games(Feature):
    """Each command may read or write a file's worth of text, so none runs under the lock."""

    name = "games"
    any_revision = unlocked = frozenset({"games", "reopen", "open_file", "download", "share"})

    def __init__(self, session: Session, recorder: Recorder, *, tells_winnable: bool) -> None:
        super().__init__(session)
        self._recorder = recorder
        self._tells_winnable = tells_winnable

    def commands(self) -> Mapping[str, Command]:
        return {
            "games": self._list,
            "reopen": self._reopen,
            "open_file": self._open_file,
            "download": self._download,
            "share": self._share,
        }

    def section(self) -> Json:
        """A view asks for the list only while it is on show, since that may read the log's file."""
        recorder = self._recorder
        return {
            "version": recorder.version + self.session.epoch,
            "back": recorder.back,
            "newer": recorder.facts.key if recorder.is_outdated else None,
        }

    def _list(self, request: Request) -> Json:
        recorder, log = self._recorder, self._recorder.log
        recorder.is_listed = True
        entries = log.entries()[::-1]
        records = [entry.record for entry in entries if entry.played and not self._goes_on(entry)]
        wins = [record["won"] for record in records]
        return {
            "played": len(wins),
            "won": sum(wins),
            "unaided": sum(record["won"] and not record["helped"] for record in records),
            "streak": sum(takewhile(bool, wins)),
            "kept": bool(log.kept and not log.kept.unwritten),
            "file": log.own.path and log.own.path.name,
            "recent": [self._listed(entry) for entry in entries[:_MOST_LISTED]],
        }

    def _goes_on(self, entry: LogEntry) -> bool:
        """Whether it is still being played on this board, and so is not yet a loss."""
        return entry.key == self._recorder.facts.key and entry.record["status"] == "playing"

    def _listed(self, entry: LogEntry) -> Json:
        record = entry.record
        # A game on the table is not spoilt by saying whether its deal can be won.
        present = entry.key == self._recorder.facts.key and not self._recorder.is_outdated
        rows = [] if record["deal"] else [str(row) for row in entry.saved.get("start", ())]
        return {
            "key": entry.key,
            "deal": "" if record["deal"] is None else str(record["deal"]),
            "cards": [row[-2:] for row in rows if row.startswith(": ")],
            "present": present,
            "played": entry.played,
            "restarted": restarted_after(entry),
            "outcome": outcome(entry) if self._tells_winnable and not present else "",
            **{name: record[name] for name in ("game", "status", "moves", "seconds", "helped")},
        }

    def _reopen(self, request: Request) -> None:
        key, log = request.text("key"), self._recorder.log
        if key == self._recorder.facts.key:
            # The game on the table may be ahead of its entry, or may be an older version of it.
            self._recorder.keep(self.session.game)
        if (entry := log.entry(key)) is None:
            raise CastleError("That game is no longer in the log.")
        game = entry.game()
        history_of(game).facts.by_hand = bool(log.kept and key in log.kept.games)
        history_of(self.session.game).adopt(history_of(game))

    def _open_file(self, request: Request) -> None:
        """The view sends the file's bytes as they are, so that it reads as it would with `load`."""
        name = request.text("name", 1000)
        with prefixed(name), warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("always", UserWarning)
            try:
                data = base64.b64decode(request.text("data", _LONGEST_UPLOAD), validate=True)
            except ValueError:
                raise CastleError("The file is too large, or did not arrive whole.") from None
            if holds_saved_game(text := as_text(data)):
                game, words = read_game(text, None), f"Opened {name}."
            else:
                game = _game_on_board(text, self.session.game.variant)
                words = f"Opened {name} as {game.variant}."
        with self.session.changing():
            history_of(self.session.game).adopt(history_of(game))
            self.session.notify(" ".join([words, *(str(each.message) for each in doubts)]))

    def _download(self, request: Request) -> Json:
        """The file says how the game was played, so that opening it goes on with the same entry."""
        with self.session.locked():
            game, facts = self.session.game.copy(), self._recorder.facts.to_data()
        return {"name": file_name(game), "text": game_text(game, board=facts)}

    def _share(self, request: Request) -> Json:
        game = self.session.game.copy()
        return {"name": file_name(game).removesuffix(".json") + ".html", "text": replay_page(game)}


def _game_on_board(text: str, variant: Variant) -> Game:
    """Board text names no rules, so it is read as the game on the table if its cards fit that."""
    try:
        return Game.from_position(read_board(text, variant))
    except CastleError:
        with suppress(CastleError):
            return Game.from_position(read_board(text))
        raise
