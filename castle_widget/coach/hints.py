"""Hints, which follow one remembered line to the win."""

from __future__ import annotations

from dataclasses import dataclass

from ..model.game import Game
from ..model.moves import Move
from ..model.position import Position
from ..solver import Steps, Verdict
from .effort import Effort, answer
from .findings import Bearings, as_game, bearings_of
from .ideas import idea_of


@dataclass(frozen=True, kw_only=True, repr=False)
class Hint:
    move: Move | None
    """The next move of a winning line, or None if the game is over or no win is known."""
    text: str
    """The idea behind the move, or why there is none."""
    verdict: Verdict

    def __repr__(self) -> str:
        return f"<Hint{'' if self.move is None else f' {self.move}'}: {self.text}>"


def hint(game: Game, *, seconds: float | None = None, nodes: int | None = None) -> Hint:
    """A move that keeps the win, and its idea. Following a game's hints always ends in a win.

    The limits are those of `solve`. A position on the remembered line needs no search.
    """
    bearings = bearings_of(as_game(game, "to remember the line that hints follow"))
    return answer(hinting(bearings, Effort(seconds, nodes)))


def hinting(bearings: Bearings, effort: Effort) -> Steps[Hint]:
    yield from bearings.settling(effort)
    return known_hint(bearings)


def known_hint(bearings: Bearings) -> Hint:
    """The hint that needs no search."""
    findings, position = bearings.findings, bearings.position
    verdict = findings.recall(position)
    for _, move in findings.line(position):
        return Hint(move=move, text=idea_of(findings.line(position)), verdict=verdict)
    return Hint(move=None, text=_why_no_move(position, verdict), verdict=verdict)


def _why_no_move(position: Position, verdict: Verdict) -> str:
    if position.status == "won":
        return "The game is won."
    if position.status == "stuck":
        return "There is no legal move, so the game cannot be won from here."
    if verdict is Verdict.UNWINNABLE:
        return "The game cannot be won from here, whatever is played."
    return "The solver found no win, and no proof that there is none. It may with more time."
