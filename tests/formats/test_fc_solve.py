"""Against the real Freecell Solver: it reads our boards, and we read its boards and solutions."""

import shutil
import subprocess

import pytest

from castle_widget import Game, NotationError, read_board, read_moves, solve
from tests.positions import reference_table

pytestmark = pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")


def fc_solve(position, options):
    game = position.variant.name.lower().replace(" ", "_")
    cells = position.variant.free_cells
    rules = f"--freecells-num {cells} --sequences-are-built-by rank" if cells else f"--game {game}"
    command = f"fc-solve {rules} -l lg --max-iters 30000 {options}".split()
    done = subprocess.run(command, input=str(position), capture_output=True, text=True, timeout=60)
    return done.stdout


def wins(position, text):
    game = Game.from_position(position)
    game.play(read_moves(text, position))
    return game.status == "won"


@pytest.mark.parametrize("options", ["-m", "-m -sn", "-m -snx", "-sam", "-sam -p -t", "-sam -sn"])
@pytest.mark.parametrize(
    "name", ["beleaguered_castle", "streets_and_alleys", "citadel", "siegecraft", "private_lane"]
)
def test_its_solutions_to_our_boards_win(name, options):
    rows = reference_table(f"verdicts/{name}.tsv")
    starts = [Game(name, row["deal"]).start for row in rows[:24] if row["verdict"] == "winnable"]
    outputs = {start: fc_solve(start, options) for start in starts[:6]}
    solved = {start: text for start, text in outputs.items() if "is solveable" in text}
    assert len(solved) >= 3
    assert all(wins(start, text) for start, text in solved.items())


def test_it_reads_a_board_with_empty_rows_as_we_mean_it():
    game = Game(deal=99)
    for move in solve(game).moves:
        if game.position.rows.count(()) < 2:
            game.play(move)
    output = fc_solve(game.position, "-sam -p")
    assert read_board(output.partition("====")[0]) == game.position
    assert wins(game.position, output)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", ["-sam", "-sam -p", "-sam -p -t"])
@pytest.mark.parametrize("name", ["stronghold", "private lane"])
def test_each_board_that_it_prints_is_the_position_reached(name, options):
    game = Game(name, 99)
    game.play(f"4-c{game.variant.free_cells}")
    first, *steps, _ = fc_solve(game.position, options).split("====================")
    assert read_board(first, name) == game.position
    for step in steps:
        move, board = step.strip("\n").split("\n", 1)
        game.play(read_moves(move, game))
        assert read_board(board, name) == game.position
    assert game.status == "won"


def test_output_with_no_moves_is_explained():
    winnable, lost = Game(deal=99).start, Game(deal=3).start
    with pytest.raises(NotationError, match="run fc-solve with -m"):
        read_moves(fc_solve(winnable, ""), winnable)
    with pytest.raises(NotationError, match="did not solve"):
        read_moves(fc_solve(lost, "-m"), lost)
