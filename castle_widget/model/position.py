"""A position: where every card lies, under which rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import lru_cache, partial, total_ordering
from itertools import repeat
from typing import TYPE_CHECKING, Literal

from .cards import RANK_LETTERS, SUIT_CARDS, Card, Suit
from .drawing import html_of, svg_of
from .effort import EFFORT
from .errors import InvalidPositionError, NotationError, quoted, whole_number
from .moves import Move, Pile
from .notation import parse_move, split_moves
from .rules import MutablePosition, Row, is_won
from .variants import Variant, as_variant, foundation_suits, pack_of, row_word
from .wording import counted

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray

Status = Literal["playing", "won", "stuck"]

_running_effort = EFFORT.get
"""Looking this method up in each call of `after` would double the cost of counting."""


@total_ordering
class Position:
    """Where every card lies, and under which rules. It is immutable, hashable and always valid.

    Get one from `Game.position` or from `read_board`. A search needs only `legal_moves`, `after`,
    `won` and `key`. `str(position)` is its board text, `numpy.asarray(position)` is its cards as
    numbers, and it draws itself in a cell. Positions can be sorted, in an order that means nothing
    but never varies, so they can break ties in a heap.

    Args:
        variant: The rules, or the name of a game.
        rows: The cards of each row, free card last.
        heights: The number of cards on each foundation.
        free_cells: For each free cell, no card or one. By default they are all empty.

    Raises:
        InvalidPositionError: If these are not the piles and the cards of that game.
    """

    __slots__ = ("_free_cells", "_heights", "_legal_moves", "_rows", "_stamp", "_variant")

    _variant: Variant
    _rows: tuple[Row, ...]
    _heights: tuple[int, ...]
    _free_cells: tuple[Row, ...]
    _legal_moves: tuple[Move, ...] | None
    _stamp: int
    """Which record of a trace made this object. Only a trace sets it, and it is no part of the
    position's value."""

    def __init__(
        self,
        variant: Variant | str,
        rows: Iterable[Iterable[Card]],
        heights: Iterable[int],
        *,
        free_cells: Iterable[Iterable[Card]] | None = None,
    ) -> None:
        self._variant = as_variant(variant)
        self._rows = tuple(map(tuple, rows))
        self._heights = tuple(whole_number("A foundation's height", each, 0) for each in heights)
        empty = [()] * self._variant.free_cells
        self._free_cells = tuple(map(tuple, empty if free_cells is None else free_cells))
        self._legal_moves = None
        _check_piles(self)
        _check_cards(self)

    @staticmethod
    def of(cards: MutablePosition) -> Position:
        """The position that a mutable copy has reached.

        Only legal moves can have changed the copy, so its cards are not checked again.
        """
        position = object.__new__(Position)
        position._variant = cards.variant
        position._rows = tuple(cards.rows)
        position._heights = tuple(cards.heights)
        position._free_cells = tuple(cards.free_cells)
        position._legal_moves = None
        return position

    def mutable(self) -> MutablePosition:
        """A copy whose cards are moved in place, for replaying many moves quickly."""
        return MutablePosition(self._variant, self._rows, self._heights, self._free_cells)

    @property
    def variant(self) -> Variant:
        """The rules that the position is played under, with any house rules."""
        return self._variant

    @property
    def rows(self) -> tuple[Row, ...]:
        """The rows' cards, free card last. Row 1 is `rows[0]`."""
        return self._rows

    @property
    def foundations(self) -> tuple[Row, ...]:
        """The foundations' cards, Ace first, in the order clubs, spades, hearts, diamonds."""
        suits = foundation_suits(self._variant)
        return tuple(SUIT_CARDS[suit][:n] for suit, n in zip(suits, self._heights, strict=True))

    @property
    def heights(self) -> tuple[int, ...]:
        """The number of cards on each foundation, in the order of `foundations`.

        A foundation's height is also the rank of its top card, or 0 if it is empty.
        `sum(position.heights)` is the number of cards that are home.
        """
        return self._heights

    @property
    def free_cells(self) -> tuple[Row, ...]:
        """For each free cell, a tuple of no card or one."""
        return self._free_cells

    def piles(self) -> list[Pile]:
        """Every pile of the game: the rows, then the foundations, then the free cells."""
        return self.mutable().piles()

    def cards_in(self, pile: Pile) -> Row:
        """The cards in a pile, free card last.

        `position.cards_in(move.source)[-move.count]` is the card that a move picks up.

        Args:
            pile: One of `piles()`, or a move's `source` or `target`.

        Raises:
            IllegalMoveError: If the game has no such pile.
        """
        return self.mutable().cards_in(pile)

    def pile_name(self, pile: Pile) -> str:
        """A pile's name as messages give it, such as "row 3" or "free cell 1"."""
        return self.mutable().pile_name(pile)

    @property
    def won(self) -> bool:
        """Whether every card is on a foundation."""
        return is_won(self._rows, self._free_cells)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that can be made, with those to a foundation first.

        A card that several foundations would accept is listed only for the first of them.
        """
        if self._legal_moves is None:
            self._legal_moves = tuple(self.mutable().legal_moves())
        return self._legal_moves

    @property
    def status(self) -> Status:
        """One of "won", "stuck" (no move is legal) and "playing", which may still be lost."""
        if self.won:
            return "won"
        return "playing" if self.legal_moves else "stuck"

    def after(self, move: Move | str) -> Position:
        """The position that one move leads to. This position is not changed.

        While a player is running, each call adds one to the moves that it has tried.

        Args:
            move: A `Move`, or the text of one move, such as "7-4".

        Raises:
            IllegalMoveError: If the rules do not allow the move here.
            NotationError: If the text is not exactly one move.
        """
        if (effort := _running_effort()) is not None:
            effort.tried += 1
        cards = self.mutable()
        played = cards.play(move if isinstance(move, Move) else _one_move(move, cards))
        if effort is None or effort.record is None:
            return Position.of(cards)
        effort.record(self, played, position := Position.of(cards))
        return position

    def key(self) -> Hashable:
        """A value to keep in a search's set of the positions that it has seen.

        It is equal for positions that differ only in the order of their piles. Nothing else about
        it is promised, so do not store it in a file.
        """
        # The cards in the other piles determine the foundations, apart from their order.
        rows = sorted([bytes([card.code for card in row]) for row in self._rows])
        if self._free_cells:
            rows.append(bytes(sorted([cell[0].code for cell in self._free_cells if cell])))
        return self._variant, b"\0".join(rows)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (
            self._rows == other._rows
            and self._heights == other._heights
            and self._free_cells == other._free_cells
            and self._variant == other._variant
        )

    def __lt__(self, other: Position) -> bool:
        # A search may keep (cost, position) in a heap, which compares positions when costs tie.
        if not isinstance(other, Position):
            return NotImplemented
        ours = self._rows, self._heights, self._free_cells
        return ours < (other._rows, other._heights, other._free_cells)

    def __hash__(self) -> int:
        return hash((self._rows, self._heights, self._free_cells))

    def __reduce__(self) -> tuple[object, ...]:
        make = partial(Position, free_cells=self._free_cells) if self._free_cells else Position
        return make, (self._variant, self._rows, self._heights)

    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[np.int8]:
        """An array with a row for each of `piles()`, each as long as the whole pack.

        A card is its `Card.code`, and the places after a pile's last card are 0.
        """
        import numpy as np

        if copy is False:
            raise ValueError("A position holds no array, so making one is always a copy.")
        variant, heights = self._variant, self._heights
        width = len(heights) * variant.top_rank
        piles = [
            *map(_pile_codes, self._rows, repeat(width)),
            _foundation_codes(foundation_suits(variant), heights, width),
            *map(_pile_codes, self._free_cells, repeat(width)),
        ]
        codes = bytearray().join(piles)
        array: NDArray[np.int8] = np.ndarray((len(codes) // width, width), np.int8, codes)
        return array if dtype is None else array.astype(dtype)

    def __str__(self) -> str:
        """Board text, in Freecell Solver's format."""
        suits = foundation_suits(self._variant)
        tops = (f"{suit}-{RANK_LETTERS[n]}" for suit, n in zip(suits, self._heights, strict=True))
        rows = (" ".join([":", *map(str, row)]) for row in self._rows)
        cells = [str(cell[0]) if cell else "-" for cell in self._free_cells]
        cell_lines = ["Freecells: " + " ".join(cells)] if cells else []
        return "\n".join(["Foundations: " + " ".join(tops), *cell_lines, *rows]) + "\n"

    def __repr__(self) -> str:
        return f"<Position of {self._variant}: {sum(self._heights)} cards home, {self.status}>"

    def _repr_svg_(self) -> str:
        return svg_of(self)

    def _repr_html_(self) -> str:
        # JupyterLab hides the SVG of an untrusted notebook, and shows this.
        return html_of(self)


