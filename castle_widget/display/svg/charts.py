"""Small line and bar charts in SVG, drawn on the same felt as the positions beside them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..elements import Content, Markup, coordinates, svg, tag
from ..palette import FELT, SERIES_COLOURS
from .geometry import Point

_WIDTH, _HEIGHT = 456, 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 22, 36, 42
_FONT_SIZE = 12

Span = tuple[float, float]


class Series(NamedTuple):
    """One line of a chart, with its name for the legend."""

    name: str
    points: Sequence[Point]
    stepped: bool = False
    """Whether each value holds until the next, as a count does."""


class _Axis(NamedTuple):
    low: float
    high: float
    start: float
    end: float
    whole: bool
    """Whether the data are counts, which have no ticks between them."""

    def at(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def ticks(self, most: int) -> list[float]:
        """Round numbers: multiples of 1, 2 or 5 times a power of ten."""
        least_step = (self.high - self.low) / most
        power = 10.0 ** math.floor(math.log10(least_step))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_step)
        step = max(step, 1) if self.whole else step
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [step * index for index in range(first, last + 1)]


def line_chart(
    series: Sequence[Series],
    *,
    label: str,
    x_label: str,
    y_span: Span | None = None,
    y_unit: str = "",
    band: Sequence[tuple[float, float, float]] = (),
    width: int = _WIDTH,
) -> str:
    """Lines under a legend. `label` is the text alternative; `band` shades (x, low, high)."""
    rim = [(x, low) for x, low, _ in band] + [(x, high) for x, _, high in reversed(band)]
    points = [point for line in series for point in line.points] + rim
    x_axis = _axis([x for x, _ in points], _LEFT, width - _RIGHT)
    y_axis = _axis(y_span or [0, *(y for _, y in points)], _HEIGHT - _BOTTOM, _TOP)

    def placed(points: Sequence[Point]) -> str:
        inside = ((x, min(max(y, y_axis.low), y_axis.high)) for x, y in points)
        return " ".join(coordinates(x_axis.at(x), y_axis.at(y)) for x, y in inside)

    lines = (
        tag("polyline", points=placed(_corners(line)), **_stroke(index))
        for index, line in enumerate(series)
    )
    shade = tag("polygon", points=placed(rim), fill=SERIES_COLOURS[0], opacity=0.2) if rim else None
    legend = _legend([line.name for line in series])
    return _chart(x_axis, y_axis, x_label, y_unit, label, shade, lines, legend)


def bar_chart(
    bars: Sequence[tuple[float, float, float]],
    *,
    label: str,
    title: str,
    x_label: str,
    x_span: Span | None = None,
) -> str:
    """A histogram of (from, to, height) bars. `label` is the text alternative.

    The axis covers `x_span`, or else just the bars.
    """
    x_axis = _axis(x_span or [edge for bar in bars for edge in bar[:2]], _LEFT, _WIDTH - _RIGHT)
    y_axis = _axis([0, *(bar[2] for bar in bars)], _HEIGHT - _BOTTOM, _TOP)
    shapes = (
        tag(
            "rect",
            x=x_axis.at(low),
            y=y_axis.at(height),
            width=max(x_axis.at(high) - x_axis.at(low) - 1, 0.5),
            height=y_axis.start - y_axis.at(height),
        )
        for low, high, height in bars
    )
    name = tag("text", title, x=_LEFT, y=22, text_anchor="start")
    return _chart(x_axis, y_axis, x_label, "", label, tag("g", shapes, fill=FELT.accent), name)


def _axis(values: Sequence[float], start: float, end: float) -> _Axis:
    low, high = min(values, default=0), max(values, default=0)
    whole = all(value == int(value) for value in values)
    return _Axis(low, high if high > low else low + 1, start, end, whole)


def _chart(
    x_axis: _Axis, y_axis: _Axis, x_label: str, y_unit: str, label: str, *marks: Content
) -> str:
    width = x_axis.end + _RIGHT
    y_ticks = y_axis.ticks(6)
    grid = "".join(f"M{coordinates(_LEFT, y_axis.at(y))}H{x_axis.end}" for y in y_ticks)
    y_names = (
        tag("text", f"{y:,.10g}{y_unit}", x=_LEFT - 7, y=y_axis.at(y) + 4, text_anchor="end")
        for y in y_ticks
    )
    x_names = (
        tag("text", f"{x:,.10g}", x=x_axis.at(x), y=y_axis.start + 16)
        for x in x_axis.ticks(max(round(width / 60), 2))
    )
    x_title = tag("text", x_label, x=(_LEFT + x_axis.end) / 2, y=_HEIGHT - 9)
    return svg(
        tag("rect", width=width, height=_HEIGHT, rx=10, fill=FELT.ground),
        tag("path", d=grid, stroke=FELT.outline, stroke_width=0.6),
        tag("g", y_names, x_names, x_title, marks, fill=FELT.ink, font_size=_FONT_SIZE),
        size=(width, _HEIGHT),
        width=width,
        label=label,
    )


def _corners(line: Series) -> list[Point]:
    if not line.stepped:
        return list(line.points)
    corners = list(line.points[:1])
    for x, y in line.points[1:]:
        if y != corners[-1][1]:
            corners += [(x, corners[-1][1]), (x, y)]
    return corners + list(line.points[-1:])


def _stroke(index: int) -> dict[str, str | float | None]:
    """Lines differ in weight and dashes as well as in colour."""
    return {
        "fill": "none",
        "stroke": SERIES_COLOURS[index % len(SERIES_COLOURS)],
        "stroke_width": 1.5 if index else 2,
        "stroke_dasharray": (None, "4 2", "1.5 2.5", "8 3")[index % 4],
        "stroke_linejoin": "round",
    }


def _legend(names: Sequence[str]) -> Iterator[Markup]:
    x: float = _LEFT
    for index, name in enumerate(names):
        if len(names) > 1:
            yield tag("path", d=f"M{coordinates(x, 18)}h16", **_stroke(index))
            x += 21
        yield tag("text", name, x=x, y=22, text_anchor="start")
        x += 17 + len(name) * _FONT_SIZE * 0.52
