"""A game's lines laid out for js/play/moves/tree.js. A side line is under the move it replaces."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..model.history import History
from ..model.tree import Node, own_nodes

_NEAR_CURSOR = 200
_OPENING = 6
"""A move is shown if it is this near to the cursor, or among this many at its line's start."""


def tree_rows(
    history: History, leaves: Sequence[Node] | None = None, *, whole: bool = False
) -> list[dict[str, Any]]:
    """Runs of moves in reading order, each with the number of its line and its depth.

    Args:
        history: The game's history. Hold its lock if another thread may change it.
        leaves: Its lines in the order in which to number them, if that is not `laid_out`. The
            first is drawn as the main line.
        whole: Whether to give every move. Otherwise long stretches that are far from the cursor,
            and have no fork or note, are left out.
    """
    parts = [own for _, own in own_nodes(leaves or history.laid_out())]
    side_lines: dict[Node | None, list[int]] = {}
    for line, own in enumerate(parts[1:], 1):
        side_lines.setdefault(own[0].parent, []).append(line)
    forks = set(side_lines)

    def shown(line: int) -> Iterator[Node]:
        nodes, cursor = parts[line], history.node
        reach = _NEAR_CURSOR if line == 0 or cursor in nodes else -1
        return (
            node
            for index, node in enumerate(nodes)
            if whole
            or index < _OPENING
            or abs(node.ply - cursor.ply) <= reach
            or node in history.notes
            or node is nodes[-1]
            or node.parent in forks
        )

    rows = []
    # This is a stack, since side lines can lie deeper than Python may recurse.
    waiting = [(0, 0, shown(0))]
    while waiting:
        line, depth, nodes = waiting[-1]
        moves = []
        for node in nodes:
            moves.append(_move(node, history))
            if others := side_lines.pop(node.parent, None):
                waiting += [(other, depth + 1, shown(other)) for other in reversed(others)]
                break
        else:
            waiting.pop()
        if moves:
            rows.append({"line": line, "depth": depth, "moves": moves})
    return rows


def _move(node: Node, history: History) -> dict[str, Any]:
    move = node.move
    return {
        "ply": node.ply,
        "text": str(move) if move else "",
        "card": str(node.position.cards_in(move.target)[-move.count]) if move else "",
        "note": history.notes.get(node, ""),
        "present": node is history.node,
    }
