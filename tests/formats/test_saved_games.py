import errno
import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from castle_widget import CastleError, Game, GameLog, Variant, load, read_board, save
from castle_widget.formats import text as limits
from castle_widget.formats.files import locked, write_atomically
from castle_widget.formats.saved_games import read_saved_game, write_game
from castle_widget.model.game import history_of
from tests.positions import REFERENCE, games

SAMPLE = Path(__file__).parent / "samples" / "game_version_1.json"
TREE = SAMPLE.with_name("game_version_2.json")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("games") / "game.json"


def history(game):
    """Everything that a game holds, its redo tail included."""
    twin = game.copy()
    try:
        while True:
            twin.redo()
    except CastleError:
        return (
            game.start,
            game.deal,
            game.moves,
            twin.moves,
            game.lines,
            history_of(game).branches(),
        )


@given(game=games, undone=st.integers(0, 5))
def test_a_game_survives_saving_and_pickling(path, game, undone):
    game.undo(min(undone, len(game.moves)))
    save(game, path)
    assert history(load(path)) == history(game)
    assert history(pickle.loads(pickle.dumps(game))) == history(game)
    assert pickle.loads(pickle.dumps(game.position)) == game.position


@pytest.mark.parametrize("deal", ["ms7", 10**20 - 1, None])
def test_every_kind_of_deal_is_kept(path, deal):
    game = Game(deal=deal) if deal else Game.from_position(Game(deal=5).start)
    save(game, str(path))
    assert (load(path).deal, load(path).start) == (deal, game.start)


def test_version_1_stays_as_it_is(path):
    game = Game(Variant.named("beleaguered castle").replace(take_back=True), 99)
    game.play("4-f 7-4 3-2 f3-5 5-f")
    game.undo(2)
    assert history(load(SAMPLE)) == history(game)


def branched():
    game = Game("private lane", 99)
    game.note = "Начало"
    game.play("1-c 2-c")
    game.note = "Both free cells are full."
    game.undo()
    game.play("3-c2")
    game.restart()
    game.play("4-c2 5-c")
    game.undo(2)
    game.play("1-c 3-c2")
    game.undo(2)
    game.play("1-c")
    game.undo()
    return game


def test_version_3_stays_as_it_is(path):
    game, sample = branched(), SAMPLE.with_name("game_version_3.json")
    history_of(game).tree.order = history_of(game).leaves()[::-1]
    write_game(game, path, board={"key": "0123456789abcdef", "helped": True})
    assert path.read_text() == sample.read_text()
    loaded = history_of(load(sample))
    assert loaded.laid_out() == loaded.leaves()[::-1]
    assert (loaded.facts.key, loaded.facts.helped) == ("0123456789abcdef", True)
    # Autosave files hold digests, so the digest of a game must never change.
    assert loaded.tree.digest() == "86046f0c2ff24e65"


@pytest.mark.parametrize("order", [5, [9, -1], [[0]], [True, "1"]])
def test_a_damaged_order_of_lines_is_passed_over(path, order):
    path.write_text(json.dumps(json.loads(TREE.read_text()) | {"order": order}))
    loaded = history_of(load(path))
    assert loaded.laid_out() == loaded.leaves()


@pytest.mark.parametrize("note", ["می\u200cخواهم", "one\u2028two"])
def test_json_that_another_program_saved_again_keeps_its_notes(tmp_path, note):
    game = Game(deal=99)
    game.note = note
    save(game, path := tmp_path / "game.json")
    GameLog(log := tmp_path / "log.jsonl").add(game)
    for file in path, log:
        file.write_bytes(json.dumps(json.loads(file.read_bytes()), ensure_ascii=False).encode())
    assert load(path).note == GameLog(log).games[0].note == note


@pytest.mark.parametrize(
    "other",
    ['{"format": "castle-widget results"}', "A list", str(Game(deal=1).start), '{"cells": []}'],
)
def test_save_replaces_a_saved_game_and_nothing_else(tmp_path, other):
    (path := tmp_path / "work").write_text(other)
    with pytest.raises(CastleError, match="is not a saved game, and would be lost"):
        save(Game(deal=1), path)
    assert path.read_text() == other


