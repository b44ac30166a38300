"""The Moves tab: the game's lines laid out as lichess does, with side lines under their forks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ..model.errors import CastleError
from ..model.game import Game
from ..model.history import MAX_NOTE, History
from ..model.tree import Node, own_nodes
from .feature import Command, Feature, Request
from .session import Session
from .snapshot import Json

_NEAR_CURSOR = 200
_SIDE_LINE_OPENING = 6
"""Moves further than these from the cursor, or from their line's start, are left out."""


class MoveTree(Feature):
    name = "tree"
    any_revision = frozenset({"tree", "go_to"})

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._version = 0
        self._layout = 0
        self._leaves: list[Node] = []
        """The lines in the order on show, which going from one to another does not change."""

    def commands(self) -> Mapping[str, Command]:
        return {"tree": self._tree, "go_to": self._go_to, "note": self._note}

    def section(self) -> Json:
        """The tree itself is asked for when it is on show."""
        return {"version": self._version}

    def changed(self) -> None:
        self._version += 1

    def noted(self) -> None:
        self._version += 1

    def replaced(self, left: Game) -> None:
        self._leaves = []

    def _tree(self, request: Request) -> Json:
        history = self.session.game.history
        if {*(leaves := history.leaves())} != {*self._leaves}:
            self._leaves = leaves
            self._layout += 1
        rows = list(_rows(self._leaves, history))
        return {"layout": self._layout, "note": history.note, "rows": rows}

    def _go_to(self, request: Request) -> None:
        history, layout = self.session.game.history, request.integer("layout", 0)
        leaves = history.leaves()
        if layout != self._layout or {*leaves} != {*self._leaves}:
            raise CastleError("The game had changed by then, so nothing was done.")
        leaf = self._leaves[request.integer("line", 0, len(leaves) - 1)]
        node = leaf.path()[request.integer("ply", 0, leaf.ply)]
        self.session.end_preview()
        if abs(node.ply - history.ply) > 1:
            self.session.trail.cut()
        history.switch(leaves.index(leaf), node.ply)

    def _note(self, request: Request) -> None:
        self.session.game.note = request.text("text", MAX_NOTE).strip()


def _rows(leaves: list[Node], history: History) -> Iterator[Json]:
    """Runs of moves. A side line comes after the move that it was played in place of."""
    parts = [own for _, own in own_nodes(leaves)]
    side_lines: dict[Node | None, list[int]] = {}
    for line, own in enumerate(parts[1:], 1):
        side_lines.setdefault(own[0].parent, []).append(line)

    # A stack, since side lines can lie deeper than Python may recurse.
    waiting = [(0, 0, iter(_shown(parts[0], history, main=True)))]
    while waiting:
        line, depth, nodes = waiting[-1]
        moves: list[Json] = []
        for node in nodes:
            moves.append(_move(node, history))
            if forks := side_lines.pop(node.parent, None):
                waiting += [(n, depth + 1, iter(_shown(parts[n], history))) for n in forks[::-1]]
                break
        else:
            waiting.pop()
        if moves:
            yield {"line": line, "depth": depth, "moves": moves}


def _shown(nodes: list[Node], history: History, *, main: bool = False) -> list[Node]:
    tree, cursor = history.tree, history.node
    reach = _NEAR_CURSOR if main or cursor in nodes else -1
    return [
        node
        for index, node in enumerate(nodes)
        if index < _SIDE_LINE_OPENING
        or abs(node.ply - cursor.ply) <= reach
        or node in tree.notes
        or not tree.children(node)
        or (node.parent and len(tree.children(node.parent)) > 1)
    ]


def _move(node: Node, history: History) -> Json:
    move = node.move
    return {
        "ply": node.ply,
        "text": str(move) if move else "",
        "card": str(node.position.cards_in(move.target)[-move.count]) if move else "",
        "note": history.tree.notes.get(node, ""),
        "present": node is history.node,
    }
