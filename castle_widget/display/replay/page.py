"""A replay's HTML: a custom element, which holds a still version for where scripts do not run."""

from __future__ import annotations

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from ...formats.saved_games import game_text
from ..blocks import headline, image, muted, paragraph
from ..elements import Content, Markup, markup, tag
from ..svg.position import position_svg
from .data import Run, file_name, runs_of, story_data
from .story import Story

_PAGE_STYLE = (
    ":root{color-scheme:light dark;background:light-dark(#e9e8e2,#14181a)}"
    "body{max-width:1400px;margin:0 auto;padding:6px;font-family:system-ui,sans-serif}"
)
_DEEPEST = 4
"""Deeper side lines are indented no further, so that they still fit on a phone."""


def output_html(story: Story, title: str) -> str:
    """The replay as a part of another page, such as a cell's output."""
    return str(_element(story, title, _still_version(story, title)))


def page_html(story: Story, title: str) -> str:
    """The replay as a page by itself."""
    heading = title or story.name
    saved = b64encode(game_text(story.game).encode()).decode()
    link = tag(
        "a",
        "Download the saved game",
        href=f"data:application/json;base64,{saved}",
        download=file_name(story.game),
    )
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width,initial-scale=1"),
        tag("title", heading),
        tag("style", Markup(_PAGE_STYLE)),
    )
    still = [_still_version(story, title, whole_page=True), paragraph(link)]
    body = tag("body", tag("main", _element(story, title, still, whole_page=True)))
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _element(story: Story, title: str, still: Content, *, whole_page: bool = False) -> Markup:
    name, script = _script()
    data = story_data(story, title) | {"wholePage": whole_page}
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # With JSON's own escapes for these, the text is safe between single quotes, and its many
    # double quotes need no escape.
    for character in "'&<>":
        text = text.replace(character, f"\\u{ord(character):04x}")
    # The classes keep a notebook from reading the dollar signs of a note as mathematics.
    content = tag("div", still, class_="tex2jax_ignore mathjax_ignore", style="text-align:left")
    # The script comes first, so that the still version never flashes up.
    return markup(script, Markup(f"<{name} data-story='{text}'>{content}</{name}>"))


@cache
def _script() -> tuple[str, Markup]:
    """The name of the element, and the script that defines it.

    A page can define a name only once. It comes from the code, so that the outputs of two releases
    in one notebook each run their own.
    """
    bundle = (files(__package__) / "static" / "replay.js").read_text("utf-8")
    name = f"castle-replay-{zlib.crc32(bundle.encode()):08x}"
    return name, tag("script", Markup(f'(()=>{{{bundle}castleReplay.define("{name}")}})()'))


def _still_version(story: Story, title: str, *, whole_page: bool = False) -> Iterator[Markup]:
    """The first position, with every move and note under it."""
    heading = title or story.name
    yield tag("h1", heading, style="font-size:1.3em") if whole_page else headline(heading)
    if title:
        yield paragraph(muted(story.name))
    if story.summary:
        yield paragraph(f"{story.summary} {story.why}".strip())
    yield image(position_svg(story.game.start))
    for run in runs_of(story.game):
        yield _run_html(story, run)


def _run_html(story: Story, run: Run) -> Markup:
    def pieces() -> Iterator[Content]:
        for node in run.nodes:
            if node.move:
                yield f"{node.ply}.\u00a0{node.move}\u2002 "
            if words := story.words_on(node):
                yield tag("div", tag("em", words), style="white-space:pre-line;margin:2px 0 6px")

    if not run.depth:
        return tag("div", pieces(), style="margin:6px 0")
    indent = f"margin:6px 0 6px {min(run.depth, _DEEPEST) * 12}px;padding-left:8px"
    return tag("div", muted("Side line: "), pieces(), style=f"{indent};border-left:2px solid gray")
