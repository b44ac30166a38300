"""A trace's HTML: its trees written out for js/trace/, and a still picture of them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

from ...model.search_tree import CUT, RELAXED, REPEATED, SAFE, SearchTree
from ..blocks import figure, headline, muted, paragraph
from ..elements import Markup, svg, tag
from ..palette import PAPER
from ..replay.element import element, whole_page
from ..view_data import Json, cards_data, table_data
from .layout import Layout, Scale, lay_out, scales_for

_OUTPUT_BYTES, _PAGE_BYTES = 980_000, 8_000_000
"""A notebook escapes some characters of an output, and has room for that within 1 MB."""
_NODE_BYTES = 7
"""A node seldom takes less than this."""
_COLOURS = {
    "order": ["#7a4fe0", "#4a6fe8", "#1f8fd6", "#12a8ab", "#36b56c", "#84bd32", "#c9bb16"],
    "line": "#f4472c",
}
"""These show on a light ground and on a dark one."""
_STILL_WIDTH, _STILL_HEIGHT, _LEAST_WIDTH = 620, 300, 140


def output_html(title: str, trees: Mapping[str, SearchTree]) -> str:
    """The traces as a part of another page, such as a cell's output."""
    return str(_within(_OUTPUT_BYTES, title, trees, is_page=False))


def page_html(title: str, trees: Mapping[str, SearchTree]) -> str:
    """The traces as a page by themselves."""
    return whole_page(title, _within(_PAGE_BYTES, title, trees, is_page=True))


def _within(room: int, title: str, trees: Mapping[str, SearchTree], *, is_page: bool) -> Markup:
    """The element, with as much of the start of each search as fits in that many bytes."""
    sizes = [len(tree.parents) for tree in trees.values()]
    most = max(sizes)
    while sum(min(most, size) for size in sizes) * _NODE_BYTES > room:
        most = most * 9 // 10
    while True:
        html = _element(title, trees, most, is_page)
        if (size := len(html.encode())) <= room or not most:
            return html
        most = int(most * 0.9 * room / size)


def _element(title: str, trees: Mapping[str, SearchTree], most: int, is_page: bool) -> Markup:
    layouts = [lay_out(tree, most) for tree in trees.values()]
    order, depth = scales_for(layouts)
    searches = [
        {"name": name, **_words(tree, most, is_page), **_tree_data(tree, layout)}
        for (name, tree), layout in zip(trees.items(), layouts, strict=True)
    ]
    start = next(iter(trees.values())).start
    data = {"title": title, "wholePage": is_page, "searches": searches, "colours": _COLOURS}
    data |= {"orderScale": order, "depthScale": depth, **table_data(start), **cards_data(start)}
    still = [tag("h1", title, style="font-size:1.3em") if is_page else headline(title)]
    for search, tree, layout in zip(searches, trees.values(), layouts, strict=True):
        counts = ", ".join([search["outcome"], *map(" ".join, search["counts"])])
        width = _STILL_WIDTH * layout.share / sum(each.share for each in layouts)
        paths = _still_paths(tree, layout, width, order, depth)
        size, label = (max(width, _LEAST_WIDTH), _STILL_HEIGHT), f"{search['name']}: {counts}"
        ground = tag("rect", width=size[0], height=size[1], rx=8, fill=PAPER.ground)
        centred = tag("g", paths, fill="none", transform=f"translate({(size[0] - width) // 2})")
        drawing = svg(ground, centred, size=size, width=size[0], label=label)
        words = paragraph(search["note"], " ", muted(" ".join(search["remarks"])))
        still.append(figure(drawing, tag("strong", search["name"]), f": {counts}.", words))
    key = "Depth runs down. Colour goes from violet to yellow as a search goes on. A win is red."
    return element("trace", data, [*still, paragraph(muted(key))])


