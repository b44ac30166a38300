"""A position: where every card lies, under which rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Literal

from .cards import RANK_LETTERS, SUIT_CARDS, Card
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


class Position:
    """Immutable, hashable and always valid. Get one from a `Game` or from `read_board`."""

    __slots__ = ("_free_cells", "_heights", "_legal_moves", "_rows", "_variant")

    _variant: Variant
    _rows: tuple[Row, ...]
    _heights: tuple[int, ...]
    _free_cells: tuple[Row, ...]
    _legal_moves: tuple[Move, ...] | None

    def __init__(
        self,
        variant: Variant | str,
        rows: Iterable[Iterable[Card]],
        heights: Iterable[int],
        *,
        free_cells: Iterable[Iterable[Card]] | None = None,
    ) -> None:
        """`heights` gives the number of cards on each foundation. Free cells start empty."""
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
        """The cards as they lie. Legal moves keep them valid, so they are not checked again."""
        position = object.__new__(Position)
        position._variant = cards.variant
        position._rows = tuple(cards.rows)
        position._heights = tuple(cards.heights)
        position._free_cells = tuple(cards.free_cells)
        position._legal_moves = None
        return position

    def mutable(self) -> MutablePosition:
        """A copy whose cards are moved in place."""
        return MutablePosition(self._variant, self._rows, self._heights, self._free_cells)

    @property
    def variant(self) -> Variant:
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
        """The number of cards on each foundation."""
        return self._heights

    @property
    def free_cells(self) -> tuple[Row, ...]:
        """For each free cell, a tuple of no card or one."""
        return self._free_cells

    def piles(self) -> list[Pile]:
        """The rows, then the foundations, then the free cells."""
        return self.mutable().piles()

    def cards_in(self, pile: Pile) -> Row:
        """The pile's cards, free card last. A pile that the game does not have is refused."""
        return self.mutable().cards_in(pile)

    def pile_name(self, pile: Pile) -> str:
        """The pile in words: "row 3", "free cell 1"."""
        return self.mutable().pile_name(pile)

    @property
    def won(self) -> bool:
        return is_won(self._rows, self._free_cells)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """One move for each choice that matters."""
        if self._legal_moves is None:
            self._legal_moves = tuple(self.mutable().legal_moves())
        return self._legal_moves

    @property
    def status(self) -> Status:
        if self.won:
            return "won"
        return "playing" if self.legal_moves else "stuck"

    def after(self, move: Move | str) -> Position:
        """The position that one move leads to."""
        cards = self.mutable()
        cards.play(move if isinstance(move, Move) else _one_move(move, cards))
        return Position.of(cards)

    def key(self) -> Hashable:
        """An opaque value, equal for positions that differ only in the order of their piles."""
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

    def __hash__(self) -> int:
        return hash((self._rows, self._heights, self._free_cells))

    def __reduce__(self) -> tuple[object, ...]:
        make = partial(Position, free_cells=self._free_cells) if self._free_cells else Position
        return make, (self._variant, self._rows, self._heights)

    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[np.int8]:
        """A row for each pile, as long as the pack. A card is `Card.code`, and no card is 0."""
        import numpy as np

        if copy is False:
            raise ValueError("A position holds no array, so making one is always a copy.")
        piles = self._rows + self.foundations + self._free_cells
        array = np.zeros((len(piles), len(self._heights) * self._variant.top_rank), np.int8)
        for index, pile in enumerate(piles):
            array[index, : len(pile)] = [card.code for card in pile]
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
        from ..pictures.position import position_svg

        return position_svg(self)

    def _repr_html_(self) -> str:
        # JupyterLab hides the SVG of an untrusted notebook, and shows this.
        from ..pictures.position import position_html

        return position_html(self)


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
