"""`solve`, the same work in slices, and what a user is told while waiting for it."""

from __future__ import annotations

import math
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..model.effort import note_solver_call
from ..model.errors import true_or_false
from ..model.game import Game, as_position
from ..model.moves import Move
from ..model.position import Position
from .analysis import Analysis, Verdict
from .budget import Budget
from .cores import find_verdict_on_all_cores
from .engines import INTERPRETED, best_engine
from .portfolio import find_shorter, find_shortest, find_verdict
from .state import BudgetSpentError, SolveState
from .supported_rules import unsupported_rule
from .work import Work, finish

_SHORTENING_SECONDS = 0.15
_SHORTENING_NODES = 120_000
_QUIET_SECONDS = 1.0
_UPDATE_SECONDS = 0.25


def solve(
    position_or_game: Position | Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory_mb: float = 512,
    shortest: bool = False,
) -> Analysis:
    """Find a win, prove that there is none, or run out of budget and say "unknown".

    Args:
        position_or_game: What to solve, under its own rules. A game is solved from where it stands.
        seconds: The most time to take. With neither this nor `nodes`, it is ten seconds.
        nodes: The most positions to store. With only this there is no clock, and the result is the
            same on every run.
        memory_mb: The most memory that the searches may take together.
        shortest: Whether to spend the rest of the budget on finding a shorter line.

    Returns:
        The verdict, with the winning line or the proof, and the effort that it took.
    """
    position, budget = as_position(position_or_game), Budget(seconds, nodes, memory_mb)
    true_or_false("shortest", shortest)
    state, progress = SolveState(best_engine(), position, budget), _Progress()
    if isinstance(position_or_game, Game) and position_or_game.ply == 0:
        state.deal = position_or_game.deal
    try:
        work = _analyse(state, shortest, all_cores=nodes is None)
        return finish(work, lambda: progress.update(state))
    finally:
        progress.clear()


def solving(
    position: Position,
    budget: Budget,
    *,
    shortest: bool = False,
    line: Sequence[Move] | None = None,
) -> Work[Analysis]:
    """`solve` in slices, silently, on one core. The budget is charged only for the slices.

    `line` is a win that the caller has replayed. The answer's line is then no longer than it.
    """
    state = SolveState(best_engine(), position, budget)
    if line is not None:
        state.note_win(tuple(line))
    analysis = yield from _analyse(state, shortest)
    budget.spend(state.seconds)
    return analysis


def shortening(position: Position, moves: Sequence[Move], budget: Budget) -> Work[tuple[Move, ...]]:
    """A winning line no longer than this one, after a search too brief to keep anyone waiting."""
    note_solver_call()
    brief = budget.copy()
    if budget.seconds < math.inf:
        brief.seconds = min(budget.seconds, _SHORTENING_SECONDS)
    state = SolveState(best_engine(), position, brief)
    state.note_win(tuple(moves))
    # Against the clock, the interpreter would try too few positions to gain anything.
    is_futile = budget.seconds < math.inf and best_engine() is INTERPRETED
    if not (state.optimal or budget.spent or is_futile or unsupported_rule(position.variant)):
        try:
            with suppress(BudgetSpentError):
                yield from find_shorter(state, _SHORTENING_NODES)
        finally:
            state.free_memory()
    budget.spend(state.seconds)
    return state.moves or ()


def _analyse(state: SolveState, shortest: bool, *, all_cores: bool = False) -> Work[Analysis]:
    note_solver_call()
    position = state.position
    if rule := unsupported_rule(position.variant):
        reason = f"The solver cannot judge {position.variant}: it does not know {rule}."
        return Analysis(position=position, verdict=Verdict.UNKNOWN, reason=reason)
    limit_reached = ""
    try:
        if not state.has_verdict:
            yield from (find_verdict_on_all_cores if all_cores else find_verdict)(state)
        if shortest and state.moves and not state.optimal:
            yield from find_shortest(state)
    except BudgetSpentError as spent:
        limit_reached = str(spent)
    finally:
        state.free_memory()
    return state.analysis(limit_reached)


class _Progress:
    """One line in a notebook about a long solve, which is rewritten and then removed."""

    def __init__(self) -> None:
        self._handle: Any = None
        self._next_update = _QUIET_SECONDS

    def update(self, state: SolveState) -> None:
        if state.seconds >= self._next_update:
            self._next_update = state.seconds + _UPDATE_SECONDS
            best = f", best line {len(state.moves)} moves" if state.moves else ""
            self._show(f"Solving: {state.seconds:.1f} s, {state.nodes:,} positions{best}")

    def clear(self) -> None:
        if self._handle is not None:
            self._handle.update({"text/plain": ""}, raw=True)

    def _show(self, text: str) -> None:
        ipython = sys.modules.get("IPython")
        in_cell = threading.current_thread() is threading.main_thread()
        if not (in_cell and ipython and hasattr(ipython.get_ipython(), "kernel")):
            return
        if self._handle is None:
            self._handle = ipython.display.DisplayHandle()
            self._handle.display({"text/plain": text}, raw=True)
        else:
            self._handle.update({"text/plain": text}, raw=True)
