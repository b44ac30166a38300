import os
import sys
from types import SimpleNamespace

import platformdirs
import pytest

from castle_widget import CastleError
from castle_widget.keeping import folder
from castle_widget.keeping.folder import kept_path, make_folders


def test_looking_makes_nothing(user_folder):
    assert kept_path("games", "a.json") == user_folder / "games" / "a.json"
    assert not user_folder.exists()


def test_without_the_variable_it_is_the_users_data_folder(monkeypatch):
    monkeypatch.setenv("CASTLE_WIDGET_HOME", "")
    data = platformdirs.user_data_path("castle-widget", appauthor=False)
    assert kept_path("games", "a.json") == data / "games" / "a.json"


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps each account's data folder private.")
@pytest.mark.parametrize("made_by_the_user", [False, True])
def test_only_this_account_can_reach_the_files(user_folder, made_by_the_user):
    if made_by_the_user:
        user_folder.mkdir(mode=0o755)
    make_folders(kept_path("games", "a.json"))
    assert (user_folder / "games").stat().st_mode & 0o077 == 0
    assert made_by_the_user or user_folder.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("preheated", ["True", "False"])
def test_nothing_is_kept_under_voila(monkeypatch, preheated):
    monkeypatch.setenv("VOILA_PREHEAT", preheated)
    assert kept_path("games", "a.json") is None


@pytest.mark.parametrize(("mode", "keeps"), [("run", False), ("edit", True), (None, True)])
def test_a_marimo_app_keeps_nothing_but_its_editor_does(monkeypatch, mode, keeps):
    marimo = SimpleNamespace(app_meta=lambda: SimpleNamespace(mode=mode))
    monkeypatch.setitem(sys.modules, "marimo", marimo)
    assert (kept_path("games", "a.json") is not None) == keeps


def test_jupyterlite_keeps_files_on_its_drive_if_it_has_one(monkeypatch, tmp_path):
    monkeypatch.delenv("CASTLE_WIDGET_HOME")
    monkeypatch.setattr(folder, "sys", SimpleNamespace(platform="emscripten", modules={}))
    monkeypatch.setattr(folder, "_LITE_DRIVE", drive := tmp_path / "drive")
    path = kept_path("games", "a.json")
    with pytest.raises(CastleError, match="no place to keep files"):
        make_folders(path)
    drive.mkdir()
    make_folders(path)
    assert path.parent.is_dir()
    assert drive in path.parents
