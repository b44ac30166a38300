"""No game is thrown away: the log, the way back, files, and one's own mistakes."""

import base64

import pytest

from castle_widget import CastleError, CastleWidget, Game, GameLog, replay, save
from castle_widget.keeping import log_file
from castle_widget.model.lock import holds_a_lock
from castle_widget.widget.play import recorder
from tests.positions import layout
from tests.widget.fake_view import FakeView


def logged(board, *names):
    return [tuple(record[name] for name in names) for record in board.game_log.records]


def test_a_game_that_is_left_comes_back_in_one_click():
    view = FakeView(CastleWidget(deal=1))
    view.send("deal", number="99")
    assert view.snapshot["games"]["back"] is None
    view.move("4-f")
    view.send("restart")
    view.send("deal")
    view.send("reopen", key=view.snapshot["games"]["back"])
    assert (view.widget.game.deal, view.widget.plies) == (99, 1)
    assert view.snapshot["games"]["back"] is None
    view.widget.game.play("4-f 7-4")
    view.widget.close()
    assert logged(view.widget, "deal", "moves", "helped") == [(99, 2, False)]


def test_an_unchanged_deal_number_deals_nothing():
    view = FakeView(CastleWidget(deal=99))
    view.move("4-f")
    assert view.send("deal", number="#99 ")["ok"]
    assert view.widget.moves == ("4-f",)


