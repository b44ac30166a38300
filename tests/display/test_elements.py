from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from castle_widget import Game
from castle_widget.display.blocks import badge, data_table, folded, report
from castle_widget.display.elements import tag
from castle_widget.display.svg.position import position_html, position_svg


@given(st.text("<>&\"'/= a;#"))
def test_text_stays_text_in_content_and_attributes(text):
    element = ElementTree.fromstring(tag("p", [text, None], title=text))
    assert (element.text or "", element.get("title"), len(element)) == (text, text, 0)


def test_blocks_nest_without_escaping_twice():
    hostile = "<script>&amp;"
    page = report(folded(hostile, data_table([hostile], [[badge(hostile, "bad")], [7]])))
    assert list(ElementTree.fromstring(page).itertext()) == [hostile] * 3 + ["7"]


def test_hosts_are_given_plain_strings():
    position = Game(deal=1).position
    assert {type(report()), type(position_html(position)), type(position_svg(position))} == {str}
