"""The overlay that marks each legal move as keeping the win, losing it, or unknown."""

from __future__ import annotations

from collections.abc import Mapping

from ...coach.coach import coached
from ...coach.ratings import rating
from ...model.moves import Move
from ...solver import Verdict
from ..feature import Command
from ..session import Session
from ..snapshot import Json, move_data
from .thinking import Patience, ThinkingFeature

_MARKS = {Verdict.WINNABLE: "good", Verdict.UNWINNABLE: "bad"}


class RatingOverlay(ThinkingFeature):
    name = "ratings"

    def __init__(self, session: Session, patience: Patience) -> None:
        super().__init__(session, patience)
        self._verdicts: dict[Move, Verdict] = {}

    def commands(self) -> Mapping[str, Command]:
        return {"rate": lambda request: self.session.choose(rate_moves=request.flag("on"))}

    def section(self) -> list[Json] | None:
        if not self.session.options.rate_moves:
            return None
        if self.session.previewing:
            return []
        position = self.session.game.position
        undecided = "thinking" if self.thinking else "unknown"
        marks = {move: _MARKS.get(verdict, undecided) for move, verdict in self._verdicts.items()}
        return [
            {**move_data(position, move), "mark": marks.get(move, undecided)}
            for move in position.legal_moves
        ]

    def changed(self) -> None:
        self._verdicts = {}
        self.think_again()

    def think_again(self) -> None:
        self.stop_thinking()
        if not self.session.options.rate_moves:
            return
        verdicts, jobs = self._verdicts, self.session.jobs

        def rated(move: Move, verdict: Verdict) -> None:
            jobs.post(self.name, lambda: verdicts.update({move: verdict}))

        steps = rating(coached(self.session.game), self.patience.budget(), rated)
        self.session.record_help()
        self.think(steps, verdicts.update)

    def option_changed(self, name: str) -> None:
        if name == "rate_moves":
            self.think_again()
