"""Recording the moves that a player tries, as `Position.after` and `Game.play` report them."""

from array import array
from collections import defaultdict
from itertools import count

from ..model.moves import Move
from ..model.position import Position
from ..model.rules import Row
from ..model.search_tree import REPEATED, START, SearchTree
from ..model.wording import counted
from .referee import Player, Referee

_MOST_NODES = 1 << 32
_first_stamps = count(0, _MOST_NODES)
"""Each trace has its own range of stamps, since a player may keep positions from an earlier run."""
_NO_NODE = -2


def players_tree(player: Player, start: Position, seconds: float, seed: str) -> SearchTree:
    """Run the player for one game, and for at most that long."""
    recorder = _Recorder(start)
    tree = recorder.tree
    referee = Referee(player, tree.start, seed=seed)
    referee.effort.record = recorder.add
    nodes = [START]
    while not referee.ending and referee.seconds < seconds:
        referee.move_seconds, before = seconds - referee.seconds, referee.position
        if (move := referee.next_move()) is not None:
            nodes = recorder.follow(nodes, before, move, referee.position)
    if referee.position.won:
        tree.winner, tree.outcome = nodes[-1], "won"
        tree.reason = f"It won in {counted(referee.played, 'move')}."
    elif referee.ending is None or referee.cause == "out of time":
        tree.outcome, tree.reason = "out of time", f"It was stopped after {seconds:g} s."
    else:
        tree.outcome = referee.ending
        ending = "had no move left" if referee.ending == "stuck" else "gave up"
        tree.reason = referee.problem or f"It {ending} after {counted(referee.played, 'move')}."
    if recorder.strays:
        tree.remarks.append(
            f"It also tried {counted(recorder.strays, 'move')} from positions that no move had "
            "led to, which have no place in the tree."
        )
    return tree


class _Recorder:
    """Builds a tree from the moves that it is told of.

    It stamps each position that a move makes with the number of its node. So a later move from
    that object has its true parent, even if the search came to an equal position by another way.
    """

    def __init__(self, start: Position) -> None:
        self.tree = SearchTree(Position.of(start.mutable()))
        self.strays = 0
        """How many moves were tried from positions that are not in the tree."""
        self._zero = next(_first_stamps) - START
        """The stamp of node 0."""
        self.tree.start._stamp = self._zero + START
        # Each pile that is met gets a short name, which makes a position a few bytes. `key()`
        # would serve, but takes about as long as the rest of a typical search.
        numbers = count()
        self._name = defaultdict[Row, bytes](lambda: next(numbers).to_bytes(4)).__getitem__
        self._first_nodes: dict[bytes, int] = {}
        """For each position, the first node that has exactly its piles."""
        self._keys: set[bytes] = set()
        """The positions, with their piles in any order."""
        self._newest_child = array("i", [_NO_NODE])
        """This is indexed by a node's number plus 1, so that the start has a place."""
        self._older_sibling = array("i")
        self._is_repeated(start, START)

    def add(self, before: Position, move: Move, after: Position) -> None:
        """Note a legal move that the player has tried."""
        tree, node = self.tree, len(self.tree.parents)
        parent = getattr(before, "_stamp", _NO_NODE) - self._zero
        if not START <= parent < node:
            # The position is a copy, or was built from its cards.
            parent = self._first_nodes.get(b"".join(self._names(before)), _NO_NODE)
            if parent == _NO_NODE or before.variant != tree.start.variant:
                self.strays += 1
                return
        mark = REPEATED if self._is_repeated(after, node) else 0
        self._older_sibling.append(self._newest_child[parent + 1])
        self._newest_child[parent + 1] = node
        self._newest_child.append(_NO_NODE)
        after._stamp = self._zero + tree.add(parent, move, mark)

    def follow(self, nodes: list[int], before: Position, move: Move, after: Position) -> list[int]:
        """Find in the tree a move that the player has played, or add it if it was never tried.

        A search may go down one line many times. So this takes every node that the game's moves so
        far lead to, and returns those that the new move leads to, oldest first.
        """
        found = []
        for parent in nodes:
            child = self._newest_child[parent + 1]
            while child != _NO_NODE:
                if self.tree.moves[child] == move:
                    found.append(child)
                child = self._older_sibling[child]
        if not found:
            found.append(len(self.tree.parents))
            self.add(before, move, after)
        after._stamp = self._zero + max(found)
        return sorted(found)

    def _names(self, position: Position) -> list[bytes]:
        """The names of the rows and of the free cells, and last the foundations' heights."""
        return [*map(self._name, position._rows + position._free_cells), bytes(position._heights)]

    def _is_repeated(self, position: Position, node: int) -> bool:
        """Whether a position with an equal `key()` has been met. From now on, this one has."""
        names, rows = self._names(position), len(position._rows)
        if self._first_nodes.setdefault(b"".join(names), node) != node:
            return True
        if (key := b"".join(sorted(names[:rows]) + sorted(names[rows:-1]))) in self._keys:
            return True
        self._keys.add(key)
        return False
