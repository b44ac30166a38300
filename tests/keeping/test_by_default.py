"""With no options, a board keeps what a person does, and nothing that only code did."""

import base64
import json
import subprocess
import sys

import pytest

from castle_widget import CastleWidget, Game, GameLog, load, replay
from castle_widget.keeping import log_file, logbook
from tests.positions import layout
from tests.widget.fake_view import FakeView

SHUTTLE = layout("citadel", "KS QS", "KD", "KH QH", "KC")


def new_kernel(*arguments, **keywords):
    """A board that knows only what is on disk."""
    logbook._kept_file.cache_clear()
    return FakeView(CastleWidget(*arguments, **keywords))


def kept():
    games = new_kernel(deal=1).widget.game_log.games
    return [" ".join(map(str, game.moves)) for game in games]


def go_back(view):
    assert view.send("reopen", key=view.snapshot["games"]["back"])["ok"]


def test_moves_and_notes_outlive_a_process_that_is_killed():
    code = """
from castle_widget import CastleWidget
from tests.widget.fake_view import FakeView
view = FakeView(CastleWidget(deal=99))
view.move("4-f"), view.move("7-4"), view.send("undo"), view.send("note", text="Here")
print(flush=True)
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:
        process.stdout.readline()
        process.kill()
    view = new_kernel(deal=488)
    assert (view.widget.game.deal, view.widget.moves) == (488, ())
    go_back(view)
    assert (view.widget.moves, view.widget.plies, view.widget.game.note) == (("4-f",), 2, "Here")
    view.move("7-4")
    assert kept() == ["4-f 7-4"]


def test_what_only_code_did_is_in_that_boards_memory_alone(user_folder):
    view = new_kernel(deal=488)
    view.widget.game.play("6-f 3-f 7-f")
    view.widget.game.note = "From a cell"
    view.send("undo")
    view.send("deal", number="99")
    lesson = view.widget.game_log.puzzles()
    assert lesson.submit(1, lesson.steps[0].solution())
    view.widget.close()
    assert [record["deal"] for record in view.widget.game_log.records] == [488]
    assert not user_folder.exists()
    assert kept() == []


def test_games_by_hand_and_by_code_are_listed_in_the_order_of_play():
    view = new_kernel(deal=99)
    view.move("4-f")
    view.send("deal", number="488")
    view.widget.game.play("6-f")
    view.send("deal", number="6")
    view.move("7-2")
    assert [record["deal"] for record in view.widget.game_log.records] == [99, 488, 6]
    assert kept() == ["4-f", "7-2"]


def test_a_log_of_ones_own_starts_empty_and_keeps_nothing():
    new_kernel(deal=99).move("4-f")
    view = new_kernel(deal=488, game_log=GameLog())
    assert (len(view.widget.game_log), view.snapshot["games"]["back"]) == (0, None)
    view.move("6-f")
    view.widget.close()
    assert kept() == ["4-f"]


def test_a_web_app_keeps_and_offers_nothing(monkeypatch):
    new_kernel(deal=99).move("4-f")
    with monkeypatch.context() as patch:
        patch.setenv("VOILA_PREHEAT", "False")
        view = new_kernel(deal=488)
        assert (len(view.widget.game_log), view.snapshot["games"]["back"]) == (0, None)
        view.move("6-f")
    assert kept() == ["4-f"]


def test_a_folder_that_cannot_be_written_is_spoken_of_once(user_folder):
    user_folder.write_text("A file is in the way.")
    view = new_kernel(deal=99)
    assert view.move("4-f")["ok"]
    assert "not being kept" in view.snapshot["notice"]["text"]
    view.move("7-4")
    assert view.snapshot["notice"] is None
    listed = view.send("games")["result"]
    assert (listed["kept"], len(listed["recent"])) == (False, 1)
    user_folder.unlink()
    view.move("8-4")
    assert kept() == ["4-f 7-4 8-4"]


def test_the_folder_stays_small_and_keeps_old_games_that_have_notes(user_folder, monkeypatch):
    monkeypatch.setattr(log_file, "MOST_KEPT", 2)
    monkeypatch.setattr("os.fsync", lambda file: None)
    view, other = new_kernel(deal=99), new_kernel(deal=1).widget.game_log
    view.send("note", text="Keep me")
    for deal, move in ("488", "6-f"), ("6", "7-2"):
        view.send("deal", number=deal)
        view.move(move)
    assert len(other) == 3
    view.widget.game = SHUTTLE
    for move in ["1-2", "2-1"] * 100:
        view.move(move)
    assert sum(file.stat().st_size for file in user_folder.rglob("*.*")) < 60_000
    assert [(each["deal"], each["moves"]) for each in other.records] == [
        (99, 0),
        (6, 1),
        (None, 206),
    ]


def test_deleting_the_folder_empties_the_log(user_folder):
    view = new_kernel(deal=99)
    view.move("4-f")
    (user_folder / "games" / "games.jsonl").unlink()
    assert len(view.widget.game_log) == 0


def test_two_kernels_that_take_one_game_different_ways_lose_neither():
    first = new_kernel(deal=99)
    first.move("4-f")
    go_back(second := new_kernel(deal=1))
    second.move("7-4")
    first.send("undo")
    first.send("redo")
    assert kept() == ["4-f 7-4"]
    first.move("3-2")
    second.move("8-4")
    assert kept() == ["4-f 3-2", "4-f 7-4 8-4"]


def test_an_earlier_board_offers_the_newer_version_of_its_game():
    first = FakeView(CastleWidget(deal=99))
    first.move("4-f")
    go_back(second := FakeView(CastleWidget(deal=1)))
    assert first.snapshot["games"]["newer"] is None
    second.move("7-4")
    first.send("reopen", key=first.snapshot["games"]["newer"])
    assert (first.widget.moves, first.snapshot["games"]["newer"]) == (("4-f", "7-4"), None)
    assert kept() == ["4-f 7-4"]


def test_an_older_download_leaves_the_newer_work_a_press_away():
    view = new_kernel(deal=99)
    view.move("4-f")
    data = base64.b64encode(view.send("download")["result"]["text"].encode()).decode()
    view.move("7-4")
    view.send("open_file", name="old.json", data=data)
    (listed,) = view.send("games")["result"]["recent"]
    assert (view.widget.ply, listed["present"]) == (1, False)
    view.send("reopen", key=listed["key"])
    assert view.widget.moves == ("4-f", "7-4")
    assert kept() == ["4-f 7-4"]


def test_an_open_games_tab_hears_of_another_boards_game():
    watching, playing = FakeView(CastleWidget(deal=1)), FakeView(CastleWidget(deal=99))
    watching.send("games")
    version = watching.snapshot["games"]["version"]
    playing.move("4-f")
    assert watching.snapshot["games"]["version"] != version
    assert len(watching.send("games")["result"]["recent"]) == 1


def test_a_note_on_a_won_game_is_kept_with_its_win():
    view = new_kernel(layout("citadel", "KS QS"))
    view.move("1-f")
    view.move("1-f")
    view.send("note", text="At last")
    for log in view.widget.game_log, new_kernel(deal=1).widget.game_log:
        assert [(game.status, game.note) for game in log.games] == [("won", "At last")]


def test_removing_the_only_note_is_kept_too():
    view = new_kernel(deal=99)
    view.send("note", text="Oops")
    view.send("note", text="")
    assert [game.note for game in view.widget.game_log.games] == [""]


def test_the_main_line_outlasts_a_note_on_a_side_line(tmp_path):
    view = new_kernel(deal=99, autosave=(path := tmp_path / "game.json"))
    view.move("3-2")
    view.send("undo")
    view.move("4-f")
    view.send("go_to", layout=view.send("tree")["result"]["layout"], line=1, ply=1)
    view.send("note", text="A dead end")
    rows = view.send("tree")["result"]["rows"]
    assert rows[0]["moves"][1]["text"] == "4-f"
    page = view.send("share")["result"]["text"]
    assert page.index('"4-f"') < page.index('"3-2"')
    replay(load(path)).save(tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text(encoding="utf-8") == page
    view.widget.close()
    go_back(from_log := new_kernel(deal=1))
    for other in new_kernel(autosave=path), from_log:
        assert other.send("tree")["result"]["rows"] == rows


def test_a_newcomer_is_dealt_easy_games():
    grades = {new_kernel().snapshot["dealing"]["grade"] for _ in range(10)}
    assert grades == {"easy"}
    assert new_kernel(difficulty="hard").snapshot["dealing"]["grade"] == "hard"
    (view := new_kernel(deal=99)).move("4-f")
    for _ in range(40):
        view.send("deal")
        grades.add(view.snapshot["dealing"]["grade"])
    assert len(grades) > 1


def test_a_restarted_game_says_how_far_it_got():
    view = new_kernel(deal=99)
    view.move("4-f")
    view.move("7-4")
    view.send("restart")
    assert view.send("games")["result"]["played"] == 0
    view.send("deal")
    (listed,) = view.send("games")["result"]["recent"]
    assert (listed["restarted"], listed["outcome"]) == (2, "thrown away")


def test_set_ups_are_kept_and_listed_with_their_free_cards():
    view = new_kernel(deal=99)
    view.send("edit")
    view.send("edit_paste", text=str(Game(deal=488).start), layout="")
    view.send("edit_accept")
    (listed,) = new_kernel(deal=1).send("games")["result"]["recent"]
    assert listed["cards"] == [str(row[-1]) for row in Game(deal=488).start.rows]
    assert not listed["played"]


@pytest.mark.filterwarnings("error::UserWarning")
def test_kernels_share_the_folder_while_one_clears_out_old_lines(user_folder):
    code = """
import sys
from castle_widget import CastleWidget
from tests.widget.fake_view import FakeView
view = FakeView(CastleWidget(deal=99, assist=False))
for number in range(30):
    view.send("deal", number=str(int(sys.argv[1]) + number))
    for text in "x" * 3000, "y" * 3000, "Done":
        view.send("note", text=text)
"""
    kernels = [subprocess.Popen([sys.executable, "-c", code, first]) for first in ("100", "200")]
    assert [kernel.wait() for kernel in kernels] == [0, 0]
    assert [game.note for game in new_kernel(deal=1).widget.game_log.games] == ["Done"] * 60
    lines = (user_folder / "games" / "games.jsonl").read_bytes().splitlines()
    assert len([json.loads(line) for line in lines]) < 180