def _words(tree: SearchTree, most: int, is_page: bool) -> Json:
    """What is said of a search. The counts are of all of it, however much is drawn."""
    marks, depths = Counter(tree.marks[: len(tree.parents)]), tree.depths()

    def marked(bit: int) -> int:
        return sum(count for mark, count in marks.items() if mark & bit)

    counts = {"tried": len(depths), "distinct": len(depths) - marked(REPEATED)}
    counts["repeated"] = marked(REPEATED)
    remarks = list(tree.remarks)
    if tree.by_solver:
        counts = {"positions": len(depths) - marked(SAFE) + 1, "safe cards": marked(SAFE)}
    if marked(RELAXED):
        remarks.append("Dashed branches come of swapping suits, which the rules do not allow.")
    counts["deepest"] = max(depths, default=0)
    outcome = tree.outcome.capitalize()
    if tree.winner is not None:
        outcome = f"Won in {len(tree.path(tree.winner))}"
    note = "" if tree.outcome == "won" and not remarks else tree.reason
    if most < len(depths):
        note += f" Only the first {most:,} moves{' and the win' * (tree.winner is not None)} are "
        note += "drawn." if is_page else "drawn. A saved page holds more."
    return {
        "outcome": outcome,
        "reason": tree.reason,
        "note": note.strip(),
        "remarks": remarks,
        "counts": [[label, f"{count:,}"] for label, count in counts.items()],
    }


def _tree_data(tree: SearchTree, layout: Layout) -> Json:
    """The nodes as js/trace/tree.js describes them. Differences are shorter than the numbers."""
    nodes, parents, places = layout.nodes[1:], layout.parents, layout.places
    drawn = set(nodes)
    cut = {parent for node, parent in enumerate(tree.parents) if node not in drawn}
    steps = [(tree.moves[node], tree.marks[node] | CUT * (node in cut)) for node in nodes]
    kinds = {step: number for number, (step, _) in enumerate(Counter(steps).most_common())}
    return {
        "share": round(layout.share, 2),
        "kinds": [[str(m.source), str(m.target), m.count, str(m), mark] for m, mark in kinds],
        "steps": [kinds[step] for step in steps],
        "parents": [parent - before for before, parent in pairwise(parents)],
        "offsets": [places[n] - places[parents[n]] for n in range(1, len(parents))],
        "trades": {
            number: [str(tree.trades[node][0]), tree.trades[node][1]]
            for number, node in enumerate(nodes, 1)
            if node in tree.trades
        },
        "winner": layout.line[-1] if layout.line else -1,
    }


def _still_paths(
    tree: SearchTree, layout: Layout, width: float, order: Scale, depth: Scale
) -> Iterator[Markup]:
    """The tree's branches by colour. Of those that end within a few pixels, only one is drawn."""
    span, colours = max(layout.places), _COLOURS["order"]
    unit = min((width - 16) / max(span, 1), 12)
    ys = [round(8 + (_STILL_HEIGHT - 16) * depth.part(each)) for each in range(depth.end + 1)]
    xs = [round(width / 2 + unit * (place - span / 2)) for place in layout.places]
    points = [(x, ys[each]) for x, each in zip(xs, layout.depths, strict=True)]
    taken, branches = set(), defaultdict(list)
    for node in range(1, len(points)):
        (x, y), (parent_x, parent_y) = points[node], points[layout.parents[node]]
        is_faint = bool(tree.marks[layout.nodes[node]] & (REPEATED | RELAXED))
        if (cell := (x // 2, y // 4, is_faint)) not in taken:
            taken.add(cell)
            colour = colours[round(order.part(node) * (len(colours) - 1))]
            branches[not is_faint, colour].append(f"M{parent_x} {parent_y} {x} {y}")
    for (is_bold, colour), parts in sorted(branches.items()):
        yield tag("path", d="".join(parts), stroke=colour, opacity=None if is_bold else 0.25)
    if layout.line:
        line = " ".join("{} {}".format(*points[node]) for node in layout.line)
        yield tag("path", d=f"M{line}", stroke=str(_COLOURS["line"]), stroke_width=2.5)
