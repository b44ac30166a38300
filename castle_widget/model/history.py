"""A game's history: a tree of positions with a cursor, and listeners that hear of each change."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, nullcontext
from typing import Literal, NamedTuple

from .deals import Deal
from .errors import CastleError, NotationError, prefixed, quoted, whole_number
from .moves import Move
from .notation import parse_move, split_moves
from .position import Position

Moves = Move | str | Iterable[Move | str]

MAX_LINES = 100
"""Older lines are dropped unless they have a note, so a search by play and undo stays small."""
MAX_NOTE = 10_000


class Line(NamedTuple):
    """Moves as `legal_moves` spells them. `positions[n]` is the position after n of them."""

    moves: tuple[Move, ...]
    positions: tuple[Position, ...]

    @property
    def end(self) -> Position:
        return self.positions[-1]


def list_moves(moves: Moves | None, *, most: int | None = None) -> list[Move | str]:
    """Whatever `Game.play` takes, as single moves and single move texts."""
    if isinstance(moves, Move):
        return [moves]
    if moves is None:
        raise CastleError(
            "There is no move to play: None was given. An analysis has moves only when its "
            'verdict is "winnable", and a hint has a move only when a win is known.'
        )
    several = isinstance(moves, Iterable) and not isinstance(moves, str | bytes)
    listed: list[Move | str] = []
    for count, item in enumerate(moves if several else [moves], 1):
        if isinstance(item, Move):
            listed.append(item)
        elif isinstance(item, str):
            listed += split_moves(item)
        else:
            raise NotationError(f'A move is a Move or text such as "7-4", not {quoted(item)}.')
        if most is not None and max(count, len(listed)) > most:
            raise CastleError(f"There are too many moves: the most is {most:,}.")
    return listed


def replay(position: Position, moves: Moves | None) -> Line:
    """The line that the moves make from the position. A refusal says which move it is about."""
    played, positions = _replay(position, list_moves(moves))
    return Line(tuple(played), tuple(positions))


def _replay(position: Position, moves: Sequence[Move | str]) -> tuple[list[Move], list[Position]]:
    cards = position.mutable()
    played, positions = [], [position]
    for number, move in enumerate(moves, 1):
        try:
            played.append(cards.play(move if isinstance(move, Move) else parse_move(move, cards)))
        except CastleError as error:
            if len(moves) == 1:
                raise
            which = f"Move {number} of {len(moves)} ({str(move)[:20]})"
            raise type(error)(f"{which}: {error} No move was played.") from None
        positions.append(Position.of(cards))
    return played, positions


class Node:
    """A position in the tree. Its last child is the one most recently played."""

    __slots__ = ("children", "grouped", "move", "note", "parent", "ply", "position")

    def __init__(self, parent: Node | None, move: Move | None, position: Position) -> None:
        self.parent, self.move, self.position = parent, move, position
        self.ply: int = parent.ply + 1 if parent else 0
        self.children: list[Node] = []
        self.note = ""
        self.grouped = False
        """Whether its move is undone together with the one before."""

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

    def child(self, move: Move) -> Node | None:
        for child in self.children:
            if child.move == move:
                return child
        return None


class Branch(NamedTuple):
    """One line for storing: the part that no newer line has, with the notes on it by ply."""

    parent: int
    """The number of the line that it leaves, after `ply` moves. Both are 0 for the first line."""
    ply: int
    moves: list[str]
    notes: dict[int, str]


ChangeKind = Literal["play", "seek", "switch", "note", "reset"]


class Change(NamedTuple):
    """What happened. The cursor went back over `undone`, last move first, then on over `played`."""

    kind: ChangeKind
    undone: tuple[Move, ...]
    played: tuple[Move, ...]
    revision: int
    """Behind the history's own if an earlier listener has changed the game again."""
    left: History | None
    """After a reset, all that the history held before it."""


