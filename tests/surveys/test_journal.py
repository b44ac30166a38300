import csv
import errno
import io
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from castle_widget import CastleError, Variant, survey
from castle_widget.surveys import journal, running
from castle_widget.surveys.csv_format import read_entries
from castle_widget.surveys.players import greedy_player, random_player
from castle_widget.surveys.records import Subject
from castle_widget.surveys.resuming import player_label

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = (SAMPLES / "survey_version_1.csv").read_text()
IN_CAPITALS = SAMPLE.replace("False", "FALSE")
IN_GERMAN = SAMPLE.replace(",", ";").replace(".", ",").replace("False", "FALSCH")
GAME = Variant.named("beleaguered castle")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "survey.csv"


@pytest.fixture
def solved(monkeypatch):
    """The deals that have been run."""
    deals, run_task = [], running.run_task

    def noting(job, task):
        deals.append(task.deal)
        return run_task(job, task)

    monkeypatch.setattr(running, "run_task", noting)
    return deals


def run(out, deals=6, variant=GAME, **options):
    return survey(variant, deals, out=out, **{"nodes": 10**6, "workers": 1, **options})


def deals_in(out):
    with out.open(encoding="utf-8") as file:
        return [row["deal"] for row in csv.DictReader(file)]


def test_only_new_deals_are_run_and_only_those_asked_for_are_counted(out, solved):
    run(out, range(1, 5))
    assert run(out, range(3, 7)).records == run(None, range(3, 7)).records
    assert solved[:6] == [1, 2, 3, 4, 5, 6]
    assert list(pd.read_csv(out).deal) == [1, 2, 3, 4, 5, 6]


def test_a_file_cut_anywhere_resumes(out):
    whole = run(out, 3, player=lambda position: "1-2")
    data = out.read_bytes()
    for cut in range(0, len(data), 7):
        out.write_bytes(data[:cut])
        assert run(out, 3, player=lambda position: "1-2").records == whole.records
        assert deals_in(out) == ["1", "2", "3"]


def test_a_larger_budget_retries_the_unknown_deals(out, solved):
    first = run(out, 20, nodes=150)
    unknown = [record.deal for record in first.records if record.verdict == "unknown"]
    assert run(out, 20, nodes=150).unknown == run(out, 20, nodes=100).unknown == len(unknown) > 0
    assert run(out, 20).unknown == 0
    assert solved[20:] == unknown
    assert deals_in(out) == [str(deal) for deal in range(1, 21)]


def test_retry_updates_the_file(out):
    settled = run(out, 20, nodes=150).retry(nodes=10**6, workers=1)
    assert list(pd.read_csv(out).verdict) == [record.verdict for record in settled.records]
    assert run(out, 20, nodes=150).seconds == settled.seconds


def test_the_later_of_two_rows_counts(out):
    out.write_text(SAMPLE + "99,winnable,90,700,0.5,,5000,512.0,Beleaguered Castle,8,13,False,1\n")
    assert run(out, [99]).records[0].length == 90
    assert deals_in(out).count("99") == 1


def test_version_1_stays_readable(out, solved):
    out.write_text(SAMPLE)
    result = run(out, [3, 99, "ms99"], nodes=100)
    assert [record.verdict for record in result.records] == ["unwinnable", "unknown", "winnable"]
    assert (solved, out.read_text()) == ([], SAMPLE)
    text = (SAMPLES / "player_version_1.csv").read_text(encoding="utf-8")
    (entry,) = read_entries(text, Subject(GAME, "mine 0a1b2c3d", 7))
    assert (entry.record.outcome, entry.record.played, entry.limits.seconds) == ("illegal", 1, 2)


def test_version_2_has_the_free_cells(out, solved):
    sample = (SAMPLES / "survey_version_2.csv").read_text()
    out.write_text(sample, newline="\n")
    assert run(out, [3], "siegecraft", nodes=100).unknown == 1
    assert solved == []
    run(out, [3, 4], "siegecraft", nodes=100)
    assert out.read_text().startswith(sample)
    assert out.read_text().endswith(",Siegecraft,8,13,False,1,4\n")


