"""An arrow from one point of a picture to another."""

import cmath

from .geometry import Point
from .markup import Markup, coordinates, tag
from .palette import ARROW_EDGE

_TAIL, _NECK, _BARB, _HEAD = 1.6, 2.6, 7.5, 14
_MOST_BOW = 26


def arrow_svg(start: Point, end: Point, fill: str) -> Markup:
    """One closed shape, since SVG markers vanish when another picture's copy of them is hidden."""
    tail, tip = complex(*start), complex(*end)
    # A slight bow keeps opposite arrows apart.
    bow = min(abs(tip - tail) / 7, _MOST_BOW)
    bend = (tail + tip) / 2 + _sideways(tail, tip) * bow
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

    outline = "M{} Q{} {} L{} ".format(*side(1)) + coordinates(*end)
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


def _sideways(start: complex, end: complex) -> complex:
    """The unit vector at right angles to a line."""
    return cmath.rect(1, cmath.phase(end - start)) * 1j
