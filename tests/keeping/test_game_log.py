import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from castle_widget import CastleError, Game, GameLog, save
from tests.positions import layout

SAMPLE = Path(__file__).parents[1] / "formats" / "samples" / "game_log_version_1.jsonl"


def played(deal, moves):
    game = Game(deal=deal)
    game.play(moves)
    return game


def won():
    game = Game.from_position(layout("citadel", "KS QS", ""))
    game.play("1-f 1-f")
    return game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.jsonl"


def test_version_1_opens():
    log = GameLog(SAMPLE)
    first, second = log.records
    assert first | {"ended": None} == {
        "ended": None,
        "game": "Siegecraft",
        "deal": 99,
        "grade": "easy",
        "status": "playing",
        "won": False,
        "moves": 2,
        "seconds": 61.5,
        "helped": True,
    }
    assert (second["won"], second["deal"], second["seconds"]) == (True, None, None)
    assert [str(move) for move in log.games[0].moves] == ["4-f", "1-c"]
    assert log.games[1].status == "won"


@pytest.mark.parametrize("on_disk", [False, True])
def test_a_game_is_kept_whole_and_apart(path, on_disk):
    log, game = GameLog(path if on_disk else None), played(99, "4-f 7-4")
    game.note = "試す\u2028"
    game.undo()
    game.play("3-2")
    lines = game.lines
    log.add(game)
    game.new_deal(1)
    log.games[0].undo()
    (kept,) = (GameLog(path) if on_disk else log).games
    assert (kept.deal, kept.lines, kept.moves) == (99, lines, lines[0])
    kept.switch(1)
    assert kept.note == "試す\u2028"


def test_a_key_replaces_its_game_by_appending(path):
    log, game = GameLog(path), played(99, "4-f")
    key = log.add(game)
    log.add(won())
    before = path.read_bytes()
    game.play("7-4")
    log.add(game, key=key)
    assert path.read_bytes().startswith(before)
    for view in log, GameLog(path):
        assert [(record["deal"], record["moves"]) for record in view.records] == [
            (None, 2),
            (99, 2),
        ]
        assert view._book.entries()[-1].key == key


def test_looking_back_over_a_win_leaves_it_won(path):
    log, game = GameLog(path), won()
    key = log.add(game, seconds=5)
    game.restart()
    log.add(game, seconds=90, helped=True, key=key)
    assert path.read_text().count("\n") == 1
    game.play("1-2")
    log.add(game, seconds=99, key=key)
    (record,) = log.records
    assert (record["won"], record["seconds"], record["helped"]) == (True, 5, False)
    assert (log.games[0].status, len(log.games[0].lines)) == ("won", 2)


def test_kernels_share_a_file(path):
    code = (
        "import sys; from castle_widget import *; log = GameLog(sys.argv[1])\n"
        "for deal in range(int(sys.argv[2]), 31, 2): log.add(Game(deal=deal))"
    )
    log = GameLog(path)
    kernels = [subprocess.Popen([sys.executable, "-c", code, path, first]) for first in "12"]
    assert [kernel.wait() for kernel in kernels] == [0, 0]
    assert sorted(record["deal"] for record in log.records) == list(range(1, 31))


@pytest.mark.parametrize("kept", [1, 20, 300, -2])
@pytest.mark.parametrize("whole", [0, 1])
@pytest.mark.filterwarnings("error")
def test_a_line_cut_short_costs_only_its_own_game(path, kept, whole):
    line = SAMPLE.read_bytes().splitlines(keepends=True)
    path.write_bytes(line[0] * whole + line[1][:kept])
    log = GameLog(path)
    assert len(log) == whole
    log.add(played(1, ()))
    assert [record["deal"] for record in GameLog(path).records] == [99] * whole + [1]
    assert log.records == GameLog(path).records


def test_a_log_that_an_editor_saved(path):
    path.write_bytes(SAMPLE.read_bytes())
    log = GameLog(path)
    first, second = SAMPLE.read_text().splitlines()
    bad = json.dumps(json.loads(first) | {"seconds": "soon"})
    path.write_bytes(f"\ufeff{second}\r\n\r\n{bad}\r\nhello\r\n{first},\n{first}".encode())
    with pytest.warns(UserWarning, match="Line [345] .* passed over") as warned:
        assert [record["won"] for record in log.records] == [True, False]
    assert len(warned) == 3


def test_other_files_are_refused_and_left_alone(path):
    save(Game(), path)
    with pytest.raises(CastleError, match=r"games\.jsonl: This is not a game log"):
        GameLog(path)
    path.write_text(SAMPLE.read_text().replace('"version": 1', '"version": 9'))
    with pytest.raises(CastleError, match="newer format"):
        GameLog(path)
    with pytest.raises(FileNotFoundError, match="Cannot write"):
        GameLog(path.parent / "absent" / "log")


