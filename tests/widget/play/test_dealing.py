"""New deals from the board."""

import sys

import pytest

from castle_widget import CastleError, CastleWidget, Variant, difficulty
from castle_widget.coach.deals import LETTERS, listed_grades
from castle_widget.widget.play import dealing
from tests.oracle import can_win
from tests.widget.fake_view import FakeView

SMALL = Variant.named("streets and alleys").replace(top_rank=5, rows=4)


def listed_grade(game):
    return listed_grades(game.variant)[game.deal - 1]


@pytest.fixture
def endless_search(monkeypatch):
    def never(variant, grade, other_than):
        while True:
            yield

    monkeypatch.setattr(dealing, "finding_deal", never)
    monkeypatch.setattr("castle_widget.widget.board._FIRST_SEARCH_SECONDS", 0)


def test_difficulty_holds_for_the_first_deal_and_the_next():
    view = FakeView(CastleWidget(difficulty="hard"))
    game = view.widget.game
    assert listed_grade(game) == LETTERS["hard"]
    view.send("prefer", winnable_only=True, difficulty="easy")
    view.send("deal", game="Citadel")
    assert (game.variant.name, listed_grade(game)) == ("Citadel", LETTERS["easy"])


def test_a_typed_number_is_dealt_whether_or_not_it_can_be_won():
    view = FakeView(CastleWidget(deal=1))
    view.send("deal", number=" #18 ")
    assert (view.widget.game.deal, view.snapshot["status"]) == (18, "stuck")
    view.send("deal", number="9" * 20)
    assert view.snapshot["dealing"]["number"] == "9" * 20
    assert "no deal 'abc'" in view.send("deal", number="abc")["error"]
    assert view.widget.game.deal == int("9" * 20)


@pytest.mark.parametrize("platform", ["linux", "emscripten"])
def test_rules_with_no_list_are_searched(monkeypatch, platform):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        view = FakeView(CastleWidget(SMALL, 1))
    assert view.widget._session.jobs.threaded == (platform == "linux")
    for _ in range(4):
        view.send("deal")
        assert view.snapshot["dealing"]["searching"]
        view.settle()
        assert not view.snapshot["dealing"]["searching"]
        assert can_win(view.widget.game.position)


def test_house_rules_stay_on_the_menu():
    view = FakeView(CastleWidget(SMALL, 1, winnable_only=False))
    view.send("deal", game="Citadel")
    view.send("deal", game=str(SMALL))
    assert view.widget.game.variant == SMALL
    assert not view.snapshot["dealing"]["searching"]


def test_playing_on_stops_the_search_and_says_so(endless_search):
    view = FakeView(CastleWidget(SMALL.replace(top_rank=2, rows=16)))
    assert view.snapshot["dealing"]["searching"]
    assert view.move(view.snapshot["legal"][0]["text"])["ok"]
    assert "may not be winnable" in view.snapshot["notice"]["text"]
    assert view.snapshot["poll"] is None


def test_the_search_can_be_stopped(endless_search):
    view = FakeView(CastleWidget(SMALL))
    view.send("stop_dealing")
    assert not view.snapshot["dealing"]["searching"]
    assert "may not be winnable" in view.snapshot["notice"]["text"]


def test_a_search_that_fails_is_reported(monkeypatch):
    def fruitless(variant, grade, other_than):
        yield
        raise CastleError("No winnable deal turned up.")

    monkeypatch.setattr(dealing, "finding_deal", fruitless)
    view = FakeView(CastleWidget(SMALL))
    view.settle()
    assert view.snapshot["notice"]["text"] == "No winnable deal turned up."


def test_choosing_a_difficulty_says_so_and_the_deal_shows_its_grade():
    view = FakeView(CastleWidget(deal=18))
    view.send("prefer", winnable_only=True, difficulty="medium")
    assert view.snapshot["notice"]["text"].startswith("New deals will be medium.")
    view.send("deal")
    assert view.snapshot["dealing"]["grade"] == "medium"
    unaided = FakeView(CastleWidget(deal=view.widget.game.deal, assist=False))
    assert unaided.snapshot["dealing"]["grade"] == ""


def test_new_deal_never_deals_the_game_on_the_table():
    view = FakeView(CastleWidget("castle mount", difficulty="easy", assist=False))
    for _ in range(100):
        before = view.widget.game.deal
        view.send("deal")
        assert view.widget.game.deal != before


def test_a_deal_that_is_not_listed_is_graded_behind_the_board():
    view = FakeView(CastleWidget(SMALL))
    view.settle()
    assert view.snapshot["dealing"]["grade"] == difficulty(view.widget.game)
