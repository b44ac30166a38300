"""The parts of the analysis, as one feature that a board has or lacks."""

from __future__ import annotations

from collections.abc import Mapping

from ...solver.engine import LOADER
from ..feature import Command, Feature, Request
from ..session import Session
from ..snapshot import Json
from .hints import Hints
from .ratings import RatingOverlay
from .review import ReviewTimeline
from .solution import SolutionPlayer
from .thinking import Patience
from .verdict import VerdictWatch


class Assist(Feature):
    name = "assist"
    any_revision = frozenset(
        {
            "live",
            "rate",
            "solution_line",
            "solution_seek",
            "review_seek",
            "saving_line",
            "close_preview",
        }
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._patience = patience = Patience()
        self._watch = watch = VerdictWatch(session, patience)
        self._review = review = ReviewTimeline(session, patience)
        self._solution = solution = SolutionPlayer(session, patience, watch)
        hints, ratings = Hints(session, patience, watch), RatingOverlay(session, patience)
        self._parts = watch, hints, ratings, solution, review
        self.changed()

    def commands(self) -> Mapping[str, Command]:
        commands = {name: run for part in self._parts for name, run in part.commands().items()}
        return {
            **commands,
            "solve": lambda request: self._start_solution(),
            "review": lambda request: self._start_review(),
            "close_preview": lambda request: self._close(),
            "think_longer": self._think_longer,
        }

    def section(self) -> Json:
        return {
            "live": self._watch.live,
            "compiling": LOADER.compiling,
            "longer": self._patience.longer,
            **{part.name: part.section() for part in self._parts},
        }

    def traits(self) -> Mapping[str, object]:
        return {"verdict": self._watch.text if self._watch.live else "off"}

    def changed(self) -> None:
        self._patience.reset()
        for part in self._parts:
            part.changed()

    def option_changed(self, name: str) -> None:
        for part in self._parts:
            part.option_changed(name)

    def _think_longer(self, request: Request) -> None:
        self._patience.seconds = self._patience.longer
        for part in self._parts:
            part.think_again()

    def _start_solution(self) -> None:
        if self._review.thinking:
            self._review.changed()
        self._solution.start(on_open=self._review.changed)

    def _start_review(self) -> None:
        """The solution and the review both need the table, so the one asked for last has it."""
        self._close()
        self._review.start()

    def _close(self) -> None:
        self._solution.changed()
        self._review.changed()
        self.session.end_preview()
