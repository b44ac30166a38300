"""Finding a plan from the position on show, for a hint or a solution."""

from __future__ import annotations

from collections.abc import Callable

from ...coach.coach import coached
from ...coach.hints import hint_from
from ...coach.plans import Plan, planning
from ...solver import Verdict
from ..core.session import Session
from .thinking import Patience, ThinkingFeature
from .verdict import LiveVerdict


class Planner(ThinkingFeature):
    """Every question gets an answer: a plan, or a sentence that says why there is none."""

    name = "planning"

    def __init__(self, session: Session, patience: Patience, verdict: LiveVerdict) -> None:
        super().__init__(session, patience)
        self._verdict = verdict

    def section(self) -> bool:
        return self.thinking

    def shown(self) -> None:
        self.stop_thinking()

    def when_planned(self, action: Callable[[Plan], object]) -> None:
        """Act once there is a plan from the position on show, in place of any waiting action."""
        if not self.session.mode.is_ready:
            self.session.leave_mode()
        self.session.mode.record_help()
        if self.session.previewing:
            self._plan(action)
            return

        # The game's own verdict comes first, since it offers a way out of a loss or an unknown.
        def judged(verdict: Verdict) -> None:
            if verdict is Verdict.WINNABLE:
                self._plan(action)
            else:
                self._say_why_not(Plan(position=self.session.position, verdict=verdict))

        self._verdict.ask(judged)

    def _plan(self, action: Callable[[Plan], object]) -> None:
        coach, position = coached(self.session.game).coach, self.session.position

        def planned(plan: Plan) -> None:
            if plan.parts:
                action(plan)
            elif plan.verdict is Verdict.UNKNOWN:
                self.patience.lengthen()
                self.session.notify("No win was found in time. Ask again to think longer.")
            else:
                self._say_why_not(plan)

        parts = coach.plan_from(position)
        if parts or position.won:
            self.stop_thinking()
            planned(Plan(position=position, verdict=Verdict.WINNABLE, parts=parts))
        else:
            self.think(planning(coach, position, self.patience.budget()), planned)

    def _say_why_not(self, plan: Plan) -> None:
        self.session.notify(hint_from(plan).text)
