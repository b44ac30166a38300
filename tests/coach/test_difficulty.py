import json
import random
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks import graded_deals as listing
from castle_widget import CastleError, Game, Variant, difficulty, solve
from castle_widget.coach import deals
from castle_widget.coach.deals import (
    LETTERS,
    finding_deal,
    listed_deal,
    listed_grade,
    listed_grades,
)
from castle_widget.coach.strategies import CASUAL, PATIENT, playing
from castle_widget.model.variants import VARIANTS
from castle_widget.solver import finish
from tests.positions import reference_table

ONE_DECK = [variant for variant in VARIANTS if variant.decks == 1]
SMALL = Variant.named("beleaguered castle").replace(top_rank=9, rows=6)


def test_a_grade_is_the_weakest_strategy_that_wins():
    grades = set()
    for deal in range(1, 21):
        game = Game(deal=deal)
        casual, patient = (finish(playing(game.position, each)) for each in (CASUAL, PATIENT))
        beyond = "hard" if solve(game).verdict == "winnable" else "unwinnable"
        grades.add(grade := difficulty(game))
        assert grade == ("easy" if casual else "medium" if patient else beyond)
        if patient:
            assert beyond == "hard"
    assert grades == {"easy", "medium", "hard", "unwinnable"}


def test_hard_needs_a_win_and_the_easier_grades_need_no_solver(solver):
    letters = listed_grades(ONE_DECK[0])
    assert difficulty(Game(deal=letters.index("m") + 1)) == "medium"
    assert solver.searched == []
    assert difficulty(Game(deal=letters.index("h") + 1), nodes=1) == "unknown"


@pytest.mark.parametrize("variant", ONE_DECK, ids=str)
def test_a_sample_of_the_list_regenerates(variant):
    letters = listed_grades(variant)
    assert sum(map(letters.count, "emh")) >= 1000
    for deal in random.Random(1).sample(range(1, len(letters) + 1), 8):
        assert listing.letter_of(variant, deal) == letters[deal - 1]


@pytest.mark.slow
def test_a_sample_of_the_castle_mount_list_regenerates():
    variant = Variant.named("castle mount")
    for letter in "emh":
        deal = listed_grades(variant).index(letter) + 1
        assert listing.letter_of(variant, deal) == letter


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_the_list_agrees_with_the_reference_verdicts(variant):
    rows = reference_table(f"verdicts/{variant.name.lower().replace(' ', '_')}.tsv")
    assert listed_grades(variant)
    for row, letter in zip(rows, listed_grades(variant), strict=False):
        assert letter in {"winnable": "emh?", "unwinnable": "-?", "open": "emh-?"}[row["verdict"]]


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_the_documented_shares_are_those_of_the_list(variant):
    page = (Path(__file__).parents[2] / "docs/reference/analysis.md").read_text(encoding="utf-8")
    assert listing.shares_row(variant.name, listed_grades(variant)) in page


def test_the_command_rewrites_one_game_and_keeps_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "LIST_PATH", tmp_path / "list.json")
    monkeypatch.setattr(sys, "argv", ["listing", "--game", "citadel", "--deals", "5"])
    listing.main()
    written = json.loads(listing.LIST_PATH.read_text())
    assert written["version"] == json.loads(deals.LIST_PATH.read_text())["version"]
    assert written["grades"] == {**deals.read_list(), "Citadel": [listed_grades(VARIANTS[2])[:5]]}


@pytest.mark.parametrize("variant", ONE_DECK, ids=str)
@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
def test_a_listed_deal_has_the_grade_asked_for(variant, grade):
    assert listed_grades(variant)[listed_deal(variant, grade) - 1] == LETTERS[grade]


def test_the_deal_on_the_table_is_not_dealt_again(monkeypatch):
    monkeypatch.setattr(deals, "listed_grades", lambda variant: "e" * 10)
    assert {listed_deal("citadel", other_than=4) for _ in range(400)} == {*range(1, 11)} - {4}
    monkeypatch.setattr(deals, "random_deal", iter([2, 4]).__next__)
    assert finish(finding_deal(ONE_DECK[0], other_than=2)) == 4


def test_a_listed_deal_has_its_grade_at_once():
    grades = [listed_grade(ONE_DECK[0], deal) for deal in (2, 3, 4, 5, 10**6, "ms2", None)]
    assert grades == ["easy", "unwinnable", "medium", "hard", None, None, None]


def test_house_rules_have_no_list():
    assert listed_deal(ONE_DECK[0].replace(take_back=True)) is None


@pytest.mark.parametrize("grade", [None, "easy", "medium", "hard"])
def test_a_deal_is_found_for_house_rules(grade):
    found = difficulty(Game(SMALL, finish(finding_deal(SMALL, grade))))
    assert found in ([grade] if grade else ["easy", "medium", "hard"])


def test_hopeless_rules_are_given_up(monkeypatch):
    monkeypatch.setattr(deals, "_MOST_DEALS", 20)
    with pytest.raises(CastleError, match=r"No winnable deal of .* among 20"):
        finish(finding_deal(ONE_DECK[0].replace(rows=1)))


def test_an_unknown_grade_is_refused():
    with pytest.raises(CastleError, match='"easy", "medium" or "hard", not \'brutal\''):
        listed_deal("citadel", "brutal")


def test_a_new_board_does_not_load_the_solver():
    script = (
        "import sys; from castle_widget import CastleWidget\n"
        "CastleWidget(); CastleWidget('citadel', difficulty='hard')\n"
        "assert not {'wasmtime', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
