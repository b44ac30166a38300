"""Side lines and notes on the board."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from castle_widget import CastleWidget, Game
from castle_widget.formats.saved_games import game_text
from castle_widget.model.game import history_of
from castle_widget.widget.play.snippet import python_for
from tests.positions import layout, wander
from tests.widget.fake_view import FakeView

SHUTTLE = layout("citadel", "KS QS", "KD", "KH QH", "KC")


def outline(view):
    rows = view.send("tree")["result"]["rows"]
    return [(row["depth"], " ".join(move["text"] for move in row["moves"]).strip()) for row in rows]


def test_side_lines_hang_under_their_forks_and_stay_put_when_visited():
    view = FakeView(CastleWidget(SHUTTLE))
    game = view.widget.game
    for line in ("1-2 3-4 4-3", "1-2 3-4 2-1", "3-4", "1-2 2-1 1-4"):
        game.restart()
        game.play(line)
    drawn = [(0, "1-2"), (1, "3-4"), (0, "2-1"), (1, "3-4 2-1"), (2, "4-3"), (0, "1-4")]
    assert outline(view) == drawn
    tree = view.send("tree")["result"]
    view.send("go_to", layout=tree["layout"], line=tree["rows"][4]["line"], ply=3)
    assert view.widget.moves == ("1-2", "3-4", "4-3")
    assert outline(view) == drawn
    view.move("3-4")
    assert "had changed" in view.send("go_to", layout=tree["layout"], line=0, ply=1)["error"]


def test_a_note_is_written_from_the_board_and_shown_in_the_tree():
    view = FakeView(CastleWidget(SHUTTLE))
    view.move("1-2")
    before = view.snapshot
    view.send("note", text=" <b>Try</b> again ")
    assert view.widget.game.note == "<b>Try</b> again"
    assert view.snapshot["revision"] == before["revision"]
    assert view.snapshot["tree"] != before["tree"]
    move = view.send("tree")["result"]["rows"][0]["moves"][1]
    assert (move["card"], move["note"], move["present"]) == ("QS", "<b>Try</b> again", True)


def test_a_note_goes_where_it_was_begun_though_the_game_has_moved_on():
    view = FakeView(CastleWidget(SHUTTLE))
    game = view.widget.game
    game.play("1-2")
    begun = view.snapshot
    game.play("3-4 2-1")
    view.send("note", text="Here", place=begun["tree"]["place"], revision=begun["revision"])
    assert (game.note, history_of(game).branches()[0].notes) == ("", {1: "Here"})
    game.new_deal(99)
    assert "left the game" in view.send("note", text="x", place=begun["tree"]["place"])["error"]
    assert not history_of(game).notes


@pytest.fixture
def branching():
    view = FakeView(CastleWidget(SHUTTLE))
    game = view.widget.game
    for line in ("1-2 3-4 4-3", "1-2 3-4 2-1", "3-4", "1-2 2-1 1-4"):
        game.restart()
        game.play(line)
        game.note = line
    return view


def line_of(tree, text):
    starts = {row["moves"][-1]["note"]: row["line"] for row in tree["rows"]}
    return {"layout": tree["layout"], "line": starts[text]}


def test_deleting_a_side_line_takes_its_branches_and_can_be_undone(branching):
    view, game = branching, branching.widget.game
    lines, notes = set(game.lines), sorted(history_of(game).notes.values())
    tree = view.send("tree")["result"]
    view.send("go_to", **line_of(tree, "1-2 3-4 4-3"), ply=3)
    view.send("delete_lines", **line_of(tree, "1-2 3-4 2-1"))
    assert view.snapshot["notice"]["text"] == "Deleted 2 side lines and 2 notes."
    assert "had changed" in view.send("delete_lines", **line_of(tree, "3-4"))["error"]
    assert (outline(view), view.widget.moves) == (
        [(0, "1-2"), (1, "3-4"), (0, "2-1 1-4")],
        ("1-2",),
    )
    view.send("delete_lines", layout=view.send("tree")["result"]["layout"])
    assert outline(view) == [(0, "1-2 2-1 1-4")]
    while view.snapshot["tree"]["restorable"]:
        assert view.send("restore_lines")["ok"]
    assert (set(game.lines), sorted(history_of(game).notes.values())) == (lines, notes)
    assert view.widget.moves == ("1-2",)
    assert "no deleted line" in view.send("restore_lines")["error"]


def test_a_deletion_is_not_undone_into_another_game(branching):
    branching.send("delete_lines", layout=branching.send("tree")["result"]["layout"])
    branching.widget.game.new_deal(99)
    assert not branching.send("restore_lines")["ok"]


def test_a_very_long_game_is_shown_round_the_cursor():
    view = FakeView(CastleWidget(SHUTTLE))
    view.widget.game.play("1-2 2-1 " * 5000)
    view.widget.ply = 4000
    tree = view.send("tree")["result"]
    assert {0, 4000, 10_000} <= {move["ply"] for move in tree["rows"][0]["moves"]}
    assert len(json.dumps(tree)) < 50_000


@given(st.randoms(use_true_random=False), st.lists(st.text(max_size=5), max_size=12))
def test_the_snippet_carries_the_tree(rng, notes):
    game = Game.from_position(SHUTTLE)
    for note in notes:
        wander(game, rng, rng.randrange(5))
        game.note = note
        game.undo(rng.randint(0, len(game.moves)))
        if rng.random() < 0.2:
            game.switch(rng.randrange(len(game.lines)))
    namespace = {}
    exec(python_for(game).removesuffix("CastleWidget(game)\n"), namespace)
    assert game_text(namespace["game"]) == game_text(game)
