"""A game's history: a cursor in its tree, and listeners to its changes."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack, nullcontext
from functools import lru_cache
from typing import Literal, NamedTuple

from .deals import Deal
from .effort import EFFORT
from .errors import CastleError, NotationError, prefixed, quoted, whole_number
from .facts import Facts
from .lines import Moves, list_moves, replay_listed
from .lock import GameLock, changing
from .moves import Move
from .position import Position
from .tree import Node, Tree, own_nodes

MAX_NOTE = 10_000


class Branch(NamedTuple):
    """One line for storing: the part that no newer line has, with the notes on it by ply."""

    parent: int
    """The number of the line that it leaves, after `ply` moves. Both are 0 for the first line."""
    ply: int
    moves: list[str]
    notes: dict[int, str]


ChangeKind = Literal["play", "seek", "switch", "note", "reset"]


class Change(NamedTuple):
    """What happened. The cursor went back over `undone`, last move first, then on over `played`.

    The kind "note" is for any change that leaves the cursor alone: to a note or to the side lines.
    """

    kind: ChangeKind
    undone: tuple[Move, ...]
    played: tuple[Move, ...]
    left: History | None
    """After a reset, all that the history held before it."""


class History:
    """A game's tree of moves, with a cursor at `node` that marks how far play has got.

    `moves` is the present line, including its redo tail: the moves after the cursor, which have
    been undone and can be redone. `positions[n]` comes after n of them. Code outside `model` uses
    the methods, and neither of those lists.

    Each change is made, and its listeners are called, while `lock` is held. Hold it yourself to
    read several fields at once, or to check something and then act on it. Listeners are the
    package's own. One that calls a user's code or writes a file does so through `after_release`.
    """

    def __init__(self, start: Position, deal: Deal | None) -> None:
        root = Node(None, None, start)
        self.lock = GameLock()
        self.revision = 0
        self._listeners: list[Callable[[Change], object]] = []
        self.deal, self.tree, self.node = deal, Tree(root), root
        self.facts = Facts()
        self.moves: list[Move] = []
        self.positions = [start]
        self._nodes = [root]

    @property
    def ply(self) -> int:
        """The number of moves before the cursor, which is at `node`."""
        return self.node.ply

    @property
    def plies(self) -> int:
        """The number of moves in the present line, with those that can be redone."""
        return len(self.moves)

    def observe(self, listener: Callable[[Change], object]) -> Callable[[], None]:
        """Call `listener` after each change, until the returned function is called."""

        def stop() -> None:
            with self.lock.reading:
                if listener in self._listeners:
                    self._listeners.remove(listener)

        with self.lock.reading:
            self._listeners.append(listener)
        return stop

    def play(self, moves: Moves | None, *, together: bool = False) -> None:
        """Play all of the moves in place of the redo tail, or none if one is refused.

        With `together` they form a group, which one press of the board's Undo takes back.
        """
        # The moves may come from a user's generator, whose code must not run under the lock.
        self._play(list_moves(moves), together)

    @changing
    def _play(self, listed: Sequence[Move | str], together: bool) -> None:
        if (effort := EFFORT.get()) is not None:
            effort.tried += len(listed)
        node, ply = self.node, self.node.ply
        played, positions = replay_listed(node.position, listed)
        if not played:
            return
        nodes = self.tree.play(node, played, positions)
        if effort is not None and effort.record is not None:
            # The tree keeps the positions of moves that it had, and a trace must be given those.
            for before, move, after in zip([node, *nodes], played, nodes, strict=False):
                effort.record(before.position, move, after.position)
        if ply < len(self.moves):
            del self._nodes[ply + 1 :], self.positions[ply + 1 :], self.moves[ply:]
        for node in nodes:
            self._nodes.append(node)
            self.positions.append(node.position)
            self.tree.grouped.discard(node)
        self.moves += played
        self.node = node
        if together:
            self.tree.grouped.update(nodes[1:])
        self._announce("play", (), played)

    @changing
    def seek(self, ply: int) -> None:
        """Put the cursor after that many moves of the present line."""
        self._go_to(whole_number("ply", ply, 0, self.plies))

    @changing
    def undo(self, n: int) -> None:
        """Move the cursor back over n moves."""
        self._go_to(self.ply - _checked_count("undo", n, self.ply))

    @changing
    def redo(self, n: int) -> None:
        """Move the cursor on over n moves of the redo tail."""
        self._go_to(self.ply + _checked_count("redo", n, self.plies - self.ply))

    def group_before(self) -> tuple[Move, ...]:
        """The moves that one press of Undo takes back."""
        with self.lock.reading:
            first = next(node for node in self.node.lineage() if node not in self.tree.grouped)
            return tuple(self.moves[max(first.ply - 1, 0) : self.ply])

    def group_after(self) -> tuple[Move, ...]:
        """The moves that one press of Redo plays again."""
        with self.lock.reading:
            end = self.ply + 1
            while end < len(self.moves) and self._nodes[end + 1] in self.tree.grouped:
                end += 1
            return tuple(self.moves[self.ply : end])

    def groups(self) -> list[list[int]]:
        """For each of `branches`, the plies of its moves that are undone with the move before."""
        with self.lock.reading:
            lines = own_nodes(self.tree.leaves())
            return [[node.ply for node in own if node in self.tree.grouped] for _, own in lines]

    @changing
    def regroup(self, groups: Sequence[Collection[object]]) -> None:
        """The reverse of `groups`. Anything that is not the ply of a move is passed over."""
        for (_, own), plies in zip(own_nodes(self.tree.leaves()), groups, strict=False):
            wanted = {ply for ply in plies if isinstance(ply, int) and ply > 1}
            self.tree.grouped.update(node for node in own if node.ply in wanted)

    def leaves(self) -> list[Node]:
        """The last node of each line, newest first."""
        with self.lock.reading:
            return self.tree.leaves()

    def laid_out(self) -> list[Node]:
        """The `leaves` in the order in which they are drawn, with the main line first.

        Going to look at a side line leaves them in `tree.order`. A new line becomes the main one.
        """
        with self.lock.reading:
            leaves = self.tree.leaves()
            places = {leaf: place for place, leaf in enumerate(self.tree.order)}
            if leaves[0] in places:
                leaves.sort(key=lambda leaf: places.get(leaf, len(places)))
            return leaves

    @changing
    def switch(self, line: int, ply: int | None = None) -> None:
        """Make that line the present one, and go to `ply` in it or else to its end."""
        leaves = self.leaves()
        leaf = leaves[whole_number("The number of a line", line, 0, len(leaves) - 1)]
        ply = leaf.ply if ply is None else whole_number("ply", ply, 0, leaf.ply)
        if leaf is self._nodes[-1] and ply == self.ply:
            return
        before, path = self.node.path(), leaf.path()
        self.tree.switch(leaf)
        self._follow(path, ply)
        shared = sum(a is b for a, b in zip(before, path[: ply + 1], strict=False)) - 1
        self._announce("switch", before[-1].moves()[shared:][::-1], self.moves[shared:ply])

    @changing
    def add_side_line(self, moves: Sequence[Move], notes: Mapping[int, str] | None = None) -> None:
        """Keep a line of moves from the start, with notes by ply. The cursor stays where it is."""
        root = self.tree.root
        nodes = self.tree.add_behind_newest(*replay_listed(root.position, moves))
        for ply, text in (notes or {}).items():
            # A note that has been written there since is the newer one.
            if (node := [root, *nodes][ply]) not in self.notes:
                self.tree.set_note(node, text)
        self._announce("note")

    @changing
    def discard(self, line: int) -> dict[int, str]:
        """Forget that side line. Returns the notes that went with it, by ply."""
        leaves = self.leaves()
        if len(leaves) == 1:
            raise CastleError("This game has no side line to discard.")
        if type(line) is int and line == 0:
            raise CastleError(
                "Line 0 is the present line, which cannot be discarded. Switch to another "
                "line first."
            )
        leaf = leaves[whole_number("The number of a side line", line, 1, len(leaves) - 1)]
        notes = self.tree.discard(leaf)
        self._announce("note")
        return notes

    @property
    def notes(self) -> Mapping[Node, str]:
        """Every note of every line. Hold the lock while reading it."""
        return self.tree.notes

    @property
    def note(self) -> str:
        """The note at the cursor, or ""."""
        with self.lock.reading:
            return self.tree.notes.get(self.node, "")

    def reaches(self, node: Node) -> bool:
        """Whether one of the lines passes through the node."""
        with self.lock.reading:
            return (
                node in self.tree.children(node.parent) if node.parent else node is self.tree.root
            )

    @changing
    def set_note(self, text: str, node: Node | None = None) -> None:
        """Write on the position at the cursor, or at that node. "" takes its note away."""
        _check_note(text)
        node = node or self.node
        if text != self.notes.get(node, ""):
            self.tree.set_note(node, text)
            self._announce("note")

    def reset(self, start: Position, deal: Deal | None) -> None:
        """Begin another game."""
        self._exchange(History(start, deal))

    def adopt(self, other: History) -> None:
        """Become a copy of the other history, and go on with its facts, in one change."""
        twin = other.copy()
        twin.facts = other.facts
        self._exchange(twin)

    def copy(self) -> History:
        """The same tree and cursor as a game of its own, with no listeners and blank facts."""
        with self.lock.reading:
            twin = History(self.positions[0], self.deal)
            twin.tree, twin.node, twin._nodes = self.tree.copy(), self.node, self._nodes.copy()
            twin.moves, twin.positions = self.moves.copy(), self.positions.copy()
            return twin

    def branches(self) -> list[Branch]:
        """The tree as plain values, newest line first."""
        with self.lock.reading:
            notes = self.tree.notes
            return [
                Branch(
                    parent,
                    max(own[0].ply - 1, 0),
                    [str(node.move) for node in own if node.move],
                    {node.ply: notes[node] for node in own if node in notes},
                )
                for parent, own in own_nodes(self.tree.leaves())
            ]

    @staticmethod
    def from_branches(
        start: Position, deal: Deal | None, branches: Sequence[Branch], ply: int, plies: int
    ) -> History:
        """The reverse of `branches`, with the cursor at `ply` and the redo tail up to `plies`."""
        history = History(start, deal)
        tree = history.tree
        parts: list[list[Node]] = []
        for number, branch in enumerate(branches):
            with prefixed(f"Side line {number}") if number else nullcontext():
                fork = _fork(parts, branch) if number else tree.root
                own = _replayed(fork, branch.moves)
                if not number:
                    own.insert(0, fork)
                elif not own or not tree.children(fork) or tree.child(fork, own[0].move):
                    raise NotationError("It does not differ from the line that it leaves.")
                tree.add_oldest(own)
                for noted, text in branch.notes.items():
                    if not own[0].ply <= noted <= own[-1].ply:
                        raise NotationError(f"It has no move {quoted(noted)} for a note to follow.")
                    tree.set_note(own[noted - own[0].ply], _check_note(text))
                parts.append(own)
        history._follow(parts[0][: plies + 1], ply)
        return history

    def _go_to(self, ply: int) -> None:
        if ply != (was := self.node.ply):
            self.node = self._nodes[ply]
            self._announce("seek", self.moves[ply:was][::-1], self.moves[was:ply])

    def _follow(self, path: list[Node], ply: int) -> None:
        self._nodes, self.node = path, path[ply]
        self.moves = [node.move for node in path if node.move]
        self.positions = [node.position for node in path]

    @changing
    def _exchange(self, other: History) -> None:
        """Take the other history's game and give it ours, for listeners to see as the one left."""
        for name in "deal", "facts", "tree", "node", "moves", "positions", "_nodes":
            vars(self)[name], vars(other)[name] = vars(other)[name], vars(self)[name]
        self._announce("reset", left=other)

    def _announce(
        self,
        kind: ChangeKind,
        undone: Sequence[Move] = (),
        played: Sequence[Move] = (),
        left: History | None = None,
    ) -> None:
        self.revision += 1
        if self._listeners:
            change = Change(kind, tuple(undone), tuple(played), left)
            # An ExitStack calls every listener even if one raises, so no board misses the change.
            with ExitStack() as listeners:
                for listener in reversed(self._listeners):
                    listeners.callback(listener, change)


