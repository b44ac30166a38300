"""What a newcomer sees of `make play`: an address, and a notebook with no pop-up."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.server import serving

PROJECT = Path(__file__).parents[2]


def test_node_takes_jupyters_scripts_in_our_venv_for_commonjs(tmp_path):
    shutil.copy(PROJECT / "package.json", tmp_path)
    script = tmp_path / ".venv" / "yarn.js"
    script.parent.mkdir()
    script.write_text("console.log(typeof require)")
    assert subprocess.check_output(["node", script], text=True) == "function\n"


@pytest.mark.slow
def test_it_starts_quietly_with_no_news_pop_up(page, tmp_path):
    recipe = subprocess.check_output(["make", "--dry-run", "play"], cwd=PROJECT, text=True)
    lines = recipe.replace("\\\n", " ").splitlines()
    command = next(shlex.split(line) for line in lines if "-m jupyterlab" in line)
    shutil.copytree(PROJECT / "examples", tmp_path / "examples")
    log = tmp_path / "terminal.txt"
    arguments = [*command[2:], "--port={port}", "--no-browser"]
    with serving(tmp_path, arguments, log=log) as address:
        page.goto(address)  # Once it answers, it has printed its address.
        page.goto(re.search(rf"{address}\S+", log.read_text())[0])
        expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible()
        expect(page.get_by_role("heading", name="Play Beleaguered Castle")).to_be_visible()
        assert page.get_by_text("Jupyter news").count() == 0
        printed = log.read_text()
    assert len(printed.splitlines()) < 15 and len(printed) < 2000, printed
