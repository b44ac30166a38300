import itertools
import pickle

import pandas as pd
import pytest

from castle_widget import CastleError, Game, Variant, solve, survey
from castle_widget.surveys.summary import interval
from tests.positions import reference_table


@pytest.mark.parametrize(
    ("counts", "published"),
    [
        ((1_362_720, 635_919, 1_361), (68.170, 0.099)),
        ((1_021_425, 973_933, 4_642), (51.187, 0.186)),
    ],
)
def test_the_papers_intervals_follow_from_its_counts(counts, published):
    low, high = interval(*counts)
    assert (50 * (high + low), 50 * (high - low)) == pytest.approx(published, abs=0.001)


def test_intervals_at_the_extremes():
    assert interval(0, 0, 5) == (0, 1)
    assert interval(0, 10) == (0, pytest.approx(0.27753, abs=1e-5))
    assert interval(10, 0) == (pytest.approx(0.72247, abs=1e-5), 1)


def test_a_survey_agrees_with_the_reference():
    expected = [row["verdict"] for row in reference_table("verdicts/beleaguered_castle.tsv")[:40]]
    result = survey("Sham Battle", 40, nodes=10**7)
    assert [record.verdict for record in result.records] == expected
    won, lost = expected.count("winnable"), expected.count("unwinnable")
    assert (result.winnable, result.unwinnable, result.unknown) == (won, lost, 0)
    assert result.interval == interval(won, lost)
    assert (result.player, result.won, result.won_interval) == (None, None, None)
    assert f"{won} winnable, {lost} unwinnable, 0 unknown" in repr(result)
    assert result.seconds > 0


@pytest.fixture
def ticking_clock(monkeypatch):
    """Each deal takes a second of CPU time. Windows's own clock may not tick during an easy one."""
    monkeypatch.setattr("castle_widget.surveys.work.thread_seconds", itertools.count().__next__)


def test_a_record_holds_the_solvers_effort(ticking_clock):
    (record,) = survey("beleaguered castle", [99], nodes=10**6, workers=1).records
    analysis = solve(Game(deal=99), nodes=10**6)
    assert (record.length, record.nodes) == (len(analysis.moves), analysis.nodes)
    assert record.seconds == 1


def test_records_go_into_pandas_in_order_and_once_each():
    result = survey("beleaguered castle", iter([99, "ms7", 3, "99", 10**19]), nodes=10**6)
    table = pd.DataFrame(result.records)
    assert list(table.columns) == ["deal", "verdict", "length", "nodes", "seconds"]
    assert list(table.deal) == [99, "ms7", 3, 10**19]
    assert (table.verdict == "winnable").sum() == result.winnable
    assert table.seconds.sum() == pytest.approx(result.seconds)
    assert pickle.loads(pickle.dumps(result)).records == result.records


def test_retry_settles_only_the_unknown_deals(ticking_clock):
    first = survey("citadel", 30, nodes=150, workers=1)
    second = first.retry(nodes=10**6, workers=1)
    assert first.unknown > second.unknown == 0
    for before, after in zip(first.records, second.records, strict=True):
        assert after.seconds == 2 if before.verdict == "unknown" else after is before
    assert first.retry(workers=1).records == first.retry(nodes=1500, workers=1).records
    with pytest.raises(CastleError, match="A retry needs more"):
        first.retry(nodes=150)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deals": []}, "no deals"),
        ({"deals": 0}, "number of deals"),
        ({"deals": 1.5}, "number of deals"),
        ({"deals": "123"}, "not the text"),
        ({"deals": range(5)}, "no deal 0"),
        ({"deals": [1, None]}, "no deal None"),
        ({"deals": range(1, 10**20)}, "at most"),
        ({"deals": itertools.count(1)}, "at most"),
        ({"seconds": -1}, "seconds must be"),
        ({"nodes": 0}, "nodes must be"),
        ({"workers": 0}, "workers must be"),
        ({"seed": "x"}, "seed must be"),
        ({"player": "greedy"}, "A player is a function"),
        ({"executor": 2}, "get_executor"),
    ],
)
def test_bad_arguments_are_refused_before_any_file_is_made(options, message, tmp_path, monkeypatch):
    monkeypatch.setattr("castle_widget.surveys.MAX_DEALS", 1000)
    with pytest.raises(CastleError, match=message):
        survey(Variant.named("citadel"), **{"deals": 5, **options}, out=tmp_path / "out.csv")
    assert not list(tmp_path.iterdir())
