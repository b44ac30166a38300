"""The record of one solve: what has been spent, and what has been found so far."""

from __future__ import annotations

from time import perf_counter

from ..model.cards import Card
from ..model.moves import Move
from ..model.position import Position
from ..model.wording import counted
from .analysis import Analysis, Stage, Verdict
from .budget import Budget
from .engine import Engine
from .kernels.space import DRY, FULL, WON, Method, Weights
from .replay import replayed
from .search import Search
from .steps import Steps

_OUTCOMES = {WON: "found a win", DRY: "ran dry", FULL: "stopped"}


class BudgetSpentError(Exception):
    """Ends a solve early. The message says which limit was reached."""


class Inquiry:
    def __init__(self, engine: Engine, position: Position, budget: Budget) -> None:
        self.engine = engine
        self.position = position
        self.budget = budget
        self.nodes = 0
        self.moves: tuple[Move, ...] | None = None
        self.optimal = False
        self._loss: tuple[int, tuple[Card, ...]] | None = None
        self._stages: dict[str, Stage] = {}
        self._started = perf_counter()

    @property
    def seconds(self) -> float:
        return perf_counter() - self._started

    @property
    def is_decided(self) -> bool:
        return self.moves is not None or self._loss is not None

    @property
    def waste(self) -> int:
        """How many moves the best line has beyond one for each card."""
        return len(self.moves or ()) - sum(map(len, self.position.rows))

    def search(self, method: Method, weights: Weights, memory_share: float) -> Search:
        memory = int(self.budget.memory * memory_share)
        return Search(self.engine, self.position, method, weights, memory)

    def running(self, stage: str, search: Search, nodes: int) -> Steps[int]:
        """`search.running`, charged to the budget and to the named stage."""
        nodes_left = self.budget.nodes - self.nodes
        if nodes_left > 0:
            status = yield from self._charging(stage, search, min(nodes, nodes_left))
            if status != FULL or nodes < nodes_left or search.is_out_of_memory:
                return status
        raise BudgetSpentError(f"the limit of {counted(self.budget.nodes, 'position')}")

    def note_win(self, search: Search) -> None:
        moves = replayed(self.position, search.winning_line())
        if self.moves is None or len(moves) < len(self.moves):
            self.moves = moves
            self.optimal = self.waste == 0

    def note_loss(self, search: Search) -> None:
        self._loss = search.nodes, search.never_freed()

    def note_outcome(self, stage: str, outcome: str) -> None:
        self._stages[stage] = self._stages[stage]._replace(outcome=outcome)

    def analysis(self, limit_reached: str) -> Analysis:
        exhausted, never_freed = self._loss or (0, ())
        if self.moves is not None:
            verdict = Verdict.WINNABLE
            reason = _winning_reason(len(self.moves), self.optimal)
        elif self._loss:
            verdict = Verdict.UNWINNABLE
            reason = _losing_reason(self.position, exhausted)
        else:
            verdict = Verdict.UNKNOWN
            reason = f"The search reached {limit_reached} with neither a win nor a proof of a loss."
        return Analysis(
            position=self.position,
            verdict=verdict,
            reason=reason,
            moves=self.moves,
            optimal=self.optimal,
            nodes=self.nodes,
            seconds=self.seconds,
            stages=tuple(self._stages.values()),
            exhausted=exhausted,
            never_freed=never_freed,
        )

    def _charging(self, name: str, search: Search, nodes: int) -> Steps[int]:
        stage = self._stages.get(name, Stage(name, 0, 0.0, ""))
        nodes_before, others, began = search.nodes, self.nodes, self.seconds
        status: int = FULL
        steps = search.running(nodes)
        try:
            while self.seconds < self.budget.seconds or not others + search.nodes:
                next(steps)
                self.nodes = others + search.nodes - nodes_before
                yield from self._pausing()
            raise BudgetSpentError(f"the limit of {self.budget.seconds:g} s")
        except StopIteration as end:
            status = int(end.value)
            return status
        finally:
            steps.close()
            added = search.nodes - nodes_before
            self.nodes = others + added
            seconds = stage.seconds + self.seconds - began
            self._stages[name] = Stage(name, stage.nodes + added, seconds, _OUTCOMES[status])

    def _pausing(self) -> Steps[None]:
        """Hand over to the caller, with the clock stopped."""
        paused = perf_counter()
        yield
        self._started += perf_counter() - paused


def _winning_reason(length: int, optimal: bool) -> str:
    if length == 0:
        return "Every card is already home."
    proof = ", and no line is shorter" if optimal else ""
    return f"A line of {length} move{'s' * (length > 1)} was replayed to a win{proof}."


def _losing_reason(position: Position, exhausted: int) -> str:
    if position.status == "stuck":
        return "There is no legal move."
    return f"Every way to play on was exhausted ({counted(exhausted, 'position')}), and none wins."
