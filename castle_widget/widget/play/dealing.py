"""The new-deal controls: the game, the deal's number, and winnable deals of a chosen difficulty."""

from __future__ import annotations

from collections.abc import Mapping

from ...coach.deals import finding_deal, listed_deal, listed_grade
from ...coach.grades import DIFFICULTIES, finding_difficulty
from ...display.view_data import Json
from ...model.deals import Deal, check_deal
from ...model.game import Game, history_of, is_begun
from ...model.variants import VARIANTS, Variant
from ...solver import Budget
from ..core.feature import Command, Feature, Request
from ..core.session import Session
from .recorder import Recorder

_JOB, _GRADING = "deal", "grade"
_GRADING_SECONDS = 5
_UNCHECKED = "The search was stopped, so this deal may not be winnable."


class Dealing(Feature):
    """It deals on request, and finds a winnable deal and a deal's grade behind the board."""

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
        # "unwinnable" is a grade too, but would spoil the game for someone who has not asked.
        grade = history_of(game).facts.grade
        is_draft = self.session.mode.is_draft
        # House rules stay on the menu, so that the player can come back to them.
        self._games[str(game.variant)] = game.variant
        return {
            "games": list(self._games),
            "game": str(game.variant),
            "number": "" if is_draft or game.deal is None else str(game.deal),
            "winnable_only": options.winnable_only,
            "difficulties": list(self._difficulties),
            "difficulty": options.difficulty or "",
            "grade": grade if grade in self._difficulties and not is_draft else "",
            "searching": self.searching,
        }

    @property
    def searching(self) -> bool:
        return self.session.jobs.running(_JOB)

    def replaced(self, left: Game) -> None:
        self.find_grade()

    def find_grade(self) -> None:
        """Look the deal's grade up in the shipped list, or else work it out as a job."""
        game, jobs = self.session.game, self.session.jobs
        facts = history_of(game).facts
        facts.grade = facts.grade or listed_grade(game.variant, game.deal)
        jobs.cancel(_GRADING)
        if self._difficulties and game.deal is not None and facts.grade is None:
            grading = finding_difficulty(game.start, Budget(_GRADING_SECONDS))
            jobs.start(_GRADING, grading, lambda grade: setattr(facts, "grade", grade))

    def changed(self) -> None:
        # A player who has moved on the stand-in deal keeps it, so the search for another stops.
        if self.searching:
            self.session.jobs.cancel(_JOB)
            if self.session.game.position is not self.session.game.start:
                self.session.notify(_UNCHECKED)

    def new_deal(self, variant: Variant) -> None:
        """Deal at once. With no list to take a winnable deal from, a random one stands in."""
        with self.session.changing():
            game, options = self.session.game, self.session.options
            present = game.deal if variant == game.variant else None
            listed = None
            if options.winnable_only:
                is_newcomer = not (self.session.feature(Recorder).last_key or is_begun(game))
                if is_newcomer and not options.difficulty:
                    listed = listed_deal(variant, "easy", other_than=present)
                listed = listed or listed_deal(variant, options.difficulty, other_than=present)
            self.session.leave_mode()
            game.new_deal(listed, variant)
            if options.winnable_only and listed is None:
                self.session.jobs.cancel(_GRADING)
                search = finding_deal(variant, options.difficulty, other_than=present)
                self.session.jobs.start(_JOB, search, self._found)

    def _found(self, deal: Deal) -> None:
        """Put the winnable deal in the place of the stand-in, without disturbing the player."""
        session = self.session
        if session.mode.name in ("solution", "review") and not session.mode.is_draft:
            # The player is studying the stand-in deal, which counts as starting on it.
            session.notify(_UNCHECKED)
        else:
            with session.keeping_mode():
                session.game.new_deal(deal)

    def _deal(self, request: Request) -> None:
        game = self.session.game
        variant = game.variant
        if request.has("game"):
            variant = self._games[request.choice("game", self._games)]
        if not request.has("number"):
            self.new_deal(variant)
            return
        deal = check_deal(request.text("number"))
        self.session.leave_mode()
        if (variant, deal) != (game.variant, game.deal):
            game.new_deal(deal, variant)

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
        if self.searching:
            self.session.jobs.cancel(_JOB)
            self.session.notify(_UNCHECKED)
