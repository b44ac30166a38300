from xml.etree import ElementTree

import pytest

from castle_widget import survey
from castle_widget.surveys.statistics import plus_or_minus


def report(result):
    page = ElementTree.fromstring(result._repr_html_())
    return " ".join(page.itertext()), [image.get("alt") for image in page.iter("img")]


def test_counts_interval_convergence_and_line_lengths():
    result = survey("citadel", 50)
    text, (convergence, lengths) = report(result)
    assert plus_or_minus(*result.interval) in text
    assert f"Winnable {result.winnable} {result.winnable / 50:.2%}" in text
    assert f"ends at {2 * result.winnable:.1f}%" in convergence
    assert f"to {max(record.length or 0 for record in result.records)}" in lengths


@pytest.mark.parametrize(("deal", "nodes", "charts"), [(3, None, 1), (99, None, 2), (99, 1, 1)])
def test_a_single_deal(deal, nodes, charts):
    text, drawings = report(survey("beleaguered castle", [deal], nodes=nodes))
    assert len(drawings) == charts
    assert ("Unknown deals count as lost" in text) == (nodes == 1)


def test_a_players_problems_stay_text():
    def careless(position):
        raise ValueError("<script>")

    text, _ = report(survey("beleaguered castle", [99, 3], player=careless, workers=1))
    assert "careless won 0 of 2 deals: 0.0% of the 1 that are winnable" in text
    assert "99 Move 1 raised ValueError: <script>" in text
