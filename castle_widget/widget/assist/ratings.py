"""The overlay that marks each legal move as keeping the win, losing it, or unknown."""

from __future__ import annotations

from collections.abc import Mapping

from ...coach.coach import CoachedPosition, coached
from ...coach.narration import label_move
from ...coach.ratings import rating
from ...model.moves import Move
from ...solver import Verdict
from ..core.feature import Command
from ..core.session import Session
from ..core.snapshot import Json, move_data
from .thinking import Patience, ThinkingFeature

_MARKS = {Verdict.WINNABLE: "good", Verdict.UNWINNABLE: "bad"}


class RatingOverlay(ThinkingFeature):
    """It rates the moves of the position on show, in any mode."""

    name = "ratings"
    any_revision = frozenset({"rate"})

    def __init__(self, session: Session, patience: Patience) -> None:
        super().__init__(session, patience)
        self._verdicts: dict[Move, Verdict] = {}
        self.think_again()

    def commands(self) -> Mapping[str, Command]:
        return {"rate": lambda request: self.session.choose(rate_moves=request.flag("on"))}

    def section(self) -> list[Json] | None:
        if not self.session.options.rate_moves:
            return None
        position = self.session.position
        undecided = "thinking" if self.thinking else "unknown"
        marks = {move: _MARKS.get(verdict, undecided) for move, verdict in self._verdicts.items()}
        return [
            {
                **move_data(position, move),
                "mark": marks.get(move, undecided),
                "label": label_move(position, move),
            }
            for move in position.legal_moves
        ]

    def shown(self) -> None:
        self._verdicts = {}
        self.think_again()

    def think_again(self) -> None:
        self.stop_thinking()
        if not self.session.options.rate_moves:
            return
        session, verdicts = self.session, self._verdicts
        current = coached(session.game)
        if session.previewing:
            current = CoachedPosition(current.coach, session.position)

        def rated(move: Move, verdict: Verdict) -> None:
            session.jobs.post(self.name, lambda: verdicts.update({move: verdict}))

        session.mode.record_help()
        self.think(rating(current, self.patience.budget(), rated), verdicts.update)

    def option_changed(self, name: str) -> None:
        if name == "rate_moves":
            self.think_again()
