"""The manual's Markdown, which is written for GitHub, made ready for Sphinx.

The site's navigation is the links under each `##` heading of index.md. A page that is linked from
none of them is listed all the same: under "Reference" if it is in that folder, or else "More".

A comment that begins `<!-- replay` holds Python, whose last line makes a replay. The site shows
that replay, in place of the comment and of any picture on the next line. GitHub shows the picture.
"""

from __future__ import annotations

import posixpath
import re
import shutil
import tomllib
from pathlib import Path
from typing import Any

import castle_widget

from .api import api_pages

_LINK = re.compile(r"\[([^\]]*)\]\((?![a-z]+:|#)([^)#\s]+)(#[^)]*)?\)")
_REPLAY = re.compile(r"^<!-- replay\s(.*?)-->\n(?:!\[[^\n]*\n)?", re.S | re.M)
_TOP_PAGES = {"README.md": "overview.md", "CHANGELOG.md": "changelog.md"}
"""The pages that lie outside docs/, with their names in the site."""
SEARCH_WORDS: dict[str, str] = tomllib.loads(
    Path(__file__).with_name("search_words.toml").read_text("utf-8")
)
"""The words that lead to each page in the site's search, besides those that it holds."""


def write_sources(project: Path, folder: Path) -> None:
    """Fill a new folder with all that Sphinx is to read."""
    docs = project / "docs"
    shutil.copytree(docs, folder, ignore=shutil.ignore_patterns("builder"))
    originals = {page.relative_to(docs).as_posix(): page for page in sorted(docs.rglob("*.md"))}
    originals |= {name: project / file for file, name in _TOP_PAGES.items()}
    pages = {
        name: _with_site_links(page.read_text("utf-8"), name, page.parent, project, folder)
        for name, page in originals.items()
    }
    (folder / "api").mkdir()
    for name, text in (api := api_pages()).items():
        (folder / "api" / f"{name}.rst").write_text(text, "utf-8")
    pages["reference/api.md"] += _toctree([f"/api/{name}" for name in api], ":maxdepth: 2")
    pages["index.md"] += _navigation(pages["index.md"], [*pages])
    for name, text in pages.items():
        (folder / name).write_text(_keywords(name) + _REPLAY.sub(_replay_block, text), "utf-8")


def _keywords(name: str) -> str:
    """The front matter that puts a page's search words in Sphinx's index."""
    words = re.findall(r"\w+", SEARCH_WORDS.get(name.removesuffix(".md"), ""))
    return f"---\nmyst:\n  html_meta:\n    keywords: {', '.join(words)}\n---\n" if words else ""


def _with_site_links(text: str, name: str, home: Path, project: Path, folder: Path) -> str:
    """Point links where their targets are in `folder`. Those outside docs/ are copied there."""

    def relinked(link: re.Match[str]) -> str:
        label, target = link[1], (home / link[2]).resolve()
        if not target.exists():
            # Sphinx reports it, with its page and line.
            return link[0]
        if target.is_dir():
            return label
        if target.parent == project and target.name in _TOP_PAGES:
            path = _TOP_PAGES[target.name]
        elif target.is_relative_to(project / "docs"):
            path = target.relative_to(project / "docs").as_posix()
        else:
            path = f"downloads/{target.relative_to(project).as_posix()}"
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(target, folder / path)
        return f"[{label}]({posixpath.relpath(path, posixpath.dirname(name))}{link[3] or ''})"

    return _LINK.sub(relinked, text)


def _navigation(index: str, names: list[str]) -> str:
    unlisted = dict.fromkeys(name for name in names if name != "index.md")
    groups: dict[str, list[str]] = {}
    for heading, body in re.findall(r"^## ([^\n]*)\n(.*?)(?=^## |\Z)", index, re.S | re.M):
        for label, target, _ in _LINK.findall(body):
            if target in unlisted:
                del unlisted[target]
                groups.setdefault(heading, []).append(f"{label} <{target}>")
    for name in unlisted:
        groups.setdefault("Reference" if name.startswith("reference/") else "More", []).append(name)
    return "".join(
        _toctree(pages, f":caption: {heading}", ":hidden:") for heading, pages in groups.items()
    )


def _toctree(pages: list[str], *options: str) -> str:
    return "\n".join(["", "```{toctree}", *options, "", *pages, "```", ""])


def _replay_block(comment: re.Match[str]) -> str:
    *steps, last = comment[1].strip().splitlines()
    names: dict[str, Any] = {name: getattr(castle_widget, name) for name in castle_widget.__all__}
    exec("\n".join(steps), names)
    html = eval(last, names)._repr_html_()
    return f"``````````{{raw}} html\n:class: no-search replay\n\n{html}\n``````````\n"
