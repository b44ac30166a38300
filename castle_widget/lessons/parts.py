"""The few things that a page about a step is made of.

An exercise says what it has to say in these, and a page draws them. So no page needs to know which
kinds of exercise there are.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..model.moves import Move
from ..model.position import Position


class Words(NamedTuple):
    """A paragraph, after any label in bold."""

    text: str
    label: str = ""
    form: Literal["plain", "markdown", "choice", "code", "listing", "note", "aside"] = "plain"
    """A listing is lines of code. A note is set off so that it is not missed, and an aside is
    muted."""


class Diagram(NamedTuple):
    """A picture of a position."""

    position: Position
    arrows: tuple[Move, ...] = ()
    caption: str = ""


class Table(NamedTuple):
    """Rows of figures and words. `numeric` has the indices of the columns of figures."""

    headers: tuple[str, ...]
    rows: Sequence[tuple[str | int, ...]]
    numeric: tuple[int, ...] = ()


class Folded(NamedTuple):
    """Parts that the reader opens by pressing their summary."""

    summary: str
    parts: Sequence[Part]


class Boxes(NamedTuple):
    """Choices to tick."""

    choices: tuple[str, ...]


class Lines(NamedTuple):
    """Ruled lines to write on."""

    count: int  # type: ignore[assignment]


Part = Words | Diagram | Table | Folded | Boxes | Lines
