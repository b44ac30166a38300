"""One game on a board, with its options, mode, features and jobs. It knows nothing of views."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from typing import Literal, NamedTuple, TypeVar

from ...model.errors import CastleError
from ...model.game import Game, game_with, history_of
from ...model.history import Change
from ...model.position import Position
from .feature import Feature
from .jobs import SLICE_SECONDS, Jobs
from .mode import Mode
from .options import Options
from .trail import Trail

F = TypeVar("F", bound=Feature)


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
        self.mode = Mode(self)
        self.past_commands: set[str] = set()
        """The commands of the modes that have been left, which may still be on their way."""
        self.notice: Notice | None = None
        self.revision = 0
        """Counts changes to the cards on show."""
        self.epoch = 0
        """Counts the games that have been on the board."""
        self.trail = Trail()
        self.on_change: Callable[[], None] = lambda: None
        self._shown = game.position
        self._keeping_mode = False
        self._notices = 0
        self._depth = 0
        self._later_locks = ExitStack()
        self._stop_observing = history_of(game).observe(self._hear)

    def close(self) -> None:
        with self.locked():
            self.on_change = lambda: None
            self._stop_observing()
            self._set_mode(Mode(self))
            self.jobs.close()
            features, self.features = self.features, []
            for feature in features:
                feature.close()

    @property
    def position(self) -> Position:
        """The position on show."""
        return self.mode.position

    @property
    def previewing(self) -> bool:
        """Whether the board is in any mode but playing."""
        return self.mode.name != "playing"

    @property
    def helped(self) -> bool:
        """Whether the solver has helped the player with this game."""
        return history_of(self.game).facts.helped

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the game's lock, to read several things at once."""
        while True:
            game = self.game
            with history_of(game).lock:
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
        history_of(self.game).facts.helped = True

    def use_game(self, game: Game) -> None:
        """Show another game, which may be on other boards too."""
        # Two boards may be swapping their games, so both locks are taken in one agreed order.
        first, second = sorted((history_of(self.game).lock, history_of(game).lock), key=id)
        with first, second, self.changing():
            # From here on other threads wait for the new game's lock, so hold that to the end.
            self._later_locks.enter_context(history_of(game).lock)
            self._stop_observing()
            left, self.game = self.game, game
            self._stop_observing = history_of(game).observe(self._hear)
            self._game_replaced(left)

    def enter(self, mode: Mode) -> None:
        """Leave the present mode, and give the table to this one."""
        with self.changing():
            self._set_mode(mode)
            self.notice = None
            self.show()

    def leave_mode(self) -> None:
        """Go back to playing the game."""
        with self.changing():
            if self.previewing:
                self.enter(Mode(self))

    def show(self) -> None:
        """Put the mode's position on the table. A mode calls this when it has changed that."""
        with self.changing():
            self.trail.cut()
            if self.position != self._shown:
                self.revision += 1
            self._tell_shown()

    def take_over(self) -> None:
        """Bring the game to the position on show, and play on from there."""
        with self.changing():
            self.mode.take_over()
            self.leave_mode()

    @contextmanager
    def keeping_mode(self) -> Iterator[None]:
        """Change the game inside this block without leaving the mode."""
        with self.changing():
            before, self._keeping_mode = self._keeping_mode, True
            try:
                yield
            finally:
                self._keeping_mode = before

    def seek(self, ply: int) -> None:
        """Go straight to a point in the history."""
        with self.changing():
            if ply != self.game.ply:
                self.trail.cut()
                history_of(self.game).seek(ply)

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
        depth = self._depth
        try:
            self._follow(change)
        finally:
            # Ctrl-C in a user's loop of moves can skip the end of a `changing` block.
            self._depth = depth

    def _follow(self, change: Change) -> None:
        with self.changing():
            if self.previewing:
                self.trail.cut()
            if change.left:
                self._game_replaced(game_with(change.left))
            elif change.kind == "note":
                for feature in tuple(self.features):
                    feature.noted()
            else:
                self.trail.follow(change)
                self._give_way_to_game()
                self._cards_moved()

    def _game_replaced(self, left: Game) -> None:
        self.trail.cut()
        self.epoch += 1
        self._give_way_to_game()
        for feature in tuple(self.features):
            feature.replaced(left)
        self._cards_moved()

    def _give_way_to_game(self) -> None:
        """The game has changed, so the last notice is out of date, and most modes are too."""
        self.notice = None
        if self.previewing and not (self._keeping_mode or self.mode.outlasts_changes):
            self._set_mode(Mode(self))

    def _set_mode(self, mode: Mode) -> None:
        left, self.mode = self.mode, mode
        self.past_commands.update(left.commands())
        left.close()

    def _cards_moved(self) -> None:
        self.revision += 1
        for feature in tuple(self.features):
            feature.changed()
        self._tell_shown()

    def _tell_shown(self) -> None:
        self._shown = self.position
        for feature in tuple(self.features):
            feature.shown()


def error_sentence(error: Exception) -> str:
    if isinstance(error, CastleError):
        return str(error)
    return f"Something went wrong in Python. {type(error).__name__}: {error}"
