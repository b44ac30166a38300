"""The pages of the API reference. Sphinx's autodoc fills them from the docstrings."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from .public_names import public_members, public_objects

_PAGES = {
    "board": ("The board", ["widget"]),
    "games": ("Games and cards", ["model"]),
    "files": ("Saving and loading", ["formats", "game_log", "keeping"]),
    "solver": ("The solver", ["solver"]),
    "coach": ("Hints, plans and reviews", ["coach"]),
    "pictures": ("Pictures and replays", ["pictures", "display"]),
    "lessons": ("Lessons and marks", ["lessons"]),
    "surveys": ("Surveys and players", ["surveys", "players", "env"]),
}
"""Each page's title, and the parts of the package whose names it lists."""


def api_pages() -> dict[str, str]:
    """The reStructuredText of each page, by its name."""
    page_of = {part: page for page, (_, parts) in _PAGES.items() for part in parts}
    entries = defaultdict(list)
    for path, thing in sorted(public_objects().items(), key=_place):
        entries[page_of[thing.__module__.split(".")[1]]].append(_entry(path, thing))
    return {
        page: "\n".join([title, "=" * len(title), "", *entries[page]])
        for page, (title, _) in _PAGES.items()
    }


def _place(item: tuple[str, Any]) -> tuple[bool, bool, bool]:
    """Functions come first, then the classes to import, then those returned, and errors last."""
    path, thing = item
    is_class = isinstance(thing, type)
    return is_class, is_class and issubclass(thing, Exception), path.count(".") > 1


def _entry(path: str, thing: Any) -> str:
    if not isinstance(thing, type):
        return f".. autofunction:: {path}\n"
    members = ", ".join(public_members(thing))
    options = f"   :members: {members}\n   :undoc-members:\n" if members else ""
    # Users are handed the classes outside `__all__`, and never call them.
    arguments = "()" if path.count(".") > 1 else ""
    return f".. autoclass:: {path}{arguments}\n{options}"
