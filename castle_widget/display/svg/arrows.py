"""Arrows between points of a picture, and their labels. A point here is a complex number."""

import cmath
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple
from unicodedata import east_asian_width

from ..elements import Markup, coordinates, tag
from ..palette import ARROW_EDGE, LABEL_INK
from .geometry import Point

LOSING_ARROW, SAVING_ARROW = "#ff5a52", "#4be08c"
"""The colours that the board gives to these arrows."""

_TAIL, _NECK, _BARB, _HEAD = 1.6, 2.6, 7.5, 14
_MOST_BOW = 26
_LABEL_HEIGHT, _FONT_SIZE = 17, 12
_INDEX_SIZE = complex(14, 14)
_COST_BESIDE = 10
"""A label stands beside its arrow, not on it, only if that hides this much less area."""
_STOPS = [step / 32 for step in range(29)]
"""The places along an arrow at which its label may stand, as fractions of its length."""


class Arrow(NamedTuple):
    tail: complex
    tip: complex
    label: str
    hangs: bool = False
    """Whether it swings below its ends, the deeper the longer it is."""

    @property
    def bend(self) -> complex:
        """The curve's control point. A slight bow keeps opposite arrows apart."""
        if self.hangs:
            across = (self.tip - self.tail).real
            depth = 0.55 * abs(across) + (44 if across < 0 else 14)
            return complex(self.tail.real + across / 2, max(self.tail.imag, self.tip.imag) + depth)
        bow = min(abs(self.tip - self.tail) / 7, _MOST_BOW)
        return (self.tail + self.tip) / 2 + _sideways(self.tail, self.tip) * bow

    @property
    def head(self) -> complex:
        """The middle of its head."""
        return self.tip + _sideways(self.bend, self.tip) * 1j * _HEAD / 2

    @property
    def bottom(self) -> float:
        """How far down the picture it may reach with its label."""
        return max(self.at(stop).imag for stop in _STOPS) + _LABEL_HEIGHT + 3

    def passes_within(self, distance: float, point: complex) -> bool:
        """Whether its shaft comes that near to a point."""
        steps = int(abs(self.tip - self.tail) / 4) + 1
        return any(abs(self.at(step / steps) - point) < distance for step in range(steps + 1))

    def at(self, fraction: float) -> complex:
        """The point on the curve that is this fraction of the way from its tail."""
        rest = 1 - fraction
        return rest**2 * self.tail + 2 * rest * fraction * self.bend + fraction**2 * self.tip


def arrow_svg(arrow: Arrow, fill: str) -> Markup:
    """The arrow as one closed shape.

    Its head is no SVG marker. Pictures on one page would share a marker's id, and every head
    would vanish when the first of those pictures was hidden.
    """
    tail, bend, tip = arrow.tail, arrow.bend, arrow.tip
    at_tail, at_bend, at_neck = _sideways(tail, bend), _sideways(tail, tip), _sideways(bend, tip)
    neck = tip + at_neck * 1j * _HEAD

    def side(sign: int) -> list[str]:
        points = (
            tail + sign * _TAIL * at_tail,
            bend + sign * (_TAIL + _NECK) / 2 * at_bend,
            neck + sign * _NECK * at_neck,
            neck + sign * _BARB * at_neck,
        )
        return [coordinates(point.real, point.imag) for point in points]

    outline = "M{} Q{} {} L{} ".format(*side(1)) + coordinates(tip.real, tip.imag)
    outline += " {3} {2} Q{1} {0} Z".format(*side(-1))
    return tag(
        "path",
        d=outline,
        fill=fill,
        fill_opacity=0.92,
        stroke=ARROW_EDGE,
        stroke_width=0.8,
        stroke_linejoin="round",
    )


def labels_svg(
    arrows: Sequence[Arrow], lettering: Iterable[Point], width: float, edge: str
) -> Iterator[Markup]:
    """Each label on its arrow, where it hides the least and is furthest from being misread."""
    if not any(arrow.label for arrow in arrows):
        return
    # What a label should not cover: a middle, a size, and how much covering it matters.
    obstacles = [(complex(*point), _INDEX_SIZE, 1.0) for point in lettering]
    obstacles += [(arrow.head, complex(_HEAD, _HEAD) * 1.2, 4.0) for arrow in arrows]
    shafts = [(arrow, arrow.at(stop)) for arrow in arrows for stop in _STOPS]
    for arrow in arrows:
        if not arrow.label:
            continue
        ems = sum(1 if east_asian_width(c) in "WF" or c in "%MWmw" else 0.66 for c in arrow.label)
        size = complex(max(_FONT_SIZE * ems + 9, _LABEL_HEIGHT), _LABEL_HEIGHT)
        others = [(point, 3 + 3j, 3.0) for owner, point in shafts if owner is not arrow]
        middle = _clearest(arrow, size, obstacles + others, width)
        obstacles.append((middle, size + 2 + 2j, 20.0))
        corner = middle - size / 2
        box = {"x": corner.real, "y": corner.imag, "width": size.real, "height": size.imag}
        yield tag(
            "g",
            tag("rect", **box, rx=_LABEL_HEIGHT / 2, fill=ARROW_EDGE, stroke=edge),
            tag("text", arrow.label, x=middle.real, y=middle.imag + 4.3, fill=LABEL_INK),
            font_size=_FONT_SIZE,
            font_weight="bold",
        )


def _clearest(
    arrow: Arrow, size: complex, obstacles: list[tuple[complex, complex, float]], width: float
) -> complex:
    """Where along an arrow a label of this size covers the least of the obstacles."""
    # Sorted from left to right, so that each place is compared only with what is near it.
    obstacles = sorted(obstacles, key=lambda obstacle: obstacle[0].real)
    xs = [there.real for there, _, _ in obstacles]
    reach = (size.real + max(extent.real for _, extent, _ in obstacles)) / 2

    def middle(stop: float, side: int) -> complex:
        """The label's middle: on the shaft if `side` is 0, and just beside it for 1 or -1."""
        out = _sideways(arrow.at(stop - 0.01), arrow.at(stop + 0.01))
        to_edge = 1 / max(2 * abs(out.real) / size.real, 2 * abs(out.imag) / size.imag)
        point, half = arrow.at(stop) + side * to_edge * out, size.real / 2 + 1
        return complex(min(max(point.real, half), width - half), point.imag)

    def cost(place: tuple[float, int]) -> float:
        (stop, side), here, covered = place, middle(*place), 0.0
        first, last = (bisect(xs, here.real + sign * reach) for sign in (-1, 1))
        for there, extent, weight in obstacles[first:last]:
            across = (size.real + extent.real) / 2 - abs(here.real - there.real)
            down = (size.imag + extent.imag) / 2 - abs(here.imag - there.imag)
            if across > 0 and down > 0:
                covered += weight * min(across, extent.real) * min(down, extent.imag)
        return covered + abs(stop - 0.5) + _COST_BESIDE * abs(side)

    return middle(*min(product(_STOPS, (0, 1, -1)), key=cost))


def _sideways(start: complex, end: complex) -> complex:
    """The unit vector at right angles to a line."""
    return cmath.rect(1, cmath.phase(end - start)) * 1j
