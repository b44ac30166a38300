"""The lines of a game as a tree of positions, with their notes."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence

from .moves import Move
from .position import Position

MAX_LINES = 100
"""Beyond this many, the oldest line is dropped unless it has a note of its own.

Without a limit, a search that works by `play` and `undo` would fill the memory.
"""


class Node:
    """A position and the way to it. It never changes, so copies of a game share their nodes."""

    __slots__ = ("__weakref__", "move", "parent", "ply", "position")

    def __init__(self, parent: Node | None, move: Move | None, position: Position) -> None:
        self.parent, self.move, self.position = parent, move, position
        self.ply: int = parent.ply + 1 if parent else 0

    def lineage(self) -> Iterator[Node]:
        """This node, then its parent, and so on back to the root."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def path(self) -> list[Node]:
        """The nodes from the root to this one."""
        return [*self.lineage()][::-1]

    def moves(self) -> tuple[Move, ...]:
        """The moves from the start to here."""
        return tuple(node.move for node in self.path() if node.move)


class Tree:
    """All the lines of a game. Each is known by its last node, which is called its leaf.

    The newest line is the one that was last played in or switched to.
    """

    __slots__ = ("_children", "_noted", "_recent", "grouped", "notes", "order", "root")

    def __init__(self, root: Node) -> None:
        self.root = root
        self.notes: dict[Node, str] = {}
        self.grouped: set[Node] = set()
        """The nodes whose move is undone together with the one before."""
        self.order: Sequence[Node] = ()
        """The leaves as a board's Moves tab last listed them."""
        self._children: dict[Node, tuple[Node, ...]] = {}
        # The leaves, oldest first: those of the newest lines, and older ones kept for a note.
        self._recent = {root: None}
        self._noted: dict[Node, None] = {}

    def copy(self) -> Tree:
        """A tree that shares this one's nodes, and changes apart from it."""
        twin = object.__new__(Tree)
        twin.root, twin.notes, twin.grouped = self.root, self.notes.copy(), self.grouped.copy()
        twin._children, twin.order = self._children.copy(), self.order
        twin._recent, twin._noted = self._recent.copy(), self._noted.copy()
        return twin

    def leaves(self) -> list[Node]:
        """The last node of each line, newest line first."""
        return [*self._noted, *self._recent][::-1]

    def children(self, node: Node) -> tuple[Node, ...]:
        """The nodes one move on from this one. The last is the one most recently played."""
        return self._children.get(node, ())

    def child(self, node: Node, move: Move | None) -> Node | None:
        """The node that the move leads to from this one, if it has been played."""
        for child in self._children.get(node, ()):
            if child.move is move or child.move == move:
                return child
        return None

    def play(self, node: Node, moves: Sequence[Move], positions: Sequence[Position]) -> list[Node]:
        """Add the moves after the node, or follow them if they are there, and return their nodes.

        `positions[n]` is the position after n of the moves.
        """
        nodes, children, changes_line = [], self._children, False
        for index, move in enumerate(moves, 1):
            if not (siblings := children.get(node, ())):
                self._forget(node)
            elif child := self.child(node, move):
                changes_line |= self._prefer(node, child)
                nodes.append(node := child)
                continue
            child = Node(node, move, positions[index])
            children[node] = (*siblings, child)
            changes_line = True
            nodes.append(node := child)
        if changes_line:
            self._make_newest(self._end_of(node))
        return nodes

    def switch(self, leaf: Node) -> None:
        """Make that line the newest."""
        for node in leaf.lineage():
            if node.parent:
                self._prefer(node.parent, node)
        self._make_newest(leaf)

    def add_behind_newest(self, moves: Sequence[Move], positions: Sequence[Position]) -> list[Node]:
        """As `play` from the root, except that the line that was newest stays so."""
        newest = next(reversed(self._recent))
        nodes = self.play(self.root, moves, positions)
        self.switch(self._end_of(newest))
        return nodes

    def discard(self, leaf: Node) -> dict[int, str]:
        """Remove the part of a line that no other line shares. Returns its notes, by ply."""
        unshared = self._unshared(leaf)
        self._drop(unshared)
        return {node.ply: self.notes.pop(node) for node in unshared if node in self.notes}

    def add_oldest(self, nodes: Sequence[Node]) -> None:
        """Add a stored line, given the nodes that it shares with no line added before it."""
        for node in nodes:
            if node.parent:
                self._forget(node.parent)
                self._children[node.parent] = (node, *self.children(node.parent))
        if len(self._recent) < MAX_LINES:
            self._recent = {nodes[-1]: None} | self._recent
        else:
            self._noted = {nodes[-1]: None} | self._noted

    def set_note(self, node: Node, text: str) -> None:
        """Write a note. Empty text removes it, and any old line that was kept only for its sake."""
        if text:
            self.notes[node] = text
        elif self.notes.pop(node, None):
            for leaf in [*self._noted]:
                if self.notes.keys().isdisjoint(leaf.lineage()):
                    self._drop(self._unshared(leaf))

    def digest(self) -> str:
        """A short text that is equal for two trees if they have the same cards, moves and notes."""
        digest, waiting = hashlib.sha256(str(self.root.position).encode()), [self.root]
        while waiting:
            node = waiting.pop()
            note = self.notes.get(node, "")
            digest.update(f"{node.ply} {node.move} {len(note)} {note}".encode())
            children = self.children(node)
            waiting += (
                sorted(children, key=lambda child: str(child.move)) if children[1:] else children
            )
        return digest.hexdigest()[:16]

    def _end_of(self, node: Node) -> Node:
        """The leaf of the newest line that passes through the node."""
        while node in self._children:
            node = self._children[node][-1]
        return node

    def _prefer(self, parent: Node, child: Node) -> bool:
        """Make it the last child, and say whether that changed anything."""
        children = self._children[parent]
        if children[-1] is child:
            return False
        self._children[parent] = (*(each for each in children if each is not child), child)
        return True

    def _make_newest(self, leaf: Node) -> None:
        self._forget(leaf)
        self._recent[leaf] = None
        if len(self._recent) > MAX_LINES:
            oldest = next(iter(self._recent))
            # Only a note on moves that no other line shares is a reason to keep this line.
            if self.notes.keys().isdisjoint(unshared := self._unshared(oldest)):
                self._drop(unshared)
            else:
                self._noted[oldest] = self._recent.pop(oldest)

    def _forget(self, leaf: Node) -> None:
        self._recent.pop(leaf, None)
        self._noted.pop(leaf, None)

    def _unshared(self, leaf: Node) -> list[Node]:
        """The nodes that only this line passes, last first."""
        nodes = [leaf]
        while (parent := nodes[-1].parent) and len(self._children[parent]) == 1:
            nodes.append(parent)
        return nodes

    def _drop(self, unshared: list[Node]) -> None:
        self._forget(unshared[0])
        self.grouped.difference_update(unshared)
        for node in unshared[1:]:
            del self._children[node]
        if fork := unshared[-1].parent:
            children = self._children[fork]
            place = children.index(unshared[-1])
            self._children[fork] = children[:place] + children[place + 1 :]


def own_nodes(leaves: Iterable[Node]) -> Iterator[tuple[int, list[Node]]]:
    """For each line, the number of the earlier one that it leaves, and its nodes from there on."""
    owners: dict[Node, int] = {}
    for number, leaf in enumerate(leaves):
        own, parent = [], 0
        for node in leaf.lineage():
            if (parent := owners.setdefault(node, number)) != number:
                break
            own.append(node)
        yield parent, own[::-1]
