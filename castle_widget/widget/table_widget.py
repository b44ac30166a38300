"""The anywidget round a table: traits for Python, one snapshot for the browser."""

from __future__ import annotations

from collections.abc import Callable, Collection
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from ..model.checks import whole_number
from ..model.game import Game, timeline_of
from ..pictures.position import position_html, position_svg
from .playing import Playing
from .table import Options, Table


def _bundled(name: str) -> str:
    # Given as a path, anywidget would watch the file and keep every widget alive.
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")


class LiveTrait(traitlets.TraitType[Any, Any]):
    """A trait that is read from the table, so it is never stale and costs nothing until it is used.

    It is not sent to the browser, which therefore cannot forge it.
    """

    def __init__(
        self,
        read: Callable[[Table], object],
        write: Callable[[Table, Any], None] | None = None,
        *,
        help: str,
    ) -> None:
        super().__init__(read_only=write is None, help=help)
        self.read = read
        self.write = write

    def get(self, obj: Any, cls: Any = None) -> Any:
        return self.read(obj._table)

    def set(self, obj: Any, value: Any) -> None:
        if self.write is None:
            raise traitlets.TraitError(f'The "{self.name}" trait is read-only.')
        self.write(obj._table, value)


def _scrub(table: Table, ply: object) -> None:
    # As with ipywidgets' own bounded traits, a slider that reaches past the end stops there.
    with table.lock:
        table.seek(min(whole_number("ply", ply, 0), len(timeline_of(table.game).moves)))


class TableWidget(anywidget.AnyWidget):
    """A table of cards to play on. Subclasses add features to `_table`."""

    _esm = _bundled("board.js")
    _css = _bundled("board.css")
    _snapshot = traitlets.Dict().tag(sync=True)
    _seen = traitlets.Int().tag(sync=True)
    """The one trait that a view writes, which makes marimo re-run dependent cells."""

    ply = LiveTrait(
        lambda table: timeline_of(table.game).ply,
        _scrub,
        help="How many moves have been played. Set it to go through the history.",
    )
    plies = LiveTrait(
        lambda table: len(timeline_of(table.game).moves),
        help="The upper end of ply, which counts the moves that can be redone.",
    )
    moves = LiveTrait(
        lambda table: tuple(map(str, table.game.moves)), help="The move texts up to ply."
    )
    status = LiveTrait(lambda table: table.game.status, help='"playing", "won" or "stuck".')

    def __init__(
        self,
        game: Game,
        *,
        controls: Collection[str] = (),
        options: Options | None = None,
        **widget_traits: Any,
    ) -> None:
        self._table = Table(game, controls, options or Options())
        self._announced: dict[str, object] = {}
        self._owns_layout = not isinstance(widget_traits.get("layout"), traitlets.HasTraits)
        super().__init__(**widget_traits)
        self.on_msg(_answer)
        self._table.add(Playing(self._table))
        self._table.open(self._publish, self._tell_observers)

    @property
    def game(self) -> Game:
        """The live game: what is played on it shows on the board, and the other way round."""
        return self._table.game

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        super().observe(handler, names, type)
        # traitlets also calls this for a class's own observers, before there is a table.
        if "_table" in vars(self):
            for name in self._observed():
                self._announced.setdefault(name, self._live_value(name))

    def set_state(self, sync_data: Any) -> None:
        """Take nothing from the browser but `_seen`, and put right whatever else it wrote."""
        if not isinstance(sync_data, dict):
            return
        with self._table.lock:
            if type(sync_data.get("_seen")) is int:
                super().set_state({"_seen": sync_data["_seen"]})
            state = self.get_state([name for name in sync_data if name in self.keys])
            self.send_state([name for name, value in state.items() if value != sync_data[name]])

    def close(self) -> None:
        """Take the board off the page and stop its solver. The game lives on."""
        if self.comm is not None:
            self._table.close()
            # ipywidgets keeps a widget's layout, which is a widget too, for ever.
            if self._owns_layout:
                self.layout.close()
            super().close()

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        """The widget, and a picture for pages that cannot run one."""
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle is None:
            return None
        self._table.settle()
        data, metadata = bundle
        position = self.game.position
        pictures = {"image/svg+xml": position_svg(position), "text/html": position_html(position)}
        return {**data, **{kind: str(text) for kind, text in pictures.items()}}, metadata

    def __repr__(self) -> str:
        return f"<{type(self).__name__} showing {self.game!r}>"

    def _publish(self, snapshot: dict[str, Any]) -> None:
        self._snapshot = snapshot

    def _live_value(self, name: str) -> object:
        # Reading the verdict as an attribute would collect jobs, and so start another change.
        return self._table.trait(name, "off") if name == "verdict" else getattr(self, name)

    def _observed(self) -> list[str]:
        """The live traits that have observers. Only these are worked out after each change."""
        handlers = self._trait_notifiers
        return [
            name
            for name in ("plies", "ply", "moves", "status", "verdict")
            if self.has_trait(name)
            and any(any(handlers.get(key, {}).values()) for key in (name, traitlets.All))
        ]

    def _tell_observers(self) -> None:
        names = self._observed()
        self._announced = {name: old for name, old in self._announced.items() if name in names}
        # A linked slider must never see ply above plies, or it would clamp itself and write back.
        if self.plies < self._announced.get("plies", 0):
            names.append(names.pop(0))
        for name in names:
            old, new = self._announced.get(name), self._live_value(name)
            if old != new:
                self._announced[name] = new
                change = traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change")
                self.notify_change(change)


def _answer(widget: TableWidget, message: object, buffers: object) -> None:
    if reply := widget._table.handle(message):
        widget.send(reply)
