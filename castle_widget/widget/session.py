"""One game on a board, with its options, features and jobs. It knows no host and no message."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from typing import Literal, NamedTuple, TypeVar

from ..model.errors import CastleError
from ..model.game import Game, game_with
from ..model.history import Change
from ..model.position import Position
from .feature import Feature
from .jobs import SLICE_SECONDS, Jobs
from .options import Options
from .trail import Trail

F = TypeVar("F", bound=Feature)


class Preview(NamedTuple):
    position: Position
    take_over: Callable[[], object] | None
    """Brings the game to `position`, so that the player can move from there."""


class Notice(NamedTuple):
    id: int
    text: str
    tone: Literal["info", "bad"]


class Session:
    """Every change is made, and announced, under the lock of the game that is on the board."""

    def __init__(self, game: Game, controls: Collection[str], options: Options) -> None:
        self.game = game
        self.controls = tuple(controls)
        """The history buttons and the shortcut options that the board offers."""
        self.options = options
        self.features: list[Feature] = []
        self.jobs = Jobs(self.report)
        self.previewed: Preview | None = None
        self.notice: Notice | None = None
        self.helped = False
        """Whether the solver has helped the player with this game."""
        self.revision = 0
        """Counts changes to the cards on show."""
        self.epoch = 0
        """Counts the games that have been on the board."""
        self.trail = Trail()
        self.on_change: Callable[[], None] = lambda: None
        self._heard = game.history.revision
        self._notices = 0
        self._depth = 0
        self._later_locks = ExitStack()
        self._stop_observing = game.history.observe(self._hear)

    def close(self) -> None:
        with self.locked():
            self.on_change = lambda: None
            self._stop_observing()
            self.jobs.close()
            features, self.features = self.features, []
            for feature in features:
                feature.close()

    @property
    def position(self) -> Position:
        """The position on show."""
        return self.previewed.position if self.previewed else self.game.position

    @property
    def previewing(self) -> bool:
        return self.previewed is not None

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the game's lock, to read several things at once."""
        while True:
            game = self.game
            with game.history.lock:
                # Another thread may have put another game on the board while this one waited.
                if game is self.game:
                    yield
                    return

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock, and tell views and observers once, when the outermost block ends."""
        with self.locked():
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth:
                    with self._later_locks.pop_all():
                        self.on_change()

    def add(self, *features: Feature) -> None:
        with self.changing():
            self.features += features

    def feature(self, kind: type[F]) -> F:
        """The board's feature of that class, which it has until it is closed."""
        for feature in self.features:
            if isinstance(feature, kind):
                return feature
        raise CastleError("This board has been closed.")

    def trait(self, name: str, default: object) -> object:
        """The value that a feature gives to one of the widget's traits."""
        with self.locked():
            values = (feature.traits() for feature in self.features)
            return next((each[name] for each in values if name in each), default)

    def choose(self, **choices: object) -> None:
        """Change options: all of them, or none if one is refused."""
        with self.changing():
            before, self.options = asdict(self.options), self.options.choosing(**choices)
            for name, value in asdict(self.options).items():
                if value != before[name]:
                    for feature in tuple(self.features):
                        feature.option_changed(name)

    def record_help(self) -> None:
        """The player has been shown something that the solver found in this game."""
        self.helped = True

    def use_game(self, game: Game) -> None:
        """Show another game, which may be on other boards too."""
        with self.changing():
            # From here on other threads wait for the new game's lock, so hold that to the end.
            self._later_locks.enter_context(game.history.lock)
            self._stop_observing()
            left, self.game = self.game, game
            self._stop_observing = game.history.observe(self._hear)
            self._heard = game.history.revision
            self._game_replaced(left)

    def preview(self, position: Position, take_over: Callable[[], object] | None = None) -> None:
        """Show a position without touching the game."""
        with self.changing():
            self.previewed = Preview(position, take_over)
            self._jumped()

    def end_preview(self) -> None:
        with self.changing():
            if self.previewed:
                self.previewed = None
                self._jumped()

    def seek(self, ply: int) -> None:
        """Go straight to a point in the history."""
        with self.changing():
            if ply != self.game.history.ply:
                self.trail.cut()
                self.game.history.seek(ply)

    def notify(self, text: str, *, bad: bool = False) -> None:
        """Put a sentence on the board."""
        with self.changing():
            self._notices += 1
            self.notice = Notice(self._notices, text, "bad" if bad else "info")

    def report(self, error: Exception) -> None:
        """Show an error that has no cell to appear in."""
        self.notify(error_sentence(error), bad=True)

    def settle(self) -> None:
        """Let the features do what they put off during a burst of changes."""
        with self.locked():
            for feature in tuple(self.features):
                feature.settled()

    def collect(self) -> None:
        """Take in the results of jobs. Without threads, this is also when they run."""
        if self._depth:
            return
        if not self.jobs.threaded:
            self.jobs.work(SLICE_SECONDS)
        if self.jobs.has_mail:
            with self.changing():
                self.jobs.deliver()

    def _hear(self, change: Change) -> None:
        with self.changing():
            # Another board's observer may have changed the game again before this one heard.
            if self.previewed or change.revision != self._heard + 1:
                self.trail.cut()
            self._heard = change.revision
            if change.left:
                self._game_replaced(game_with(change.left))
            elif change.kind == "note":
                for feature in tuple(self.features):
                    feature.noted()
            else:
                self.trail.follow(change)
                self.previewed = self.notice = None
                self._cards_moved()

    def _game_replaced(self, left: Game) -> None:
        self.trail.cut()
        self.epoch += 1
        self.previewed = self.notice = None
        for feature in tuple(self.features):
            feature.replaced(left)
        self.helped = False
        self._cards_moved()

    def _cards_moved(self) -> None:
        self.revision += 1
        for feature in tuple(self.features):
            feature.changed()

    def _jumped(self) -> None:
        self.revision += 1
        self.trail.cut()


def error_sentence(error: Exception) -> str:
    if isinstance(error, CastleError):
        return str(error)
    return f"Something went wrong in Python. {type(error).__name__}: {error}"
