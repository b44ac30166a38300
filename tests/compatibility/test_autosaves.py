"""Files that a board's autosave wrote, in each version of the saved game, still resume."""

import shutil
from pathlib import Path

import pytest

from castle_widget import CastleWidget, load

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize(
    ("version", "one_tap", "difficulty", "helped"),
    [(1, False, None, False), (2, True, "hard", True)],
)
def test_an_autosave_resumes_whole(tmp_path, version, one_tap, difficulty, helped):
    path = shutil.copy(SAMPLES / f"autosave_{version}.json", tmp_path)
    board = CastleWidget(autosave=path)
    assert (board.game.deal, board.moves, board.plies) == (99, ("4-f", "7-4"), 3)
    assert (board.one_tap, board.difficulty) == (one_tap, difficulty)
    board.game.redo()
    board.close()
    assert len(load(path).moves) == 3
    assert board.game_log.records[0]["helped"] == helped
