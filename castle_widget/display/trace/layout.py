"""Where each node of a search's tree is drawn, and the scales that trees side by side share."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import log1p
from typing import NamedTuple

from ...model.search_tree import START, SearchTree

GAP = 2
"""The least distance between two nodes of one depth. It is even, so that places are whole."""


class Layout(NamedTuple):
    """The part of a tree that is drawn. Its lists begin with the start, whose parent is 0."""

    nodes: list[int]
    """Each one's number in the whole tree."""
    parents: list[int]
    depths: list[int]
    places: list[int]
    """How far each lies from the tree's left edge."""
    line: list[int]
    """The winning line, from the start. It is empty if there is none."""

    @property
    def share(self) -> float:
        """Its part of the width. In true proportion, a good search would be too thin to see."""
        return float((max(self.places) + GAP) ** 0.3)


def lay_out(tree: SearchTree, most: int) -> Layout:
    """The tree's first nodes, up to that many, and the rest of its winning line."""
    line = [] if tree.winner is None else [START, *tree.path(tree.winner)]
    nodes = [*range(START, min(most, len(tree.parents))), *(node for node in line if node >= most)]
    numbers = {node: number for number, node in enumerate(nodes)}
    parents = [0, *(numbers[tree.parents[node]] for node in nodes[1:])]
    depths, places = [0], [0]
    for parent, offset in zip(parents[1:], _offsets(parents)[1:], strict=True):
        depths.append(depths[parent] + 1)
        places.append(places[parent] + offset)
    left = min(places)
    places = [place - left for place in places]
    return Layout(nodes, parents, depths, places, [numbers[node] for node in line])


def _offsets(parents: Sequence[int]) -> list[int]:
    """How far each node lies to the right of its parent, by Reingold and Tilford's method.

    Each branch is pushed as close to its older siblings as their outlines allow, and the parent is
    centred over them. An outline is its left and right edges at each depth, deepest first, and a
    shift to add to both. Only the shorter of two outlines is rewritten, so the time is linear.
    """
    children = defaultdict(list)
    for node in range(1, len(parents)):
        children[parents[node]].append(node)
    offsets = [0] * len(parents)
    outlines: dict[int, tuple[list[int], list[int], int]] = {}
    for node in sorted(children, reverse=True):
        first, *others = children[node]
        left, right, shift = outlines.pop(first, ([0], [0], 0))
        for child in others:
            its_left, its_right, its_shift = outlines.pop(child, ([0], [0], 0))
            overlap = max(map(int.__sub__, reversed(right), reversed(its_left)))
            offsets[child] = overlap + shift - its_shift + GAP
            its_shift += offsets[child]
            if len(its_left) > len(left):
                its_left[-len(left) :] = [edge + shift - its_shift for edge in left]
                left, right, shift = its_left, its_right, its_shift
            else:
                right[-len(its_right) :] = [edge + its_shift - shift for edge in its_right]
        middle = offsets[children[node][-1]] // 2
        for child in children[node]:
            offsets[child] -= middle
        left.append(middle - shift)
        right.append(middle - shift)
        outlines[node] = left, right, shift - middle
    return offsets


class Scale(NamedTuple):
    """An axis that is even up to about its knee, and logarithmic beyond that.

    One search may be a thousand times as long as another, or twenty times as deep.
    """

    end: int
    knee: float

    def part(self, value: int) -> float:
        """How far along the axis the value lies, from 0 to 1."""
        return log1p(value / self.knee) / log1p(self.end / self.knee)


def scales_for(layouts: Sequence[Layout]) -> tuple[Scale, Scale]:
    """The scales of order and of depth, which leave room for the smallest tree and for crowds."""

    def scale(crowded_to: int, end: int) -> Scale:
        crowded_to, end = max(crowded_to, 10), max(end, 1)
        return Scale(end, crowded_to / 2 if end > 2.5 * crowded_to else 1000 * end)

    sizes = [len(layout.nodes) - 1 for layout in layouts]
    depths = sorted(depth for layout in layouts for depth in layout.depths)
    shallowest = min(depths[len(depths) * 9 // 10], *(max(each.depths) for each in layouts))
    return scale(min(sizes), max(sizes)), scale(shallowest, depths[-1])
