"""Hints in three steps: the idea, then the card, then the arrow."""

from __future__ import annotations

from collections.abc import Mapping

from ...coach.findings import Bearings
from ...coach.hints import Hint, known_hint
from ...coach.narration import describe_move, moved_cards
from ...model.position import table_of
from ..feature import Command
from ..request import Request
from ..snapshot import Json, move_data, pile_id
from ..table import Table
from .part import Part, Patience
from .verdict import VerdictWatch

IDEA, CARD, ARROW = 1, 2, 3


class Hints(Part):
    name = "hint"

    def __init__(self, table: Table, patience: Patience, watch: VerdictWatch) -> None:
        super().__init__(table, patience)
        self._watch = watch
        self._hint: Hint | None = None
        self._step = 0

    def commands(self) -> Mapping[str, Command]:
        return {"hint": self._ask}

    def section(self) -> Json | None:
        """A view is sent no more than the player has asked to see."""
        if self._hint is None or (move := self._hint.move) is None or self.table.previewing:
            return None
        position, text = self.table.game.position, self._hint.text
        if self._step == IDEA:
            return {"step": IDEA, "text": text, "overlay": {}}
        card = moved_cards(position, move)[0]
        pile, held = pile_id(move.source), len(table_of(position).cards_in(move.source))
        lifted = range(held - move.count, held)
        overlay: Json = {"highlights": [{"pile": pile, "index": index} for index in lifted]}
        if self._step == CARD:
            return {"step": CARD, "text": f"{text} Move the {card.label}.", "overlay": overlay}
        overlay["arrows"] = [move_data(position, move)]
        text = f"{text} Move {describe_move(position, move)}."
        return {"step": ARROW, "text": text, "overlay": overlay}

    def changed(self) -> None:
        self._hint, self._step = None, 0

    def _ask(self, request: Request) -> None:
        self._watch.when_winnable(self._reveal)

    def _reveal(self, bearings: Bearings) -> None:
        self._hint, self._step = known_hint(bearings), min(self._step + 1, ARROW)
        if self._hint.move is None:
            self.table.notify(self._hint.text)
