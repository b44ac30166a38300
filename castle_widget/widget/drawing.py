"""The arrows and highlights that a cell draws over the game's position."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from ..model.cards import Card
from ..model.moves import Move, Pile
from ..model.overlays import Arrows, Highlights, read_arrows, read_highlights
from .feature import Feature
from .session import Session
from .snapshot import Json, pile_id


class Drawing(Feature):
    name = "drawing"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.arrows: dict[Move, str] = {}
        self.highlights: tuple[Card | Pile, ...] = ()

    def set_arrows(self, arrows: Arrows | None) -> None:
        with self.session.changing():
            self.arrows = read_arrows(arrows, self.session.game.position)

    def set_highlights(self, highlights: Highlights | None) -> None:
        with self.session.changing():
            self.highlights = read_highlights(highlights, self.session.game.position)

    def traits(self) -> Mapping[str, object]:
        # Read-only, since a change in place would not reach the board.
        labels = MappingProxyType({str(move): label for move, label in self.arrows.items()})
        return {"arrows": labels, "highlights": tuple(map(str, self.highlights))}

    def section(self) -> Json | None:
        if self.session.previewing or not (self.arrows or self.highlights):
            return None
        return {
            "arrows": [
                {"from": pile_id(move.source), "to": pile_id(move.target), "count": move.count}
                | ({"label": label} if label else {})
                for move, label in self.arrows.items()
            ],
            "highlights": [
                {"card": str(lit)} if isinstance(lit, Card) else {"pile": pile_id(lit)}
                for lit in self.highlights
            ],
        }

    def changed(self) -> None:
        self.arrows, self.highlights = {}, ()
