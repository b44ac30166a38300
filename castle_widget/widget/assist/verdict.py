"""The verdict on the game's position, after every move or when something needs it."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ...coach.bisection import TurningPoint
from ...coach.coach import coached
from ...coach.hints import hint_from
from ...coach.plans import Plan, planning
from ...coach.reviews import PlayedGame, locating
from ...solver import Verdict
from ..feature import Command, Request
from ..session import Session
from .thinking import Patience, ThinkingFeature

_GOING_BACK = "last_winnable"
_PLANNING = "plan"


class VerdictWatch(ThinkingFeature):
    name = "verdict"

    def __init__(self, session: Session, patience: Patience) -> None:
        super().__init__(session, patience)
        self._verdict = Verdict.UNKNOWN
        self._on_win: Callable[[Plan], object] | None = None
        """Set while a hint or a solution has been asked for in this position."""
        self._on_plan: Callable[[Plan], object] | None = None
        """What is done with the plan that is being made."""

    @property
    def live(self) -> bool:
        return self.session.options.live_verdict

    @property
    def text(self) -> str:
        undecided = self._verdict is Verdict.UNKNOWN
        return "thinking" if undecided and self.thinking else self._verdict.value

    def commands(self) -> Mapping[str, Command]:
        return {
            "live": lambda request: self.session.choose(live_verdict=request.flag("on")),
            "last_winnable": self._go_back,
        }

    def section(self) -> str | None:
        if self.session.jobs.running(_PLANNING) and not self.live:
            return "thinking"
        return self.text if self.live or self._on_win else None

    def changed(self) -> None:
        self.stop_thinking()
        self.session.jobs.cancel(_GOING_BACK)
        self.session.jobs.cancel(_PLANNING)
        self._verdict, self._on_win = Verdict.UNKNOWN, None
        if self.live:
            self._judge()

    def think_again(self) -> None:
        if self.section() is not None:
            self._judge()

    def when_planned(self, action: Callable[[Plan], object]) -> None:
        """Act once there is a plan from the position on show, in place of any waiting action."""
        if self.session.previewing:
            self.session.record_help()
            self._plan_for(action)
            return
        self._on_win = action
        if not self.thinking:
            self._judge()

    def drop(self, action: Callable[[Plan], object]) -> None:
        if self._on_win == action:
            self._on_win = None
        if self._on_plan == action:
            self._on_plan = None

    def _plan_for(self, action: Callable[[Plan], object]) -> None:
        session, self._on_plan = self.session, action
        coach, position, revision = coached(session.game).coach, session.position, session.revision

        def planned(plan: Plan) -> None:
            if session.revision != revision or self._on_plan is None:
                return
            if plan.parts:
                self._on_plan(plan)
            elif plan.verdict is Verdict.UNKNOWN:
                self.patience.seconds = self.patience.longer
                session.notify("No win was found from here in time. Ask again to think longer.")
            else:
                session.notify(hint_from(plan).text)

        parts = coach.plan_from(position)
        if parts or position.won:
            planned(Plan(position=position, verdict=Verdict.WINNABLE, parts=parts))
        else:
            session.jobs.start(
                _PLANNING, planning(coach, position, self.patience.budget()), planned
            )

    def option_changed(self, name: str) -> None:
        if name != "live_verdict":
            return
        if self.section() is None:
            self.stop_thinking()
        elif not self.thinking and self._verdict is Verdict.UNKNOWN:
            self._judge()

    def _judge(self) -> None:
        self.session.record_help()
        current = coached(self.session.game)

        def judged(verdict: Verdict) -> None:
            self._verdict = verdict
            if verdict is Verdict.WINNABLE and (action := self._on_win):
                self._on_win = None
                self._plan_for(action)

        self.stop_thinking()
        if (known := current.coach.lines.verdict(current.position)) is Verdict.UNKNOWN:
            self.think(current.judging(self.patience.budget()), judged)
        else:
            judged(known)

    def _go_back(self, request: Request) -> None:
        steps = locating(PlayedGame.of(self.session.game), self.patience.budget())
        self.session.notify("Looking for the last winnable position…")
        self.session.jobs.start(_GOING_BACK, steps, self._went_back)

    def _went_back(self, turn: TurningPoint) -> None:
        won, lost = turn
        if won < 0:
            never = "This game could never be won."
            self.session.notify("No winnable position was found." if lost else never, bad=True)
            return
        self.session.end_preview()
        self.session.seek(won)
        self.session.record_help()
        where = f"Back to move {won}" if won else "Back to the start"
        certain = "that can be won" if lost == won + 1 else "known to be winnable"
        self.session.notify(f"{where}, the last position {certain}.")
