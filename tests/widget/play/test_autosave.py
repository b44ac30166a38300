"""CastleWidget(autosave=path)."""

import subprocess
import sys
import time

import pytest

from castle_widget import CastleError, CastleWidget, Game, GameLog, load
from castle_widget.formats.files import FileError
from castle_widget.formats.saved_games import write_game
from castle_widget.keeping import save_file
from castle_widget.widget.core.pacing import Allowance
from castle_widget.widget.play import autosave
from tests.positions import layout
from tests.widget.fake_view import FakeView


def texts(game):
    return [str(move) for move in game.moves]


def in_another_kernel(path, **keywords):
    """A board of the file that shares no game with this kernel's boards."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(autosave, "_OPEN", [])
        return CastleWidget(autosave=path, **keywords)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def test_the_same_call_resumes_with_the_redo_tail(path):
    first = FakeView(CastleWidget("citadel", autosave=path))
    assert load(path).start == first.widget.game.start
    first.widget.game.new_deal(99, "beleaguered castle")
    first.widget.game.play("4-f 7-4")
    first.send("undo")
    second = FakeView(CastleWidget("citadel", autosave=str(path)))
    assert (second.widget.game.deal, second.widget.moves, second.widget.plies) == (99, ("4-f",), 2)
    assert "Resumed" in second.snapshot["notice"]["text"]


def test_a_shared_game_is_resumed_in_place(path):
    CastleWidget(deal=99, autosave=path).game.play("4-f")
    game = Game(deal=99)
    assert CastleWidget(game, autosave=path).game is game
    assert len(game.moves) == 1


@pytest.mark.parametrize("text", ['{"format": "castle', str(Game(deal=99).position)])
def test_a_file_that_is_no_saved_game_is_refused_and_kept(path, text):
    path.write_text(text)
    with pytest.raises(CastleError, match=r"game\.json"):
        CastleWidget(autosave=path)
    assert path.read_text() == text


def test_a_path_that_cannot_be_written_is_refused_at_once(path):
    path.write_text("")
    with pytest.raises(CastleError, match="Cannot"):
        CastleWidget(autosave=path / "inside a file.json")


def test_a_failed_save_is_shown_and_play_goes_on(path):
    view = FakeView(CastleWidget(deal=99, autosave=path))
    path.unlink()
    path.mkdir()
    assert view.move("4-f")["ok"]
    assert "not saved" in view.snapshot["notice"]["text"]
    with pytest.warns(UserWarning, match="not saved"):
        view.widget.close()


def test_saves_put_off_by_a_loop_are_made_when_it_ends(path, monkeypatch):
    monkeypatch.setattr(autosave, "Allowance", lambda **_: Allowance(burst=0, per_second=0))
    view = FakeView(CastleWidget(deal=99, autosave=path))
    view.widget.game.play("4-f")
    assert load(path).moves == ()
    view.send("poll", serial=view.snapshot["serial"])
    assert len(load(path).moves) == 1
    view.widget.game.play("7-4")
    view.widget.close()
    assert len(load(path).moves) == 2


def test_a_stale_board_leaves_newer_work_alone_and_loses_none_of_its_own(path):
    stale = FakeView(CastleWidget(deal=99, autosave=path))
    stale.move("4-f")
    other = in_another_kernel(path)
    other.game.play("7-4 8-4")
    newer = path.read_text()
    assert stale.move("8-7")["ok"]
    assert path.read_text() == newer
    assert "Another kernel has saved newer work" in stale.snapshot["notice"]["text"]
    assert stale.snapshot["autosave"] == {"stale": True}
    stale.send("load_newer")
    stale.send("undo")
    assert stale.snapshot["autosave"] == {"stale": False}
    assert texts(load(path)) == ["4-f", "7-4"]
    other.close()
    stale.widget.close()
    log = GameLog(path.with_name("game.games.jsonl"))
    assert [texts(game) for game in log.games] == [["4-f", "8-7"], ["4-f", "7-4"]]


def test_closing_a_stale_board_changes_neither_file(path):
    stale = CastleWidget(deal=99, autosave=path)
    stale.game.play("4-f")
    newer = in_another_kernel(path)
    newer.game.play("7-4")
    newer.game.new_deal(488)
    stale.close()
    assert load(path).deal == 488
    assert [texts(game) for game in newer.game_log.games] == [["4-f", "7-4"]]


def test_another_kernel_that_only_chose_an_option_leaves_this_one_free_to_go_on(path):
    first = FakeView(CastleWidget(deal=99, autosave=path))
    in_another_kernel(path).four_colour = True
    first.send("deal", number="488")
    assert (load(path).deal, first.snapshot["notice"]) == (488, None)


def test_resuming_into_a_shared_game_harms_no_other_file(path):
    other = path.with_name("other.json")
    CastleWidget(deal=488, autosave=other).game.play("6-f")
    game = Game(deal=99)
    first = FakeView(CastleWidget(game, autosave=path))
    game.play("4-f")
    second = CastleWidget(game, autosave=other)
    assert "goes on with a copy" in first.snapshot["notice"]["text"]
    game.play("3-f")
    first.move("7-4")
    assert second.game is game
    assert (texts(load(path)), texts(load(other))) == (["4-f", "7-4"], ["6-f", "3-f"])


def test_two_boards_on_one_game_share_one_file(path):
    game = Game(deal=99)
    first = FakeView(CastleWidget(game, autosave=path))
    game.play("4-f")
    second = FakeView(CastleWidget(game, autosave=path))
    assert len(load(path).moves) == 1
    first.send("deal", number="488")
    second.move("6-f")
    assert not first.snapshot["autosave"]["stale"]
    assert (first.widget.game, texts(load(path))) == (game, ["6-f"])


def test_a_game_that_a_resumed_one_replaces_is_logged(path):
    CastleWidget(deal=488, autosave=path)
    for _ in range(2):
        game = Game(deal=99)
        game.play("4-f")
        board = CastleWidget(game, autosave=path)
    assert (game.deal, [each.deal for each in board.game_log.games]) == (488, [99])


@pytest.mark.parametrize(
    "then", [lambda view: view.send("games"), lambda view: view.widget.close()]
)
def test_a_failed_save_is_tried_again(path, monkeypatch, then):
    def full(path, text):
        raise FileError("The disk is full.")

    view = FakeView(CastleWidget(deal=99, autosave=path))
    with monkeypatch.context() as patch:
        patch.setattr(save_file, "write_atomically", full)
        view.move("4-f")
    assert load(path).moves == ()
    then(view)
    assert len(load(path).moves) == 1


def test_a_script_that_ends_in_a_fast_loop_is_saved_whole(path):
    code = f"""
