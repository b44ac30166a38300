"""The parts in which an exercise describes itself, as HTML for a page of any kind."""

from __future__ import annotations

from collections.abc import Iterable

from ...lessons.markup import choice_html, markdown_html, plain_html
from ...lessons.parts import Boxes, Diagram, Folded, Lines, Part, Table, Words
from ..blocks import data_table, figure, folded, muted
from ..elements import Content, Markup, tag
from ..svg.position import position_svg

_PICTURE_WIDTH = 420

TEXT_STYLE = """
p, ul, ol, blockquote { margin: .4em 0 }
h4, h5, h6 { margin: .6em 0 .2em; font-size: 1em }
blockquote { padding-left: .8em; border-left: 3px solid #8886 }
:is(.text, .labelled) table { margin: .5em 0; border-collapse: collapse }
:is(.text, .labelled) :is(th, td) { padding: .15em .7em; border-bottom: 1px solid #8886 }
th { text-align: left }
math[display=block] { padding: .4em 0 }
@media screen { math[display=block], .text { overflow: auto hidden } }
.labelled { display: flex; flex-wrap: wrap; gap: 0 .4em; align-items: baseline; margin: .4em 0 }
.labelled > div { flex: 1 10em; min-width: 0 }
.labelled p, .labelled pre { margin: 0 }
.cw-named { white-space: nowrap }
.cw-red { color: #b3261e }
"""
"""What a step's text and these parts need of a page's style sheet."""


def parts_html(parts: Iterable[Part]) -> list[Content]:
    return [_part(each) for each in parts]


def _part(part: Part) -> Content:
    match part:
        case Words():
            return _words(part) if part.text or part.label else None
        case Diagram():
            drawing = position_svg(part.position, arrows=part.arrows, width=_PICTURE_WIDTH)
            return figure(drawing, muted(part.caption))
        case Table():
            table = data_table(part.headers, part.rows, numeric=part.numeric)
            return tag("div", table, style="overflow-x:auto;white-space:nowrap")
        case Folded():
            return folded(part.summary, parts_html(part.parts))
        case Boxes():
            return [_labelled("☐", choice_html(choice)) for choice in part.choices]
        case Lines():
            return [tag("div", class_="line")] * part.count


def _words(words: Words) -> Content:
    label = tag("strong", Markup(plain_html(words.label)), " ") if words.label else None
    if words.form in ("markdown", "choice"):
        html = (choice_html if words.form == "choice" else markdown_html)(words.text)
        return _labelled(label, html) if label else tag("div", Markup(html), class_="text")
    if words.form == "listing":
        return tag("p", label), tag("pre", tag("code", words.text))
    if words.form == "code":
        # A move such as 3-f is not to be parted at its hyphen.
        moves = ((tag("span", each, class_="cw-named"), " ") for each in words.text.split())
        return tag("p", label, tag("code", moves))
    return tag("p", label, Markup(plain_html(words.text)), class_=words.form)


def _labelled(label: Content, html: str) -> Markup:
    return tag("div", label, tag("div", Markup(html)), class_="labelled")
