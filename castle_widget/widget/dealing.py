"""The new-deal controls: the game, the deal's number, and winnable deals of a chosen difficulty."""

from __future__ import annotations

from collections.abc import Mapping

from ..coach.deals import finding_deal, listed_deal
from ..coach.grades import DIFFICULTIES
from ..model.variants import VARIANTS, Variant
from .feature import Command, Feature
from .request import Request
from .snapshot import Json
from .table import Table

_JOB = "deal"
_UNCHECKED = "The search was stopped, so this deal may not be winnable."


class Dealing(Feature):
    name = "dealing"
    timeless = frozenset({"prefer", "stop_dealing"})

    def __init__(
        self, table: Table, *, winnable_only: bool, difficulty: str | None, offers_difficulty: bool
    ) -> None:
        super().__init__(table)
        self._winnable_only = winnable_only
        self._difficulty = difficulty
        self._difficulties = DIFFICULTIES if offers_difficulty else ()
        self._games = {str(variant): variant for variant in (*VARIANTS, table.game.variant)}

    def commands(self) -> Mapping[str, Command]:
        return {"deal": self._deal, "prefer": self._prefer, "stop_dealing": self._stop}

    def section(self) -> Json:
        game = self.table.game
        # House rules stay on the menu, so that the player can come back to them.
        self._games[str(game.variant)] = game.variant
        return {
            "games": list(self._games),
            "game": str(game.variant),
            "number": "" if game.deal is None else str(game.deal),
            "winnable_only": self._winnable_only,
            "difficulties": list(self._difficulties),
            "difficulty": self._difficulty or "",
            "searching": self.table.jobs.running(_JOB),
        }

    def changed(self) -> None:
        # Whoever has started on the stand-in deal must not have it swept away.
        if self.table.jobs.running(_JOB):
            self.table.jobs.cancel(_JOB)
            if self.table.game.position is not self.table.game.start:
                self.table.notify(_UNCHECKED)

    def new_deal(self, variant: Variant) -> None:
        """Deal at once. With no list to take a winnable deal from, a random one stands in."""
        with self.table.changing():
            game = self.table.game
            listed = listed_deal(variant, self._difficulty) if self._winnable_only else None
            game.new_deal(listed, variant)
            if self._winnable_only and listed is None:
                self.table.jobs.start(_JOB, finding_deal(variant, self._difficulty), game.new_deal)

    def _deal(self, request: Request) -> None:
        variant = self.table.game.variant
        if request.has("game"):
            variant = self._games[request.choice("game", self._games)]
        if request.has("number"):
            self.table.game.new_deal(request.text("number").strip().removeprefix("#"), variant)
        else:
            self.new_deal(variant)

    def _prefer(self, request: Request) -> None:
        winnable_only, difficulty = request.flag("winnable_only"), self._difficulty
        if self._difficulties or request.text("difficulty"):
            difficulty = request.choice("difficulty", ("", *self._difficulties)) or None
        self._winnable_only, self._difficulty = winnable_only, difficulty

    def _stop(self, request: Request) -> None:
        if self.table.jobs.running(_JOB):
            self.table.jobs.cancel(_JOB)
            self.table.notify(_UNCHECKED)
