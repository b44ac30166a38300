"""`solve`, and the same work in steps."""

from __future__ import annotations

from ..model.checks import true_or_false
from ..model.game import Game, as_position
from ..model.position import Position
from .analysis import Analysis
from .budget import checked_budget
from .deciding import deciding
from .engine import LOADER
from .heap import trim_heap
from .inquiry import BudgetSpentError, Inquiry
from .notices import Notices
from .shortening import shortening
from .steps import Steps, finish

_NODES_WORTH_TRIMMING = 50_000


def solve(
    position_or_game: Position | Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory_mb: float = 512,
    shortest: bool = False,
) -> Analysis:
    """Find a win, prove that there is none, or run out of budget and say "unknown".

    With neither `seconds` nor `nodes` it has ten seconds. With only `nodes` there is no clock, and
    the result is the same on every run. `shortest` spends the rest of the budget on a shorter line.
    """
    position, budget = as_position(position_or_game), checked_budget(seconds, nodes, memory_mb)
    true_or_false("shortest", shortest)
    notices = Notices()
    try:
        inquiry = Inquiry(finish(LOADER.loading(), notices.compiling), position, budget)
        return finish(_inquiring(inquiry, shortest), lambda: notices.progress(inquiry))
    finally:
        notices.clear()


def solving(
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory_mb: float = 512,
    shortest: bool = False,
) -> Steps[Analysis]:
    """`solve` in slices, and silent. Only the time spent in them counts against `seconds`."""
    budget = checked_budget(seconds, nodes, memory_mb)
    engine = yield from LOADER.loading()
    return (yield from _inquiring(Inquiry(engine, position, budget), shortest))


def _inquiring(inquiry: Inquiry, shortest: bool) -> Steps[Analysis]:
    limit_reached = ""
    try:
        yield from deciding(inquiry)
        if shortest and inquiry.moves and not inquiry.optimal:
            yield from shortening(inquiry)
    except BudgetSpentError as spent:
        limit_reached = str(spent)
    if inquiry.nodes > _NODES_WORTH_TRIMMING:
        trim_heap()
    return inquiry.analysis(limit_reached)