# An agent asks for an array after every move, and a move changes only two piles. So the bytes of
# the array's rows are kept.


@lru_cache(maxsize=4096)
def _pile_codes(pile: Row, width: int) -> bytes:
    return bytes([card.code for card in pile]).ljust(width, b"\0")


@lru_cache(maxsize=256)
def _foundation_codes(suits: tuple[Suit, ...], heights: tuple[int, ...], width: int) -> bytes:
    piles = (SUIT_CARDS[suit][:height] for suit, height in zip(suits, heights, strict=True))
    return b"".join([_pile_codes(pile, width) for pile in piles])


def _one_move(text: object, cards: MutablePosition) -> Move:
    texts = split_moves(text) if isinstance(text, str) else []
    if len(texts) != 1:
        raise NotationError(f"One move is needed, as a Move or as text, not {quoted(text)}.")
    return parse_move(texts[0], cards)


def _check_piles(position: Position) -> None:
    variant = position.variant
    for word, found, expected in (
        (row_word(variant), len(position.rows), variant.rows),
        ("foundation", len(position.heights), 4 * variant.decks),
        ("free cell", len(position.free_cells), variant.free_cells),
    ):
        if found != expected:
            raise InvalidPositionError(f"{variant} has {counted(expected, word)}, not {found}.")
    if max(position.heights) > variant.top_rank:
        raise InvalidPositionError(f"A foundation holds at most {variant.top_rank} cards.")
    if any(len(cell) > 1 for cell in position.free_cells):
        raise InvalidPositionError("A free cell holds only one card.")


def _check_cards(position: Position) -> None:
    variant = position.variant
    cards = [
        card for pile in position.rows + position.foundations + position.free_cells for card in pile
    ]
    for card in cards:
        if not isinstance(card, Card):
            raise InvalidPositionError(f"A row holds cards, and {quoted(card)} is not a Card.")
    found = Counter(cards)
    pack = pack_of(variant)
    if found.items() == pack.items():
        return
    faults = [
        f"{fault}: {' '.join(map(str, wrong))}"
        for fault, wrong in (("Too many", found - pack), ("Missing", pack - found))
        if wrong
    ]
    raise InvalidPositionError(f"These are not the cards of {variant}. {'. '.join(faults)}.")
