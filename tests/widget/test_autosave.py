"""CastleWidget(autosave=path)."""

import pytest

from castle_widget import CastleError, CastleWidget, Game, load
from castle_widget.widget import autosave
from castle_widget.widget.pacing import Allowance
from tests.widget.fake_view import FakeView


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
