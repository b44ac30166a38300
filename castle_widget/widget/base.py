"""The anywidget round a session: traits for Python, and one snapshot for the browser."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import cached_property, partial
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import anywidget
import traitlets

from ..display.blocks import image
from ..display.svg.position import position_svg
from ..model.errors import whole_number
from ..model.game import Game, history_of
from ..model.lock import after_release, holds_a_lock
from .core.options import DISPLAY_OPTIONS, FIELDS
from .core.protocol import Protocol
from .core.session import Session

if TYPE_CHECKING:
    _Trait = traitlets.TraitType[Any, Any]
else:
    # Colab's traitlets is too old for the class to be subscripted.
    _Trait = traitlets.TraitType


def _bundled(name: str) -> str:
    # Given as a path, anywidget would watch the file and keep every widget alive.
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")


class LiveTrait(_Trait):
    """A trait that is read from the session, so it is never stale and costs nothing until used.

    It is not sent to the browser, which therefore cannot forge it.
    """

    def __init__(
        self,
        read: Callable[[Session], object],
        write: Callable[[Session, Any], None] | None = None,
        *,
        help: str,
    ) -> None:
        super().__init__(read_only=write is None, help=help)
        self.read = read
        self.write = write

    def get(self, obj: Any, cls: Any = None) -> Any:
        return self.read(obj._session)

    def set(self, obj: Any, value: Any) -> None:
        if self.write is None:
            raise traitlets.TraitError(f'The "{self.name}" trait is read-only.')
        self.write(obj._session, value)


def option_trait(name: str) -> LiveTrait:
    """The trait for one of the fields of `Options`."""
    return LiveTrait(
        lambda session: getattr(session.options, name),
        lambda session, value: session.choose(**{name: value}),
        help=FIELDS[name].metadata["help"],
    )


def _scrub(session: Session, ply: object) -> None:
    # As with ipywidgets' own bounded traits, a slider that reaches past the end stops there.
    with session.locked():
        session.seek(min(whole_number("ply", ply, 0), history_of(session.game).plies))


class _ObservedOutsideTheLock(traitlets.HasTraits):
    """This comes after ipywidgets' classes, so it holds back the observers but not the snapshot."""

    def notify_change(self, change: Any) -> None:
        # A snapshot is published under the lock, and an observer of every trait hears of that too.
        if holds_a_lock():
            after_release(partial(super().notify_change, change))
        else:
            super().notify_change(change)


