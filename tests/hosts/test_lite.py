"""The site that a teacher builds, used by a student whose browser reaches nothing else."""

import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from playwright.sync_api import expect

from castle_widget import course
from tests.hosts.playing import CELLS, ask_the_solver, first_board, play_a_move
from tests.hosts.servers import run_cells, static_files, write_notebook

pytestmark = pytest.mark.slow

WITH_NO_THREADS = """
from castle_widget import Game, load, picture, save, survey
from castle_widget.players.referee import Referee

def spin(position):
    while True:
        pass

picture(Game(deal=3), highlights="7H").save("deal.svg")
save(Game(deal=3), "game.json")
lost = survey("beleaguered castle", [3], out="survey.csv").unwinnable
ending = Referee(spin, Game(deal=3).start, move_seconds=0.2).play_out()
print("Found", load("game.json").deal, lost, ending)
"""


WITH_THE_MODULE = """
import warnings
from castle_widget import Game, solve

warnings.simplefilter("error")
analysis = solve(Game("castle mount", 600_167), nodes=5_000_000)
print(analysis.verdict, analysis.nodes, *solve(Game("castle mount", 1), nodes=10**6).moves)
"""


def build(*arguments):
    command = [sys.executable, "-m", "lite", *arguments]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Its address, which is below the server's root, as on most school sites."""
    files, root = tmp_path_factory.mktemp("files"), tmp_path_factory.mktemp("root")
    solving = "from castle_widget import Game, solve\nsolve(Game(deal=3))"
    write_notebook(files / "game.ipynb", [*CELLS, solving])
    write_notebook(files / "files.ipynb", [WITH_NO_THREADS])
    write_notebook(files / "module.ipynb", [WITH_THE_MODULE])
    built = build("--out", root / "class", "--files", files)
    assert built.returncode == 0, built.stderr
    with static_files(root) as address:
        yield f"{address}/class"


def test_a_move_and_a_solver_answer(site, page, outside_requests):
    page.goto(f"{site}/notebooks/index.html?path=game.ipynb")
    run_cells(page)
    expect(page.get_by_text("Unwinnable", exact=True)).to_be_visible()
    ask_the_solver(play_a_move(page))
    assert outside_requests == []


def test_the_browser_runs_the_module_with_the_same_results(site, page, capsys):
    with warnings.catch_warnings():
        exec(WITH_THE_MODULE, {})
    page.goto(f"{site}/notebooks/index.html?path=module.ipynb")
    run_cells(page)
    expect(page.locator(".jp-OutputArea")).to_contain_text(capsys.readouterr().out.strip())


def test_files_are_written_and_an_endless_player_is_stopped(site, page):
    page.goto(f"{site}/notebooks/index.html?path=files.ipynb")
    run_cells(page)
    expect(page.locator(".jp-OutputArea")).to_contain_text("Found 3 1 looped")


def test_the_course_marks_an_exercise_and_remembers_it(site, page, outside_requests):
    def open_course():
        page.goto(f"{site}/notebooks/index.html?path=04_learn_to_play.ipynb")
        run_cells(page, 4)
        return first_board(page)

    board = open_course()
    board.button("Next").click()
    exercise = course().steps[1]
    expect(board.root.get_by_role("heading", level=2)).to_have_text(exercise.title)
    board.rest()
    board.play(exercise.solution())
    expect(board.root).to_contain_text(exercise.explanation[-25:])

    open_course()
    results = page.locator(".jp-OutputArea tr", has_text=exercise.title)
    expect(results).to_contain_text("passed", ignore_case=True)
    assert outside_requests == []


def test_a_folder_that_is_not_a_site_is_never_replaced(tmp_path):
    (tmp_path / "marks.csv").write_text("kept")
    assert "is not an earlier site" in build("--out", tmp_path).stderr
    assert (tmp_path / "marks.csv").read_text() == "kept"


def test_a_damaged_notebook_is_named(tmp_path):
    (tmp_path / "week_1.ipynb").write_text("{")
    refusal = build("--out", tmp_path / "site", "--files", tmp_path)
    assert refusal.stderr == "week_1.ipynb cannot be read as a notebook.\n"
    assert not (tmp_path / "site").exists()
