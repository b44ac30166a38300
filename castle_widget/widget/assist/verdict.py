"""The verdict on the game's position, after every move or when a hint or a solution needs it."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ...coach.bisection import TurningPoint
from ...coach.coach import coached
from ...coach.reviews import PlayedGame, locating
from ...display.view_data import Json
from ...solver import Verdict
from ..core.feature import Command, Request
from ..core.session import Session
from .thinking import Patience, ThinkingFeature

_GOING_BACK = "last_winnable"
_JUDGING_START = "start_verdict"


class LiveVerdict(ThinkingFeature):
    """It is always about the game's own position, whatever position is on show."""

    name = "verdict"
    any_revision = frozenset({"live"})

    def __init__(self, session: Session, patience: Patience) -> None:
        super().__init__(session, patience)
        self._verdict = self._start_verdict = Verdict.UNKNOWN
        self._asked = 0
        """How often a hint or a solution has been asked for here, and no win has been found."""
        self._on_winnable: Callable[[], object] | None = None
        self.changed()

    def commands(self) -> Mapping[str, Command]:
        return {
            "live": lambda request: self.session.choose(live_verdict=request.flag("on")),
            "last_winnable": self._go_back,
        }

    def section(self) -> Json:
        judging_start = self.session.jobs.running(_JUDGING_START)
        return {
            "live": self._live,
            "now": self._text if self._wanted else None,
            "start": "thinking" if judging_start else self._start_verdict.value,
            "asked": self._asked,
        }

    def traits(self) -> Mapping[str, object]:
        return {"verdict": self._text if self._live else "off"}

    def ask(self, on_winnable: Callable[[], object]) -> None:
        """Call back if the game can be won. Otherwise the verdict is shown, as the answer."""
        self._asked += 1
        self._on_winnable = on_winnable
        if not self.thinking:
            self._judge()

    def changed(self) -> None:
        self.stop_thinking()
        self.session.jobs.cancel(_JUDGING_START)
        self._verdict = self._start_verdict = Verdict.UNKNOWN
        self._asked, self._on_winnable = 0, None
        if self._live:
            self._judge()

    def shown(self) -> None:
        # Neither answer may take the table from whatever the player has turned to since asking.
        self._on_winnable = None
        self.session.jobs.cancel(_GOING_BACK)

    def think_again(self) -> None:
        if self._wanted:
            self._judge()

    def option_changed(self, name: str) -> None:
        if name != "live_verdict":
            return
        if not self._wanted:
            self.stop_thinking()
        elif not self.thinking and self._verdict is Verdict.UNKNOWN:
            self._judge()

    @property
    def _live(self) -> bool:
        return self.session.options.live_verdict

    @property
    def _wanted(self) -> bool:
        return self._live or self._asked > 0

    @property
    def _text(self) -> str:
        undecided = self._verdict is Verdict.UNKNOWN
        return "thinking" if undecided and self.thinking else self._verdict.value

    def _judge(self) -> None:
        self.session.record_help()
        self.stop_thinking()
        current = coached(self.session.game)
        if (known := current.coach.lines.verdict(current.position)) is Verdict.UNKNOWN:
            self.think(current.judging(self.patience.budget()), self._judged)
        else:
            self._judged(known)

    def _judged(self, verdict: Verdict) -> None:
        self._verdict = verdict
        # After an unknown the question stands, so that thinking longer can still answer it.
        if verdict is Verdict.UNWINNABLE:
            self._judge_start()
        elif verdict is Verdict.WINNABLE:
            self._asked, on_winnable, self._on_winnable = 0, self._on_winnable, None
            if on_winnable:
                on_winnable()

    def _judge_start(self) -> None:
        """Find out whether a lost game could ever be won, and so whether a move is to blame."""
        game = self.session.game
        coach = coached(game).coach

        def judged(verdict: Verdict) -> None:
            self._start_verdict = verdict

        judged(coach.lines.verdict(game.start))
        if self._start_verdict is Verdict.UNKNOWN:
            work = coach.judging(game.start, self.patience.budget())
            self.session.jobs.start(_JUDGING_START, work, judged)

    def _go_back(self, request: Request) -> None:
        self.session.leave_mode()
        work = locating(PlayedGame.of(self.session.game), self.patience.budget())
        self.session.notify("Looking for the last winnable position…")
        self.session.jobs.start(_GOING_BACK, work, self._went_back)

    def _went_back(self, turn: TurningPoint) -> None:
        won, lost = turn
        if won < 0:
            never = "This game could never be won."
            self.session.notify("No winnable position was found." if lost else never, bad=True)
            return
        self.session.seek(won)
        self.session.record_help()
        where = f"Back to move {won}" if won else "Back to the start"
        certain = "that can be won" if lost == won + 1 else "known to be winnable"
        self.session.notify(f"{where}, the last position {certain}.")
