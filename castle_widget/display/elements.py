"""HTML and SVG built so that text stays text."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

_VOID_TAGS = {"br", "hr", "img", "meta"}
_SHAPE_TAGS = {"circle", "line", "path", "polygon", "polyline", "rect", "use"}


class Markup(str):
    """HTML or SVG that is already safe. Any other string is escaped on its way into a tag.

    Whatever goes to a host must be a plain str again: marimo shows a subclass as "{}".
    """

    __slots__ = ()


Content = str | int | float | None | Iterable["Content"]
Attribute = str | int | float | None


def markup(*content: Content) -> Markup:
    """The pieces one after another: text escaped, iterables flattened, None left out."""
    return Markup("".join(map(_piece, content)))


def tag(name: str, /, *content: Content, **attributes: Attribute) -> Markup:
    """An element. `font_size=` is written font-size and `class_=` class; None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_attribute(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    if name in _VOID_TAGS or (name in _SHAPE_TAGS and not content):
        return Markup(f"<{name}{written}/>")
    return Markup(f"<{name}{written}>{markup(*content)}</{name}>")


def svg(*content: Content, size: tuple[float, float], width: float, label: str) -> str:
    """A whole drawing of `size` units, `width` pixels wide, that shrinks to fit its place."""
    drawing = tag(
        "svg",
        content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {coordinates(*size)}",
        width=round(width),
        height=round(width * size[1] / size[0]),
        role="img",
        aria_label=label,
        font_family="Arial,Helvetica,sans-serif",
        text_anchor="middle",
        style="max-width:100%;height:auto",
    )
    return str(drawing)


def coordinates(*numbers: float) -> str:
    """Numbers as a path or a transform takes them, no longer than the eye needs."""
    return " ".join(f"{round(number, 1):g}" for number in numbers)


def _piece(content: Content) -> str:
    if content is None:
        return ""
    if isinstance(content, Markup):
        return content
    if isinstance(content, str | int | float):
        return escape(str(content), quote=False)
    return "".join(map(_piece, content))


def _attribute(value: str | int | float) -> str:
    if isinstance(value, float):
        return f"{round(value, 2):g}"
    return escape(str(value), quote=False).replace('"', "&quot;")
