"""The games that a player has played, in memory or in a file."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..formats.files import FilePath, as_path, explaining_failure
from ..lessons.lesson import Lesson
from ..lessons.library.own_mistakes import mistakes_lesson
from ..model.drawing import html_of
from ..model.errors import CastleError, quoted, whole_number
from ..model.facts import Facts, new_key
from ..model.game import Game
from ..model.shortcuts import finishing_moves
from ..model.wording import counted
from ..solver import finish
from .logbook import Logbook


class GameLog:
    """The games that boards have finished or left. In a cell it draws the player's record.

    Any number of boards and kernels can share one file, and each sees the others' games.

    Args:
        path: A file in which to keep the games, so that they outlive the kernel. It is made when
            the first game is added. With no path they are kept in memory.

    Raises:
        CastleError: If the file holds something other than a game log, or its folder is missing.
    """

    def __init__(self, path: FilePath | None = None) -> None:
        self._book = Logbook(None if path is None else as_path(path).absolute())
        if self.path:
            with explaining_failure("write", self.path):
                self.path.parent.stat()
            self._book.own.read()

    @property
    def path(self) -> Path | None:
        """The log's own file, or None if it has none."""
        return self._book.own.path

    @property
    def games(self) -> tuple[Game, ...]:
        """A fresh copy of each game, with its side lines and notes, oldest first.

        A game that was left when only playing up remained comes with those moves played.
        """
        games = []
        for entry in self._book.entries():
            games.append(game := entry.game())
            if entry.record["won"]:
                game.play(finishing_moves(game.position) or ())
        return tuple(games)

    @property
    def records(self) -> list[dict[str, Any]]:
        """A dict for each game, oldest first, as `pandas.DataFrame` takes them.

        The keys are `ended` (in UTC), `game`, `deal`, `grade`, `status`, `won`, `moves`, `seconds`
        and `helped`.
        """
        return [dict(entry.record) for entry in self._book.entries()]

    def puzzles(self, n: int = 5) -> Lesson:
        """Make a lesson from the positions in which the player threw a win away.

        Side lines count. The search stops after ten seconds with no new position.

        Args:
            n: The most exercises to make.

        Returns:
            A lesson with the newest mistakes first, less those that have since been solved.

        Raises:
            CastleError: If no such position is found.
        """
        n = whole_number("The number of puzzles", n, 1)
        games = (entry.game() for entry in reversed(self._book.entries()))
        return finish(mistakes_lesson(games, n, self._book))

    def add(
        self,
        game: Game,
        *,
        seconds: float | None = None,
        helped: bool = False,
        grade: str | None = None,
        key: str | None = None,
    ) -> str:
        """Log a game as it stands. One that needs only playing up counts as won.

        Args:
            game: The game, of which the log keeps a copy.
            seconds: How long it took.
            helped: Whether the solver helped the player.
            grade: The deal's difficulty.
            key: The key of an earlier entry, which this one replaces. A game once won stays won.

        Returns:
            The entry's key.

        Raises:
            CastleError: If the game is too large for the file, in which case it is not logged. Or
                if the file cannot be written, in which case the game goes in with the next one.
        """
        if not isinstance(game, Game):
            raise CastleError(
                f"A Game is needed, not {quoted(game)}. For a board, pass board.game."
            )
        facts = Facts(key or new_key(), seconds, helped, grade=grade)
        self._book.replace(game.copy(), facts)
        self._book.write(facts.key)
        return facts.key

    def __len__(self) -> int:
        return len(self._book.entries())

    def __bool__(self) -> bool:
        # Otherwise `log or GameLog()` would pass over an empty log.
        return True

    def __repr__(self) -> str:
        entries = self._book.entries()
        wins = sum(entry.record["won"] for entry in entries)
        unplayed = sum(not entry.played for entry in entries)
        aside = f", {unplayed:,} not yet played" if unplayed else ""
        return f"<GameLog: {counted(len(entries), 'game')}, {wins:,} won{aside}>"

    def _repr_html_(self) -> str:
        return html_of(self)
