"""A step's text reads as it would in a notebook's cell, and nothing in it is run."""

import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from castle_widget.lessons.markup import choice_html, markdown_html


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(markdown_html(text))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("| a | b |\n|---|--:|\n| 1 | 2 |", "table thead tr th th tbody tr td td"),
        ("# Search\n\n> Look first.\n\n---\n~~no~~", "h4 blockquote p hr p s"),
        ("$b^d$", "p math mrow msup mi mi"),
        ("$ b $ and $*$ and $*$", "p math mrow mi math mrow mo math mrow mo"),
        ("$$\\frac{1}{2}$$", "math mrow mfrac mrow mn mrow mn"),
        ("`$x$` is code. It costs $5, *or* $6, or \\$ and \\$.", "p code em"),
        ("**Find $h^*$**", "p strong math mrow msup mi mo"),
        ("![a](https://example.org/a.png)", "p a"),
        ("[a](javascript:alert(1)) <b>b</b>", "p"),
    ],
)
def test_markup_becomes_elements(text, tags):
    assert Page(text).tags == tags.split()


def test_indented_code_keeps_its_indentation():
    html = markdown_html("Read this.\n\n    for a in b:\n        c = a < 2")
    assert "<pre><code>for a in b:\n    c = a &lt; 2\n</code></pre>" in html


@pytest.mark.parametrize("text", ["So\n$$x$$\nholds.", "\\begin{align}a &= b\\end{align}"])
def test_a_displayed_formula_has_a_line_of_its_own(text):
    assert '<math display="block">' in markdown_html(text)


def test_a_formula_shows_its_symbols():
    assert Page(r"$b \times d < h^*(n)$").text.strip() == "b×d<h*(n)"


@pytest.mark.parametrize(
    "latex",
    [
        r"\text{<img src=x onerror=alert(1)>}",
        r"\text{&lt;script&gt;&#x3c;img&#x3e;}",
        r"\operatorname{</math><script>}",
        r"\unicode{3c}img src=x\unicode{3e}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{position:fixed}{x}",
        r"\class{cw-table}{x}",
        r'\color{red" onclick="alert(1)}x',
        r"\fcolorbox{red;position:fixed}{blue}{x}",
        r"\frac{<img src=x>",
    ],
)
def test_html_in_a_formula_stays_text(latex):
    page = Page(f"${latex}$")
    assert all(re.fullmatch("p|code|m[a-z]+", tag) for tag in page.tags)
    assert not page.attributes & {"href", "style", "class", "src", "onclick", "onerror"}


@pytest.mark.parametrize(
    "latex", ["x^", r"\left(", "a_b_c", r"\begin{matrix}", "{" * 3000, r"\def\a{\a\a}\a"]
)
def test_a_formula_that_cannot_be_read_is_shown_as_typed(latex):
    assert markdown_html(f"${latex}$") == f"<p><code>{latex}</code></p>\n"


@pytest.mark.parametrize("choice", ["- 3", "1.", "# of moves", "[a]: https://example.org"])
def test_a_choice_of_one_line_keeps_its_first_sign(choice):
    assert choice_html(choice) == f"<p>{choice}</p>\n"


def test_importing_the_package_loads_no_markup_library():
    names = "{'markdown_it', 'mdit_py_plugins', 'latex2mathml'}"
    code = f"import sys, castle_widget; assert not {names} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
