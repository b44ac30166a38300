"""The player's commands."""

from hypothesis import given
from hypothesis import strategies as st

from castle_widget import CastleWidget, Game
from castle_widget.widget.base import BaseBoard
from castle_widget.widget.core.feature import Feature
from castle_widget.widget.core.options import Options
from castle_widget.widget.core.session import Session
from castle_widget.widget.play.playing import Playing
from tests.positions import games, layout
from tests.widget.fake_view import FakeView


def view_of(*arguments, **options):
    return FakeView(CastleWidget(*arguments, **options))


def bare_board(game, *controls):
    session = Session(game, controls, Options())
    session.add(Playing(session))
    return BaseBoard(session)


def piles_of(snapshot):
    rows = {str(n): list(row) for n, row in enumerate(snapshot["rows"], 1)}
    rows |= {f"c{n}": list(cell) for n, cell in enumerate(snapshot["cells"], 1)}
    return rows | {f"f{n}": list(pile) for n, pile in enumerate(snapshot["foundations"], 1)}


@given(games, st.booleans(), st.randoms(use_true_random=False))
def test_what_is_offered_is_accepted_and_the_trail_leads_there(game, sequences, rng):
    view = FakeView(bare_board(game, "drag_sequences"))
    view.send("option", option="drag_sequences", value=sequences)
    before = view.snapshot
    assert {str(move) for move in game.legal_moves} <= {move["text"] for move in before["legal"]}
    if before["legal"]:
        move = rng.choice(before["legal"])
        assert move["count"] <= before["grips"][move["from"]]
        assert view.move(move["text"])["ok"]
        piles, trail = piles_of(before), view.snapshot["trail"]
        assert trail["since"] == before["revision"]
        for source, target, count in trail["steps"]:
            piles[target] += piles[source][-count:]
            del piles[source][-count:]
        assert piles == piles_of(view.snapshot)
        assert piles[move["to"]][-1] == piles_of(before)[move["from"]][-1]
    assert max(map(len, view.snapshot["rows"])) <= view.snapshot["depth"] == before["depth"]
    view.widget.close()


def test_an_illegal_move_is_refused_with_its_rule():
    view = view_of(deal=99)
    assert view.move("1-2")["error"] == (
        "6♣ cannot go on 10♦ in row 2: it needs a 7 or an empty row."
    )
    assert "one card" in view.send("lift", pile="1", count=2)["error"]
    assert "taking back" in view.send("lift", pile="f1", count=1)["error"]
    assert view.widget.plies == 0


def test_every_foundation_that_fits_is_offered():
    view = view_of("castle mount", 2)
    targets = {move["to"] for move in view.snapshot["legal"] if move["from"] == "4"}
    assert {"f10", "f11", "f12"} <= targets


def test_safe_cards_go_up_and_come_back_with_the_move_that_freed_them():
    view = view_of(layout("citadel", "JS QS", "KS", "KD QD"), auto_play=True)
    view.move("1-2")
    assert view.widget.status == "won"
    view.send("undo")
    assert view.widget.ply == 0
    view.send("redo")
    assert view.widget.ply == 5 + 1
    view.widget.game.undo()
    assert view.widget.ply == 5


def test_a_replaced_line_does_not_inherit_the_grouping():
    view = view_of(layout("citadel", "JS QS", "KS", "KD QD"), auto_play=True)
    view.move("1-2")
    view.send("restart")
    view.widget.game.play("1-2 1-f 2-f")
    view.send("undo")
    assert view.widget.ply == 2


def test_shortcuts_are_off_by_default_and_never_touch_a_script():
    position = layout("citadel", "KS QS JS", "KD", "")
    assert "one card" in view_of(position).move("1-2x2")["error"]
    board = CastleWidget(position, auto_play=True)
    board.game.play("1-3")
    assert board.moves == ("1-3",)


def test_a_card_taken_back_stays_down():
    view = view_of(layout("citadel", "KS", "", take_back=True), auto_play=True)
    view.move("f2-1")
    assert view.widget.moves == ("f2-1",)


def test_a_sequence_is_played_as_single_moves_and_undone_as_one():
    view = view_of(layout("citadel", "KS QS JS", "KD", ""), drag_sequences=True)
    assert "other empty" in view.move("1-3x3")["error"]
    view.move("1-2x2")
    assert view.widget.moves == ("1-3", "1-2", "3-2")
    view.send("undo")
    assert view.widget.ply == 0


def test_finish_is_offered_only_when_playing_up_wins():
    view = view_of(layout("citadel", "QS KS", "", "KD"))
    assert not view.snapshot["finishable"]
    assert not view.send("finish")["ok"]
    view.move("1-2")
    assert view.snapshot["finishable"]
    view.send("finish")
    assert (view.snapshot["status"], view.snapshot["finishable"]) == ("won", False)


def test_a_cell_animates_in_order_but_a_slider_jumps():
    view = view_of(deal=99)
    view.widget.game.play("4-f 7-4")
    assert view.snapshot["trail"]["steps"] == [["4", "f3", 1], ["7", "4", 1]]
    view.widget.game.undo()
    assert view.snapshot["trail"]["steps"] == [["4", "7", 1]]
    view.widget.ply = 0
    assert view.snapshot["trail"]["steps"] == []


def test_features_hear_the_player_and_only_offered_controls_work():
    heard = []

    class Listener(Feature):
        def acted(self, action):
            heard.append((action.kind, *map(str, action.moves)))

    widget = bare_board(Game(deal=1), "undo")
    widget._session.add(Listener(widget._session))
    widget._session.use_game(Game(deal=99))
    view = FakeView(widget)
    view.move("1-2")
    view.move("4-f")
    view.send("undo")
    assert heard == [("move", "4-f"), ("undo", "4-f")]
    assert not view.send("redo")["ok"]
    assert not view.send("option", option="auto_play", value=True)["ok"]
