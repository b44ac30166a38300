"""Naming and writing a gradebook's pages. `display` draws them, and registers with `page_of`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import singledispatch
from itertools import count
from pathlib import Path

from ...formats.files import refuse_other_kind
from ..results.names import name_key
from .downloads import OWN_PAGE
from .hand_ins import HandIn

_UNSAFE = re.compile('[\0-\x1f<>:"/\\\\|?*\u202a-\u202e\u2066-\u2069\ud800-\udfff]+')
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")
_MOST_BYTES = 200


@singledispatch
def page_of(marks: object, title: str) -> str:
    """A whole HTML page of a class's marks, or of one student's, in the lesson with that title."""
    raise NotImplementedError(f"No page is registered for {type(marks).__name__}.")


def check_replaceable(path: Path) -> None:
    refuse_other_kind(path, "a page of marks", lambda text: f'content="{OWN_PAGE}"' in text)


def page_names(hand_ins: Iterable[HandIn]) -> Iterator[str]:
    """File names that every system allows, and that differ even where case is ignored."""
    taken: set[str] = set()
    for each in hand_ins:
        name = f"{each.prefix}feedback" if each.prefix else each.student
        name = _UNSAFE.sub("_", unicodedata.normalize("NFC", name))
        name = name.encode()[:_MOST_BYTES].decode(errors="ignore").strip(". ") or "student"
        name = f"_{name}" if _RESERVED_ON_WINDOWS.match(name) else name
        numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
        name = next(each for each in numbered if name_key(each) not in taken)
        taken.add(name_key(name))
        yield f"{name}.html"
