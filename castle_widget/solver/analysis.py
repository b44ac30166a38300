"""What the solver found."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, NoReturn

from ..model.cards import Card
from ..model.deals import Deal
from ..model.drawing import html_of
from ..model.moves import Move
from ..model.position import Position
from .proof import Proof


class Verdict(StrEnum):
    """Winnable is a replayed line, unwinnable is a proof, and anything else is unknown."""

    WINNABLE = "winnable"
    """A winning line was found, and was replayed under the rules."""
    UNWINNABLE = "unwinnable"
    """Every way to play on was tried, and none wins."""
    UNKNOWN = "unknown"
    """The budget ran out before there was a win or a proof."""

    def __bool__(self) -> NoReturn:
        raise TypeError(
            'A verdict is not true or false, since it may be "unknown". '
            'Write: verdict == "winnable".'
        )


class Stage(NamedTuple):
    """The effort that went into one kind of search."""

    name: str
    """The kind of search, such as "search by rank"."""
    nodes: int
    """How many positions it stored."""
    seconds: float
    """How long it ran, in all its turns."""
    outcome: str
    """How its last turn ended, such as "found a win"."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Analysis:
    """The solver's answer for one position, under that position's rules."""

    position: Position
    """The position that was solved."""
    verdict: Verdict
    """Whether it can be won. It equals "winnable", "unwinnable" or "unknown"."""
    reason: str
    """Why the verdict is what it is, in a sentence."""
    moves: tuple[Move, ...] | None = None
    """The whole winning line, or None unless the verdict is winnable."""
    optimal: bool = False
    """Whether it was proved that no line is shorter."""
    nodes: int = 0
    """How many positions the searches stored."""
    seconds: float = 0.0
    """How long the searches took."""
    stages: tuple[Stage, ...] = ()
    """The effort and the outcome of each kind of search that was run."""
    exhausted: int = 0
    """For a loss, the number of positions in its proof."""
    never_freed: tuple[Card, ...] = ()
    """For a loss, cards that the proof shows can never become a free card."""
    proof: Proof | None = None
    """For a loss, what else it shows can never happen."""
    _deal: Deal | None = field(default=None, compare=False)
    """The deal's number, if a game was solved from its first position. A replay gives it."""

    def __bool__(self) -> NoReturn:
        raise TypeError(
            'An analysis is not true or false, since its verdict may be "unknown". '
            'Write: solve(game).verdict == "winnable".'
        )

    def __repr__(self) -> str:
        line = "" if self.moves is None else f" in {len(self.moves)} moves"
        return f"<Analysis: {self.verdict}{line}>"

    def _repr_html_(self) -> str:
        return html_of(self)
