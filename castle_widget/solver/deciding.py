"""The plan for a verdict: one thorough search, taking turns with quick fresh starts."""

from __future__ import annotations

from itertools import count

from .inquiry import BudgetSpentError, Inquiry
from .kernels.space import DRY, WON
from .methods import method
from .steps import Steps
from .thorough import MEMORY_SHARE, Thorough
from .turns import turn_plan


def deciding(inquiry: Inquiry) -> Steps[None]:
    """Search until the inquiry has a win or a proof of a loss, or its budget is spent.

    A score that loses its way on one deal is often quick with other weights, so fresh starts cut
    the long searches short. Only the thorough search can prove a loss.
    """
    thorough = Thorough(inquiry)
    fresh_starts_ran_dry = False
    for number in count(1):
        turn = turn_plan(inquiry.position.variant, number, fresh_starts_ran_dry)
        yield from thorough.running(turn.thorough_nodes)
        if inquiry.is_decided:
            return
        fresh_method = method(
            proves=False, takes_back=turn.takes_back, witnessed_cards=thorough.witnessed_cards
        )
        fresh = inquiry.search(fresh_method, turn.weights, 1 - MEMORY_SHARE)
        status = yield from inquiry.running("fresh starts", fresh, turn.fresh_nodes)
        if status == WON:
            inquiry.note_win(fresh)
            return
        del fresh
        fresh_starts_ran_dry = status == DRY
        if fresh_starts_ran_dry and turn.takes_back and thorough.is_out_of_memory:
            raise BudgetSpentError(f"the limit of {inquiry.budget.memory / 2**20:g} MB")
