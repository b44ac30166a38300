"""The plan for a verdict: one thorough search, taking turns with quick fresh starts."""

from __future__ import annotations

from itertools import count

from .inquiry import BudgetSpentError, Inquiry
from .kernels.moves import card_of, count_of, needs_swap
from .kernels.space import DRY, FULL, WON
from .methods import ALL_RANKS, NO_RANKS, method
from .search import Search
from .steps import Steps
from .weights import portfolio

_THOROUGH_MEMORY = 0.75


def deciding(inquiry: Inquiry) -> Steps[None]:
    """Search until the inquiry has a win or a proof of a loss, or its budget is spent.

    A score that is lost on one deal is often quick with other weights, so fresh starts cut the
    long searches short. Only the thorough search can prove a loss.
    """
    thorough = Thorough(inquiry)
    for turn in count(1):
        plan = portfolio(inquiry.position.variant, turn)
        yield from thorough.running(plan.thorough_nodes)
        if inquiry.is_decided:
            return
        fresh = inquiry.search(method(proves=False), plan.weights, 1 - _THOROUGH_MEMORY)
        status = yield from inquiry.running("fresh starts", fresh, plan.fresh_nodes)
        if status == WON:
            inquiry.note_win(fresh)
            return
        if thorough.search.is_out_of_memory and status == DRY:
            raise BudgetSpentError(f"the limit of {inquiry.budget.memory / 2**20:g} MB")
        del fresh


class Thorough:
    """A search that forgets the suits of loose cards, and recalls them rank by rank as it must.

    It tries real moves first, so a win is a real line. When those run dry it adds the swaps. Every
    real line is then a line of the search, so running dry again proves a loss. If it wins by
    swapping, it starts again knowing the suits of the ranks that were swapped. With every rank
    known it is an exact search.
    """

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self._start(NO_RANKS)

    def running(self, nodes: int) -> Steps[None]:
        inquiry = self._inquiry
        turn_end = inquiry.nodes + nodes
        while not self.search.is_out_of_memory:
            status = yield from inquiry.running(self._stage, self.search, turn_end - inquiry.nodes)
            if status == FULL:
                return
            if status == DRY:
                if self._swapping or not self.search.allow_swaps():
                    inquiry.note_outcome(self._stage, "proved a loss")
                    inquiry.note_loss(self.search)
                    return
                self._swapping = True
            elif self._swapping:
                inquiry.note_outcome(self._stage, "won only by swapping suits")
                self._start(self._known_ranks | _swapped_ranks(self.search))
            else:
                inquiry.note_win(self.search)
                return

    @property
    def _stage(self) -> str:
        if self._known_ranks == ALL_RANKS:
            return "exact search"
        if self._known_ranks != NO_RANKS:
            return "search with some suits"
        return "relaxed proof" if self._swapping else "search by rank"

    def _start(self, known_ranks: int) -> None:
        self._known_ranks, self._swapping = known_ranks, False
        weights = portfolio(self._inquiry.position.variant, 0).weights
        self.search = self._inquiry.search(
            method(known_ranks=known_ranks), weights, _THOROUGH_MEMORY
        )


def _swapped_ranks(search: Search) -> int:
    ranks = 0
    for move in filter(needs_swap, search.winning_path()):
        for offset in range(count_of(move)):
            ranks |= 1 << (card_of(move) // 4 - offset)
    return ranks
