"""The solution mode, which shows a winning line and leaves the game as it was."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count

from ...coach.narration import describe_line
from ...coach.plans import Plan
from ...display.view_data import Json, transfer_data
from ...model.lines import replay
from ...model.moves import Move
from ...model.position import Position
from ..core.feature import Command, Request
from ..core.mode import Mode
from ..core.session import Session

_NUMBERS = count(1)


class SolutionMode(Mode):
    """A place in a plan that starts from the position of the mode before it."""

    name = "solution"
    any_revision = frozenset({"solution_line", "solution_seek"})

    def __init__(self, session: Session, plan: Plan) -> None:
        super().__init__(session)
        self._origin = session.mode
        self.is_draft = self._origin.is_draft
        self._plan = plan
        self._number = next(_NUMBERS)
        """It tells a view that this is another solution, whose words must be fetched."""
        self._moves, self._positions = replay(plan.position, plan.moves)
        self._step = 0

    @property
    def position(self) -> Position:
        return self._positions[self._step]

    @property
    def ply(self) -> int:
        return (self._origin.ply or 0) + self._step

    @property
    def last_move(self) -> Move | None:
        return self._moves[self._step - 1] if self._step else self._origin.last_move

    def commands(self) -> Mapping[str, Command]:
        return {
            "solution_line": self._line,
            "solution_seek": self._seek,
            "take_over": lambda request: self.session.take_over(),
        }

    def section(self) -> Json:
        step, length = self._step, len(self._moves)
        coming = transfer_data(self._moves[step]) if step < length else None
        return {"id": self._number, "step": step, "length": length, "next": coming}

    def take_over(self) -> None:
        self._origin.take_over()
        # Watching a shorter win leaves the player's own unaided, but playing on from it is help.
        self.record_help()
        self.session.game.play(self._moves[: self._step])

    def record_help(self) -> None:
        self._origin.record_help()

    def _line(self, request: Request) -> Json:
        """The moves in words, which are too long to send with every snapshot."""
        words = iter(describe_line(self._positions[0], self._moves))
        parts = [
            {"title": part.text, "moves": [next(words) for _ in part.moves]}
            for part in self._plan.parts
        ]
        return {"id": self._number, "chapters": parts}

    def _seek(self, request: Request) -> None:
        self._step = request.integer("step", 0, len(self._moves))
        self.session.show()
