import pytest

from castle_widget import CastleWidget, Game, Variant
from tests.widget.fake_view import FakeView

DEAL_1, DEAL_99 = Game(deal=1).position, Game(deal=99).position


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
    assert view.snapshot["mode"]["name"] == "playing"


def test_edits_are_undone_and_outlast_closing_and_a_move_from_a_cell(view):
    for _ in range(2):
        drag(view, "1", 0, "2", 0)
    view.send("edit_undo")
    draft = view.snapshot["rows"]
    view.send("leave")
    assert view.snapshot["rows"] != draft
    view.send("edit")
    view.widget.game.play("7-4")
    assert view.send("edit_accept")["late"]
    view.send("edit")
    assert (view.snapshot["rows"], view.snapshot["mode"]["edits"]) == (draft, 1)


def test_a_draft_has_none_of_the_games_number_count_or_grade(view):
    def facts():
        dealing = view.snapshot["dealing"]
        return dealing["number"], dealing["grade"], view.snapshot["counter"]

    assert facts() == ("", "", None)
    view.send("leave")
    assert facts() == ("99", "hard", 1)


def test_edits_outlast_a_visit_to_another_variant(view):
    drag(view, "1", 0, "2", 0)
    draft = view.snapshot["rows"]
    for game in "Citadel", "Beleaguered Castle":
        assert view.send("deal", game=game)["ok"]
        view.send("edit")
    assert view.snapshot["rows"] == draft


def test_taking_over_a_drafts_solution_starts_a_game_from_the_draft(view):
    other = Game(deal=488).position
    view.send("edit_paste", text=str(other), layout="")
    view.send("solve")
    view.settle()
    assert not view.widget._session.helped
    view.send("solution_seek", step=5)
    shown = view.widget._session.position
    assert view.send("take_over")["ok"]
    game = view.widget.game
    assert (game.start, game.position, game.ply, game.deal) == (other, shown, 5, None)
    assert view.widget._session.helped
    assert [each["deal"] for each in view.widget.game_log.records] == [99, None]


def test_a_deal_search_that_ends_leaves_the_editor_open():
    board = CastleWidget(Variant.named("beleaguered castle").replace(top_rank=7), 1)
    board._session.jobs.threaded = False
    view = FakeView(board)
    view.send("deal")
    view.send("edit")
    drag(view, "1", 0, "2", 0)
    draft, epoch = view.snapshot["rows"], view.snapshot["epoch"]
    assert view.snapshot["dealing"]["searching"]
    view.settle()
    assert (view.snapshot["mode"]["name"], view.snapshot["rows"]) == ("editing", draft)
    assert view.snapshot["epoch"] == epoch + 1


def test_a_typed_row_is_read_as_people_write_cards(view):
    assert view.send("edit_row", row="3", cards="10h, ks  2♣")["ok"]
    assert view.snapshot["rows"][2] == ["TH", "KS", "2C"]
    assert "1X" in view.send("edit_row", row="3", cards="KS 1X")["error"]
    assert view.snapshot["rows"][2] == ["TH", "KS", "2C"]


def test_pasted_text_is_shown_with_a_choice_where_it_is_ambiguous(view):
    assert view.send("edit_paste", text=str(DEAL_1), layout="")["ok"]
    assert len(view.snapshot["mode"]["layouts"]) == 1
    rows = [[str(card) for card in row] for row in DEAL_1.rows]
    assert view.snapshot["rows"] == rows

    columns = "\n".join(" ".join(cards) for cards in zip(*rows, strict=True)) + "\n\n\n"
    view.send("edit_paste", text=columns, layout="")
    assert "columns" in view.snapshot["mode"]["layouts"]
    view.send("edit_paste", text=columns, layout="columns")
    assert view.snapshot["rows"] == rows
    assert not view.send("edit_paste", text="no board", layout="")["ok"]
    assert (view.snapshot["rows"], view.widget.game.deal) == (rows, 99)


def type_deal_99(view, instead_of_5h):
    for number, row in enumerate(DEAL_99.rows, 1):
        text = " ".join(map(str, row)).replace("5H", instead_of_5h)
        assert view.send("edit_row", row=str(number), cards=text)["ok"]


def new_editor(variant="beleaguered castle"):
    view = FakeView(CastleWidget(variant, deal=1))
    assert view.send("edit")["ok"]
    return view


def test_a_card_typed_twice_stops_everything_until_either_row_is_corrected():
    view = new_editor()
    type_deal_99(view, "5d")
    flaw = "5♦ is typed 2 times, in row 5 and row 8, but the pack has 1."
    assert view.snapshot["mode"]["flaw"] == flaw
    assert view.snapshot["rows"][4] == list(map(str, DEAL_99.rows[4]))
    refusals = [view.send(command) for command in ("edit_accept", "hint", "solve")]
    assert {reply["error"] for reply in [*refusals, drag(view, "1", 0, "2", 0)]} == {flaw}
    assert view.widget.game.deal == 1
    view.send("edit_row", row="8", cards=" ".join(map(str, DEAL_99.rows[7])))
    assert (view.snapshot["mode"]["flaw"], view.snapshot["notice"]) == ("", None)
    assert view.send("edit_accept")["ok"]
    assert view.widget.game.start == DEAL_99


def test_a_card_typed_nowhere_must_be_given_a_place():
    view = new_editor("siegecraft")
    type_deal_99(view, "")
    assert "at the end of row 8: 5♥" in view.send("edit_accept")["error"]
    assert drag(view, "8", 5, "c1", 0)["ok"]
    assert view.send("edit_accept")["ok"]
    assert [str(card) for card in view.widget.game.start.free_cells[0]] == ["5H"]


def test_an_unfinished_set_up_is_taken_up_by_a_later_board_until_it_is_played(user_folder):
    first = new_editor()
    assert not user_folder.exists()
    type_deal_99(first, "5d")
    first.send("edit_text", text="KD 3D\nJS")
    second = new_editor()
    assert second.snapshot["rows"] == first.snapshot["rows"]
    assert second.snapshot["mode"] == first.snapshot["mode"] | {"edits": 1}
    assert new_editor("citadel").snapshot["mode"]["edits"] == 0
    type_deal_99(second, "5h")
    assert second.send("edit_accept")["ok"]
    assert list((user_folder / "set-ups").iterdir()) == []


def test_starting_over_forgets_a_set_up_unless_that_is_undone(view):
    drag(view, "1", 0, "2", 0)
    draft = view.snapshot["rows"]
    view.send("edit_reset")
    assert new_editor().snapshot["mode"]["edits"] == 0
    view.send("edit_undo")
    assert new_editor().snapshot["rows"] == draft


def test_a_folder_that_cannot_be_written_is_reported_once(user_folder):
    user_folder.write_text("a file")
    view = new_editor()
    assert drag(view, "1", 0, "2", 0)["ok"]
    notice = view.snapshot["notice"]
    assert notice["text"].startswith("This set-up is not being kept.")
    assert drag(view, "1", 0, "2", 0)["ok"]
    assert view.snapshot["notice"] == notice
