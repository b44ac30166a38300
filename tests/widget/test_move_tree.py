"""Side lines and notes on the board."""

import json

from hypothesis import given
from hypothesis import strategies as st

from castle_widget import CastleWidget, Game
from castle_widget.formats.saved_games import game_text
from castle_widget.widget.snippet import python_for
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
