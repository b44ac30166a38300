"""The plan for a shortest line: ever more patient searches, and an exact one that can prove it."""

from __future__ import annotations

from itertools import count

from .inquiry import BudgetSpentError, Inquiry
from .kernels.space import DRY, WON
from .methods import ALL_RANKS, method
from .search import Search
from .steps import Steps
from .weights import first_weights


def shortening(inquiry: Inquiry) -> Steps[None]:
    """Improve on the inquiry's line until none can be shorter, or the budget is spent."""
    base = first_weights(inquiry.position.variant)
    exact_method = method(known_ranks=ALL_RANKS, waste_limit=inquiry.waste)
    exact = inquiry.search(exact_method, base._replace(waste=base.waste * 3), 0.5)
    for turn in count(1):
        if not exact.is_out_of_memory:
            status = yield from _improving(inquiry, "shortest-line proof", exact, 10_000 * turn)
            if status == DRY:
                inquiry.note_outcome("shortest-line proof", "proved the line shortest")
                inquiry.optimal = True
                return
        weights = base._replace(waste=base.waste + 6 * turn)
        fresh = inquiry.search(method(proves=False, waste_limit=inquiry.waste), weights, 0.5)
        status = yield from _improving(inquiry, "shorter lines", fresh, 100_000 * turn)
        if status == DRY and exact.is_out_of_memory:
            raise BudgetSpentError("its memory limit")
        del fresh


def _improving(inquiry: Inquiry, stage: str, search: Search, nodes: int) -> Steps[int]:
    turn_end = inquiry.nodes + nodes
    while True:
        search.limit_waste(inquiry.waste)
        status = yield from inquiry.running(stage, search, turn_end - inquiry.nodes)
        if status != WON:
            return status
        inquiry.note_win(search)
