"""A position: where every card lies, under which rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Literal

from .cards import RANK_LETTERS, SUIT_CARDS, SUITS, Card
from .checks import whole_number
from .errors import InvalidPositionError, NotationError, quoted
from .moves import Move
from .notation import parse_move, split_moves
from .table import Row, Table
from .variants import Variant, as_variant, foundation_suits, row_word

Status = Literal["playing", "won", "stuck"]


class Position:
    """Immutable, hashable and always valid. Get one from a `Game` or from `read_board`."""

    __slots__ = ("_heights", "_legal_moves", "_rows", "_variant")

    _variant: Variant
    _rows: tuple[Row, ...]
    _heights: tuple[int, ...]
    _legal_moves: tuple[Move, ...] | None

    def __init__(
        self, variant: Variant | str, rows: Iterable[Iterable[Card]], heights: Iterable[int]
    ) -> None:
        """`heights` gives the number of cards on each foundation."""
        self._variant = as_variant(variant)
        self._rows = tuple(map(tuple, rows))
        self._heights = tuple(whole_number("A foundation's height", each, 0) for each in heights)
        self._legal_moves = None
        _check_piles(self)
        _check_cards(self)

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
    def legal_moves(self) -> tuple[Move, ...]:
        """One move for each choice that matters."""
        if self._legal_moves is None:
            self._legal_moves = tuple(table_of(self).legal_moves())
        return self._legal_moves

    @property
    def status(self) -> Status:
        if not any(self._rows):
            return "won"
        return "playing" if self.legal_moves else "stuck"

    def after(self, move: Move | str) -> Position:
        """The position that one move leads to."""
        table = table_of(self)
        table.play(move if isinstance(move, Move) else _one_move(move, table))
        return position_of(table)

    def key(self) -> Hashable:
        """An opaque value, equal for positions that differ only in the order of their piles."""
        # The cards in the rows fix the foundations, but for their order.
        rows = sorted([bytes([card.code for card in row]) for row in self._rows])
        return self._variant, b"\0".join(rows)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (
            self._rows == other._rows
            and self._heights == other._heights
            and self._variant == other._variant
        )

    def __hash__(self) -> int:
        return hash((self._rows, self._heights))

    def __reduce__(self) -> tuple[type[Position], tuple[object, ...]]:
        return Position, (self._variant, self._rows, self._heights)

    def __str__(self) -> str:
        """Board text, in Freecell Solver's format."""
        suits = foundation_suits(self._variant)
        tops = (f"{suit}-{RANK_LETTERS[n]}" for suit, n in zip(suits, self._heights, strict=True))
        rows = (" ".join([":", *map(str, row)]) for row in self._rows)
        return "\n".join(["Foundations: " + " ".join(tops), *rows]) + "\n"

    def __repr__(self) -> str:
        return f"<Position of {self._variant}: {sum(self._heights)} cards home, {self.status}>"

    def _repr_svg_(self) -> str:
        from ..pictures.position import position_svg

        return position_svg(self)

    def _repr_html_(self) -> str:
        # JupyterLab hides the SVG of an untrusted notebook, and shows this.
        from ..pictures.position import position_html

        return position_html(self)


def table_of(position: Position) -> Table:
    """The position's cards, to be moved in place."""
    return Table(position._variant, position._rows, position._heights)


def position_of(table: Table) -> Position:
    """The table as it stands. Legal moves keep a table valid, so it is not checked again."""
    position = object.__new__(Position)
    position._variant = table.variant
    position._rows = tuple(table.rows)
    position._heights = tuple(table.heights)
    position._legal_moves = None
    return position


def heights_of(position: Position) -> tuple[int, ...]:
    """The number of cards on each foundation."""
    return position._heights


def _one_move(text: object, table: Table) -> Move:
    texts = split_moves(text) if isinstance(text, str) else []
    if len(texts) != 1:
        raise NotationError(f"One move is needed, as a Move or as text, not {quoted(text)}.")
    return parse_move(texts[0], table)


def _check_piles(position: Position) -> None:
    variant = position.variant
    for word, found, expected in (
        (row_word(variant), len(position.rows), variant.rows),
        ("foundation", len(heights_of(position)), 4 * variant.decks),
    ):
        if found != expected:
            raise InvalidPositionError(f"{variant} has {expected} {word}s, not {found}.")
    if max(heights_of(position)) > variant.top_rank:
        raise InvalidPositionError(f"A foundation holds at most {variant.top_rank} cards.")


def _check_cards(position: Position) -> None:
    variant = position.variant
    cards = [card for pile in position.rows + position.foundations for card in pile]
    for card in cards:
        if not isinstance(card, Card):
            raise InvalidPositionError(f"A row holds cards, and {quoted(card)} is not a Card.")
    found = Counter(cards)
    pack = Counter(
        card for suit in SUITS for card in SUIT_CARDS[suit][: variant.top_rank] * variant.decks
    )
    faults = [
        f"{fault}: {' '.join(map(str, wrong))}"
        for fault, wrong in (("Too many", found - pack), ("Missing", pack - found))
        if wrong
    ]
    if faults:
        raise InvalidPositionError(f"These are not the cards of {variant}. {'. '.join(faults)}.")
