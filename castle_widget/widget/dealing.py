"""The new-deal controls: the game, the deal's number, and winnable deals of a chosen difficulty."""

from __future__ import annotations

from collections.abc import Mapping

from ..coach.deals import LETTERS, finding_deal, listed_deal, listed_grades
from ..coach.grades import DIFFICULTIES
from ..model.game import Game
from ..model.variants import VARIANTS, Variant
from .feature import Command, Feature, Request
from .session import Session
from .snapshot import Json

_JOB = "deal"
_UNCHECKED = "The search was stopped, so this deal may not be winnable."


class Dealing(Feature):
    name = "dealing"
    any_revision = frozenset({"prefer", "stop_dealing"})

    def __init__(self, session: Session, *, offers_difficulty: bool) -> None:
        super().__init__(session)
        self._difficulties = DIFFICULTIES if offers_difficulty else ()
        self._games = {str(variant): variant for variant in (*VARIANTS, session.game.variant)}

    def commands(self) -> Mapping[str, Command]:
        return {"deal": self._deal, "prefer": self._prefer, "stop_dealing": self._stop}

    def section(self) -> Json:
        game, options = self.session.game, self.session.options
        # House rules stay on the menu, so that the player can come back to them.
        self._games[str(game.variant)] = game.variant
        return {
            "games": list(self._games),
            "game": str(game.variant),
            "number": "" if game.deal is None else str(game.deal),
            "winnable_only": options.winnable_only,
            "difficulties": list(self._difficulties),
            "difficulty": options.difficulty or "",
            "grade": _listed_grade(game) if self._difficulties else "",
            "searching": self.session.jobs.running(_JOB),
        }

    def changed(self) -> None:
        # Whoever has started on the stand-in deal must not have it swept away.
        if self.session.jobs.running(_JOB):
            self.session.jobs.cancel(_JOB)
            if self.session.game.position is not self.session.game.start:
                self.session.notify(_UNCHECKED)

    def new_deal(self, variant: Variant) -> None:
        """Deal at once. With no list to take a winnable deal from, a random one stands in."""
        with self.session.changing():
            game, options = self.session.game, self.session.options
            listed = self._listed_deal(variant) if options.winnable_only else None
            game.new_deal(listed, variant)
            if options.winnable_only and listed is None:
                search = finding_deal(variant, options.difficulty)
                self.session.jobs.start(_JOB, search, game.new_deal)

    def _listed_deal(self, variant: Variant) -> int | None:
        """Any but the one on the table. A list that gives a deal at all has several."""
        game = self.session.game
        while True:
            deal = listed_deal(variant, self.session.options.difficulty)
            if deal is None or (variant, deal) != (game.variant, game.deal):
                return deal

    def _deal(self, request: Request) -> None:
        variant = self.session.game.variant
        if request.has("game"):
            variant = self._games[request.choice("game", self._games)]
        if request.has("number"):
            self.session.game.new_deal(request.text("number").strip().removeprefix("#"), variant)
        else:
            self.new_deal(variant)

    def _prefer(self, request: Request) -> None:
        choices: Json = {"winnable_only": request.flag("winnable_only")}
        if self._difficulties or request.text("difficulty"):
            choices["difficulty"] = request.choice("difficulty", ("", *self._difficulties)) or None
        self.session.choose(**choices)
        options = self.session.options
        if options.difficulty:
            self.session.notify(f"New deals will be {options.difficulty}. Press New deal for one.")
        elif options.winnable_only:
            self.session.notify("New deals will be winnable, and of any difficulty.")
        else:
            self.session.notify("New deals will be random, so some cannot be won.")

    def _stop(self, request: Request) -> None:
        if self.session.jobs.running(_JOB):
            self.session.jobs.cancel(_JOB)
            self.session.notify(_UNCHECKED)


def _listed_grade(game: Game) -> str:
    letter = listed_grades(game.variant)[game.deal - 1 :][:1] if isinstance(game.deal, int) else ""
    return next((grade for grade in DIFFICULTIES if LETTERS[grade] == letter), "")
