"""A position with a goal, and the marking of a play by what it achieves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ..coach.narration import describe_move
from ..model.errors import CastleError, quoted
from ..model.moves import Move
from ..model.position import Position
from ..model.timeline import follow
from ..model.wording import counted
from ..solver import Steps
from .goals import Goal, KeepWin, Question, Target, Win
from .judge import Judge
from .search import Outlook

Outcome = Literal["passed", "failed", "unfinished", "unknown"]

ON_COURSE = "The goal is not met yet, but it still can be."

_ANSWERS = {"yes": True, "winnable": True, "no": False, "unwinnable": False}
_UNSETTLED = "The solver could not tell, in the time it had, whether"


@dataclass(frozen=True)
class Mark:
    """How an answer fared. It is true only if it passed."""

    outcome: Outcome
    reason: str
    bad_move: int | None = None
    """The number, from 1, of the first move that is illegal or leaves the goal out of reach."""

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"

    def __bool__(self) -> bool:
        return self.passed


class Exercise:
    """`mistakes` holds the teacher's comments on the positions that wrong moves lead to."""

    def __init__(
        self, start: Position, goal: Goal, max_moves: int | None, mistakes: Mapping[Position, str]
    ) -> None:
        self.start = start
        self.goal = goal
        self.max_moves = max_moves
        self.mistakes = mistakes
        self.win_judge = Judge(Win())
        self._judge = self.win_judge
        if isinstance(goal, Target) and not isinstance(goal, Win):
            self._judge = Judge(goal)

    @property
    def words(self) -> str:
        """The goal as the learner reads it."""
        words = self.goal.words(self.start.variant)
        if self.max_moves is None or not isinstance(self.goal, Target):
            return words
        most = "" if self.max_moves == 1 else "at most "
        return f"{words} in {most}{counted(self.max_moves, 'move')}"

    @property
    def move_limit(self) -> int | None:
        """The number of moves after which a play is decided, one way or the other."""
        return self.goal.moves if isinstance(self.goal, KeepWin) else self.max_moves

    def outlook(self, position: Position, ply: int, seconds: float) -> Steps[Outlook]:
        """Whether the goal can be met from a position reached in `ply` moves, and how."""
        left = None if self.move_limit is None else max(0, self.move_limit - ply)
        if isinstance(self.goal, Target):
            return (yield from self._judge.outlook(position, left, seconds))
        found = yield from self.win_judge.outlook(position, None, seconds)
        return found if found.line is None else Outlook(found.line[:left])

    def marking(self, answer: Sequence[Move | str], seconds: float) -> Steps[Mark]:
        """Mark a list of single moves or, for a question, of one word."""
        if isinstance(self.goal, Question):
            return (yield from self._marking_reply(answer, seconds))
        moves, positions, illegal = _legal_part(self.start, answer)
        last = len(moves) if self.move_limit is None else min(len(moves), self.move_limit)
        if isinstance(self.goal, Target) and any(map(self.goal.met, positions[: last + 1])):
            return Mark("passed", "The goal is met.") if illegal is None else illegal

        found = yield from self.outlook(positions[last], last, seconds)
        if found.hopeless:
            return (yield from self._blaming(moves[:last], positions, seconds))
        if illegal is not None:
            return illegal
        if found.line == ():
            return Mark("passed", "The win is kept.")
        if found.unknown and last == self.move_limit:
            return Mark("unknown", f"{_UNSETTLED} the game can still be won.")
        if found.unknown:
            return Mark("unfinished", f"The goal is not met yet. {_UNSETTLED} it still can be.")
        return Mark("unfinished", ON_COURSE)

    def _marking_reply(self, answer: Sequence[Move | str], seconds: float) -> Steps[Mark]:
        if not answer:
            return Mark("unfinished", "The question has not been answered.")
        reply = " ".join(map(str, answer))
        if reply.lower() not in _ANSWERS:
            return Mark("failed", f'The answer is "yes" or "no", not {quoted(reply)}.')
        found = yield from self.win_judge.outlook(self.start, None, seconds)
        if found.unknown:
            return Mark("unknown", f"{_UNSETTLED} this can be won.")
        truth = "No line of play wins this." if found.hopeless else "This can be won."
        return Mark("passed" if _ANSWERS[reply.lower()] != found.hopeless else "failed", truth)

    def _blaming(
        self, moves: Sequence[Move], positions: Sequence[Position], seconds: float
    ) -> Steps[Mark]:
        """Find the move that put the goal out of reach. Once out it stays out, so halve."""
        fine, ply, certain = -1, len(moves), True
        while ply - fine > 1:
            middle = (fine + ply) // 2
            found = yield from self.outlook(positions[middle], middle, seconds)
            if found.hopeless:
                ply = middle
            else:
                fine, certain = middle, not found.unknown
        if ply == 0:
            return Mark("failed", "The goal cannot be met from the start: the step is at fault.")
        which = f"Move {ply}, {describe_move(positions[ply - 1], moves[ply - 1])},"
        if not certain:
            reason = f"{which} leaves the goal out of reach. {_UNSETTLED} it was so already."
        else:
            harm = yield from self._harm(positions[ply - 1], positions[ply], seconds)
            reason = f"{which} {harm}."
        if comment := self._comment_on(positions[ply]):
            reason += f" {comment}"
        return Mark("failed", reason, ply)

    def _harm(self, before: Position, after: Position, seconds: float) -> Steps[str]:
        if not isinstance(self.goal, Target) or self.goal.met_by_winning:
            lost = (yield from self.win_judge.outlook(after, None, seconds)).hopeless
            if lost and (yield from self.win_judge.outlook(before, None, seconds)).line:
                return "loses the game"
        if self.max_moves is None:
            return "puts the goal out of reach"
        return f"leaves no way to meet the goal in {counted(self.max_moves, 'move')}"

    def _comment_on(self, position: Position) -> str | None:
        # Which empty row was used makes no difference to a mistake.
        alike = (text for each, text in self.mistakes.items() if each.key() == position.key())
        return self.mistakes.get(position) or next(alike, None)


def _legal_part(
    start: Position, answer: Sequence[Move | str]
) -> tuple[list[Move], list[Position], Mark | None]:
    """The moves up to the first that cannot be played, their positions, and its mark."""
    moves: list[Move] = []
    positions = [start]
    for number, move in enumerate(answer, 1):
        try:
            played, reached = follow(positions[-1], [move])
        except CastleError as refusal:
            return (
                moves,
                positions,
                Mark("failed", f"Move {number} is not allowed. {refusal}", number),
            )
        moves += played
        positions += reached
    return moves, positions, None