def test_a_game_that_a_full_disk_refused_goes_in_later(path, monkeypatch):
    def fail(_):
        path.write_bytes(path.read_bytes()[:50])
        raise OSError(errno.ENOSPC, "No space left")

    log = GameLog(path)
    with monkeypatch.context() as patch, pytest.raises(CastleError, match="no space left"):
        patch.setattr(os, "fsync", fail)
        log.add(played(99, "4-f"))
    assert len(log) == 1
    log.add(won())
    assert [record["won"] for record in GameLog(path).records] == [False, True]


def test_the_picture_counts_wins_streaks_and_help():
    log = GameLog()
    assert "No games yet" in log._repr_html_()
    for seconds in 60, 70, 3700:
        log.add(won(), seconds=seconds, grade="easy", helped=seconds > 99)
    log.add(played(99, "4-f"))
    log.add(won())
    html = log._repr_html_()
    for words in "4 of 5 games won", "1 now, and 3 at best", ">2 of 2<", ">1:10<", ">1:01:40<":
        assert words in html
    assert repr(log) == "<GameLog: 5 games, 4 won>"


def test_puzzles_are_the_positions_before_losing_moves():
    log = GameLog()
    log.add(won())
    log.add(played(3, Game(deal=3).legal_moves[0]))
    with pytest.raises(CastleError, match="no logged game was thrown away"):
        log.puzzles(3)
    log.add(played(488, "6-f 3-f 7-f"))
    regretted = played(6, "7-2")
    regretted.undo()
    log.add(regretted)
    log.add(regretted)
    lesson = log.puzzles(3)
    assert [step.position for step in lesson.steps] == [
        regretted.start,
        played(488, "6-f 3-f").position,
    ]
    assert not lesson.steps[1].check("7-f")
    assert lesson.steps[1].check(lesson.steps[1].solution())
    assert len(log.puzzles(1).steps) == 1


def test_version_2_opens_with_its_solved_exercises():
    log = GameLog(SAMPLE.with_name("game_log_version_2.jsonl"))
    assert (log._book.is_solved("0123456789abcdef"), log._book.is_solved("f" * 16)) == (True, False)
    assert [record["deal"] for record in log.records] == [99]


def test_a_solved_exercise_is_written_once_and_is_no_game(path):
    log, other = GameLog(path), GameLog(path)
    for _ in range(2):
        log._book.note_solved("ab" * 8)
    assert (other._book.is_solved("ab" * 8), len(other), path.read_bytes().count(b"\n")) == (
        True,
        0,
        1,
    )


def test_a_game_over_the_limit_is_refused_and_leaves_the_log_usable(path):
    game = Game("siegecraft", 99)
    game.play("4-f 7-4")
    for move in ["4-c", "c1-4"] * 140:
        game.play(move)
        game.note = "♥" * 10_000
    log = GameLog(path)
    with pytest.raises(CastleError, match="too large to log: the limit is 16 MB"):
        log.add(game)
    log.add(won())
    assert len(log) == len(GameLog(path)) == 1


def test_a_line_over_the_limit_costs_only_its_own_game(path):
    first, second = SAMPLE.read_bytes().splitlines(keepends=True)
    path.write_bytes(first[:-2] + b', "padding": "' + b"x" * 17_000_000 + b'"}\n' + second)
    with pytest.warns(UserWarning, match="Line 1 is passed over. It is over the limit") as warned:
        assert [record["won"] for record in GameLog(path).records] == [True]
    assert len(warned) == 1


@pytest.mark.parametrize("filler", [b"\0", b" " * 999 + b"\n"], ids=["zeros", "blank lines"])
def test_a_large_file_of_nothing_is_no_log(path, filler):
    path.write_bytes(filler * (2_000_000 // len(filler)))
    with pytest.raises(CastleError, match="not a game log"):
        GameLog(path)


def test_version_3_opens():
    (record,) = GameLog(SAMPLE.with_name("game_log_version_3.jsonl")).records
    assert (record["deal"], record["moves"], record["seconds"]) == (99, 2, 61.5)
    assert "." not in record["ended"]


def test_the_picture_tells_games_thrown_away_from_those_that_could_not_be_won():
    log = GameLog()
    log.add(played(99, "4-f"))
    log.add(played(3, Game(deal=3).legal_moves[0]))
    unlisted = Game(deal=10**12)
    unlisted.play(unlisted.legal_moves[0])
    log.add(unlisted, grade="unknown")
    for _ in range(3):
        log.add(won())
    html = log._repr_html_()
    for words in "1 thrown away", "1 that could never be won", "1 for which it is unknown":
        assert words in html
    assert "It ends at 75%" in html
