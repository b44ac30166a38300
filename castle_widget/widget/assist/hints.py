"""Hints in three steps: the idea, then the card, then the arrow."""

from __future__ import annotations

from collections.abc import Mapping

from ...coach.hints import HintStep, hint_from, hint_steps
from ...coach.plans import Plan
from ..feature import Command
from ..session import Session
from ..snapshot import Json, move_data
from .thinking import Patience, ThinkingFeature
from .verdict import VerdictWatch


class Hints(ThinkingFeature):
    name = "hint"

    def __init__(self, session: Session, patience: Patience, watch: VerdictWatch) -> None:
        super().__init__(session, patience)
        self._watch = watch
        self._shown: list[HintStep] = []
        self._revision = 0
        """A hint stands only while the cards that it was asked about are on show."""

    def commands(self) -> Mapping[str, Command]:
        return {"hint": lambda request: self._watch.when_planned(self._reveal)}

    def section(self) -> Json | None:
        """A view is sent no more than the player has asked to see."""
        if not self._shown or self._revision != self.session.revision:
            return None
        position, step = self.session.position, self._shown[-1]
        overlay: Json = {}
        if move := step.move:
            held = len(position.cards_in(move.source))
            lifted = range(held - move.count, held)
            overlay["highlights"] = [{"pile": str(move.source), "index": each} for each in lifted]
            if step.arrow:
                overlay["arrows"] = [move_data(position, move)]
        return {"step": len(self._shown), "text": step.summary, "overlay": overlay}

    def _reveal(self, plan: Plan) -> None:
        hint = hint_from(plan)
        assert hint.move is not None
        given = len(self._shown) if self._revision == self.session.revision else 0
        self._shown = hint_steps(plan.position, hint.move, hint.text)[: given + 1]
        self._revision = self.session.revision
