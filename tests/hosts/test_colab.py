"""A kernel with the versions that Colab has loaded before `pip install` runs."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosts.servers import write_notebook

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[2]
COLAB = Path(__file__).with_name("colab.txt")

CELLS = [
    "from castle_widget import *\nboard = CastleWidget(deal=99)\nboard",
    "course()",
    "board.game.play(solve(board.game, nodes=10**6).moves)\nassert board.status == 'won'",
    "picture(board.game.start, arrows={'4-f': 1}).save('deal.png')",
    "survey('citadel', 5, nodes=10**6, out='survey.csv')",
]


def run(*command, cwd=PROJECT):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-5000:]
    return done.stdout


def uv_pip(python, command, *arguments):
    return run(sys.executable, "-m", "uv", "pip", command, "--python", python, *arguments)


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Colab's packages first, and then ours on top of them, as a user installs it there."""
    folder = tmp_path_factory.mktemp("colab")
    run(sys.executable, "-m", "uv", "venv", "--python", sys.executable, folder)
    python = folder / "bin" / "python"
    uv_pip(python, "install", "--requirement", COLAB)
    uv_pip(python, "install", "--editable", ".[pictures]", "pytest", "hypothesis")
    return python


def test_installing_upgrades_nothing(python):
    wanted = {line for line in COLAB.read_text().splitlines() if "==" in line}
    installed = uv_pip(python, "freeze").split()
    assert {line.replace("_", "-") for line in wanted} <= set(installed)


def test_cells_run_and_a_board_carries_its_picture(python, tmp_path):
    path = tmp_path / "game.ipynb"
    write_notebook(path, CELLS)
    run(python, "-m", "nbconvert", "--execute", "--inplace", path, cwd=tmp_path)
    cells = json.loads(path.read_bytes())["cells"]
    assert [out for cell in cells for out in cell["outputs"] if out["output_type"] == "error"] == []
    for cell in cells[:2]:
        (shown,) = (output["data"] for output in cell["outputs"] if "data" in output)
        assert {"application/vnd.jupyter.widget-view+json", "text/html"} <= shown.keys()
    assert (tmp_path / "deal.png").read_bytes().startswith(b"\x89PNG")


def test_the_boards_own_tests_pass(python):
    assert " passed" in run(python, "-m", "pytest", "-q", "tests/widget/test_board.py")
