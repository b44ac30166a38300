"""board.arrows, board.highlights and board.game =."""

import threading

import pytest

from castle_widget import CastleError, CastleWidget, Game
from tests.widget.fake_view import FakeView


def test_arrows_and_highlights_are_drawn_until_the_position_changes():
    view = FakeView(CastleWidget(deal=99, arrows={"4-f": 120}, highlights=["7H", 3]))
    board, heard = view.widget, []
    assert view.snapshot["drawing"] == {
        "arrows": [{"from": "4", "to": "f3", "count": 1, "label": "120"}],
        "highlights": [{"card": "7H"}, {"pile": "3"}],
    }
    assert (board.arrows, board.highlights) == ({"4-f": "120"}, ("7H", "3"))
    assert ">120<" in board._repr_mimebundle_()[0]["image/svg+xml"]
    board.observe(lambda change: heard.append(dict(change.new)), "arrows")
    board.game.note = "A note moves no card."
    assert board.arrows
    view.move("4-f")
    assert (view.snapshot["drawing"], board.highlights) == (None, ())
    board.arrows = board.game.legal_moves[:1]
    assert heard == [{}, {str(board.game.legal_moves[0]): ""}]


def test_a_wrong_drawing_is_refused_and_leaves_the_last():
    board = CastleWidget(deal=99, arrows="4-f")
    with pytest.raises(CastleError, match=r"arrows \(1-2\): 6♣ cannot go"):
        board.arrows = ["4-f", "1-2"]
    with pytest.raises(TypeError):
        board.arrows["1-2"] = "in place"
    assert list(board.arrows) == ["4-f"]
    with pytest.raises(CastleError, match="highlights"):
        CastleWidget(deal=99, highlights="f9")


def test_another_game_or_a_position_can_be_put_on_the_board():
    view = FakeView(CastleWidget(deal=99))
    board, first, other = view.widget, view.widget.game, Game("stronghold", 5)
    elsewhere = CastleWidget(other)
    first.play("4-f")
    board.game = other
    assert board.game is other
    assert (view.snapshot["title"], view.snapshot["cells"]) == ("Stronghold", [[]])
    first.play("7-4")
    assert view.move("1-c")["ok"]
    assert board.moves == elsewhere.moves == ("1-c",)
    assert view.snapshot["trail"]["steps"] == [["1", "c1", 1]]
    assert view.snapshot["grips"]["c1"] == 1
    board.game = first.position
    assert (board.game.start, board.game.deal, board.ply) == (first.position, None, 0)
    assert [len(game.moves) for game in board.game_log.games] == [1, 1]
    with pytest.raises(CastleError, match="a Game or a Position"):
        board.game = "citadel"


def test_a_search_that_sets_thousands_of_positions_ends_with_the_right_one():
    view = FakeView(CastleWidget(deal=99))
    positions = [Game(deal=deal).position for deal in range(1, 21)] * 100
    searches = [
        threading.Thread(target=lambda: [setattr(view.widget, "game", p) for p in positions])
        for _ in range(2)
    ]
    for search in searches:
        search.start()
    for search in searches:
        search.join()
    view.settle()
    assert view.snapshot["rows"] == [[str(card) for card in row] for row in positions[-1].rows]
    assert len(view.updates) < 1000
    assert len(view.widget.game_log) == 0
