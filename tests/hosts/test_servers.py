"""The hosts that run Python on a server. `make test-hosts` installs them."""

import pytest
from playwright.sync_api import expect

from castle_widget import Game, course
from castle_widget.display.svg.position import position_in_words
from tests.hosts.playing import CELLS, ask_the_solver, play_a_move
from tests.hosts.servers import marimo, notebook_7, voila, write_notebook

pytestmark = pytest.mark.slow

MARIMO_NOTEBOOK = """
import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo
    from castle_widget import CastleWidget, solve

    board = mo.ui.anywidget(CastleWidget(deal=97))
    board
    return board, mo, solve


@app.cell
def _(board, mo):
    mo.plain_text(f"Python saw {board.moves}")
    return


@app.cell
def _(board):
    board.game
    return


@app.cell
def _(board, solve):
    solve(board.game)
    return


@app.cell
def _():
    from castle_widget import course

    course()
    return
"""


@pytest.mark.parametrize("host", [notebook_7, voila])
def test_a_move_and_a_solver_answer(host, page, tmp_path):
    write_notebook(tmp_path / "game.ipynb", CELLS)
    with host(page, tmp_path, "game.ipynb"):
        ask_the_solver(play_a_move(page))
    # Voila's visitors share one account, so a move by hand is not kept there.
    assert (tmp_path / "kept").exists() == (host is notebook_7)


def test_marimo_runs_dependent_cells_again_after_a_move(page, tmp_path):
    (tmp_path / "game.py").write_text(MARIMO_NOTEBOOK)
    with marimo(page, tmp_path, "game.py"):
        # The course is the last cell. Until it shows, the kernel is too busy to take a move.
        expect(page.locator(".cw").last).to_contain_text(course().steps[0].title)
        board = play_a_move(page)
        pictured = page.get_by_role("img", name="Foundations:").first
        expect(pictured).to_have_accessible_name(
            position_in_words(Game(deal=97).position.after("8-f"))
        )
        expect(page.get_by_text("Key positions")).to_be_attached()
        ask_the_solver(board)
    assert not (tmp_path / "kept").exists()
