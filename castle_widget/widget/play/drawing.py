"""What is drawn over the cards: a cell's arrows and highlights, and the card finder."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType

from ...display.view_data import Json
from ...model.cards import SUIT_CARDS, Card
from ...model.moves import Move, Pile
from ...model.overlays import Arrows, Highlights, read_arrows, read_highlights
from ...model.variants import foundation_suits
from ..core.feature import Feature
from ..core.session import Session


class Drawing(Feature):
    """The arrows and highlights that a cell has set. They last until the position changes."""

    name = "drawing"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.arrows: dict[Move, str] = {}
        self.highlights: tuple[Card | Pile, ...] = ()
        self._is_wanted = ContextVar[Callable[[], bool]]("is_wanted", default=lambda: True)

    @contextmanager
    def only_while(self, is_wanted: Callable[[], bool]) -> Iterator[None]:
        """Ignore what is drawn in this context once `is_wanted()` is false, as after a watch."""
        token = self._is_wanted.set(is_wanted)
        try:
            yield
        finally:
            self._is_wanted.reset(token)

    def set_arrows(self, arrows: Arrows | None) -> None:
        with self.session.changing():
            if self._is_wanted.get()():
                self.arrows = read_arrows(arrows, self.session.game.position)

    def set_highlights(self, highlights: Highlights | None) -> None:
        with self.session.changing():
            if self._is_wanted.get()():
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
                {"from": str(move.source), "to": str(move.target), "count": move.count}
                | ({"label": label} if label else {})
                for move, label in self.arrows.items()
            ],
            "highlights": [
                {"card": str(lit)} if isinstance(lit, Card) else {"pile": str(lit)}
                for lit in self.highlights
            ],
        }

    def changed(self) -> None:
        self.arrows, self.highlights = {}, ()


class Finder(Feature):
    """Which card each foundation needs next."""

    name = "finder"

    def section(self) -> dict[str, str]:
        position = self.session.position
        piles = zip(foundation_suits(position.variant), position.heights, strict=True)
        return {
            f"f{number}": str(SUIT_CARDS[suit][height])
            for number, (suit, height) in enumerate(piles, 1)
            if height < position.variant.top_rank
        }
