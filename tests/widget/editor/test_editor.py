import pytest

from castle_widget import CastleWidget, Game
from tests.widget.fake_view import FakeView

DEAL_1 = Game(deal=1).position


@pytest.fixture
def view():
    board = CastleWidget(deal=99)
    board.game.play("4-f")
    view = FakeView(board)
    assert view.send("edit")["ok"]
    return view


def drag(view, source, index, target, place):
    return view.send("edit_move", **{"from": source, "to": target}, index=index, place=place)


def test_the_game_is_kept_until_the_draft_is_accepted(view):
    game = view.widget.game
    before = game.position
    assert drag(view, "1", 0, "2", 6)["ok"]
    assert (view.snapshot["rows"][1][-1], game.position) == (str(before.rows[0][0]), before)
    assert view.send("edit_accept")["ok"]
    assert (game.deal, game.moves, game.start.rows[1][-1]) == (None, (), before.rows[0][0])
    assert view.snapshot["editor"] is None


def test_edits_are_undone_and_outlast_closing_and_a_move_from_a_cell(view):
    for _ in range(2):
        drag(view, "1", 0, "2", 0)
    view.send("edit_undo")
    draft = view.snapshot["rows"]
    view.send("edit_close")
    assert view.snapshot["rows"] != draft
    view.send("edit")
    view.widget.game.play("7-4")
    assert "No position is being set up" in view.send("edit_accept")["error"]
    view.send("edit")
    assert (view.snapshot["rows"], view.snapshot["editor"]["edits"]) == (draft, 1)


def test_a_typed_row_is_read_as_people_write_cards(view):
    assert view.send("edit_row", row="3", cards="10h, ks  2♣")["ok"]
    assert view.snapshot["rows"][2] == ["TH", "KS", "2C"]
    assert "1X" in view.send("edit_row", row="3", cards="KS 1X")["error"]
    assert view.snapshot["rows"][2] == ["TH", "KS", "2C"]


def test_pasted_text_is_shown_with_a_choice_where_it_is_ambiguous(view):
    assert view.send("edit_paste", text=str(DEAL_1), layout="")["ok"]
    assert len(view.snapshot["editor"]["layouts"]) == 1
    rows = [[str(card) for card in row] for row in DEAL_1.rows]
    assert view.snapshot["rows"] == rows

    columns = "\n".join(" ".join(cards) for cards in zip(*rows, strict=True)) + "\n\n\n"
    view.send("edit_paste", text=columns, layout="")
    assert "columns" in view.snapshot["editor"]["layouts"]
    view.send("edit_paste", text=columns, layout="columns")
    assert view.snapshot["rows"] == rows
    assert not view.send("edit_paste", text="no board", layout="")["ok"]
    assert (view.snapshot["rows"], view.widget.game.deal) == (rows, 99)
