"""The portfolio: which searches are run, in what order and for how long.

Searches take turns, and a turn is measured in nodes, so a solve goes the same way on every run.
"""

from __future__ import annotations

import random
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from ..model.variants import Variant
from .kernels.a_star import LAYERS
from .kernels.moves import cards_in_question
from .kernels.space import EXHAUSTED, FULL, WON, Weights
from .search import ALL_RANKS, Search, method
from .state import BudgetSpentError, SolveState
from .weights import NO_WEIGHTS, first_weights, restart_weights, shortening_weights
from .work import Work

_PROVER_MEMORY_SHARE = 0.875
_RESTART_MEMORY_SHARE = 1 - _PROVER_MEMORY_SHARE
_COARSE_MEMORY_SHARE = 0.5
"""Where there is a coarse search, this comes out of the prover's share."""


def find_verdict(state: SolveState) -> Work[None]:
    """Search until there is a win or a proof of a loss, or the budget is spent.

    One long search, which can prove a loss, alternates with short restarts. Weights that lead a
    search astray on one deal seldom do so on all, so each restart has other weights. With several
    decks a loss may have too many positions for the long search, so a coarse one takes turns too.
    """
    variant = state.position.variant
    coarse_share = _COARSE_MEMORY_SHARE if variant.decks > 1 and not variant.free_cells else 0
    prover = _Prover(state, _PROVER_MEMORY_SHARE - coarse_share)
    coarse = _CoarseProver(state, coarse_share)
    restart_exhausted = False
    for number in count(1):
        plan = _round(variant, number, restart_exhausted)
        yield from prover.run(plan.prover_nodes)
        if state.has_verdict:
            return
        status = yield from _restart(state, plan, _RESTART_MEMORY_SHARE, prover.witnessed_cards)
        if status != WON:
            yield from coarse.run(plan.restart_nodes // 3)
        if state.has_verdict:
            return
        restart_exhausted = status == EXHAUSTED
        if restart_exhausted and plan.takes_back and prover.is_out_of_memory and coarse.has_ended:
            raise BudgetSpentError(f"the limit of {state.budget.memory / 2**20:g} MB")


def find_win(state: SolveState, seed: int) -> Work[None]:
    """Run only restarts, until one wins or none could. Each seed gives them other weights."""
    for number in count(3):
        plan = _round(state.position.variant, number, False, seed)
        status = yield from _restart(state, plan, 1)
        if status == WON or (status == EXHAUSTED and plan.takes_back):
            return


class _Round(NamedTuple):
    """One turn of the prover, and one restart."""

    prover_nodes: int
    restart_nodes: int
    weights: Weights
    takes_back: bool
    """Whether the restart tries taking back, which few wins need, where the rules allow it."""
    focused: bool


@lru_cache(maxsize=64)
def _round(variant: Variant, number: int, restart_exhausted: bool, seed: int = 0) -> _Round:
    """The round with that number, from 1."""
    shuffler = random.Random(number + (seed << 16))
    choices = restart_weights(variant)
    weights = choices[(number - 1) % len(choices)]
    if number > len(choices) or seed:
        weights = Weights(*(round(each * shuffler.uniform(0.3, 1.7)) for each in weights))
    if variant.decks == 1:
        restart_nodes = 3000 * 2 ** min(number - 1, 8)
        prover_nodes = 2 * restart_nodes
    elif number % 5:
        restart_nodes = min(20_000 + 10_000 * number, 100_000)
        prover_nodes = restart_nodes // 3
    else:
        # This restart seeks out unusual positions, however poor they look, and so needs longer.
        weights = weights._replace(crowding=120, kinship=80, waste=0, shuffle=-100)
        restart_nodes = 60_000 * number
        prover_nodes = 100_000
    if restart_exhausted:
        # There are few positions and no easy win, so a proof is the likelier end.
        prover_nodes *= 8 if variant.decks == 1 else 20
    takes_back = restart_exhausted or number % (4 if variant.decks == 1 else 2) == 0
    return _Round(prover_nodes, restart_nodes, weights, takes_back, variant.decks > 1)


def _restart(
    state: SolveState, plan: _Round, memory_share: float, witnessed_cards: int = 0
) -> Work[int]:
    how = method(
        tries_swaps=False,
        takes_back=plan.takes_back,
        focused=plan.focused,
        witnessed_cards=witnessed_cards,
    )
    search = state.new_search("restart", how, plan.weights, memory_share)
    status = yield from state.run("fresh starts", search, plan.restart_nodes)
    if status == WON:
        state.note_win(search.winning_line())
    return status


class _Prover:
    """A search that forgets the suits of loose cards, and recalls as much as it turns out to need.

    It tries real moves first, so a win is a real line. When those are exhausted it adds the swaps.
    Every real line is then a line of the search, so exhausting it again proves a loss. If it wins
    by swapping, it starts again with witnesses for the cards in question, or if they had them,
    knowing their suits. With every rank known it is an exact search, so this comes to an end.
    """

    def __init__(self, state: SolveState, memory_share: float) -> None:
        self._state = state
        self._memory_share = memory_share
        self._known_ranks = 0
        self.witnessed_cards = 0
        self._search = self._new_search()

    @property
    def is_out_of_memory(self) -> bool:
        """Whether the search has filled its share of the memory, and so can do no more."""
        return self._search.is_out_of_memory

    def run(self, nodes: int) -> Work[None]:
        """Search until there is a verdict, or for that many more nodes."""
        state = self._state
        turn_end = state.nodes + nodes
        while not self.is_out_of_memory:
            status = yield from state.run(self._stage, self._search, turn_end - state.nodes)
            if status == FULL:
                return
            if status == EXHAUSTED:
                if not self._search.allow_swaps():
                    state.note_outcome(self._stage, "proved a loss")
                    state.note_loss(self._search)
                    return
            elif self._search.first_swap:
                state.note_outcome(self._stage, "won only by swapping suits")
                self._recall(self._search.first_swap)
                self._search = self._new_search()
            else:
                state.note_win(self._search.winning_line())
                return

    @property
    def _stage(self) -> str:
        if self._known_ranks == ALL_RANKS:
            return "exact search"
        if self.witnessed_cards:
            return "search with some suits"
        return "relaxed proof" if self._search.is_swapping else "search by rank"

    def _new_search(self) -> Search:
        return self._state.new_search(
            "prover",
            method(known_ranks=self._known_ranks, witnessed_cards=self.witnessed_cards),
            first_weights(self._state.position.variant),
            self._memory_share,
        )

    def _recall(self, swap: int) -> None:
        """Forget less, so that this swap cannot fake a win again."""
        doubted = cards_in_question(swap)
        if doubted & ~self.witnessed_cards:
            self.witnessed_cards |= doubted | self._search.contested_cards
        else:
            self._known_ranks |= sum(1 << rank for rank in range(14) if doubted >> 4 * rank & 15)


class _CoarseProver:
    """The search of `kernels.coarse`. It takes no memory before its first turn or after its end."""

    def __init__(self, state: SolveState, memory_share: float) -> None:
        self._state = state
        self._memory_share = memory_share
        self._search: Search | None = None
        self.has_ended = memory_share == 0

    def run(self, nodes: int) -> Work[None]:
        """Search until it has proved a loss or cannot, or for that many more nodes."""
        state, stage = self._state, "coarse proof"
        if self.has_ended:
            return
        if self._search is None:
            weights = first_weights(state.position.variant)
            self._search = state.new_search(
                "coarse", method(coarse=True), weights, self._memory_share
            )
        status = yield from state.run(stage, self._search, nodes)
        if status == EXHAUSTED:
            state.note_outcome(stage, "proved a loss")
            state.note_loss(self._search)
        elif status == WON or self._search.is_out_of_memory:
            state.note_outcome(stage, "proved nothing")
            self._search, self.has_ended = None, True
            state.free_memory("coarse")


def find_shorter(state: SolveState, nodes: int) -> Work[None]:
    """Spend at most that many nodes on finding a shorter line than the best so far."""
    last_node = state.nodes + nodes
    for patience in range(1, 4):
        search = _shortening_search(state, patience, 1)
        status = yield from _improve(state, "shorter lines", search, last_node - state.nodes)
        if status != EXHAUSTED:
            return


def find_shortest(state: SolveState) -> Work[None]:
    """Improve on the best line until none can be shorter, or the budget is spent.

    Only an exact search can prove a line shortest, and it may find no line before it ends. So
    searches that forget suits take turns with it, to have a short line whenever the budget ends.
    """
    state.free_memory()
    yield from find_shorter(state, 60_000)
    state.free_memory()
    variant = state.position.variant
    # Several decks have no bound to guide A*, so weights do.
    a_star = variant.decks == 1 and state.waste < LAYERS
    how = method(known_ranks=ALL_RANKS, a_star=a_star, waste_limit=state.waste)
    weights = NO_WEIGHTS if a_star else shortening_weights(variant, 5)
    exact = state.new_search("prover", how, weights, _PROVER_MEMORY_SHARE)
    for turn in count(1):
        if not exact.is_out_of_memory:
            nodes = (300_000 if variant.decks == 1 else 10_000) * turn
            if (yield from _improve(state, "shortest-line proof", exact, nodes)) == EXHAUSTED:
                state.note_outcome("shortest-line proof", "proved the line shortest")
                state.optimal = True
                return
        restart = _shortening_search(state, turn + 1, _RESTART_MEMORY_SHARE)
        status = yield from _improve(state, "shorter lines", restart, 60_000 * turn)
        if status == EXHAUSTED and exact.is_out_of_memory:
            raise BudgetSpentError("its memory limit")


def _shortening_search(state: SolveState, patience: int, memory_share: float) -> Search:
    variant = state.position.variant
    by_rank = method(
        tries_swaps=False, takes_back=False, focused=variant.decks > 1, waste_limit=state.waste
    )
    return state.new_search("restart", by_rank, shortening_weights(variant, patience), memory_share)


def _improve(state: SolveState, stage: str, search: Search, nodes: int) -> Work[int]:
    """Run the search for that many nodes, each time for a shorter line than the best so far."""
    turn_end = state.nodes + nodes
    while True:
        search.limit_waste(state.waste)
        status = yield from state.run(stage, search, turn_end - state.nodes)
        if status != WON:
            return status
        state.note_win(search.winning_line())
