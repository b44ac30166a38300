"""The overlay that marks each legal move as winning, losing or unknown, and measures the wins."""

from __future__ import annotations

from collections.abc import Mapping

from ...coach.coach import CoachedPosition, coached
from ...coach.narration import label_move
from ...coach.ratings import Distance, measuring, rating
from ...display.view_data import Json, transfer_data
from ...model.moves import Move
from ...solver import Budget, Verdict
from ..core.feature import Command
from ..core.session import Session
from .thinking import MOST_SECONDS, Patience, ThinkingFeature

_MARKS = {Verdict.WINNABLE: "good", Verdict.UNWINNABLE: "bad"}
_MEASURING = "distances"
IDLE_PATIENCE = 4
"""Nobody waits for the lengths of the wins, so they get this many times as long as a question."""


class RatingOverlay(ThinkingFeature):
    """It rates the moves of the position on show, in any mode."""

    name = "ratings"
    any_revision = frozenset({"rate"})

    def __init__(self, session: Session, patience: Patience) -> None:
        super().__init__(session, patience)
        self._verdicts: dict[Move, Verdict] = {}
        self._distances: dict[Move, Distance] = {}
        self.think_again()

    def commands(self) -> Mapping[str, Command]:
        return {"rate": lambda request: self.session.choose(rate_moves=request.flag("on"))}

    def section(self) -> list[Json] | None:
        if not self.session.options.rate_moves:
            return None
        return [self._move_data(move) for move in self.session.position.legal_moves]

    def shown(self) -> None:
        self._verdicts, self._distances = {}, {}
        self.think_again()

    def think_again(self) -> None:
        session, verdicts, distances = self.session, self._verdicts, self._distances
        self.stop_thinking()
        session.jobs.cancel(_MEASURING)
        if not session.options.rate_moves:
            return
        current = coached(session.game)
        if session.previewing:
            current = CoachedPosition(current.coach, session.position)

        def rated(move: Move, verdict: Verdict) -> None:
            session.jobs.post(self.name, lambda: verdicts.update({move: verdict}))

        def measured(found: dict[Move, Distance]) -> None:
            session.jobs.post(_MEASURING, lambda: distances.update(found))

        def measure(found: dict[Move, Verdict]) -> None:
            budget = Budget(min(IDLE_PATIENCE * self.patience.budget().seconds, MOST_SECONDS))
            work = measuring(current, found, budget, measured)
            session.jobs.start(_MEASURING, work, distances.update, idle=True)

        session.mode.record_help()
        self.think(rating(current, self.patience.budget(), rated), measure)

    def option_changed(self, name: str) -> None:
        if name == "rate_moves":
            self.think_again()

    def _move_data(self, move: Move) -> Json:
        position, distance = self.session.position, self._distances.get(move)
        verdict = self._verdicts.get(move, Verdict.UNKNOWN)
        unproved = distance and not (distance.optimal or self.session.jobs.running(_MEASURING))
        return transfer_data(move) | {
            "mark": _MARKS.get(verdict, "thinking" if self.thinking else "unknown"),
            "label": label_move(position, move),
            "length": distance and distance.length,
            "distance": str(distance or ""),
            "unsettled": not self.thinking and bool(unproved or verdict is Verdict.UNKNOWN),
        }