from castle_widget import CastleWidget
from castle_widget.widget.play import autosave
from castle_widget.widget.core import pacing
autosave.Allowance = lambda **_: pacing.Allowance(burst=0, per_second=0)
CastleWidget(deal=99, autosave={str(path)!r}).game.play("4-f 7-4")
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert len(load(path).moves) == 2


def test_a_save_that_was_put_off_is_made_with_no_view_and_no_cell(path, monkeypatch):
    monkeypatch.setattr(autosave, "Allowance", lambda **_: Allowance(burst=0, per_second=0))
    CastleWidget(deal=99, autosave=path).game.play("4-f")
    deadline = time.monotonic() + 60
    while not load(path).moves:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_options_and_notes_are_kept_unless_a_keyword_says_otherwise(path):
    view = FakeView(CastleWidget(deal=99, autosave=path, large_indices=True))
    view.send("option", option="one_tap", value=True)
    view.send("option", option="animation", value="off")
    view.send("prefer", winnable_only=True, difficulty="hard")
    view.send("note", text="Start here.")
    board = CastleWidget(autosave=path, one_tap=False)
    assert (board.large_indices, board.animation, board.difficulty) == (True, "off", "hard")
    assert (board.one_tap, board.game.note) == (False, "Start here.")
    assert CastleWidget(autosave=path, winnable_only=False).difficulty is None


def test_options_that_were_edited_wrongly_are_passed_over(path):
    options = {"animation": 5, "four_colour": True, "live_verdict": True, "later": 1}
    write_game(Game(deal=99), path, board={"options": options, "seconds": "x", "key": []})
    board = CastleWidget(autosave=path, assist=False)
    assert (board.animation, board.four_colour, board.live_verdict) == ("normal", True, False)


def test_a_stale_board_that_only_looks_back_adds_no_game_to_the_log(path):
    stale = CastleWidget(deal=99, autosave=path)
    stale.game.play("4-f 7-4")
    in_another_kernel(path).game.new_deal(5)
    stale.game.undo()
    stale.close()
    assert load(path).deal == 5
    assert [len(game.lines[0]) for game in stale.game_log.games] == [2]


