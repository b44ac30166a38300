"""A node: one position that the search has met, and how it got there.

A node is a row of words in `Space.nodes`: one for each pile, one for the foundations, one for its
parent and the move from there, and one for its settled moves, its waste and the next node on its
list. Node 0 holds no position of the search, so that 0 can mean "no node".
"""

from .space import Space

WORDS_BESIDES_PILES = 3
MOVES_NOTED = 11
_SETTLED_AT = 63 - MOVES_NOTED
_LOW_HALF = (1 << 32) - 1


def position_at(space: Space, node: int) -> int:
    """The index in `Space.nodes` of the node's first pile."""
    return node * (space.rules.piles + WORDS_BESIDES_PILES)


def parent_of(space: Space, node: int) -> int:
    return space.nodes[_origin_at(space, node)] & _LOW_HALF


def move_to(space: Space, node: int) -> int:
    """The move that led from the node's parent to the node."""
    return space.nodes[_origin_at(space, node)] >> 32


def waste_so_far(space: Space, node: int) -> int:
    """The waste of the line that led to the node."""
    return (space.nodes[_origin_at(space, node) + 1] & (1 << _SETTLED_AT) - 1) >> 32


def settled_moves(space: Space, node: int) -> int:
    """A bit for each of the node's first MOVES_NOTED moves that A* need not try again."""
    return space.nodes[_origin_at(space, node) + 1] >> _SETTLED_AT


def note_settled(space: Space, node: int, moves: int) -> None:
    space.nodes[_origin_at(space, node) + 1] |= moves << _SETTLED_AT


def next_waiting(space: Space, node: int) -> int:
    """The next node in the same bucket of the frontier, or in the list of postponed nodes."""
    return space.nodes[_origin_at(space, node) + 1] & _LOW_HALF


def set_origin(space: Space, node: int, parent: int, move: int, waste: int) -> None:
    """Record how the node was reached. It is then on no list."""
    space.nodes[_origin_at(space, node)] = move << 32 | parent
    space.nodes[_origin_at(space, node) + 1] = waste << 32


def set_next_waiting(space: Space, node: int, following: int) -> None:
    at = _origin_at(space, node) + 1
    space.nodes[at] = space.nodes[at] & ~_LOW_HALF | following


def _origin_at(space: Space, node: int) -> int:
    return position_at(space, node) + space.rules.piles + 1