class History:
    """`moves` is the present line with its redo tail, and `positions[n]` comes after n of them.

    Each change is made, and its listeners are called, while `lock` is held. Hold it yourself to
    read several fields at once, or to check something and then act on it.
    """

    def __init__(self, start: Position, deal: Deal | None) -> None:
        self.lock = threading.RLock()
        self.revision = 0
        self._listeners: list[Callable[[Change], object]] = []
        self.deal = deal
        self.root = self.node = Node(None, None, start)
        self.moves: list[Move] = []
        self.positions = [start]
        self._nodes = [self.root]
        # The lines' last nodes, oldest first: the newest lines, and older ones kept for a note.
        self._recent = {self.root: None}
        self._noted: dict[Node, None] = {}

    @property
    def ply(self) -> int:
        """The number of moves before the cursor, which is at `node`."""
        return self.node.ply

    def observe(self, listener: Callable[[Change], object]) -> Callable[[], None]:
        """Call `listener` after each change, until the returned function is called."""

        def stop() -> None:
            with self.lock:
                if listener in self._listeners:
                    self._listeners.remove(listener)

        with self.lock:
            self._listeners.append(listener)
        return stop

    def play(self, moves: Moves | None, *, together: bool = False) -> None:
        """Play all of the moves in place of the redo tail, or none. `together` groups them."""
        # Read first: a generator is the user's code, and must not run under the lock.
        listed = list_moves(moves)
        with self.lock:
            node, ply = self.node, self.node.ply
            played, positions = _replay(node.position, listed)
            if not played:
                return
            del self._nodes[ply + 1 :], self.positions[ply + 1 :], self.moves[ply:]
            changes_line = False
            for index, move in enumerate(played):
                if child := node.child(move):
                    changes_line |= _prefer(child)
                else:
                    if not node.children:
                        self._forget(node)
                    node.children.append(child := Node(node, move, positions[index + 1]))
                    changes_line = True
                child.grouped = together and index > 0
                self._nodes.append(node := child)
                self.positions.append(node.position)
            self.moves += played
            self.node = node
            if changes_line:
                while node.children:
                    node = node.children[-1]
                self._make_newest(node)
            self._announce("play", (), played)

    def seek(self, ply: int) -> None:
        """Put the cursor after that many moves of the present line."""
        with self.lock:
            was, ply = self.node.ply, whole_number("ply", ply, 0, len(self.moves))
            if ply != was:
                self.node = self._nodes[ply]
                self._announce("seek", self.moves[ply:was][::-1], self.moves[was:ply])

    def group_start(self) -> int:
        """The ply before the group of moves that led to the cursor."""
        with self.lock:
            return max(next(n.ply for n in self.node.lineage() if not n.grouped) - 1, 0)

    def group_end(self) -> int:
        """The ply after the group of moves that follows the cursor."""
        with self.lock:
            end = min(self.ply + 1, len(self.moves))
            while end < len(self.moves) and self._nodes[end + 1].grouped:
                end += 1
            return end

    def leaves(self) -> list[Node]:
        """The last node of each line, newest first."""
        with self.lock:
            return [*self._noted, *self._recent][::-1]

    def switch(self, line: int, ply: int | None = None) -> None:
        """Make that line the present one, and go to `ply` in it or else to its end."""
        with self.lock:
            leaves = self.leaves()
            leaf = leaves[whole_number("The number of a line", line, 0, len(leaves) - 1)]
            ply = leaf.ply if ply is None else whole_number("ply", ply, 0, leaf.ply)
            if leaf is self._nodes[-1] and ply == self.ply:
                return
            before, path = self.node.path(), leaf.path()
            for node in path[1:]:
                _prefer(node)
            self._follow(path, ply)
            self._make_newest(leaf)
            shared = sum(a is b for a, b in zip(before, path[: ply + 1], strict=False)) - 1
            self._announce("switch", before[-1].moves()[shared:][::-1], self.moves[shared:ply])

    def set_note(self, text: str) -> None:
        """Write on the position at the cursor. "" takes its note away."""
        _check_note(text)
        with self.lock:
            if text != self.node.note:
                self.node.note = text
                if not text:
                    for leaf in [*self._noted]:
                        if not any(node.note for node in leaf.lineage()):
                            self._drop(_unshared(leaf))
                self._announce("note")

    def notes(self) -> list[tuple[int, int, str]]:
        """Each note, after the number of the newest line that passes it and its ply."""
        with self.lock:
            parts = enumerate(self._parts())
            return [(n, node.ply, node.note) for n, (_, own) in parts for node in own if node.note]

    def reset(self, start: Position, deal: Deal | None) -> None:
        """Begin another game."""
        self._exchange(History(start, deal))

    def adopt(self, other: History) -> None:
        """Become a copy of the other history, in one change."""
        self._exchange(other.copy())

    def copy(self) -> History:
        """The same tree and cursor, with no listeners."""
        with self.lock:
            twin = History(self.root.position, self.deal)
            twin.root.note = self.root.note
            twins, waiting = {self.root: twin.root}, [self.root]
            for node in waiting:
                parent = twins[node]
                for child in node.children:
                    twins[child] = new = Node(parent, child.move, child.position)
                    new.note, new.grouped = child.note, child.grouped
                    parent.children.append(new)
                    waiting.append(child)
            twin._follow([twins[node] for node in self._nodes], self.ply)
            twin._recent = {twins[leaf]: None for leaf in self._recent}
            twin._noted = {twins[leaf]: None for leaf in self._noted}
            return twin

    def branches(self) -> list[Branch]:
        """The tree as plain values, newest line first."""
        with self.lock:
            return [
                Branch(
                    parent,
                    max(own[0].ply - 1, 0),
                    [str(node.move) for node in own if node.move],
                    {node.ply: node.note for node in own if node.note},
                )
                for parent, own in self._parts()
            ]

    @staticmethod
    def from_branches(
        start: Position, deal: Deal | None, branches: Sequence[Branch], ply: int, plies: int
    ) -> History:
        """The reverse of `branches`, with the cursor at `ply` and the redo tail up to `plies`."""
        history = History(start, deal)
        parts: list[dict[int, Node]] = []
        for number, branch in enumerate(branches):
            with prefixed(f"Side line {number}") if number else nullcontext():
                own = {} if number else {0: history.root}
                node = _fork(parts, branch) if number else history.root
                moves, positions = _replay(node.position, branch.moves)
                if number and not (moves and node.children and not node.child(moves[0])):
                    raise NotationError("It does not differ from the line that it leaves.")
                for move, position in zip(moves, positions[1:], strict=True):
                    node.children.insert(0, child := Node(node, move, position))
                    own[child.ply] = node = child
                for noted, text in branch.notes.items():
                    if noted not in own:
                        raise NotationError(f"It has no move {quoted(noted)} for a note to follow.")
                    own[noted].note = _check_note(text)
                parts.append(own)
        leaves = [own[max(own)] for own in reversed(parts)]
        history._noted = dict.fromkeys(leaves[:-MAX_LINES])
        history._recent = dict.fromkeys(leaves[-MAX_LINES:])
        history._follow([*parts[0].values()][: plies + 1], ply)
        return history

    def _parts(self) -> Iterator[tuple[int, list[Node]]]:
        """For each line, the number of the line that it leaves and the nodes from there on."""
        owners: dict[Node, int] = {}
        for number, leaf in enumerate(self.leaves()):
            own, parent = [], 0
            for node in leaf.lineage():
                if (parent := owners.setdefault(node, number)) != number:
                    break
                own.append(node)
            yield parent, own[::-1]

    def _follow(self, path: list[Node], ply: int) -> None:
        self._nodes, self.node = path, path[ply]
        self.moves = [node.move for node in path if node.move]
        self.positions = [node.position for node in path]

    def _exchange(self, other: History) -> None:
        """Swap games with a history that nothing else refers to."""
        with self.lock:
            for name in "deal", "root", "node", "moves", "positions", "_nodes", "_recent", "_noted":
                vars(self)[name], vars(other)[name] = vars(other)[name], vars(self)[name]
            self._announce("reset", left=other)

    def _make_newest(self, leaf: Node) -> None:
        self._forget(leaf)
        self._recent[leaf] = None
        if len(self._recent) > MAX_LINES:
            oldest = next(iter(self._recent))
            # A note that another line passes too is not lost with this one.
            for node in (own := _unshared(oldest)):
                if node.note:
                    self._noted[oldest] = self._recent.pop(oldest)
                    return
            self._drop(own)

    def _forget(self, leaf: Node) -> None:
        self._recent.pop(leaf, None)
        self._noted.pop(leaf, None)

    def _drop(self, unshared: list[Node]) -> None:
        self._forget(unshared[0])
        for node in unshared:
            if node.parent:
                node.parent.children.remove(node)

    def _announce(
        self,
        kind: ChangeKind,
        undone: Sequence[Move] = (),
        played: Sequence[Move] = (),
        left: History | None = None,
    ) -> None:
        self.revision += 1
        if self._listeners:
            change = Change(kind, tuple(undone), tuple(played), self.revision, left)
            # As exit callbacks, all are called even if one raises, so no board is left behind.
            with ExitStack() as listeners:
                for listener in reversed(self._listeners):
                    listeners.callback(listener, change)


