"""Plans: a short winning line, in parts that each have one aim."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..model.deals import Deal
from ..model.drawing import html_of
from ..model.game import Game
from ..model.moves import Move
from ..model.position import Position
from ..model.wording import counted
from ..solver import Budget, Verdict, Work, finish
from .coach import Coach, coached
from .parts import Part, parts_of


@dataclass(frozen=True, kw_only=True, repr=False)
class Plan:
    """A way to win, in parts that each have one aim. `plan` returns one, and a cell draws it."""

    position: Position
    """The position from which the plan starts."""
    verdict: Verdict
    """Whether that position can be won."""
    parts: tuple[Part, ...] = ()
    """The parts in order, each with its `text` and `moves`. There are none if no win is known."""
    _deal: Deal | None = field(default=None, compare=False)
    """The deal's number, if the plan starts from a game's first position. A replay gives it."""

    @property
    def moves(self) -> tuple[Move, ...] | None:
        """The whole winning line, or None unless the verdict is winnable."""
        if self.verdict is not Verdict.WINNABLE:
            return None
        return tuple(move for part in self.parts for move in part.moves)

    def __repr__(self) -> str:
        if self.moves is None:
            return f"<Plan: none, {self.verdict}>"
        return f"<Plan: {counted(len(self.moves), 'move')} in {counted(len(self.parts), 'part')}>"

    def _repr_html_(self) -> str:
        return html_of(self)


def plan(
    position_or_game: Position | Game, *, seconds: float | None = None, nodes: int | None = None
) -> Plan:
    """Find a short way to win, in parts that each have one aim. A game's hints follow its plan.

    Args:
        position_or_game: A position, or a game, whose present position is used.
        seconds: The most time for the whole call. With neither limit there are ten seconds.
        nodes: The most positions to search in each search. Given alone, it makes the answer the
            same on every machine.

    Returns:
        A `Plan`. Unless its `verdict` is winnable, it has no parts and its `moves` is None.
    """
    current, budget = coached(position_or_game), Budget(seconds, nodes)
    is_first = current.previous is None
    deal = position_or_game.deal if isinstance(position_or_game, Game) and is_first else None
    finish(current.judging(budget))
    return replace(finish(planning(current.coach, current.position, budget)), _deal=deal)


def planning(coach: Coach, position: Position, budget: Budget) -> Work[Plan]:
    """The rest of the plan that the position is on, or else a new one."""
    if parts := coach.plan_from(position):
        return Plan(position=position, verdict=Verdict.WINNABLE, parts=parts)
    line = yield from coach.short_line(position, budget)
    if line is None:
        return Plan(position=position, verdict=coach.lines.verdict(position))
    return (yield from planning_along(coach, position, line))


def planning_along(coach: Coach, position: Position, line: Sequence[Move]) -> Work[Plan]:
    """Put a winning line's moves in the order of their aims, as the plan that hints follow."""
    made = []
    for part in parts_of(position, line):
        made.append(part)
        yield
    coach.keep_plan(position, tuple(made))
    return Plan(position=position, verdict=Verdict.WINNABLE, parts=tuple(made))
