"""A trace's records are the moves that were tried, and its HTML keeps within its limits."""

import copy
import json
import re
from itertools import pairwise

import pytest

from castle_widget import CastleError, Game, Variant, replay, solve, survey, trace
from castle_widget.display.trace import page
from castle_widget.display.trace.layout import GAP, lay_out
from castle_widget.model import search_tree
from castle_widget.solver import explored
from castle_widget.surveys.players import greedy_player, random_player
from tests.searches import SMALL, breadth_first, depth_first

WON = Game(SMALL, deal=6)


def checked_positions(found, start):
    """Each record's position, after checking every field of it against the model."""
    positions, seen = [], {start.key()}
    for record in found.records:
        parent = record["parent"]
        positions.append((start if parent is None else positions[parent]).after(record["move"]))
        assert record["depth"] == (1 if parent is None else found.records[parent]["depth"] + 1)
        assert record["repeated"] == (positions[-1].key() in seen)
        seen.add(positions[-1].key())
    for n in range(0, len(positions), len(positions) // 5 + 1):
        assert found.position(n) == positions[n]
    if found.moves is not None:
        game = Game.from_position(start)
        game.play(found.moves)
        assert game.status == "won"
    return positions


def data_of(html):
    return json.loads(re.search("data-story='([^']*)'", html)[1])


@pytest.mark.parametrize("player", [breadth_first, depth_first])
@pytest.mark.parametrize(
    "game", [WON, Game(Variant.named("stronghold").replace(rows=3, top_rank=3), deal=9)]
)
def test_the_records_are_the_moves_that_a_survey_counts(player, game):
    found = trace(game, player)
    checked_positions(found, game.position)
    (record,) = survey(game.variant, [game.deal], player=player, workers=1).records
    assert (len(found.records), len(found.moves)) == (record.tried, record.played)
    assert game.ply == 0


def test_a_move_goes_on_from_the_record_that_made_its_position_and_not_an_equal_one():
    def twice(start):
        move = start.legal_moves[0]
        first, second = start.after(move), start.after(move)
        for position in second, first, copy.deepcopy(second), WON.position:
            position.after(position.legal_moves[0])

    for _ in range(2):
        assert [r["parent"] for r in trace(WON, twice).records] == [None, None, 1, 0, 0, None]


def test_a_position_kept_from_another_trace_is_placed_by_its_cards():
    kept = []

    def keeping(start):
        start.after(start.legal_moves[len(kept) % 2])
        kept.append(start.after(start.legal_moves[1 - len(kept) % 2]))
        kept[0].after(kept[0].legal_moves[0])

    assert [trace(WON, keeping).records[-1]["parent"] for _ in range(2)] == [1, 0]


def test_moves_in_another_game_are_left_out_and_it_says_so():
    def distracted(start):
        Game(deal=99).play("4-f 7-4")

    found = trace(WON, distracted)
    assert found.records == []
    assert "It also tried 2 moves from positions" in found._repr_html_()


@pytest.mark.parametrize("player", [greedy_player, random_player])
def test_a_player_of_single_moves_has_its_whole_game_in_the_tree(player):
    for deal in range(1, 6):
        game = Game(SMALL, deal)
        found = trace(game, player)
        checked_positions(found, game.position)
        (record,) = survey(SMALL, [deal], player=player, workers=1).records
        assert (found.moves is not None) == (record.outcome == "won")
        assert max((r["depth"] for r in found.records), default=0) >= record.played


def test_a_player_that_raises_or_runs_out_of_time_gives_the_trace_so_far():
    def raising(start):
        start.after(start.legal_moves[0])
        return 1 / 0

    found = trace(WON, raising)
    assert (len(found.records), found.moves) == (1, None)
    assert "ZeroDivisionError" in found.reason
    assert "ZeroDivisionError" in found._repr_html_()
    found = trace(Game(deal=99), breadth_first, seconds=0.05)
    assert found.reason == "It was stopped after 0.05 s."
    assert checked_positions(found, Game(deal=99).position)


def test_the_time_is_for_the_whole_game_and_not_for_each_move():
    def slow(position):
        for move in solve(position).moves:
            for _ in range(2000):
                position.after(move)
            yield move
            position = position.after(move)

    assert trace(Game(deal=99), slow, seconds=0.1).reason == "It was stopped after 0.1 s."


@pytest.mark.parametrize(
    ("variant", "deal", "words"),
    [
        ("beleaguered castle", 99, "the search by rank, which gave the verdict"),
        ("beleaguered castle", 1, "none wins"),
        ("beleaguered castle", 194, "the relaxed proof, which gave the verdict"),
        ("beleaguered castle", 67, "the search with some suits, which gave the verdict"),
        ("stronghold", 1, "gave the verdict"),
        ("castle mount", 1, "the fresh start that gave the verdict"),
    ],
)
def test_the_solvers_records_are_legal_and_end_as_solve_does(variant, deal, words):
    game = Game(variant, deal)
    found, analysis = trace(game), solve(game, nodes=10**6)
    checked_positions(found, game.position)
    assert (found.moves is None) == (analysis.moves is None)
    assert words in found.reason
    if analysis.exhausted:
        assert ["positions", f"{analysis.exhausted:,}"] in data_of(found._repr_html_())["searches"][
            0
        ]["counts"]


def test_every_branch_of_a_proof_ends_and_says_how():
    """What the solver counts as one is worked out here from the cards alone."""
    start = Game(deal=194).position
    found = trace(start)

    def settled(position):
        while safe := [
            move
            for move in position.legal_moves
            if move.target.kind == "foundation"
            and position.mutable().is_safe(position.cards_in(move.source)[-1])
        ]:
            position = position.after(safe[0])
        return position.heights, tuple(sorted(tuple(c.rank for c in row) for row in position.rows))

    positions = checked_positions(found, start)
    seen = {settled(position) for position in [start, *positions]}
    tree, parents = found._tree, set(found._tree.parents)
    assert any(mark & search_tree.SWAP for mark in tree.marks[len(positions) :])
    for node, position in enumerate(positions):
        ending = search_tree.STUCK if position.status == "stuck" else search_tree.CLOSED
        marked = tree.marks[node] & (search_tree.STUCK | search_tree.CLOSED)
        assert marked == (0 if node in parents else ending)
        if marked:
            assert {settled(position.after(move)) for move in position.legal_moves} <= seen


def test_a_long_solve_is_read_in_part_with_its_whole_win_and_says_so(monkeypatch):
    monkeypatch.setattr(explored, "MOST_READ", 50)
    found = trace(Game(deal=99))
    assert len(checked_positions(found, Game(deal=99).position)) < 200
    assert found.moves
    assert "only the first 50 " in found._repr_html_()


def test_a_solve_with_no_verdict_claims_none():
    found = trace(Game("castle mount", 3), seconds=0.002)
    assert "neither a win nor a proof" in found.reason
    assert not any(mark & search_tree.CLOSED for mark in found._tree.marks)


def test_a_game_that_is_over_has_an_empty_trace():
    game = WON.copy()
    game.play(solve(game).moves)
    both = trace(game, {"player": breadth_first, "solver": None})
    assert [(each.records, each.moves) for each in both.values()] == [([], ())] * 2
    assert "Won in 0" in both._repr_html_()
    with pytest.raises(CastleError, match="no records"):
        both["solver"].position(0)


def test_no_two_nodes_overlap_and_no_branches_cross():
    layout = lay_out(trace(WON, breadth_first)._tree, 10**6)
    nodes = sorted(range(len(layout.nodes)), key=lambda n: (layout.depths[n], layout.places[n]))
    for left, right in pairwise(nodes):
        if layout.depths[left] == layout.depths[right]:
            assert layout.places[right] - layout.places[left] >= GAP
            assert layout.places[layout.parents[left]] <= layout.places[layout.parents[right]]


def test_a_large_output_keeps_the_start_and_the_win_and_says_so(monkeypatch):
    found = trace(WON, breadth_first)
    room = len(found._repr_html_().encode()) - 3 * len(found.records)
    monkeypatch.setattr(page, "_OUTPUT_BYTES", room)
    html = found._repr_html_()
    (search,) = data_of(html)["searches"]
    assert len(html.encode()) <= room
    assert search["winner"] == len(search["steps"]) < len(found.records)
    assert "and the win are drawn" in search["note"]
    assert ["tried", f"{len(found.records):,}"] in search["counts"]


def test_names_stay_text():
    name = "<img src=x onerror='alert(1)'></script>"
    found = trace(WON, {name: depth_first, "solver": None})
    assert list(found) == [name, "solver"]
    assert "<img src=x" not in re.sub('alt="[^"]*"', "", found._repr_html_())
    assert data_of(found._repr_html_())["searches"][0]["name"] == name


@pytest.mark.parametrize(
    ("player", "options", "words"),
    [
        ({}, {}, "at least one player"),
        ({1: None}, {}, "name is text"),
        ({"a": pytest.fail, "b": 3}, {}, "A player is a function"),
        ([depth_first], {}, "A player is a function"),
        (None, {"seconds": 0}, "above 0"),
    ],
)
def test_bad_arguments_are_refused_before_anything_runs(player, options, words):
    with pytest.raises(CastleError, match=words):
        trace(WON, player, **options)


def test_saving_replaces_only_a_page_of_its_own_kind(tmp_path):
    path = tmp_path / "page.html"
    one, several, game = trace(WON), trace(WON, {"solver": None}), replay(WON)
    for first, second in (one, game), (game, several):
        path.unlink(missing_ok=True)
        first.save(path)
        first.save(path)
        kept = path.read_bytes()
        with pytest.raises(CastleError, match="would be lost"):
            second.save(path)
        assert path.read_bytes() == kept
    path.write_text(f"<html><body>My notes {one._repr_html_()}</body></html>", "utf-8")
    with pytest.raises(CastleError, match="is not a trace"):
        one.save(path)
    with pytest.raises(CastleError, match=r"saved as \.html"):
        one.save(tmp_path / "page.png")
