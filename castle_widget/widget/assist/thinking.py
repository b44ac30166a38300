"""What the features of the analysis share: time to think, and thinking behind the board."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TypeVar

from ...solver import Budget, Work
from ..core.feature import Command, Feature, Request
from ..core.session import Session

T = TypeVar("T")

FIRST_SECONDS = 5
MOST_SECONDS = 320


class Patience(Feature):
    """How long a question about the present position may take, and the command that adds time."""

    name = "longer"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._seconds = FIRST_SECONDS
        self.thinkers: list[ThinkingFeature] = []

    def commands(self) -> Mapping[str, Command]:
        return {"think_longer": self._think_longer}

    def section(self) -> int:
        """The seconds that a question will get if the player asks to think longer."""
        return min(4 * self._seconds, MOST_SECONDS)

    def changed(self) -> None:
        self._seconds = FIRST_SECONDS

    def lengthen(self) -> None:
        """Give later questions more time."""
        self._seconds = self.section()

    def budget(self) -> Budget:
        return Budget(self._seconds)

    def _think_longer(self, request: Request) -> None:
        self.lengthen()
        for thinker in self.thinkers:
            thinker.think_again()


class ThinkingFeature(Feature):
    """A feature that asks the solver one question at a time, as a job under its own name.

    It cancels the job when the cards change, so a late answer never meets the wrong position.
    """

    def __init__(self, session: Session, patience: Patience) -> None:
        super().__init__(session)
        self.patience = patience
        patience.thinkers.append(self)

    def think_again(self) -> None:
        """The player has allowed more time, so ask again whatever was left unknown."""

    @property
    def thinking(self) -> bool:
        return self.session.jobs.running(self.name)

    def think(self, work: Work[T], done: Callable[[T], object]) -> None:
        self.session.jobs.start(self.name, work, done)

    def stop_thinking(self) -> None:
        self.session.jobs.cancel(self.name)