def test_a_win_is_logged_at_once_and_only_once(monkeypatch):
    view, now = FakeView(CastleWidget(layout("citadel", "KS QS JS"))), [0]
    monkeypatch.setattr(recorder, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    for now[0] in (5, 12, 10_000):
        view.move("1-f")
    assert logged(view.widget, "won", "moves", "seconds") == [(True, 3, 7 + 300)]
    view.send("undo")
    view.send("deal")
    assert logged(view.widget, "won", "moves") == [(True, 3)]
    listed = view.send("games")["result"]
    assert [listed[name] for name in ("played", "won", "unaided", "streak")] == [1, 1, 1, 1]


def test_help_and_the_grade_are_logged_with_their_own_game():
    view = FakeView(CastleWidget(deal=99))
    grade = view.snapshot["dealing"]["grade"]
    view.send("hint")
    view.settle()
    view.move("4-f")
    view.send("deal", number="488")
    view.move("6-f")
    view.send("deal")
    assert logged(view.widget, "helped") == [(True,), (False,)]
    assert logged(view.widget, "grade")[0] == (grade,)


def test_boards_that_share_a_game_and_a_log_enter_it_once(tmp_path):
    game, path = Game(deal=99), tmp_path / "games.jsonl"
    CastleWidget(game, game_log=path)
    CastleWidget(game, game_log=GameLog(path))
    game.play("4-f")
    game.new_deal(488)
    game.play("6-f")
    game.new_deal(1)
    assert [game.deal for game in GameLog(path).games] == [99, 488]


def test_a_log_that_cannot_be_written_says_so_and_catches_up(tmp_path, monkeypatch):
    def full(file, path):
        raise OSError(28, "No space left on device")

    view = FakeView(CastleWidget(deal=99, game_log=tmp_path / "games.jsonl"))
    view.move("4-f")
    with monkeypatch.context() as patch:
        patch.setattr(log_file.LogFile, "_append", full)
        assert view.send("deal")["ok"]
        assert "no space left" in view.snapshot["notice"]["text"]
    view.send("games")
    assert len(GameLog(tmp_path / "games.jsonl")) == 1


def test_the_log_needs_a_path_of_its_own(tmp_path):
    with pytest.raises(CastleError, match="a file of their own"):
        CastleWidget(autosave=tmp_path / "a.json", game_log=tmp_path / "a.json")
    with pytest.raises(CastleError, match="path of a file"):
        CastleWidget(game_log=5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_downloaded_game_opens_on_another_board(encoding):
    first, second = FakeView(CastleWidget(deal=99)), FakeView(CastleWidget(deal=488))
    first.widget.game.play("4-f 7-4")
    first.widget.game.note = "Écoute ♥"
    second.move("6-f")
    file = first.send("download")["result"]
    assert file["name"] == "beleaguered-castle-99.json"
    data = base64.b64encode(file["text"].encode(encoding)).decode()
    assert "cut.json: " in second.send("open_file", name="cut.json", data=data[:80])["error"]
    assert second.widget.moves == ("6-f",)
    second.send("open_file", name=file["name"], data=data)
    assert (second.widget.moves, second.widget.game.note) == (("4-f", "7-4"), "Écoute ♥")
    assert logged(second.widget, "deal") == [(488,)]


def test_losing_moves_come_back_as_exercises():
    view = FakeView(CastleWidget(deal=488))
    view.send("practise")
    view.settle()
    assert "no puzzles yet" in view.snapshot["notice"]["text"]
    assert view.snapshot["notice"]["tone"] == "info"
    view.widget.game.play("6-f 3-f 7-f")
    view.send("deal", number="99")
    view.send("practise")
    view.settle()
    lesson = view.snapshot["mode"]["snapshot"]
    move = {"type": "move", "id": "1", "revision": lesson["revision"], "move": "7-f"}
    assert view.send("practice_message", message=move)["result"]["ok"]
    assert (view.snapshot["mode"]["snapshot"]["ply"], view.widget.ply) == (1, 0)
    view.send("leave")
    assert view.snapshot["mode"] == {"name": "playing"}
    assert not FakeView(CastleWidget(deal=99, assist=False)).send("practise")["ok"]


def test_a_game_waits_while_the_logs_file_cannot_be_read(tmp_path):
    path = tmp_path / "games.jsonl"
    view = FakeView(CastleWidget(deal=99, game_log=path))
    view.move("4-f")
    path.write_text("A shopping list\n")
    view.send("deal")
    assert "not a game log" in view.snapshot["notice"]["text"]
    assert path.read_text() == "A shopping list\n"
    path.unlink()
    view.widget.close()
    assert [game.deal for game in GameLog(path).games] == [99]


def test_a_game_is_logged_as_soon_as_it_is_stuck():
    board = CastleWidget(layout("citadel", "QS KS", "QD KD KH"))
    board.game.play("2-f")
    assert logged(board, "status", "moves") == [("stuck", 1)]


def upload(view, text):
    return view.send("open_file", name="file", data=base64.b64encode(text.encode()).decode())


def helped_win(**options):
    view = FakeView(CastleWidget(layout("citadel", "KS QS"), **options))
    view.widget._session.record_help()
    view.move("1-f")
    view.move("1-f")
    return view


@pytest.mark.parametrize("same_log", [True, False])
def test_a_downloaded_win_is_logged_once_and_stays_helped(same_log):
    view = helped_win()
    text = view.send("download")["result"]["text"]
    if not same_log:
        view = FakeView(CastleWidget(deal=99, game_log=GameLog()))
    for _ in range(2):
        assert upload(view, text)["ok"]
        view.send("deal", number="488")
    assert logged(view.widget, "won", "helped") == [(True, True)]


def test_a_download_made_before_the_help_does_not_hide_it():
    view = FakeView(CastleWidget(deal=99))
    view.move("4-f")
    text = view.send("download")["result"]["text"]
    view.widget._session.record_help()
    upload(view, text)
    view.move("7-4")
    view.send("deal", number="488")
    assert logged(view.widget, "moves", "helped") == [(2, True)]


def test_a_game_that_is_saved_or_taken_from_the_log_keeps_its_entry(tmp_path):
    view = helped_win()
    save(view.widget.game, path := tmp_path / "game.json")
    view.send("deal", number="488")
    upload(view, path.read_text(encoding="utf-8"))
    view.widget.game = view.widget.game_log.games[0]
    view.widget.close()
    assert logged(view.widget, "won", "helped") == [(True, True)]


def test_a_game_left_with_only_playing_up_to_do_is_one_win():
    view = FakeView(CastleWidget(layout("citadel", "KS QS JS", "KD")))
    view.move("1-f")
    view.send("deal")
    assert logged(view.widget, "status", "moves") == [("won", 4)]
    assert view.widget.game_log.games[0].status == "won"
    view.send("reopen", key=view.snapshot["games"]["back"])
    assert view.widget.moves == ("1-f",)
    view.widget.game.play("2-f 1-f 1-f")
    assert logged(view.widget, "status", "moves") == [("won", 4)]


@pytest.mark.parametrize(
    ("table", "file", "opened"),
    [
        ("siegecraft", "siegecraft", "Siegecraft"),
        ("streets and alleys", "streets and alleys", "Streets and Alleys"),
        ("citadel", "castle mount", "Castle Mount"),
    ],
)
def test_a_board_file_opens_as_the_game_on_the_table_if_it_fits(table, file, opened):
    view, start = FakeView(CastleWidget(table, deal=1)), Game(file, 5).start
    upload(view, str(start))
    assert view.snapshot["notice"]["text"] == f"Opened file as {opened}."
    assert view.widget.game.start == start
    assert "file: " in upload(view, ": KS KS")["error"]


def test_a_game_too_large_for_the_log_is_refused_once(tmp_path, monkeypatch):
    monkeypatch.setattr(log_file, "MAX_BYTES", 5000)
    view = FakeView(CastleWidget(deal=99, game_log=tmp_path / "games.jsonl"))
    view.widget.game.note = "x" * 5000
    view.send("deal", number="488")
    assert "too large to log" in view.snapshot["notice"]["text"]
    view.move("6-f")
    assert view.snapshot["notice"] is None
    view.widget.close()
    assert [game.deal for game in GameLog(tmp_path / "games.jsonl").games] == [488]


def test_no_file_is_written_under_a_games_lock(tmp_path, monkeypatch):
    held = []
    monkeypatch.setattr("os.fsync", lambda file: held.append(holds_a_lock()))
    view = FakeView(CastleWidget(layout("citadel", "KS QS"), autosave=tmp_path / "game.json"))
    view.move("1-f")
    view.widget.game.play("1-f")
    view.send("deal", number="99")
    view.move("4-f")
    view.widget.close()
    assert len(held) >= 6
    assert not any(held)


def test_undo_keeps_its_groups_in_the_log_and_in_a_download():
    view = FakeView(CastleWidget(layout("citadel", "KS QS JS", "QD KD"), auto_play=True))
    view.move("1-f")
    assert view.widget.ply == 3
    text = view.send("download")["result"]["text"]
    view.send("deal")
    view.send("reopen", key=view.snapshot["games"]["back"])
    view.send("undo")
    assert view.widget.ply == 0
    upload(view, text)
    view.send("undo")
    assert view.widget.ply == 0


def test_the_shared_page_is_the_one_that_replay_saves(tmp_path):
    view = FakeView(CastleWidget(deal=99))
    view.move("4-f")
    view.send("note", text="A good start")
    replay(view.widget.game).save(path := tmp_path / "game.html")
    page = view.send("share")["result"]
    assert page == {"name": "beleaguered-castle-99.html", "text": path.read_text(encoding="utf-8")}