class BaseBoard(anywidget.AnyWidget, _ObservedOutsideTheLock):
    """Cards to play with: a widget that shows a session, and passes on its views' messages."""

    _esm = _bundled("board.js")
    _css = _bundled("board.css")
    _snapshot = traitlets.Dict().tag(sync=True)
    _seen = traitlets.Int().tag(sync=True)
    """The one trait that a view writes, which makes marimo re-run dependent cells."""
    _ipython_display_ = None
    """ipywidgets 7 has this method, which IPython would call in place of `_repr_mimebundle_`."""

    plies = LiveTrait(
        lambda session: history_of(session.game).plies,
        help="The upper end of `ply`: the moves played, and those that can be redone. Read-only.",
    )
    ply = LiveTrait(
        lambda session: session.game.ply,
        _scrub,
        help="How many moves have been played. Setting it goes through the history, and stops "
        "at `plies`.",
    )
    moves = LiveTrait(
        lambda session: tuple(map(str, session.game.moves)),
        help="The texts of the moves up to `ply`, as a tuple. Read-only.",
    )
    status = LiveTrait(
        lambda session: session.game.status,
        help='The state of the game: "playing", "won" or "stuck". Read-only.',
    )
    vars().update({name: option_trait(name) for name in (*DISPLAY_OPTIONS, "height")})
    if TYPE_CHECKING:
        # A type checker cannot see the traits that are made from `Options`.
        def __getattr__(self, name: str) -> Any: ...
        def __setattr__(self, name: str, value: Any) -> None: ...

    def __init__(self, session: Session, **widget_traits: Any) -> None:
        """The session has all of its features, because a view mounts only those that it finds."""
        self._owns_layout = not isinstance(widget_traits.get("layout"), traitlets.HasTraits)
        self._session = session
        self._protocol = Protocol(session, self._publish)
        session.on_change = self._changed
        # The first snapshot goes in the message that opens the widget, so no view is without one.
        self._protocol.settle()
        super().__init__(**widget_traits)
        self.on_msg(_answer)
        # The comm's own method fires IPython's execute events round each message. Matplotlib
        # closes its figures on those, even one that a running cell is still drawing.
        self.comm.handle_msg = self._handle_msg

    @cached_property
    def _announced(self) -> dict[str, Any]:
        """The last value told of each live trait that has had an observer. No other is read."""
        return {}

    @property
    def game(self) -> Game:
        """The live game: what is played on it shows on the board, and the other way round."""
        return self._session.game

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """Call `handler` with a `change` whenever one of the named traits changes.

        It is called on the thread that made the change, after the game's lock has been released,
        so it may read or change any board. If it changes the game, observers hear of that once
        it has returned.

        Args:
            handler: A function of one argument, which has `name`, `old`, `new` and `owner`.
            names: A trait's name, or a list of them. By default it is every trait.
            type: The kind of notification, as in traitlets.
        """
        super().observe(handler, names, type)
        # traitlets also calls this for a class's own observers, before there is a session.
        session = vars(self).get("_session")
        names = [names] if isinstance(names, str) or names is traitlets.All else names
        for name, trait in self.traits().items():
            if isinstance(trait, LiveTrait) and (name in names or traitlets.All in names):
                self._announced.setdefault(name, session and trait.read(session))

    def set_state(self, sync_data: Any) -> None:
        """Take nothing from the browser but `_seen`, and put right whatever else it wrote."""
        if not isinstance(sync_data, dict):
            return
        with self._session.locked():
            if type(sync_data.get("_seen")) is int:
                super().set_state({"_seen": sync_data["_seen"]})
            state = self.get_state([name for name in sync_data if name in self.keys])
            self.send_state([name for name, value in state.items() if value != sync_data[name]])

    def close(self) -> None:
        """Take the board off the page and stop its solver. The game lives on."""
        # ipywidgets also calls this while Python shuts down, when nothing can be imported.
        if self.comm is not None and not sys.is_finalizing():
            with self._session.locked():
                self._protocol.close()
                self._session.close()
            # ipywidgets keeps a widget's layout, which is a widget too, for ever.
            if self._owns_layout:
                self.layout.close()
            super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """The widget, and a picture for pages that cannot run one."""
        if self.comm is None or (bundle := super()._repr_mimebundle_(**kwargs)) is None:
            return None
        self._protocol.settle()
        data, metadata = bundle
        with self._session.locked():
            position, overlay = self.game.position, self._static_overlay()
        drawing = position_svg(position, **overlay)
        return {**data, "image/svg+xml": drawing, "text/html": str(image(drawing))}, metadata

    def __repr__(self) -> str:
        return f"<{type(self).__name__} showing {self.game!r}>"

    def _static_overlay(self) -> dict[str, Any]:
        """The `arrows` and `highlights` of the picture for pages that cannot run the widget."""
        return {}

    def _publish(self, snapshot: dict[str, Any]) -> None:
        self._snapshot = snapshot

    def _changed(self) -> None:
        self._protocol.changed()
        traits = {name: getattr(type(self), name) for name in tuple(self._announced)}
        changed = {
            name: trait
            for name, trait in traits.items()
            if trait.read(self._session) != self._announced[name]
        }
        if changed:
            after_release(partial(self._tell_observers, changed))

    def _tell_observers(self, traits: dict[str, LiveTrait]) -> None:
        """Each value is read again before it is told, since an observer may have changed it."""
        # A linked slider that saw ply above plies would clamp itself, and write that back.
        shorter = self.plies < self._announced.get("plies", 0)
        for name in sorted(traits, key=lambda name: (name == "plies") == shorter):
            with self._session.locked():
                old, new = self._announced.get(name), traits[name].read(self._session)
                self._announced[name] = new
            if old != new:
                change = traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change")
                self.notify_change(change)


def _answer(widget: BaseBoard, message: object, buffers: object) -> None:
    if reply := widget._protocol.answer(message):
        widget.send(reply)
