"""Hints in three steps: the idea, then the card, then the arrow."""

from __future__ import annotations

from collections.abc import Mapping

from ...coach.hints import HintStep, hint_from, hint_steps
from ...coach.plans import Plan
from ...display.view_data import Json, transfer_data
from ..core.feature import Command, Feature
from ..core.session import Session
from .planner import Planner


class Hints(Feature):
    """A hint is about the position on show, and stands until another is shown."""

    name = "hint"

    def __init__(self, session: Session, planner: Planner) -> None:
        super().__init__(session)
        self._planner = planner
        self._given: list[HintStep] = []

    def commands(self) -> Mapping[str, Command]:
        return {"hint": lambda request: self._planner.when_planned(self._reveal)}

    def shown(self) -> None:
        self._given = []

    def section(self) -> Json | None:
        """A view is sent no more than the player has asked to see."""
        if not self._given:
            return None
        position, step = self.session.position, self._given[-1]
        overlay: Json = {}
        if move := step.move:
            held = len(position.cards_in(move.source))
            lifted = range(held - move.count, held)
            overlay["highlights"] = [{"pile": str(move.source), "index": each} for each in lifted]
            if step.arrow:
                overlay["arrows"] = [transfer_data(move)]
        return {"step": len(self._given), "text": step.summary, "overlay": overlay}

    def _reveal(self, plan: Plan) -> None:
        hint = hint_from(plan)
        assert hint.move is not None
        self._given = hint_steps(plan.position, hint.move, hint.text)[: len(self._given) + 1]
