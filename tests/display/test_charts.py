from xml.etree import ElementTree

import pytest

from castle_widget.display.svg.charts import Series, bar_chart, line_chart

SVG = "{http://www.w3.org/2000/svg}"


def chart(points, **options):
    lines = [Series("Line", points, stepped=options.pop("stepped", False))]
    return ElementTree.fromstring(line_chart(lines, label="A chart", x_label="X", **options))


def vertices(root):
    numbers = list(map(float, root.find(f".//{SVG}polyline").get("points").split()))
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def test_a_point_lies_where_the_axes_say():
    root = chart([(0, 0), (100, 2000), (500, 3000)])
    names = {text.text: text for text in root.iter(f"{SVG}text")}
    x, y = vertices(root)[1]
    assert x == pytest.approx(float(names["100"].get("x")), abs=0.1)
    assert y == pytest.approx(float(names["2,000"].get("y")) - 4, abs=0.1)


def test_a_count_holds_until_it_changes():
    start, held, risen, _ = vertices(chart([(0, 1), (1, 1), (2, 5), (3, 5)], stepped=True))
    assert start[1] == held[1] > risen[1]
    assert held[0] == risen[0]


@pytest.mark.parametrize("points", [[], [(3, 0)], [(0, 5), (1, 5)], [(1, 0.001), (10**6, 0.002)]])
def test_sparse_or_flat_data_stays_inside_the_chart(points):
    placed = vertices(chart(points))
    assert len(placed) == len(points)
    assert all(0 < x < 456 and 0 < y < 200 for x, y in placed)


def test_bars_are_in_proportion():
    drawing = bar_chart([(0, 1, 2), (1, 2, 6)], label="A chart", title="T", x_label="X")
    _, short, tall = ElementTree.fromstring(drawing).iter(f"{SVG}rect")
    assert float(tall.get("height")) == pytest.approx(3 * float(short.get("height")), abs=0.1)