@pytest.mark.parametrize("version", [3, 4])
def test_later_versions_have_how_far_a_player_got(version):
    text = (SAMPLES / f"player_version_{version}.csv").read_text(encoding="utf-8")
    entries = read_entries(text, Subject(GAME, "mine 0a1b2c3d", 7))
    assert [(record.home, record.tried) for record, *_ in entries] == [(None, None), (6, 41)]
    assert {entry.numpy_seeded for entry in entries} == {version == 4}


@pytest.mark.parametrize("ending", ["", "67,winn"], ids=["whole", "cut short"])
def test_an_earlier_releases_survey_of_a_player_resumes_and_gains_columns(out, ending):
    def player(position):
        return "4-f 1-2"

    def resume(deals):
        return run(out, deals, player=player, seed=7).records

    text = (SAMPLES / "player_version_1.csv").read_text(encoding="utf-8")
    text = text.replace("mine 0a1b2c3d", player_label(player)) + ending
    out.write_bytes(text.encode())
    (stored,) = resume([99])
    assert (stored.home, stored.tried, out.read_bytes()) == (None, None, text.encode())
    first, again = resume([99, 67]), resume([99, 67])
    assert first[0] == stored
    assert [(r.home, r.tried) for r in again] == [(None, None), (first[1].home, first[1].tried)]
    assert first[1].home >= 4
    assert list(pd.read_csv(out).version) == [3, 4]


@pytest.mark.parametrize(
    "resaved",
    [
        SAMPLE.replace("\n", "\r\n").replace("False", "FALSE").strip().encode("utf-8-sig"),
        SAMPLE.replace(",", ";").replace(".", ",").encode() + b";;;\n\n",
        SAMPLE.replace(",", "\t").encode("utf-16"),
        pd.read_csv(SAMPLES / "survey_version_1.csv").iloc[:, ::-1].to_csv(index=False).encode(),
        SAMPLE.replace("\n", ",\n").encode(),
        SAMPLE.strip().encode(),
    ],
    ids=["excel", "semicolons", "unicode text", "pandas", "spare commas", "no last line end"],
)
def test_a_file_that_a_spreadsheet_saved_resumes(out, resaved, solved):
    out.write_bytes(resaved)
    run(out, [3, 99, "ms99", 18], nodes=100)
    assert solved == [18]
    newest = SAMPLE.replace(",version", ",free_cells,version").replace(",1\n", ",0,4\n")
    assert out.read_text().startswith(newest)


