"""A replay's HTML: as a cell's output or as a page, with its still version."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator

from ...formats.saved_games import game_text
from ..blocks import headline, image, muted, paragraph
from ..elements import Content, Markup, tag
from ..svg.position import position_svg
from .data import Run, file_name, runs_of, story_data
from .element import element, whole_page
from .story import Story

_DEEPEST = 4
"""Deeper side lines are indented no further, so that they still fit on a phone."""


def output_html(story: Story, title: str) -> str:
    """The replay as a part of another page, such as a cell's output."""
    return str(element("replay", story_data(story, title), _still_version(story, title)))


def page_html(story: Story, title: str) -> str:
    """The replay as a page by itself."""
    saved = b64encode(game_text(story.game).encode()).decode()
    link = tag(
        "a",
        "Download the saved game",
        href=f"data:application/json;base64,{saved}",
        download=file_name(story.game),
    )
    still = [_still_version(story, title, is_page=True), paragraph(link)]
    data = story_data(story, title) | {"wholePage": True}
    return whole_page(title or story.name, element("replay", data, still))


def _still_version(story: Story, title: str, *, is_page: bool = False) -> Iterator[Markup]:
    """The first position, with every move and note under it."""
    heading = title or story.name
    yield tag("h1", heading, style="font-size:1.3em") if is_page else headline(heading)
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
