"""One game on show: its lock, its features, its jobs and its snapshots. It knows no host."""

from __future__ import annotations

import dataclasses
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..model.errors import CastleError
from ..model.game import Game, timeline_of
from ..model.position import Position
from ..model.shortcuts import finishing_moves
from .feature import Feature
from .jobs import SLICE_SECONDS, Jobs
from .pacing import AfterCell, Allowance
from .request import MAX_TEXT, Request
from .snapshot import Json, position_data, rules_data
from .trail import Trail

POLL_MS = 120
POLL_MS_WITHOUT_THREADS = 5


@dataclasses.dataclass(kw_only=True)
class Options:
    auto_play: bool = False
    drag_sequences: bool = False
    four_colour: bool = False
    large_indices: bool = False


class Preview(NamedTuple):
    position: Position
    take_over: Callable[[], object] | None
    """Brings the game to `position`, so that the player can move from there."""


class Table:
    """Every change is made, and its snapshot published, under the game's own lock."""

    def __init__(self, game: Game, controls: Collection[str], options: Options) -> None:
        self.game = game
        self.lock = timeline_of(game).lock
        self.controls = tuple(controls)
        self.options = options
        self.locked: str | None = None
        """While set, the player cannot change the game, and is told this."""
        self.previewed: Preview | None = None
        self.features: list[Feature] = []
        self.jobs = Jobs(self.report)
        self.revision = 0
        self.serial = 0
        self._epoch = 0
        self._positions = timeline_of(game).positions
        self._trail = Trail(timeline_of(game))
        self._notice: Json | None = None
        self._notices = 0
        self._handled: deque[str] = deque(maxlen=256)
        self._depth = 0
        self._unpublished = False
        self._views_poll = False
        self._allowance = Allowance(burst=30, per_second=20)
        self._after_cell = AfterCell(self.settle)
        self._send: Callable[[Json], None] | None = None
        self._on_change: Callable[[], None] | None = None
        self._unsubscribe: Callable[[], None] = lambda: None

    def open(self, send: Callable[[Json], None], on_change: Callable[[], None]) -> None:
        """Follow the game. `send` is given snapshots, and `on_change` hears of every change."""
        with self.changing():
            self._send, self._on_change = send, on_change
            self._unsubscribe = timeline_of(self.game).subscribe(self._game_changed)

    def close(self) -> None:
        with self.lock:
            self._send = self._on_change = None
            self._unsubscribe()
            self._after_cell.cancel()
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

    def add(self, feature: Feature) -> None:
        with self.changing():
            self.features.append(feature)

    def trait(self, name: str, default: object) -> object:
        """The value that a feature gives to one of the widget's traits."""
        with self.lock:
            values = (feature.traits() for feature in self.features)
            return next((each[name] for each in values if name in each), default)

    def use_game(self, game: Game) -> None:
        """Show another game, which must be on no other board."""
        with self.changing():
            self._unsubscribe()
            # One lock for the table's whole life leaves no order of locks to get wrong.
            timeline_of(game).lock = self.lock
            self.game = game
            self._unsubscribe = timeline_of(game).subscribe(self._game_changed)
            self._game_changed()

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
            if ply != timeline_of(self.game).ply:
                self._trail.cut()
                timeline_of(self.game).seek(ply)

    def notify(self, text: str, *, bad: bool = False) -> None:
        """Put a sentence on the board."""
        with self.changing():
            self._notices += 1
            self._notice = {"id": self._notices, "text": text, "tone": "bad" if bad else "info"}

    def report(self, error: Exception) -> None:
        """Show an error that has no cell to appear in."""
        self.notify(_sentence(error), bad=True)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock, and tell views and observers once, when the outermost block ends."""
        with self.lock:
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                self._unpublished = True
                if not self._depth:
                    self._announce()

    def settle(self) -> None:
        """Catch up with whatever a burst of changes put off."""
        with self.lock:
            for feature in self.features:
                feature.settled()
            if self._unpublished or self._views_poll != self.jobs.busy:
                self._publish(hurried=False)

    def collect(self) -> None:
        """Take in the results of jobs. Without threads, this is also when they run."""
        if self._depth:
            return
        if not self.jobs.threaded:
            self.jobs.work(SLICE_SECONDS)
        with self.lock:
            self._depth += 1
            try:
                delivered = self.jobs.deliver()
            finally:
                self._depth -= 1
            if delivered and not self._depth:
                self._unpublished = True
                self._announce()

    def handle(self, message: object) -> Json | None:
        """Carry out a view's message and return the reply, if the message can be replied to."""
        if not isinstance(message, dict):
            return None
        name = message.get("id")
        if not isinstance(name, str) or len(name) > MAX_TEXT:
            return None
        reply: Json
        try:
            reply = {"ok": True, "result": self._carry_out(name, Request(message))}
        except Exception as error:
            # A host shows an exception in a message handler nowhere.
            reply = {"ok": False, "error": _sentence(error)}
        with self.lock:
            self.settle()
            return {**reply, "id": name, "serial": self.serial}

    def _carry_out(self, name: str, request: Request) -> object:
        kind = request.text("type")
        if kind == "poll":
            # A view that is behind may have lost a snapshot to the host's rate limit.
            self._unpublished |= request.integer("serial", 0) != self.serial
            try:
                self.collect()
            except Exception as error:
                # It came from one of the user's observers, and a view shows no reply to a poll.
                self.report(error)
            return None
        with self.changing():
            if name in self._handled:
                raise CastleError("That request came twice, and was carried out once.")
            self._handled.append(name)
            owners = {command: each for each in self.features for command in each.commands()}
            feature = owners[request.choice("type", owners)]
            if kind not in feature.timeless and request.integer("revision", 0) != self.revision:
                raise CastleError("The game had changed by then, so nothing was done.")
            return feature.commands()[kind](request)

    def _game_changed(self) -> None:
        with self.changing():
            timeline = timeline_of(self.game)
            if self.previewed:
                self._trail.cut()
            self.previewed = self._notice = None
            self.revision += 1
            self._epoch += timeline.positions is not self._positions
            self._positions = timeline.positions
            self._trail.follow(timeline)
            for feature in tuple(self.features):
                feature.changed()

    def _jumped(self) -> None:
        self.revision += 1
        self._trail.cut()

    def _announce(self) -> None:
        # A snapshot is held back only when the last one told the views to ask for more.
        if self._allowance.remains():
            self._allowance.spend(1)
            self._publish(hurried=not self._allowance.remains())
        elif not self._views_poll:
            self._publish(hurried=True)
        if self._on_change:
            self._after_cell.request()
            self._on_change()

    def _publish(self, *, hurried: bool) -> None:
        if self._send:
            self._views_poll = hurried or self.jobs.busy
            self._unpublished = False
            self.serial += 1
            self._send(self._snapshot())

    def _snapshot(self) -> Json:
        timeline, position = timeline_of(self.game), self.position
        poll = POLL_MS if self.jobs.threaded else POLL_MS_WITHOUT_THREADS
        read_only = self.previewed is not None and self.previewed.take_over is None
        can_finish = "finish" in self.controls and not (self.previewed or self.locked)
        return {
            "serial": self.serial,
            "revision": self.revision,
            "epoch": self._epoch,
            "poll": poll if self._views_poll else None,
            **rules_data(self.game.start),
            **position_data(position, sequences=self.options.drag_sequences),
            "trail": self._trail.take(self.revision),
            "ply": timeline.ply,
            "plies": len(timeline.moves),
            "previewing": self.previewing,
            "locked": bool(self.locked) or read_only,
            "finishable": can_finish and bool(finishing_moves(position)),
            "controls": list(self.controls),
            "options": dataclasses.asdict(self.options),
            "notice": self._notice,
            **{feature.name: feature.section() for feature in self.features if feature.name},
        }


def _sentence(error: Exception) -> str:
    if isinstance(error, CastleError):
        return str(error)
    return f"Something went wrong in Python. {type(error).__name__}: {error}"
