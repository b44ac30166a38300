"""The verdict on the game's position, after every move or when something needs it."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ...coach.findings import Bearings, bearings_of
from ...coach.reviews import Turn, history_of, locating
from ...solver import Verdict
from ..feature import Command
from ..request import Request
from ..table import Table
from .part import Part, Patience

_GOING_BACK = "last_winnable"


class VerdictWatch(Part):
    name = "verdict"

    def __init__(self, table: Table, patience: Patience, *, live: bool) -> None:
        super().__init__(table, patience)
        self.live = live
        self._verdict = Verdict.UNKNOWN
        self._on_win: Callable[[Bearings], object] | None = None
        """Set while a hint or a solution has been asked for in this position."""

    @property
    def text(self) -> str:
        undecided = self._verdict is Verdict.UNKNOWN
        return "thinking" if undecided and self.thinking else self._verdict.value

    def commands(self) -> Mapping[str, Command]:
        return {"live": self._set_live, "last_winnable": self._go_back}

    def section(self) -> str | None:
        return self.text if self.live or self._on_win else None

    def changed(self) -> None:
        self.stop_thinking()
        self.table.jobs.cancel(_GOING_BACK)
        self._verdict, self._on_win = Verdict.UNKNOWN, None
        if self.live:
            self._settle()

    def think_again(self) -> None:
        if self.section() is not None:
            self._settle()

    def when_winnable(self, action: Callable[[Bearings], object]) -> None:
        """Act once a line from here is known, in place of any action that is still waiting."""
        self.table.end_preview()
        self._on_win = action
        if not self.thinking:
            self._settle()

    def drop(self, action: Callable[[Bearings], object]) -> None:
        if self._on_win == action:
            self._on_win = None

    def _set_live(self, request: Request) -> None:
        self.live = request.flag("on")
        if self.section() is None:
            self.stop_thinking()
        elif not self.thinking and self._verdict is Verdict.UNKNOWN:
            self._settle()

    def _settle(self) -> None:
        bearings = bearings_of(self.table.game)

        def settled(verdict: Verdict) -> None:
            self._verdict = verdict
            if verdict is Verdict.WINNABLE and (action := self._on_win):
                self._on_win = None
                action(bearings)

        self.stop_thinking()
        if (known := bearings.findings.recall(bearings.position)) is Verdict.UNKNOWN:
            self.think(bearings.settling(self.patience.effort()), settled)
        else:
            settled(known)

    def _go_back(self, request: Request) -> None:
        steps = locating(history_of(self.table.game), self.patience.effort())
        self.table.notify("Looking for the last winnable position…")
        self.table.jobs.start(_GOING_BACK, steps, self._went_back)

    def _went_back(self, turn: Turn) -> None:
        won, lost = turn
        if won < 0:
            never = "This game could never be won."
            self.table.notify("No winnable position was found." if lost else never, bad=True)
            return
        self.table.end_preview()
        self.table.seek(won)
        where = f"Back to move {won}" if won else "Back to the start"
        certain = "that can be won" if lost == won + 1 else "known to be winnable"
        self.table.notify(f"{where}, the last position {certain}.")