def test_version_2_stays_as_it_is(path):
    assert history(load(TREE)) == history(branched())
    assert read_saved_game(TREE).board == {"auto_play": True}
    assert read_saved_game(SAMPLE).board == {}
    with pytest.raises(CastleError, match="a board, not a saved game"):
        read_saved_game(REFERENCE / "boards/same/plain.txt")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"side_lines": [{"line": 1, "ply": 0, "moves": ["4-c"]}]}, "cannot leave line 1"),
        ({"side_lines": [{"line": 0, "ply": 0, "moves": ["1-c"]}]}, "line 1: It does not differ"),
        ({"side_lines": [{"line": 0, "ply": 0, "moves": ["c1-f"]}]}, "line 1: Move 1 .* no card"),
        ({"side_lines": ["4-c"]}, "line 1: It should be an object"),
        ({"notes": {"9": "x"}}, "no move 9"),
        ({"notes": {"x": "x"}}, "not under 'x'"),
        ({"notes": {"0": 5}}, "A note is text"),
    ],
)
def test_a_damaged_tree_is_refused_by_name(path, change, message):
    path.write_text(json.dumps(json.loads(TREE.read_text()) | change))
    with pytest.raises(CastleError, match=f"damaged: .*{message}"):
        load(path)


def test_saving_under_a_pictures_name_points_to_picture(tmp_path):
    with pytest.warns(UserWarning, match=r"pic\.svg is no picture.*picture\(game\)") as warned:
        save(Game(deal=1), tmp_path / "pic.svg")
    assert warned[0].filename == __file__
    assert load(tmp_path / "pic.svg").deal == 1


@pytest.mark.parametrize("wrapping", ["```json\n{}```\n", "// my game\n{}", "\ufeff{}"])
def test_a_pasted_game_keeps_its_moves(path, wrapping):
    path.write_text(wrapping.format(SAMPLE.read_text()), encoding="utf-16", newline="\r\n")
    assert history(load(path)) == history(load(SAMPLE))


def test_a_board_file_loads_as_a_new_game():
    for board in (REFERENCE / "boards" / "same").iterdir():
        game = load(board, "citadel")
        assert (game.deal, game.variant.name) == (None, "Citadel")
        assert game.start.rows == Game(deal=99).start.rows


def test_a_long_game(path):
    game = Game(Variant.named("beleaguered castle").replace(take_back=True), 99)
    game.play("4-f " + "f3-5 5-f " * 5_000)
    save(game, path)
    assert load(path).moves == game.moves


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 4}, "newer format .version 4.* Upgrade"),
        ({"version": True}, 'its "version" is True'),
        ({"format": "other"}, "not a saved game"),
        ({"rules": {"game": "Citadel"}}, 'damaged. It has no "rows"'),
        ({"rules": []}, '"rules" should be an object'),
        ({"deal": "98"}, "not those of deal 98"),
        ({"start": [": KD"]}, "damaged. This board has one row"),
        ({"moves": ["4-f 1-2"]}, "damaged. Move 2 .* cannot go on"),
        ({"redo": "4-f"}, '"redo" should be a list'),
    ],
)
def test_damage_is_refused_by_name(path, change, message):
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | change))
    with pytest.raises(CastleError, match=f"game.json: .*{message}"):
        load(path)


def test_no_part_of_a_saved_game_passes_for_a_game(path):
    text = SAMPLE.read_text().strip()
    for cut in range(1, len(text), 3):
        for part in text[:cut], text[cut:]:
            path.write_text(part)
            with pytest.raises(CastleError):
                load(path)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)


@given(data=st.data(), value=values)
def test_any_value_in_any_field_gives_a_game_or_a_refusal(path, data, value):
    document = json.loads(TREE.read_text())
    parts = [document["rules"], document["notes"], *document["side_lines"]]
    holder = data.draw(st.sampled_from([document, *parts]))
    holder[data.draw(st.sampled_from(sorted(holder)))] = value
    path.write_text(json.dumps(document))
    try:
        assert load(path).start.rows == branched().start.rows
    except CastleError as error:
        assert "game.json" in str(error)


