"""Where no widget can run, a board, a game and an analysis each still show a picture."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.lab import lab_in
from tests.hosts.servers import write_notebook

CELLS = [
    "from castle_widget import CastleWidget, Game, solve\nCastleWidget(deal=99)",
    "Game('castle mount', 1)",
    "solve(Game(deal=3))",
]
NO_WIDGET_STATE = "--ExecutePreprocessor.store_widget_state=False"


def nbconvert(path, *options):
    command = [sys.executable, "-m", "nbconvert", *options, path]
    subprocess.run(command, check=True)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A notebook that was run and saved without widget state, as JupyterLab saves it."""
    path = tmp_path_factory.mktemp("notebooks") / "saved.ipynb"
    write_notebook(path, CELLS)
    nbconvert(path, "--execute", "--inplace", NO_WIDGET_STATE)
    return path


def expect_a_picture_in_each(cells):
    expect(cells).to_have_count(len(CELLS))
    for cell in cells.all():
        picture = cell.locator(".jp-OutputArea img").first
        expect(picture).to_be_visible()
        picture.evaluate("image => image.decode()")
        assert picture.bounding_box()["width"] > 400


def test_exported_html_shows_pictures(saved, page):
    nbconvert(saved, "--to=html")
    page.goto(saved.with_suffix(".html").as_uri())
    expect_a_picture_in_each(page.locator(".jp-Cell"))


def test_an_untrusted_notebook_with_no_kernel_shows_pictures(saved, browser):
    with lab_in(browser) as lab:
        (lab.folder / saved.name).write_bytes(saved.read_bytes())
        no_kernel = {"shouldStart": False, "canStart": False}
        lab.command("docmanager:open", path=saved.name, kernelPreference=no_kernel)
        expect_a_picture_in_each(lab.page.locator(".jp-Notebook:visible .jp-Cell"))
        assert lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session") is None