def _checked_count(action: str, n: int, available: int) -> int:
    n = whole_number(f"The number of moves to {action}", n, 0)
    if n > available:
        if not available:
            raise CastleError(f"There is no move to {action}.")
        raise CastleError(f"Cannot {action} {quoted(n)} moves: the most is {available}.")
    return n


def _fork(parts: list[list[Node]], branch: Branch) -> Node:
    own = parts[branch.parent] if 0 <= branch.parent < len(parts) else None
    if not (own and own[0].ply <= branch.ply <= own[-1].ply):
        raise NotationError(
            f"It cannot leave line {quoted(branch.parent)} after move {quoted(branch.ply)}."
        )
    return own[branch.ply - own[0].ply]


def _replayed(fork: Node, texts: Sequence[str]) -> list[Node]:
    """A node for each stored move. Equal values are one object, so a million fit in memory."""
    moves: dict[Move, Move] = {}
    positions: dict[Position, Position] = {}

    # A very long game goes round and round, so most of its moves have been checked before.
    @lru_cache(maxsize=10_000)
    def step(position: Position, text: str) -> tuple[Move, Position]:
        (move,), (_, after) = replay_listed(position, [text])
        return moves.setdefault(move, move), positions.setdefault(after, after)

    nodes, node = [], fork
    for number, text in enumerate(texts, 1):
        try:
            nodes.append(node := Node(node, *step(node.position, text)))
        except CastleError as error:
            raise type(error)(f"Move {number} of {len(texts)} ({text[:20]}): {error}") from None
    return nodes


def _check_note(text: object) -> str:
    if not isinstance(text, str):
        raise CastleError(f'A note is text, or "" for none, not {quoted(text)}.')
    if len(text) > MAX_NOTE:
        raise CastleError(f"This note has {len(text):,} characters, and the most is {MAX_NOTE:,}.")
    if match := re.search("[\ud800-\udfff]", text):
        raise CastleError(f"This note holds {match[0]!a}, which is no character.")
    return text
