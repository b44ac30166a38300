"""The solution player. It shows a winning line as a preview, so the game is left as it was."""

from __future__ import annotations

from collections.abc import Mapping

from ...coach.findings import Bearings
from ...coach.narration import chapters, describe_line, positions_along
from ...model.errors import CastleError
from ...model.moves import Move
from ...model.position import Position
from ..feature import Command
from ..request import Request
from ..snapshot import Json, move_data
from ..table import Preview, Table
from .part import Part, Patience
from .verdict import VerdictWatch


class SolutionPlayer(Part):
    name = "solution"

    def __init__(self, table: Table, patience: Patience, watch: VerdictWatch) -> None:
        super().__init__(table, patience)
        self._watch = watch
        self._openings = 0
        self._moves: list[Move] = []
        self._positions: list[Position] = []
        self._step = 0
        self._preview: Preview | None = None

    def commands(self) -> Mapping[str, Command]:
        return {
            "solution_line": self._line,
            "solution_seek": self._seek,
            "take_over": lambda request: self._take_over(),
        }

    def start(self) -> None:
        self._watch.when_winnable(self._open)

    def section(self) -> Json | None:
        if not self._is_open:
            return None
        step, length = self._step, len(self._moves)
        coming = move_data(self._positions[step], self._moves[step]) if step < length else None
        return {"id": self._openings, "step": step, "length": length, "next": coming}

    def changed(self) -> None:
        self._watch.drop(self._open)
        self._moves, self._positions, self._preview = [], [], None

    @property
    def _is_open(self) -> bool:
        """Anything that takes its position off the table closes the player."""
        return self._preview is not None and self.table.previewed is self._preview

    def _open(self, bearings: Bearings) -> None:
        if bearings.position.status == "won":
            self.table.notify("The game is won.")
            return
        self._moves = [move for _, move in bearings.findings.line(bearings.position)]
        self._positions = positions_along(bearings.position, self._moves)
        self._openings += 1
        self._show(0)

    def _line(self, request: Request) -> Json | None:
        """The words, which are too long to send with every snapshot."""
        if not self._is_open:
            return None
        words = describe_line(self._positions[0], self._moves)
        parts = chapters(self._positions[0], self._moves)
        return {
            "id": self._openings,
            "chapters": [{"title": p.title, "moves": words[p.start : p.stop]} for p in parts],
        }

    def _seek(self, request: Request) -> None:
        # A step that was on its way when the player closed is no mistake of the user's.
        if self._is_open:
            self._show(request.integer("step", 0, len(self._moves)))

    def _show(self, step: int) -> None:
        self._step = step
        self.table.preview(self._positions[step], self._take_over)
        self._preview = self.table.previewed

    def _take_over(self) -> None:
        if not self._is_open:
            raise CastleError("No solution is on show, so there is none to take over from.")
        self.table.game.play(self._moves[: self._step])
        self.table.end_preview()
