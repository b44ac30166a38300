"""One budget, shared among the searches that a question needs."""

from __future__ import annotations

from typing import TypeVar

from ..solver import Steps, finish
from ..solver.budget import Budget, checked_budget
from ..solver.notices import Notices

T = TypeVar("T")

_LEAST_SECONDS = 0.001
_WORTHWHILE_GAIN = 1.5
"""A search starts from nothing, so giving it little more than it had before is a waste."""


class Effort:
    """`seconds` for all of the searches together, and `nodes` for each. Defaults are `solve`'s."""

    def __init__(self, seconds: float | None = None, nodes: int | None = None) -> None:
        self.left = checked_budget(seconds, nodes)
        self._whole: Effort | None = None

    def share(self, parts: float) -> Effort:
        """One of that many parts of what is left. What it does not spend stays here."""
        part = Effort()
        part.left = self.left._replace(seconds=self.left.seconds / parts)
        part._whole = self
        return part

    def spend(self, seconds: float) -> None:
        self.left = self.left._replace(seconds=self.left.seconds - seconds)
        if self._whole is not None:
            self._whole.spend(seconds)

    @property
    def spent(self) -> bool:
        return self.left.seconds < _LEAST_SECONDS

    def exceeds(self, earlier: Budget) -> bool:
        """Whether a search that ran out of `earlier` might get further with this."""
        return (
            self.left.nodes > earlier.nodes
            or self.left.seconds > earlier.seconds * _WORTHWHILE_GAIN
        )


def answer(steps: Steps[T]) -> T:
    """Do all of the work for a caller who is waiting, and tell them if the solver must compile."""
    notices = Notices()
    try:
        return finish(steps, notices.compiling)
    finally:
        notices.clear()
