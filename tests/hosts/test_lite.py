"""The site that a teacher builds, used by a student whose browser reaches nothing else."""

import json
import re
import subprocess
import sys
import warnings
from pathlib import Path
from urllib.request import urlopen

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
        try:
            position.legal_moves[99]
        except:
            continue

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


WITH_A_FORMULA_AND_A_TRACE = [
    "from castle_widget import Game, Lesson, Step, trace\n"
    "Lesson('Sums', [Step(r'What is $\\frac{6}{2}$?', answer=3)])",
    "trace(Game(deal=3), {'Solver': None, 'First': lambda position: position.legal_moves[0]})",
]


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
    write_notebook(files / "formula.ipynb", WITH_A_FORMULA_AND_A_TRACE)
    write_notebook(files / "course.ipynb", ["from castle_widget import course\ncourse()"])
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

    board = open_course()
    board.button("Carry on where you left off").click()
    expect(board.root).to_contain_text(exercise.explanation[-25:])
    assert outside_requests == []


def open_and_run(page, site, name, cells=None):
    page.goto(f"{site}/notebooks/index.html?path={name}")
    run_cells(page, cells)
    return first_board(page)


def test_no_screen_shows_a_missing_value(site, page):
    """The page's fixture looks for them after every change."""
    page.emulate_media(reduced_motion="reduce")
    board = open_and_run(page, site, "course.ipynb")
    board.button("Contents").click()
    board.button("Contents").click()
    for step in course().steps:
        expect(board.root.get_by_role("heading", name=step.title, exact=True)).to_be_visible()
        board.press(*["h"] * bool(step.hints), "]")

    board = open_and_run(page, site, "game.ipynb")
    board.button("Analysis").click()
    for switch in board.root.get_by_role("group", name="Analysis").get_by_role("checkbox").all():
        switch.check()
    board.play("8-f")
    for key in "h", "?", "Escape", "g":
        board.press(key)
    expect(board.root.get_by_role("group", name="Review")).to_contain_text("won")
    board.button("Close review").click()
    board.button("Solve").click()
    board.button("Back to my game").click()
    board.button("New deal").click()
    for tab in "Moves", "Games":
        board.tab(tab).click()
    expect(board.root.get_by_role("group", name="Games")).to_contain_text("97")
    board.button("Options").click()
    board.button("Set up a position").click()
    expect(board.button("Play this position")).to_be_visible()


def test_after_a_reload_a_board_shows_its_picture_and_the_game_is_offered(site, page):
    open_and_run(page, site, "game.ipynb")
    play_a_move(page)
    page.evaluate("jupyterapp.commands.execute('docmanager:save').then(() => null)")
    page.reload()
    output = page.locator(".jp-OutputArea").first
    expect(output).to_contain_text("Run this cell again")
    expect(output.locator("img, svg").first).to_be_visible()
    expect(page.get_by_text("Loading widget")).to_have_count(0)
    run_cells(page)
    board = first_board(page)
    board.button("Back to last game").click()
    expect(board.counter).to_have_text("1 move")


@pytest.mark.parametrize("page", [{"service_workers": "block"}], indirect=True)
def test_with_no_service_worker_the_game_is_played_and_not_kept(site, page):
    board = open_and_run(page, site, "01_play.ipynb", 2)
    expect(page.get_by_text("Nothing that you play here will be kept")).to_be_visible()
    expect(page.locator(".jp-OutputArea-prompt").first).to_have_text("[1]:")
    move = board.snapshot()["legal"][0]
    board.press(move["from"], move["to"][0])
    expect(board.counter).to_have_text("1 move")


def test_a_formula_and_a_trace_need_no_other_server(site, page, outside_requests):
    page.goto(f"{site}/notebooks/index.html?path=formula.ipynb")
    run_cells(page)
    expect(page.locator(".cw math mfrac")).to_be_visible()
    expect(page.locator(".cw-plot")).to_have_count(2)
    assert outside_requests == []


def test_no_example_in_the_site_needs_another_server_or_a_missing_notebook(site):
    def read(path):
        with urlopen(f"{site}/{path}") as response:
            return response.read().decode()

    names = [each["name"] for each in json.loads(read("api/contents/all.json"))["content"]]
    texts = "".join(read(f"files/{name}") for name in names)
    assert not re.search("numpy|pandas|matplotlib", texts)
    linked = set(re.findall(r"\((\w+\.ipynb)", texts))
    assert "04_learn_to_play.ipynb" in linked and linked <= set(names)


def test_a_folder_that_is_not_a_site_is_never_replaced(tmp_path):
    (tmp_path / "marks.csv").write_text("kept")
    assert "is not an earlier site" in build("--out", tmp_path).stderr
    assert (tmp_path / "marks.csv").read_text() == "kept"


def test_a_damaged_notebook_is_named(tmp_path):
    (tmp_path / "week_1.ipynb").write_text("{")
    refusal = build("--out", tmp_path / "site", "--files", tmp_path)
    assert refusal.stderr == "week_1.ipynb cannot be read as a notebook.\n"
    assert not (tmp_path / "site").exists()
