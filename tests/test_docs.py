"""The README and the docs are run as they are written."""

import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=name_of)
def test_the_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.DocTestRunner(optionflags=flags).run(test).failed == 0


def test_the_readmes_code_runs_in_order_and_wins_a_game(tmp_path, monkeypatch):
    """A call in the prose counts too, where the reader is told to put it in a cell."""
    monkeypatch.chdir(tmp_path)
    readme = (ROOT / "README.md").read_text("utf-8")
    code = r"^```python\n(.*?)^```|`([\w.]+\([^`\n]*\))`(?= in a cell)"
    names, statuses = {}, []
    for block, inline in re.findall(code, readme, re.S | re.M):
        exec(block or inline, names)
        statuses.append(names["board"].status)
    names["board"].close()
    assert "won" in statuses


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings
            ]


@pytest.mark.parametrize("page", sorted((ROOT / "docs").glob("*.md")), ids=name_of)
def test_a_task_page_is_short(page):
    assert len(page.read_text("utf-8").split()) < 1500


def test_the_manuals_index_lists_every_page():
    listed = re.findall(r"^- \[.*\]\((.*)\)$", (ROOT / "docs/index.md").read_text("utf-8"), re.M)
    pages = {(ROOT / "docs" / path).resolve() for path in ["index.md", *listed]}
    assert pages == {page.resolve() for page in PAGES}