def test_a_second_board_saves_only_the_options_chosen_on_it(path):
    first = CastleWidget(deal=99, autosave=path, live_verdict=True, animation="slow")
    second = CastleWidget(first.game, autosave=path, assist=False, animation="off")
    third = in_another_kernel(path)
    first.four_colour = True
    second.one_tap = True
    third.large_indices = True
    third.game.play("4-f")
    board = CastleWidget(autosave=path)
    assert (board.live_verdict, board.animation) == (True, "slow")
    assert (board.four_colour, board.one_tap, board.large_indices) == (True, True, True)


def test_undo_keeps_its_groups_when_a_game_is_resumed(path):
    start = layout("citadel", "KS QS JS", "QD KD", "KH")
    first = FakeView(CastleWidget(start, autosave=path, auto_play=True))
    first.move("1-f")
    plies = first.widget.plies
    assert plies > 1
    second = FakeView(in_another_kernel(path))
    second.send("undo")
    assert second.widget.ply == 0
    third = FakeView(in_another_kernel(path))
    third.send("redo")
    assert third.widget.ply == plies


@pytest.mark.parametrize("groups", [5, [5], [[[], "2", 1, 0, 99]], [[], [2]]])
def test_groups_that_were_edited_wrongly_are_passed_over(path, groups):
    game = Game(deal=99)
    game.play("4-f 7-4")
    write_game(game, path, board={"groups": groups})
    view = FakeView(CastleWidget(autosave=path))
    view.send("undo")
    assert view.widget.ply == 1


def test_running_the_cell_again_gives_a_second_view_of_one_game(path):
    first = FakeView(CastleWidget(deal=99, autosave=path))
    first.move("4-f")
    second = FakeView(CastleWidget(deal=99, autosave=path.parent / "." / path.name))
    assert second.widget.game is first.widget.game
    second.move("7-4")
    assert (first.snapshot["ply"], first.snapshot["notice"]) == (2, None)
    second.widget.game = Game(deal=488)
    assert first.widget.game is second.widget.game
    assert load(path).deal == 488


def test_a_changed_note_and_a_deleted_line_stay_so_in_one_entry(path):
    first = FakeView(CastleWidget(deal=99, autosave=path))
    first.move("4-f")
    first.send("undo")
    first.move("3-2")
    first.send("note", text="Old")
    second = FakeView(CastleWidget(autosave=path))
    second.send("note", text="New")
    second.send("delete_lines", layout=second.send("tree")["result"]["layout"])
    second.send("deal", number="488")
    second.widget.close()
    first.widget.close()
    (game,) = CastleWidget(autosave=path).game_log.games
    assert (game.note, len(game.lines)) == ("New", 1)


@pytest.mark.parametrize("open_board", [CastleWidget, None], ids=["this kernel", "another"])
def test_choosing_an_option_does_not_rewind_the_game(path, open_board):
    first = CastleWidget(deal=99, autosave=path)
    first.game.play("4-f 7-4")
    first.game.restart()
    second = open_board(autosave=path) if open_board else in_another_kernel(path)
    second.game.redo(2)
    first.four_colour = True
    assert texts(load(path)) == ["4-f", "7-4"]
    assert in_another_kernel(path).four_colour


def test_deleting_the_file_starts_afresh(path):
    first = FakeView(CastleWidget(deal=99, autosave=path, one_tap=True))
    first.move("4-f")
    path.unlink()
    second = CastleWidget(deal=488, autosave=path)
    assert (second.game.deal, second.moves, second.one_tap) == (488, (), False)
    assert first.widget.game is second.game
    assert load(path).deal == 488
    assert [game.deal for game in second.game_log.games] == [99]


def test_a_cell_that_builds_its_game_does_not_log_the_opening_as_a_loss(path):
    def cell():
        game = Game(deal=99)
        game.play("4-f")
        return FakeView(CastleWidget(game, autosave=path))

    cell().move("7-4")
    cell().send("deal", number="488")
    assert [texts(game) for game in cell().widget.game_log.games] == [["4-f", "7-4"]]


def test_an_earlier_board_stops_judging_when_the_present_one_does(path):
    first = CastleWidget(deal=99, autosave=path, live_verdict=True)
    second = FakeView(CastleWidget(autosave=path))
    second.send("live", on=False)
    second.send("deal", number="488")
    second.move("6-f")
    assert (first.live_verdict, first.game_log.records[-1]["helped"]) == (False, False)


def test_a_failed_save_is_told_once(path):
    view = FakeView(CastleWidget(deal=99, autosave=path))
    path.unlink()
    path.mkdir()
    reply = view.move("4-f")
    view.send("games")
    notices = {str(update["_snapshot"]["notice"]) for update in view.updates}
    assert ("error" in reply, sum("not saved" in each for each in notices)) == (False, 1)
    path.rmdir()
