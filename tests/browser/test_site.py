"""The site that `make docs` builds. `make test` builds all of it; here the API is one page."""

import re
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from docs.builder import sources
from docs.builder.__main__ import PROJECT, build_site
from docs.builder.api import api_pages
from tests.browser.server import serving

FIRST_RESULTS = {
    "keyboard shortcuts": "Play a game",
    "save my game": "Keep your games",
    "dark mode": "Play a game",
    "grading": "Mark a class",
    "colorblind": "Play a game",
    "odds": "How often",
}


@pytest.fixture(autouse=True)
def one_api_page(monkeypatch):
    monkeypatch.setattr(sources, "api_pages", lambda: {"pictures": api_pages()["pictures"]})


def small_project(folder, page):
    files = {
        "README.md": "# Read me",
        "CHANGELOG.md": "# Changes",
        "docs/index.md": "# Manual",
        "docs/reference/api.md": "# API",
        "docs/new.md": f"# A new task\n\n{page}\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder.resolve()


def test_it_searches_and_replays_with_nothing_from_other_servers(browser, tmp_path):
    lite = tmp_path / "lite" / "lab" / "index.html"
    lite.parent.mkdir(parents=True)
    lite.write_text("<title>Lite</title>", "utf-8")
    assert build_site(PROJECT, tmp_path)
    loads = (
        r"""(?:<(?:script|link|img|iframe)\b[^>]*(?:src|href)=|url\(|@import )["']?(?:https?:)?//"""
    )
    files = [each for each in tmp_path.rglob("*") if each.suffix in (".html", ".css")]
    assert [each.name for each in files if re.search(loads, each.read_text("utf-8"))] == []

    with browser.new_context(offline=True) as context:
        page, requested = context.new_page(), []
        page.on("request", lambda request: requested.append(request.url))
        page.goto((tmp_path / "docs" / "index.html").as_uri())
        page.get_by_role("button", name="Losing move").click()
        expect(page.locator(".cw-caption")).to_contain_text("can never move")
        page.get_by_role("textbox", name="Search").fill("replay")
        page.keyboard.press("Enter")
        results = page.locator("#search-results")
        expect(results).to_contain_text("Share a game")
        results.get_by_role("link", name="castle_widget.replay").click()
        expect(page.locator("article")).to_contain_text("anyone can step through")
        page.get_by_text("Try it in your browser").click()
        expect(page.get_by_text("cannot start from a file on disk")).to_be_visible()
        for asked, title in FIRST_RESULTS.items():
            page.get_by_role("textbox", name="Search").fill(asked)
            page.keyboard.press("Enter")
            expect(results.get_by_role("link").first).to_contain_text(title)
    assert [url for url in requested if not url.startswith(("file:", "data:"))] == []

    pages = {each: each.read_text("utf-8") for each in (tmp_path / "docs").rglob("*.html")}
    titles = [re.search("<h1.*?>(.*?)<", text) for text in pages.values()]
    assert max(Counter(title[1] for title in titles if title).values()) == 1
    assert all(tmp_path / "docs" / f"{name}.html" in pages for name in sources.SEARCH_WORDS)

    server = ["http.server", "--bind", "127.0.0.1", "{port}"]
    with serving(tmp_path, server) as url, browser.new_page() as page:
        page.goto(f"{url}/docs/index.html")
        page.get_by_role("link", name="Try it").click()
        expect(page).to_have_title("Lite")


def test_a_new_page_is_listed_and_a_broken_link_keeps_the_last_site(tmp_path, capsys):
    build = tmp_path / "build"
    assert build_site(small_project(tmp_path, "[Back](../README.md#read-me)"), build)
    index = Path(build, "docs/index.html").read_text("utf-8")
    assert 'href="new.html">A new task' in index
    assert "Try it" not in index

    broken = "[a](gone.md) [b](index.md#no-such-heading) ![c](lost.png)"
    assert not build_site(small_project(tmp_path, broken), build)
    warnings = capsys.readouterr().err
    assert all(name in warnings for name in ["gone.md", "no-such-heading", "lost.png"])
    assert "Back" in Path(build, "docs/new.html").read_text("utf-8")