def test_a_survey_too_long_for_other_readers_resumes(out, solved, monkeypatch):
    run(out, 3)
    monkeypatch.setattr(journal, "MAX_BYTES", 100)
    run(out, 4)
    assert solved == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (SAMPLE, {"variant": "citadel"}, "survey of Beleaguered Castle .* not of Citadel"),
        (SAMPLE, {"variant": GAME.replace(take_back=True)}, "taking back"),
        (SAMPLE, {"player": greedy_player}, "with no player, not of .* greedy_player"),
        (SAMPLE.replace(",1\n", ",5\n"), {}, "newer format"),
        (SAMPLE.replace("unknown", "maybe"), {}, "Line 3 is damaged"),
        (SAMPLE, {"variant": GAME.replace(free_cells=1)}, "not of .*free cell"),
        (SAMPLE.replace("ms99", "2.73808E+19"), {}, "Line 4: a spreadsheet has rounded the deal"),
        (IN_CAPITALS.replace("ms99", "27380765364592600000"), {}, "spreadsheet has rounded"),
        (IN_GERMAN, {}, "Line 2: a spreadsheet has changed take_back to 'FALSCH'"),
        ("deal,verdict,version", {}, "columns of this survey have been changed"),
        ("My survey\n" + SAMPLE, {}, "first line does not name the columns"),
        (SAMPLE.replace("unwinnable", "winnable"), {}, "Line 2 .* disagree"),
        (SAMPLE.replace("\n", ",note\n"), {}, "columns .* changed .'note'"),
        ("name,mark\nA,1", {}, "not a survey's file"),
        ('{"deal": 3, "verdict": "winnable", "version": 2}', {}, "columns .* changed"),
        ('title = "A lesson"\nversion = 3', {}, "not a survey's file"),
        ("PK\3\4\0\0", {}, "not a survey's file"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_another_file_is_refused_and_left_alone(out, text, options, message):
    out.write_text(text)
    with pytest.raises(CastleError, match=message):
        run(out, **options)
    assert out.read_text() == text


@pytest.mark.parametrize("opening", [b"case,verdict\n", b"", b" " * 9999], ids=len)
def test_a_huge_stranger_is_refused_unread(out, opening):
    run(out, 1)  # The lock's library is loaded before memory is traced.
    with out.open("wb") as file:
        file.write(opening)
        file.truncate(5 * 10**9)  # Sparse: it takes no room on the disk.
    tracemalloc.start()
    try:
        with pytest.raises(CastleError, match="not a survey's file"):
            run(out)
        assert tracemalloc.get_traced_memory()[1] < 10**7
        assert out.stat().st_size == 5 * 10**9
    finally:
        tracemalloc.stop()
        out.unlink()


def test_a_second_thread_cannot_mix_its_game_into_the_file(out):
    def player(position):
        with ThreadPoolExecutor(1) as thread:
            refusals.append(thread.submit(run, out, variant="citadel").exception())

    refusals = []
    run(out, [99], player=player)
    assert "another cell or program is writing it" in str(refusals[0])
    assert deals_in(out) == ["99"]


def test_another_seed_or_an_edited_player_is_refused(out, tmp_path):
    run(out, player=random_player, seed=1)
    with pytest.raises(CastleError, match=r"seed 1, not of .* seed 2"):
        run(out, player=random_player, seed=2)
    run(tmp_path / "mine.csv", player=lambda position: "1-2")
    with pytest.raises(CastleError, match="code has changed"):
        run(tmp_path / "mine.csv", player=lambda position: "1-3")


def test_a_player_cannot_put_a_formula_in_a_cell(out):
    def player(position):
        raise type("=A1", (Exception,), {})('",=1+1\r\n=2')

    player.__name__ = "=cmd|x"
    run(out, [99], player=player)
    with out.open(encoding="utf-8") as file:
        _, row = csv.reader(file)
    assert not [cell for cell in row if cell.startswith(("=", "+", "-", "@"))]


def test_a_full_disk_stops_the_survey_and_loses_nothing(out, monkeypatch):
    class Full(io.FileIO):
        def write(self, data):
            super().write(data[:9])
            raise OSError(errno.ENOSPC, "No space left on device")

    run(out, 2)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "io", SimpleNamespace(FileIO=Full))
        with pytest.raises(CastleError, match="no space left"):
            run(out, 4)
    run(out, 4)
    assert deals_in(out) == ["1", "2", "3", "4"]


@given(st.integers(0, len(SAMPLE)), st.integers(0, 9), st.text('0159,;."\n\r-ex\0é', max_size=4))
def test_any_damage_gives_entries_or_a_refusal(start, length, noise):
    try:
        entries = read_entries(SAMPLE[:start] + noise + SAMPLE[start + length :], Subject(GAME))
    except CastleError as error:
        assert len(str(error)) < 600
    else:
        assert len(entries) <= 3


def by_numpy(position):
    return position.legal_moves[np.random.randint(len(position.legal_moves))]


def test_a_file_from_before_numpy_was_seeded_resumes_and_keeps_that_fact(out):
    def run(deals):
        return survey("citadel", deals, player=by_numpy, out=out, workers=1)

    run(3)
    # Unseeded, the player would have played other games.
    earlier = pd.read_csv(out).assign(version=3, played=[1, 2, 3])
    earlier.to_csv(out, index=False)
    assert [record.played for record in run(4).records[:3]] == [1, 2, 3]
    assert len(run(5).records) == 5
    assert list(pd.read_csv(out).version) == [3, 3, 3, 4, 4]
