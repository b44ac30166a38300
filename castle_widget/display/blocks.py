"""The HTML that reports in a cell are made of.

Untrusted notebooks drop <style> and <svg> elements, and some viewers drop every style. So styles
are inline, drawings are <img>, and the tags alone still read well. Text takes the page's colour.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Collection, Iterable, Sequence
from xml.etree import ElementTree

from .elements import Content, Markup, tag
from .palette import TONES, Tone

_RULE = "1px solid rgba(128,128,128,0.35)"


def report(*content: Content) -> str:
    """The frame round everything that one object shows."""
    return str(tag("div", content, style="max-width:960px;line-height:1.45;text-align:left"))


def page(title: str, *content: Content, style: str, generator: str | None = None) -> str:
    """A whole HTML file that needs no other. Unlike a report, it can have a style sheet."""
    head = (
        tag("meta", charset="utf-8"),
        tag("meta", name="generator", content=generator) if generator else None,
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", Markup(style)),
    )
    return f"<!DOCTYPE html>\n{tag('html', tag('head', head), tag('body', content), lang='en')}\n"


def headline(*content: Content) -> Markup:
    return tag("p", tag("strong", content), style="font-size:1.15em;margin:4px 0")


def heading(*content: Content) -> Markup:
    # Not <h3>, which would enter the notebook's table of contents.
    return tag("p", tag("strong", content), style="margin:16px 0 6px")


def paragraph(*content: Content) -> Markup:
    return tag("p", content, style="margin:4px 0")


def muted(*content: Content) -> Markup:
    return tag("span", content, style="opacity:0.75")


def badge(text: str, tone: Tone) -> Markup:
    """A word on a coloured ground. The word must carry the meaning by itself."""
    colours = f"background-color:{TONES[tone]};color:#ffffff"
    return tag(
        "span", text, style=f"{colours};padding:2px 10px;border-radius:12px;white-space:nowrap"
    )


def folded(summary: Content, *content: Content) -> Markup:
    """Content that opens on a click."""
    title = tag("summary", summary, style="cursor:pointer")
    return tag("details", title, content, style="margin:6px 0")


def data_table(
    headers: Sequence[Content], rows: Iterable[Sequence[Content]], *, numeric: Collection[int] = ()
) -> Markup:
    """A table. `numeric` holds the indices of the columns to align right."""

    def line(name: str, cells: Sequence[Content]) -> Markup:
        style = f"padding:3px 12px;border-bottom:{_RULE};text-align:"
        return tag(
            "tr",
            (
                tag(name, cell, style=style + ("right" if index in numeric else "left"))
                for index, cell in enumerate(cells)
            ),
        )

    return tag(
        "table",
        tag("thead", line("th", headers)),
        tag("tbody", (line("td", row) for row in rows)),
        style="border-collapse:collapse;table-layout:auto;margin:4px 0",
    )


def image(drawing: str) -> Markup:
    """An SVG drawing of this package as an <img>, with its width and text alternative."""
    root = ElementTree.fromstring(drawing)
    return tag(
        "img",
        src="data:image/svg+xml;base64," + b64encode(drawing.encode()).decode(),
        alt=root.get("aria-label"),
        width=root.get("width"),
        style="max-width:100%;height:auto;margin:0",
    )


def figure(drawing: str, *caption: Content) -> Markup:
    """A drawing over its caption. Figures stand side by side while there is room."""
    width = ElementTree.fromstring(drawing).get("width")
    return tag(
        "div",
        image(drawing),
        tag("div", caption, style="margin-top:2px"),
        style=f"display:inline-block;vertical-align:top;width:{width}px;max-width:100%;"
        "margin:0 12px 12px 0",
    )
