"""What replays and traces share: a custom element that holds its data and a still version.

The still version shows wherever scripts do not run. Nothing needs a kernel or the network.
"""

from __future__ import annotations

import json
import re
import zlib
from functools import cache
from importlib.resources import files

from ...formats.files import FilePath, as_path, refuse_other_kind, write_atomically
from ...model.errors import CastleError, quoted
from ..blocks import page
from ..elements import Content, Markup, markup, tag
from ..view_data import Json

_PAGE_STYLE = (
    ":root{color-scheme:light dark;background:light-dark(#e9e8e2,#14181a)}"
    "body{max-width:1400px;margin:0 auto;padding:6px;font-family:system-ui,sans-serif}"
)
_LONGEST_TITLE = 200


def element(kind: str, data: Json, still: Content) -> Markup:
    """The element of a "replay" or a "trace", after the script that defines it."""
    name, script = _script(kind)
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    # With JSON's own escapes for these, the text is safe between single quotes, and its many
    # double quotes need no escape.
    for character in "'&<>":
        text = text.replace(character, f"\\u{ord(character):04x}")
    # The classes keep a notebook from reading the dollar signs of a note as mathematics.
    content = tag("div", still, class_="tex2jax_ignore mathjax_ignore", style="text-align:left")
    # The script comes first, so that the still version never flashes up.
    return markup(script, Markup(f"<{name} data-story='{text}'>{content}</{name}>"))


def whole_page(title: str, content: Markup) -> str:
    """A page that holds nothing but an element."""
    return page(title, tag("main", content), style=_PAGE_STYLE)


def save_page(path: FilePath, kind: str, html: str) -> None:
    """Write a page. It may replace an earlier one of its kind, and no other file."""
    path = as_path(path)
    if path.suffix.lower() not in (".html", ".htm"):
        raise CastleError(
            f"A {kind} is saved as .html, not as {quoted(path.name)}. save(game, path) writes "
            "a saved game, and picture(game).save(path) writes .svg, .png or .gif."
        )
    # An exported notebook may hold such an element too, but does not end with it.
    ending = re.compile(rf"</castle-{kind}-[0-9a-f]{{8}}></main></body></html>\s*\Z")
    refuse_other_kind(path, f"a {kind}", ending.search)
    write_atomically(path, html)


def checked_title(title: object, noun: str = "title") -> str:
    """A user's heading, on one line."""
    if not isinstance(title, str):
        raise CastleError(f"A {noun} is text, not {quoted(title)}.")
    if len(title) > _LONGEST_TITLE:
        raise CastleError(
            f"This {noun} has {len(title):,} characters, and the most is {_LONGEST_TITLE}."
        )
    if match := re.search("[\ud800-\udfff]", title):
        raise CastleError(f"This {noun} holds {match[0]!a}, which is no character.")
    return " ".join(title.split())


@cache
def _script(kind: str) -> tuple[str, Markup]:
    """The name of the element, and the script that defines it.

    A page can define a name only once. It comes from the code, so that the outputs of two releases
    in one notebook each run their own.
    """
    bundle = (files(__package__) / "static" / f"{kind}.js").read_text("utf-8")
    name = f"castle-{kind}-{zlib.crc32(bundle.encode()):08x}"
    return name, tag("script", Markup(f'(()=>{{{bundle}castleViewer.define("{name}")}})()'))
