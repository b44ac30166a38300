"""What the features of the analysis share: time to think, and thinking behind the board."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

from ...solver import Budget, Steps
from ...solver.engine import LOADER
from ..feature import Feature
from ..session import Session

T = TypeVar("T")

# In a browser the solver is interpreted, and an ordinary deal can take it five seconds.
FIRST_SECONDS = 20 if sys.platform == "emscripten" else 5
MOST_SECONDS = 320


class Patience:
    """How long a question about the present position may take."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.seconds = FIRST_SECONDS

    @property
    def longer(self) -> int:
        return min(4 * self.seconds, MOST_SECONDS)

    def budget(self) -> Budget:
        return Budget(self.seconds)


class ThinkingFeature(Feature):
    """A feature that asks the solver one question at a time, as a job under its own name.

    Cancelling the job when the game changes keeps a late answer from meeting the wrong position.
    """

    def __init__(self, session: Session, patience: Patience) -> None:
        super().__init__(session)
        self.patience = patience

    def think_again(self) -> None:
        """There is more patience now, so ask again whatever was left unknown."""

    @property
    def thinking(self) -> bool:
        return self.session.jobs.running(self.name)

    def think(self, steps: Steps[T], done: Callable[[T], object]) -> None:
        self.session.jobs.start(self.name, self._telling_of_compiler(steps), done)

    def stop_thinking(self) -> None:
        self.session.jobs.cancel(self.name)

    def _telling_of_compiler(self, steps: Steps[T]) -> Steps[T]:
        compiling = False
        with closing(steps):
            while True:
                try:
                    next(steps)
                except StopIteration as end:
                    result: T = end.value
                    return result
                if compiling != LOADER.compiling:
                    compiling = not compiling
                    # Any delivery is followed by a snapshot, which carries the news.
                    self.session.jobs.post(self.name, lambda: None)
                yield
