"""The solution player. It shows a winning line as a preview, so the game is left as it was."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ...coach.narration import describe_line
from ...coach.plans import Plan
from ...model.errors import CastleError
from ...model.history import replay
from ...model.moves import Move
from ...model.position import Position
from ..feature import Command, Request
from ..session import Preview, Session
from ..snapshot import Json, move_data
from .thinking import Patience, ThinkingFeature
from .verdict import VerdictWatch


class SolutionPlayer(ThinkingFeature):
    name = "solution"

    def __init__(self, session: Session, patience: Patience, watch: VerdictWatch) -> None:
        super().__init__(session, patience)
        self._watch = watch
        self._openings = 0
        self._plan: Plan | None = None
        self._moves: Sequence[Move] = ()
        self._positions: Sequence[Position] = ()
        self._reach_start: Callable[[], object] | None = None
        """Brings the game to the line's start, if that was itself a position on show."""
        self._on_open: Callable[[], object] = lambda: None
        self._step = 0
        self._preview: Preview | None = None

    def commands(self) -> Mapping[str, Command]:
        return {
            "solution_line": self._line,
            "solution_seek": self._seek,
            "take_over": lambda request: self._take_over(),
        }

    def start(self, on_open: Callable[[], object]) -> None:
        """Show a win from the position on show."""
        self._on_open = on_open
        self._watch.when_planned(self._open)

    def section(self) -> Json | None:
        if not self._is_open:
            return None
        step, length = self._step, len(self._moves)
        coming = move_data(self._positions[step], self._moves[step]) if step < length else None
        return {"id": self._openings, "step": step, "length": length, "next": coming}

    def changed(self) -> None:
        self._watch.drop(self._open)
        self._plan = self._preview = self._reach_start = None
        self._moves = self._positions = ()

    @property
    def _is_open(self) -> bool:
        """Anything that takes its position off the table closes the player."""
        return self._preview is not None and self.session.previewed is self._preview

    def _open(self, plan: Plan) -> None:
        self._on_open()
        self._reach_start = self.session.previewed and self.session.previewed.take_over
        self._plan = plan
        self._moves, self._positions = replay(plan.position, plan.moves)
        self._openings += 1
        self._show(0)

    def _line(self, request: Request) -> Json | None:
        """The words, which are too long to send with every snapshot."""
        if not self._is_open or self._plan is None:
            return None
        words = iter(describe_line(self._positions[0], self._moves))
        parts = [
            {"title": part.text, "moves": [next(words) for _ in part.moves]}
            for part in self._plan.parts
        ]
        return {"id": self._openings, "chapters": parts}

    def _seek(self, request: Request) -> None:
        # A step that was on its way when the player closed is no mistake of the user's.
        if self._is_open:
            self._show(request.integer("step", 0, len(self._moves)))

    def _show(self, step: int) -> None:
        self._step = step
        reach = partial(self._reach, self._reach_start, self._moves[:step])
        self.session.preview(self._positions[step], reach)
        self._preview = self.session.previewed

    def _take_over(self) -> None:
        if not self._is_open:
            raise CastleError("No solution is on show, so there is none to take over from.")
        self._reach(self._reach_start, self._moves[: self._step])

    def _reach(self, reach_start: Callable[[], object] | None, moves: Sequence[Move]) -> None:
        if reach_start:
            reach_start()
        self.session.game.play(moves)
        self.session.end_preview()
