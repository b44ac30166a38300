"""The tree of moves that a search tried, whether the search was a player's or the solver's."""

from dataclasses import dataclass, field

from .moves import Move, Pile
from .position import Position

START = -1
"""In place of a node's number: the position that the search began from."""

# What may be known of a node, as bits of its mark. js/trace/tree.js has the same numbers.
REPEATED = 1  # The search had reached this position before.
SAFE = 2  # The solver played a safe card up, and tried nothing else.
SWAP = 4  # The move is not legal: it needs loose cards of one rank to trade places.
RELAXED = 8  # The node comes of a swap, its own or an earlier one.
STUCK = 16  # No move is legal here.
CLOSED = 32  # A proof tried every move from here, and each led to a position that it had seen.
CUT = 64  # The search went on from here by moves that have been left out.


@dataclass
class SearchTree:
    """Node n is the nth move that was tried, from 0, with the position that it led to.

    A search may try millions of moves, so there is a list for each fact, and no position is kept.
    """

    start: Position
    parents: list[int] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    marks: bytearray = field(default_factory=bytearray)
    trades: dict[int, tuple[Pile, int]] = field(default_factory=dict)
    """For a swap that plays a card up: the pile and the index at which that card really lay."""
    winner: int | None = None
    outcome: str = ""
    """How the search ended, in a word or two."""
    reason: str = ""
    """The same in a sentence or two."""
    remarks: list[str] = field(default_factory=list)
    """What a reader must know so as not to be misled by the tree."""
    by_solver: bool = False

    def add(self, parent: int, move: Move, mark: int) -> int:
        """Add a node, and return its number."""
        self.moves.append(move)
        self.marks.append(mark)
        # A player's time may run out between any two lines, so the length of `parents` decides.
        self.parents.append(parent)
        return len(self.parents) - 1

    def path(self, node: int) -> list[int]:
        """The nodes that lead from the start to this one, which is the last of them."""
        nodes = []
        while node != START:
            nodes.append(node)
            node = self.parents[node]
        return nodes[::-1]

    def depths(self) -> list[int]:
        """For each node, how many moves lead to it."""
        depths: list[int] = []
        for parent in self.parents:
            depths.append(1 if parent == START else depths[parent] + 1)
        return depths