def _prefer(node: Node) -> bool:
    """Make the node its parent's last child, and say whether that changed anything."""
    siblings = node.parent.children if node.parent else [node]
    if siblings[-1] is node:
        return False
    siblings.remove(node)
    siblings.append(node)
    return True


def _unshared(leaf: Node) -> list[Node]:
    """The nodes that only this line passes, last first."""
    nodes = [leaf]
    while (parent := nodes[-1].parent) and len(parent.children) == 1:
        nodes.append(parent)
    return nodes


def _fork(parts: list[dict[int, Node]], branch: Branch) -> Node:
    if not (0 <= branch.parent < len(parts) and branch.ply in parts[branch.parent]):
        raise NotationError(
            f"It cannot leave line {quoted(branch.parent)} after move {quoted(branch.ply)}."
        )
    return parts[branch.parent][branch.ply]


def _check_note(text: object) -> str:
    if not isinstance(text, str):
        raise CastleError(f'A note is text, or "" for none, not {quoted(text)}.')
    if len(text) > MAX_NOTE:
        raise CastleError(f"This note has {len(text):,} characters, and the most is {MAX_NOTE:,}.")
    if match := re.search("[\ud800-\udfff]", text):
        raise CastleError(f"This note holds {match[0]!a}, which is no character.")
    return text
