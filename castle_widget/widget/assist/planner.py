"""Finding a plan from the position on show, for a hint or a solution."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ...coach.coach import coached
from ...coach.hints import hint_from
from ...coach.plans import Plan, planning
from ...solver import Verdict, finish
from ..core.feature import Command
from ..core.session import Session
from .solution import SolutionMode
from .thinking import Patience, ThinkingFeature
from .verdict import LiveVerdict


class Planner(ThinkingFeature):
    """Every question gets an answer: a plan, or else the game's verdict or a sentence."""

    name = "planning"

    def __init__(self, session: Session, patience: Patience, verdict: LiveVerdict) -> None:
        super().__init__(session, patience)
        self._verdict = verdict

    def commands(self) -> Mapping[str, Command]:
        def watch(plan: Plan) -> None:
            self.session.enter(SolutionMode(self.session, plan))

        return {"solve": lambda request: self.when_planned(watch)}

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
        else:
            # The game's own verdict comes first, since it offers a way out of a loss or an unknown.
            self._verdict.ask(lambda: self._plan(action))

    def _plan(self, action: Callable[[Plan], object]) -> None:
        coach, position = coached(self.session.game).coach, self.session.position

        def planned(plan: Plan) -> None:
            if plan.parts:
                action(plan)
            elif plan.verdict is Verdict.UNKNOWN:
                self.patience.lengthen()
                self.session.notify("No win was found in time. Ask again to think longer.")
            else:
                self.session.notify(hint_from(plan).text)

        work = planning(coach, position, self.patience.budget())
        if coach.plan_from(position):
            self.stop_thinking()
            planned(finish(work))
        else:
            self.think(work, planned)
