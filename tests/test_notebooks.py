"""Every example runs from top to bottom in a fresh kernel, and is stored clean."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from castle_widget import hint

EXAMPLES = Path(__file__).parents[1] / "examples"

# What a notebook's prose counts on. The lab must fail an inadmissible A*, and pass a good one.
SHOWN = {
    "06_search_algorithms": [
        "2 wins count. The goal is 7. On deal 10 the player tried",
        "4 wins count. The goal is 7. On deal 11 the line has 36 moves, and 34 are enough",
        "It was never too high in this search.",
        "outcome='passed', reason='Won 7 of 7.'",
        "outcome='passed', reason='The player won 4 of deals 21-40.",
    ],
}

each_notebook = pytest.mark.parametrize(
    "path", sorted(EXAMPLES.glob("*.ipynb")), ids=lambda path: path.stem
)


@each_notebook
def test_notebook_runs(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    # A picture that fails to draw is reported as an output, and does not stop the run.
    assert [output.evalue for output in outputs if output.output_type == "error"] == []
    assert any("text/html" in output.get("data", {}) for output in outputs)
    text = " ".join(output.get("data", {}).get("text/plain", "") for output in outputs)
    assert [words for words in SHOWN.get(path.stem, []) if words not in text] == []


def test_the_first_example_names_its_board_and_hint_works_on_every_deal_that_it_chose(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    cells = nbformat.read(EXAMPLES / "01_play.ipynb", as_version=4).cells
    names, boards = {}, []
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        statements, _, shown = cell.source.rpartition("\n")
        exec(statements, names)
        boards.append(eval(shown, names))
    assert boards.pop() is names["board"].game_log
    assert boards[0] is names["board"]
    assert "Castle Mount" in [board.game.variant.name for board in boards]
    for board in boards[1:]:
        # A small part of what the solver searches in the ten seconds that Hint has.
        assert hint(board.game, nodes=500_000).move is not None
    for board in boards:
        board.close()


@each_notebook
def test_notebook_is_stored_clean(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert "widgets" not in notebook.metadata
    assert "widget-view" not in nbformat.writes(notebook)


@each_notebook
def test_notebook_links_lead_somewhere(path):
    cells = nbformat.read(path, as_version=4).cells
    prose = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (EXAMPLES / target).exists()] == []
