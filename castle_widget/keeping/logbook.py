"""The workings of a game log: which entry a game goes in, and which file that entry goes in."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache, partial
from itertools import product
from pathlib import Path

from ..formats.saved_games import game_to_data
from ..game_log import LogEntry
from ..model.errors import CastleError
from ..model.facts import Facts, new_key
from ..model.game import Game, history_of
from ..model.lock import after_release
from ..model.shortcuts import finishing_moves
from .folder import kept_path
from .log_file import FORMAT, VERSION, GameLine, KeptFile, LogFile

LISTENERS: list[Callable[[str], object]] = []
"""Each is given the key of any game that is logged in this kernel."""

_LOCK = threading.RLock()
"""There is one for all logs, because they share the file in the user's folder."""
_kept_file = cache(KeptFile)


class Logbook:
    """A log's own file, or its memory, which takes each game that is finished or left.

    A board's default log also has the user's folder, which takes a game after each change by hand.
    Where both have a game, the later version counts.
    """

    def __init__(self, path: Path | None) -> None:
        self.own = LogFile(path)
        self.kept: LogFile | None = None

    def join_users_folder(self) -> None:
        if path := kept_path("games", "games.jsonl"):
            self.kept = _kept_file(path)

    def entries(self) -> list[LogEntry]:
        """Each game, oldest first, with no move replayed."""
        with _LOCK:
            keys = dict.fromkeys(key for file in self._read() for key in file.games)
            lines = filter(None, map(self._line, keys))
            return [line.entry for line in sorted(lines, key=lambda line: line.ended)]

    def entry(self, key: str) -> LogEntry | None:
        with _LOCK:
            self._read()
            return line.entry if (line := self._line(key)) else None

    def last_key(self) -> str | None:
        """The key of the game that was last worked on."""
        with _LOCK:
            return next((key for file in self._read() for key in reversed(file.games)), None)

    def has_other_version(self, facts: Facts) -> bool:
        """Whether the game's entry has been changed by something other than this very game."""
        with _LOCK:
            with suppress(CastleError):
                self._read()
            line = self._line(facts.key)
            if line and line.digest in facts.versions:
                facts.logged = line.digest
            return line is not None and line.digest not in facts.versions

    def keep(self, waiting: deque[tuple[Game, Facts, bool]]) -> list[str]:
        """Take a board's games in order, and return their keys. `write` puts them in the files.

        Each is a private copy, with its facts and whether it has been finished or left. If another
        board has gone on with the same entry, any new work here gets a key of its own.
        """
        keys = []
        with _LOCK:
            while waiting:
                game, facts, ended = waiting.popleft()
                facts.versions.add(digest := history_of(game).tree.digest())
                if self.has_other_version(facts):
                    if digest in facts.safe:
                        continue
                    facts.key = new_key()
                if earlier := self._line(facts.key):
                    facts.helped |= earlier.entry.record["helped"]
                line = _line_for(game, facts, earlier)
                if self.kept and facts.by_hand:
                    self.kept.put(line)
                if ended:
                    self.own.put(line)
                facts.logged = digest
                facts.safe.add(digest)
                keys.append(facts.key)
        return keys

    def replace(self, game: Game, facts: Facts) -> None:
        """Take a private copy of a game in place of whatever has its key."""
        with _LOCK:
            self._read()
            self.own.put(_line_for(game, facts, self._line(facts.key)))

    def write(self, *keys: str) -> str:
        """Bring the files up to date, and tell the listeners that these games have changed.

        Returns why the user's folder could not be written, or "". The log's own file raises.
        """
        failure = ""
        try:
            with _LOCK:
                try:
                    if self.kept:
                        self.kept.write()
                except CastleError as error:
                    failure = str(error)
                self.own.write()
        finally:
            for listener, key in product(tuple(LISTENERS), keys):
                after_release(partial(listener, key))
        return failure

    def is_solved(self, exercise: str) -> bool:
        """Whether the player has solved the exercise of that name, which `puzzles` made."""
        with _LOCK:
            return any(exercise in file.solved for file in self._read())

    def note_solved(self, exercise: str) -> None:
        """Remember that the exercise of that name was solved, so that `puzzles` leaves it out."""
        with _LOCK:
            for file in self._read():
                # The user's folder is not begun for a game that only code played.
                if file is self.own or file.games:
                    file.put_solved(exercise)
        self.write()

    def _read(self) -> list[LogFile]:
        """The files, up to date. A user's folder that cannot be read must not stop the play."""
        if self.kept:
            with suppress(CastleError):
                self.kept.read()
        self.own.read()
        return [self.kept, self.own] if self.kept else [self.own]

    def _line(self, key: str) -> GameLine | None:
        lines = [file.games[key] for file in (self.kept, self.own) if file and key in file.games]
        return max(lines, key=lambda line: line.written, default=None)


def _go_to_win(game: Game) -> None:
    """Go to the end of a line that is won, or else to where only playing up remains, if any."""
    ends = [leaf.position for leaf in history_of(game).leaves()]
    won = [number for number, end in enumerate(ends) if end.won]
    if not won and not (game.ply and finishing_moves(game.position)):
        won = [number for number, end in enumerate(ends) if finishing_moves(end)]
    if won:
        game.switch(won[0])


def _line_for(game: Game, facts: Facts, earlier: GameLine | None) -> GameLine:
    remaining = finishing_moves(game.position) if game.ply else None
    was = earlier.document if earlier else {}
    document = {
        "format": FORMAT,
        "version": VERSION,
        "key": facts.key,
        "written": (now := datetime.now(UTC).isoformat()),
        "ended": now,
        "seconds": facts.seconds,
        "helped": facts.helped,
        "grade": facts.grade or was.get("grade"),
        "status": "won" if remaining else game.status,
        "moves": game.ply + len(remaining or ()),
        "remaining": len(remaining or ()),
    }
    is_finishing = was.get("remaining") and document["status"] == "won"
    if was.get("status") == "won" and not is_finishing:
        # Looking back over a won game leaves it won, as and when it was.
        names = "ended", "seconds", "helped", "status", "moves", "remaining"
        document |= {name: was.get(name) for name in names}
        _go_to_win(game)
    document["game"] = game_to_data(game, board={})
    # A game that has not changed keeps its place among the others.
    if earlier and all(
        was[name] == document[name] for name in ("game", "helped", "grade", "seconds")
    ):
        return earlier
    return GameLine(document)
