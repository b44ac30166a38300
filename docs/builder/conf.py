"""Sphinx's settings."""

import json

from sphinx.application import Sphinx
from sphinx.ext.napoleon import Config
from sphinx.ext.napoleon.docstring import GoogleDocstring

from docs.builder.sources import SEARCH_WORDS

project = html_title = "castle-widget"
extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["downloads"]
# Samples of files leave parts out, and so are not always valid in their language.
suppress_warnings = ["misc.highlighting_failure"]
highlight_language = "text"
smartquotes = False
myst_heading_anchors = 4

# A name between backquotes is code in a docstring, as it is in the manual.
default_role = "literal"
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autoclass_content = "both"
maximum_signature_line_length = 88
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_copy_source = html_show_copyright = False
html_static_path = ["static"]
html_css_files = ["site.css"]
html_favicon = "static/icon.svg"
templates_path = ["templates"]
html_sidebars = {
    "**": [
        f"sidebar/{part}.html"
        for part in ("brand", "try-it", "search", "scroll-start", "navigation", "scroll-end")
    ]
}
html_theme_options = {
    f"{theme}_css_variables": {
        f"color-brand-{use}": colour for use in ("primary", "content", "visited")
    }
    for theme, colour in [("light", "#1b6b4e"), ("dark", "#6fd0a4")]
}


def setup(app: Sphinx) -> None:
    def read_sections(
        app: Sphinx, what: str, name: str, thing: object, options: object, lines: list[str]
    ) -> None:
        # Napoleon's own hook would take the words before a colon for an attribute's type.
        lines[:] = GoogleDocstring(lines, Config(), what="function").lines()  # type: ignore[arg-type]

    def rank_results(app: Sphinx, page: str, *_: object) -> None:
        if page == "search":
            app.add_js_file(None, body=f"const SEARCH_WORDS = {json.dumps(SEARCH_WORDS)};")
            app.add_js_file("search.js", loading_method="defer")

    app.connect("html-page-context", rank_results)
    app.connect("autodoc-process-docstring", read_sections)