def test_mistaken_calls(tmp_path):
    with pytest.raises(CastleError, match=r"saved game of Beleaguered Castle .* not of Citadel"):
        load(SAMPLE, "citadel")
    with pytest.raises(CastleError, match="read it with load"):
        read_board(SAMPLE.read_text())
    with pytest.raises(CastleError, match="needs a Game"):
        save(tmp_path / "game.json", Game())
    with pytest.raises(CastleError, match="path of a file is needed"):
        load(SAMPLE.read_text())
    for kind in CastleError, FileNotFoundError:
        with pytest.raises(kind, match=r"Cannot read .*absent\.json"):
            load(tmp_path / "absent.json")
        with pytest.raises(kind, match="Cannot write"):
            save(Game(), tmp_path / "absent" / "game.json")
    with pytest.raises(CastleError, match="a folder"):
        save(Game(), tmp_path)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="It needs a limit on the address space.")
def test_a_game_at_the_limit_of_moves_loads_in_a_gigabyte(tmp_path):
    save(Game(deal=13), path := tmp_path / "game.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"moves": ["5-4 4-5"] * 500_000}))
    code = (
        "import resource, sys, castle_widget\n"
        "resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))\n"
        "assert castle_widget.load(sys.argv[1]).ply == 1_000_000"
    )
    subprocess.run([sys.executable, "-c", code, path], check=True)


def test_limits(path, monkeypatch):
    path.write_bytes(b" " * (limits.MAX_BYTES + 1))
    with pytest.raises(CastleError, match="too large"):
        load(path)
    path.unlink()
    game = load(SAMPLE)
    monkeypatch.setattr(limits, "MAX_MOVES", 4)
    for attempt in (lambda: load(SAMPLE)), (lambda: save(game, path)):
        with pytest.raises(CastleError, match="too many moves"):
            attempt()


@pytest.mark.parametrize(
    ("failure", "seen"),
    [
        (OSError(errno.ENOSPC, "No space left"), CastleError),
        (KeyboardInterrupt(), KeyboardInterrupt),
    ],
)
def test_a_failed_save_leaves_the_earlier_one(tmp_path, monkeypatch, failure, seen):
    def fail(_):
        raise failure

    path = tmp_path / "game.json"
    save(Game(deal=1), path)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(seen):
        save(Game(deal=2), path)
    assert load(path).deal == 1
    assert list(tmp_path.iterdir()) == [path]


@posix_only
def test_saving_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_atomically(link, "new\r\n")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new\r\n", 0o600)


def test_a_file_that_another_program_holds_is_tried_again(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "In use")] * 2

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    write_atomically(tmp_path / "a", "new")
    refusals += [PermissionError(errno.EACCES, "In use")] * 99
    with pytest.raises(CastleError, match="in use"):
        write_atomically(tmp_path / "a", "newer")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["new"]


def test_a_lock_is_for_one_file_and_one_holder(tmp_path):
    first, second = (tmp_path / ("long" * 20 + end) for end in "12")
    with locked(first), locked(second, seconds=0), pytest.raises(OSError, match="another cell"):
        locked(first, seconds=0).__enter__()
    with locked(first, seconds=0), pytest.raises(FileNotFoundError):
        locked(tmp_path / "absent" / "a").__enter__()


@pytest.mark.skipif(sys.platform == "win32", reason="It stands in for a POSIX call.")
def test_a_file_system_with_no_locks_is_still_written_to(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", refuse)
    with locked(path := tmp_path / "a"):
        write_atomically(path, "kept")
    assert path.read_text(encoding="utf-8") == "kept"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions.")
def test_a_lock_file_shuts_no_other_account_out(tmp_path, monkeypatch):
    def refuse(name, *arguments, **keywords):
        raise PermissionError(errno.EACCES, "Permission denied", name)

    with locked(path := tmp_path / "a"):
        (lock,) = tmp_path.iterdir()
        assert lock.stat().st_mode & 0o666 == 0o666
    # Another account's lock file, from a release that made them private, cannot be opened.
    lock.touch()
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)
        with locked(path, seconds=0):
            path.write_text("kept", encoding="utf-8")
    assert path.read_text(encoding="utf-8") == "kept"


def test_saving_under_a_pages_name_points_to_replay(tmp_path):
    with pytest.warns(UserWarning, match=r"no web page.*replay\(game\)\.save"):
        save(Game(deal=99), tmp_path / "game.HTML")
    assert load(tmp_path / "game.HTML").deal == 99
