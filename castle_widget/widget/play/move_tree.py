"""The Moves tab: going from line to line, writing notes, and deleting side lines."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count
from weakref import WeakKeyDictionary

from ...display.move_tree import tree_rows
from ...display.view_data import Json
from ...model.errors import CastleError
from ...model.game import Game, history_of
from ...model.history import MAX_NOTE
from ...model.moves import Move
from ...model.tree import Node, own_nodes
from ...model.wording import counted
from ..core.feature import Command, Feature, Request
from ..core.session import Session

_DeletedLine = tuple[tuple[Move, ...], dict[int, str]]
"""A line's moves from the start, and the notes that went with it."""


class MoveTree(Feature):
    """A view names a line by its number in a layout, which lasts until the set of lines changes."""

    name = "tree"
    any_revision = frozenset({"tree", "go_to", "note", "delete_lines", "restore_lines"})

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._version = 0
        self._layout = 0
        self._leaves: list[Node] = []
        """The lines in the order on show, which going from one to another does not change."""
        self._deletions: list[list[_DeletedLine]] = []
        """What each press of Delete took away, oldest first."""
        self._places: WeakKeyDictionary[Node, int] = WeakKeyDictionary()
        """A number for each place in the game that a view has seen, under which it sends a note."""
        self._numbers = count()

    def commands(self) -> Mapping[str, Command]:
        return {
            "tree": self._tree,
            "go_to": self._go_to,
            "note": self._note,
            "delete_lines": self._delete,
            "restore_lines": self._restore,
        }

    def section(self) -> Json:
        """The tree itself is long, so a view asks for it only while it is on show."""
        history = history_of(self.session.game)
        return {
            "version": self._version,
            "place": self._places.setdefault(history.node, next(self._numbers)),
            "note": history.note,
            "restorable": bool(self._deletions),
        }

    def changed(self) -> None:
        self._version += 1

    def noted(self) -> None:
        self._version += 1

    def replaced(self, left: Game) -> None:
        self._leaves, self._deletions = [], []

    def _tree(self, request: Request) -> Json:
        history = history_of(self.session.game)
        history.tree.order = leaves = history.laid_out()
        if leaves != self._leaves:
            self._leaves = leaves
            self._layout += 1
        return {"layout": self._layout, "rows": tree_rows(history, self._leaves)}

    def _check_layout(self, request: Request) -> None:
        leaves = history_of(self.session.game).leaves()
        if request.integer("layout", 0) != self._layout or {*leaves} != {*self._leaves}:
            raise CastleError("The game had changed by then, so nothing was done.")

    def _go_to(self, request: Request) -> None:
        self._check_layout(request)
        leaf = self._leaves[request.integer("line", 0, len(self._leaves) - 1)]
        self._visit(leaf, request.integer("ply", 0, leaf.ply))

    def _visit(self, leaf: Node, ply: int) -> None:
        history = history_of(self.session.game)
        self.session.leave_mode()
        if abs(ply - history.ply) > 1:
            self.session.trail.cut()
        history.switch(history.leaves().index(leaf), ply)

    def _note(self, request: Request) -> None:
        """The note goes where it was begun, though a watch or a cell may have moved on since."""
        history, text = history_of(self.session.game), request.text("text", MAX_NOTE).strip()
        node: Node | None = history.node
        if request.has("place"):
            place = request.integer("place", 0)
            node = next((each for each, number in self._places.items() if number == place), None)
        if node is None or not history.reaches(node):
            raise CastleError(
                "The note was not kept, since its position has left the game. "
                "Press Enter in its box to put it on the present position."
            )
        history.facts.by_hand |= text != history.notes.get(node, "")
        history.set_note(text, node)

    def _delete(self, request: Request) -> None:
        """Delete a side line with all that branch from it, or every side line if none is named."""
        self._check_layout(request)
        history, (main, *doomed) = history_of(self.session.game), self._leaves
        if not doomed:
            raise CastleError("This game has no side line to delete.")
        if request.has("line"):
            line = request.integer("line", 1, len(doomed))
            first = [own[0] for _, own in own_nodes(self._leaves)][line]
            doomed = [leaf for leaf in doomed if first in leaf.lineage()]
        if history.leaves()[0] in doomed:
            # The player is on one of these lines, and goes back to the last move that stays.
            way = set(history.node.lineage())
            staying = (leaf for leaf in self._leaves if leaf not in doomed)
            shared = {leaf: len(way.intersection(leaf.lineage())) for leaf in staying}
            nearest = max(shared, key=shared.__getitem__, default=main)
            self._visit(nearest, shared[nearest] - 1)
        deleted = [(leaf.moves(), history.discard(history.leaves().index(leaf))) for leaf in doomed]
        self._deletions.append(deleted)
        history.facts.by_hand = True
        words = f"Deleted {counted(len(deleted), 'side line')}"
        notes = sum(len(notes) for _, notes in deleted)
        self.session.notify(f"{words} and {counted(notes, 'note')}." if notes else f"{words}.")

    def _restore(self, request: Request) -> None:
        if not self._deletions:
            raise CastleError("There is no deleted line to bring back.")
        deleted = self._deletions.pop()
        for moves, notes in reversed(deleted):
            history_of(self.session.game).add_side_line(moves, notes)
        self.session.notify(f"Brought back {counted(len(deleted), 'side line')}.")
