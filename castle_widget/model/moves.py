"""Piles, and moves between them."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from .errors import CastleError, quoted, whole_number


class PileKind(StrEnum):
    """The kinds of pile. Each member is equal to its text, such as "row"."""

    ROW = "row"
    """A pile that cards are dealt to, and built down on. Castle Mount calls it a column."""
    FOUNDATION = "foundation"
    """A pile that one suit is built up on, from its Ace."""
    FREE_CELL = "free cell"
    """A place for any one card."""


ROW = PileKind.ROW
FOUNDATION = PileKind.FOUNDATION
FREE_CELL = PileKind.FREE_CELL

LETTERS = {ROW: "", FOUNDATION: "f", FREE_CELL: "c"}
"""What move text puts before the number of each kind of pile."""


class Pile(NamedTuple):
    """A row, a foundation or a free cell. `str(pile)` is its move text: "3", "f2" or "c1"."""

    kind: PileKind
    """Which of the three it is."""
    number: int
    """Its number among the piles of its kind, from 1."""

    def __str__(self) -> str:
        return f"{LETTERS[self.kind]}{self.number}"


@dataclass(frozen=True, slots=True, repr=False, order=True)
class Move:
    """Cards going from one pile to another. `str(move)` is its move text, such as "7-4".

    Moves usually come from `legal_moves`, and anything that takes a move takes its text too. Making
    one does not check that it is legal. Moves sort by source, target and count, so they can break
    ties in a heap.
    """

    source: Pile
    """The pile that the cards leave."""
    target: Pile
    """The pile that they go to."""
    count: int = 1
    """How many cards move. It is more than 1 only for a run in Castle Mount."""
    _first_fit: bool = field(default=False, compare=False, kw_only=True)
    """Whether the target is the first of its kind that accepts, so its text needs no number."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "source", _checked_pile(self.source))
        object.__setattr__(self, "target", _checked_pile(self.target))
        object.__setattr__(self, "count", whole_number("A move's count", self.count, 1))

    def __hash__(self) -> int:
        # The kinds are left out because the hash of text differs from one process to the next,
        # and so would the games of a player that loops over a set of moves.
        return hash((self.source.number, self.target.number, self.count))

    def __str__(self) -> str:
        target = LETTERS[self.target.kind] if self._first_fit else self.target
        return f"{self.source}-{target}" + (f"x{self.count}" if self.count > 1 else "")

    def __repr__(self) -> str:
        return f"<Move {self}>"


def _checked_pile(pile: object) -> Pile:
    match pile:
        case (str(kind), number) if kind in LETTERS:
            return Pile(PileKind(kind), whole_number("A pile's number", number, 1))
    raise CastleError(f'A pile is a kind and a number, such as ("row", 3), not {quoted(pile)}.')


# Searches ask for the same few hundred moves over and over, so the functions below remember them.
# They take indices from 0, and not the numbers from 1 that a Pile has.


@lru_cache(maxsize=4096)
def row_move(source: int, target: int, count: int = 1) -> Move:
    """The move of `count` cards from one row to another."""
    return Move(Pile(ROW, source + 1), Pile(ROW, target + 1), count)


@lru_cache(maxsize=256)
def play_up_move(row: int, first_fit: int) -> Move:
    """The move from a row to the first foundation that accepts its free card."""
    return Move(Pile(ROW, row + 1), Pile(FOUNDATION, first_fit + 1), _first_fit=True)


@lru_cache(maxsize=4096)
def pile_move(
    source_kind: PileKind, source: int, target_kind: PileKind, target: int, first_fit: bool = False
) -> Move:
    """The move of one card. `first_fit` says that no earlier pile of the kind accepts it."""
    return Move(Pile(source_kind, source + 1), Pile(target_kind, target + 1), _first_fit=first_fit)
