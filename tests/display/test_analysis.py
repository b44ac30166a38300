import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

from castle_widget import Analysis, Game, Variant, Verdict, review, solve
from tests.positions import layout


def shown(analysis):
    return ElementTree.fromstring(analysis._repr_html_())


def words(page):
    return "".join(page.itertext())


def drawings(page):
    return [b64decode(image.get("src").partition(",")[2]).decode() for image in page.iter("img")]


@pytest.mark.parametrize(
    "game",
    [
        Game(deal=99),
        Game(Variant.named("castle mount").replace(top_rank=6), 1),
        Game.from_position(layout("citadel", "3C", top_rank=3)),
    ],
    ids=["wings", "columns", "one move"],
)
def test_the_line_on_show_wins_when_it_is_copied(game):
    analysis = solve(game, nodes=10**6)
    page = shown(analysis)
    assert words(page).startswith(f"Winnable {game.variant}")
    assert len(page.find(".//ol")) == len(analysis.moves)
    parts = [row for table in page.findall(".//tbody")[:2] for row in table if len(row) == 3]
    game = game.copy()
    game.play(" ".join(words(row[2]) for row in parts))
    assert game.status == "won"


def test_a_win_has_key_positions_charts_and_the_effort_of_each_stage():
    analysis = solve(Game(deal=99))
    page = shown(analysis)
    *positions, home, empty = (image.get("alt") for image in page.iter("img"))
    assert 3 <= len(positions) <= 6
    assert "Row 1: K♦ 3♦ J♠ 8♣ J♣ 6♣." in positions[0]
    assert re.fullmatch(rf"Cards home .*: 4 at move 0.* 52 at move {len(analysis.moves)}\.", home)
    assert re.fullmatch(rf"Empty rows .*: 0 at move 0.* 8 at move {len(analysis.moves)}\.", empty)
    effort = page.findall(".//tbody")[-1]
    assert [(row[0].text, row[1].text) for row in effort] == [
        (stage.name, f"{stage.nodes:,}") for stage in analysis.stages
    ]


def test_a_loss_says_what_was_exhausted_and_marks_what_blocks_it():
    analysis = solve(Game(deal=3))
    page = shown(analysis)
    assert words(page).startswith("Unwinnable")
    assert f"{analysis.exhausted:,} positions" in words(page)
    named = re.findall(r"\w+[♣♠♥♦]", page.find(".//summary").tail)
    assert sorted(named) == sorted(card.label for card in analysis.never_freed) != []
    blockers = [words(item) for item in page.find("ul")]
    assert 1 <= len(blockers) == drawings(page)[0].count('href="#cw-lit"') <= 3
    assert all(re.search("can never move.*It needs .*an empty row", each) for each in blockers)


def test_the_twins_of_a_card_that_is_named_are_not_lit():
    game = Game("castle mount", 2)
    game.play("7-2")
    lit = [each.count('href="#cw-lit"') for each in drawings(shown(review(game, nodes=300_000)))]
    assert lit == [3, 3]
    page = shown(solve(game, nodes=300_000))
    assert drawings(page)[0].count('href="#cw-lit"') == len(page.find("ul"))


def test_a_loss_claims_no_more_than_its_proof_shows():
    stuck = Game(deal=18).position
    text = words(shown(Analysis(position=stuck, verdict=Verdict.UNWINNABLE, reason="<No> move.")))
    assert "<No> move." in text
    assert "Never freed" not in text
    assert "can still move" not in text


def test_unknown_is_not_shown_as_a_loss():
    text = words(shown(solve(Game(deal=67), nodes=1)))
    assert text.startswith("Unknown")
    assert "may still be winnable" in text


def test_a_game_already_won_shows_its_table():
    page = shown(solve(layout("citadel", "", "")))
    assert words(page).startswith("Won ")
    assert len(drawings(page)) == 1


def test_it_says_how_to_see_the_search():
    assert "trace(game) draws the search" in words(shown(solve(Game(deal=1))))
