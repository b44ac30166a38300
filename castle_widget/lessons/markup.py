"""Lesson text as HTML. It is Markdown with formulas, as in a notebook, but HTML stays text."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import tostring

from ..model.cards import Suit, parse_card, rank_name

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_CARD_LABEL = re.compile(r"(?<![0-9A-Za-z])(?:10|[A2-9JQK])[♣♠♥♦]")
_LAYOUT = re.compile(
    "accent|column.+|depth|display.*|fence|form|height|largeop|line.+|[lr]space|math.+|m..size"
    "|movablelimits|notation|row.+|scriptlevel|separator|stretchy|voffset|width"
)
"""The attributes that a formula may have. LaTeX can also ask for a link, a class or any style."""
_DEFINITION = re.compile(r"\\(?:def|newcommand|newenvironment|DeclareMathOperator)(?![A-Za-z])")
"""A few lines of macros that call each other would take all the memory there is to expand."""


def markdown_html(text: str) -> str:
    """Render Markdown, with tables, and with formulas as MathML. Images are not shown."""
    return str(_parser().render(text))


def choice_html(text: str) -> str:
    """Render an answer. One of a single line, such as "> 10", is never a quotation or a list."""
    return markdown_html(text) if "\n" in text else f"<p>{_parser().renderInline(text)}</p>\n"


def plain_html(text: str) -> str:
    """Text that is not Markdown, with its cards coloured and named for screen readers."""
    return _CARD_LABEL.sub(_card_html, html.escape(text))


def _card_html(label: re.Match[str]) -> str:
    card = parse_card(label[0])
    colour = " cw-red" if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else ""
    name = f"{rank_name(card.rank)} of {card.suit.name.lower()}"
    return f'<span class="cw-named{colour}" role="img" aria-label="{name}">{label[0]}</span>'


def _formula_html(latex: str, display: str) -> str:
    """MathML, which browsers draw by themselves. A formula that cannot be read shows as typed."""
    from latex2mathml.converter import convert_to_element

    as_typed = f"<code>{html.escape(latex)}</code>"
    if _DEFINITION.search(latex):
        return as_typed
    try:
        # The library's own `convert` undoes all escaping, which lets HTML through in \text{}.
        formula = convert_to_element(latex, display=display)
        for element in formula.iter():
            element.text = html.unescape(element.text or "")
            element.attrib = {
                key: value for key, value in element.items() if _LAYOUT.fullmatch(key)
            }
        return tostring(formula, encoding="unicode", short_empty_elements=False)
    except Exception:  # The library's errors have no common class, and some are Python's own.
        return as_typed


@cache
def _parser() -> MarkdownIt:
    # Imported here to keep `import castle_widget` quick.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    class WebLinksOnly(MarkdownIt):
        def validateLink(self, url: str) -> bool:  # noqa: N802
            return url.lower().startswith(("https://", "http://"))

    def text(tokens: Sequence[Token], index: int, *rest: Any) -> str:
        return plain_html(tokens[index].content)

    def link_open(tokens: Sequence[Token], index: int, *rest: Any) -> str:
        address = html.escape(str(tokens[index].attrs["href"]))
        return f'<a href="{address}" target="_blank" rel="noopener noreferrer">'

    def heading(tokens: Sequence[Token], index: int, *rest: Any) -> str:
        # The lesson, the chapter and the step have the three highest levels.
        token = tokens[index]
        return f"<{'/' * (token.nesting < 0)}h{min(int(token.tag[1]) + 3, 6)}>"

    def formula(display: str, tokens: Sequence[Token], index: int, *rest: Any) -> str:
        return _formula_html(tokens[index].content.strip(), display)

    # An image would have to be fetched, and pages are to work offline.
    parser = WebLinksOnly("js-default").disable("image").use(amsmath_plugin)
    # Without digits beside them, dollar signs in "$5 or $6" are not taken for a formula's.
    parser.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
    rules = {
        "text": text,
        "link_open": link_open,
        "heading_open": heading,
        "heading_close": heading,
    }
    blocks = dict.fromkeys(
        ("math_inline_double", "math_block", "amsmath"), partial(formula, "block")
    )
    renderer: Any = parser.renderer
    renderer.rules.update(rules, **blocks, math_inline=partial(formula, "inline"))
    # Code is not coloured, so the language that a fence names is left out.
    renderer.rules["fence"] = renderer.rules["code_block"]
    return parser
