from xml.etree import ElementTree

import pytest

from castle_widget import survey


def report(result):
    page = ElementTree.fromstring(result._repr_html_())
    return " ".join(page.itertext()), [image.get("alt") for image in page.iter("img")]


def test_counts_interval_convergence_and_line_lengths():
    result = survey("citadel", 50, nodes=10**6)
    text, (convergence, lengths) = report(result)
    assert "{:.1%} to {:.1%}".format(*result.interval) in text
    assert f"Winnable {result.winnable} {result.winnable / 50:.2%}" in text
    assert f"ends at {2 * result.winnable:.1f}%" in convergence
    assert f"to {max(record.length or 0 for record in result.records)}" in lengths


def test_the_counted_share_leads_and_the_interval_is_a_range():
    first = survey("citadel", 20, nodes=10**6).records
    deals = [record.deal for record in first if record.verdict == "winnable"][:10]
    result = survey("citadel", deals, nodes=10**6)
    text, _ = report(result)
    assert text.startswith("Citadel: 100.0% of 10 deals can be won")
    assert "is 72.2% to 100.0%" in text
    assert repr(result).endswith("(100.0%; 95% interval 72.2% to 100.0%)>")


@pytest.mark.parametrize(("deal", "nodes", "charts"), [(3, 10**6, 1), (99, 10**6, 2), (99, 1, 1)])
def test_a_single_deal(deal, nodes, charts):
    text, drawings = report(survey("beleaguered castle", [deal], nodes=nodes))
    assert len(drawings) == charts
    assert ("Unknown deals count as lost" in text) == (nodes == 1)


def test_a_players_problems_stay_text():
    def careless(position):
        raise ValueError("<script>")

    text, _ = report(survey("beleaguered castle", [99, 3], player=careless, workers=1, nodes=10**6))
    assert "careless won 0 of 2 deals: 0.0% of the 1 that are winnable" in text
    assert "99 Move 1 raised ValueError: <script>" in text
