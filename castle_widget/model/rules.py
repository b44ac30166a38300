"""The rules: what may go where, when a game is won, what is safe, and why a move is refused."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from .cards import SUIT_CARDS, Card, Suit, a_rank
from .errors import IllegalMoveError
from .moves import (
    FOUNDATION,
    FREE_CELL,
    ROW,
    Move,
    Pile,
    PileKind,
    pile_move,
    play_up_move,
    row_move,
)
from .variants import Variant, foundation_suits, pack_of, row_word

Row = tuple[Card, ...]
"""A pile's cards, deepest first, so that the free card is last."""


def builds_on(card: Card, under: Card) -> bool:
    """Whether the card may lie on `under` in a row."""
    return under.rank == card.rank + 1


def continues_run(card: Card, under: Card) -> bool:
    """Whether the two move as a unit, in a game that moves runs."""
    return under.suit is card.suit and builds_on(card, under)


# Listing moves is the inner loop of users' searches, so the two rules above become tables.
_PACK = [card for cards in SUIT_CARDS.values() for card in cards]
PLACES = {card: frozenset(under for under in _PACK if builds_on(card, under)) for card in _PACK}
"""For each card, those that it builds on."""
_RUN_PLACES = {card: {under for under in _PACK if continues_run(card, under)} for card in _PACK}
_NEED = {card: [*PLACES.values()].index(PLACES[card]) for card in _PACK}
"""A number for what a card needs under it. Cards that have the same places share one."""
_NEEDS_MET = {under: {_NEED[card] for card in _PACK if under in PLACES[card]} for under in _PACK}
"""For each card, the needs that it meets when it is free."""


def sequence_length(row: Row) -> int:
    """How many cards at the row's free end are built on one another."""
    count = min(len(row), 1)
    while count < len(row) and builds_on(row[-count], row[-count - 1]):
        count += 1
    return count


def movable_count(variant: Variant, row: Row) -> int:
    """How many cards at the row's free end may move as a unit."""
    count = 1 if row else 0
    while variant.moves_runs and count < len(row) and row[-count - 1] in _RUN_PLACES[row[-count]]:
        count += 1
    return count


def longest_row(variant: Variant, rows: Sequence[Row]) -> int:
    """The most cards that any of these rows can come to hold."""
    # Cards that move onto a row descend from its free card, so they are of different ranks.
    return min(max(1, *map(len, rows)) + variant.top_rank - 1, pack_of(variant).total())


def is_won(rows: Sequence[Row], free_cells: Sequence[Row]) -> bool:
    """Whether no card is left outside the foundations."""
    return not (any(rows) or any(free_cells))


@lru_cache(maxsize=4096)
def _first_fits(suits: tuple[Suit, ...], heights: tuple[int, ...]) -> dict[Card, int]:
    """For each card that a foundation accepts, the index of the first foundation that does."""
    fits: dict[Card, int] = {}
    for index, (suit, height) in enumerate(zip(suits, heights, strict=True)):
        if height < len(SUIT_CARDS[suit]):
            fits.setdefault(SUIT_CARDS[suit][height], index)
    return fits


class MutablePosition:
    """Cards that are moved in place, under the rules. `heights` counts each foundation's cards."""

    __slots__ = ("decks", "free_cells", "heights", "rows", "suits", "variant")

    def __init__(
        self,
        variant: Variant,
        rows: Sequence[Row],
        heights: Sequence[int],
        free_cells: Sequence[Row],
    ) -> None:
        self.variant = variant
        self.suits = foundation_suits(variant)
        self.decks = len(self.suits) // 4
        self.rows = list(rows)
        self.heights = list(heights)
        self.free_cells = list(free_cells)

    def copy(self) -> MutablePosition:
        """Another position with the same cards, which can be changed separately."""
        return MutablePosition(self.variant, self.rows, self.heights, self.free_cells)

    @property
    def won(self) -> bool:
        """Whether every card is on a foundation."""
        return is_won(self.rows, self.free_cells)

    def first_fit(self, card: Card) -> int | None:
        """The index of the first foundation that accepts the card, or None if none does."""
        first = card.code % 4 * self.decks
        for index in range(first, first + self.decks):
            if self.heights[index] == card.rank - 1:
                return index
        return None

    def is_safe(self, card: Card) -> bool:
        """Whether a foundation accepts the card and playing it up can never cost the game.

        docs/solver.md gives the argument.
        """
        first = card.code % 4 * self.decks
        lowest_of_suit = min(self.heights[first : first + self.decks])
        return card.rank == lowest_of_suit + 1 and card.rank <= min(self.heights) + 2

    def movable_count(self, row: Row) -> int:
        """How many cards at the row's free end may move as a unit."""
        return movable_count(self.variant, row)

    def piles(self) -> list[Pile]:
        """The rows, then the foundations, then the free cells."""
        return [Pile(kind, n + 1) for kind in PileKind for n in range(self._pile_count(kind))]

    def cards_in(self, pile: Pile) -> Row:
        """The pile's cards, free card last. A pile that the game does not have is refused."""
        kind, number = pile
        if kind is ROW and 0 < number <= len(self.rows):
            return self.rows[number - 1]
        if kind is FOUNDATION and 0 < number <= len(self.heights):
            return SUIT_CARDS[self.suits[number - 1]][: self.heights[number - 1]]
        if kind is FREE_CELL and 0 < number <= len(self.free_cells):
            return self.free_cells[number - 1]
        if not (count := self._pile_count(kind)):
            raise IllegalMoveError(f"{self.variant} has no {kind}s.")
        raise IllegalMoveError(
            f"There is no {self.pile_name(pile)}: the last is {self.pile_name(Pile(kind, count))}."
        )

    def legal_moves(self) -> Iterator[Move]:
        """The legal moves: up, then between rows, then into a free cell, then taking back.

        A card goes only to the first foundation that accepts it. Moves between foundations or
        between free cells are left out, since they change nothing that matters.
        """
        rows, moves_runs = self.rows, self.variant.moves_runs
        first_fits = _first_fits(self.suits, tuple(self.heights))
        empty_rows = []
        rows_meeting: dict[int, list[int]] = {}
        for index, row in enumerate(rows):
            if not row:
                empty_rows.append(index)
                continue
            card = row[-1]
            for need in _NEEDS_MET[card]:
                if need in rows_meeting:
                    rows_meeting[need].append(index)
                else:
                    rows_meeting[need] = [index]
            if card in first_fits:
                yield play_up_move(index, first_fits[card])
        empty_cells = []
        for index, cell in enumerate(self.free_cells):
            if not cell:
                empty_cells.append(index)
            elif cell[0] in first_fits:
                yield pile_move(FREE_CELL, index, FOUNDATION, first_fits[cell[0]], True)
        for source, row in enumerate(rows):
            # This is `movable_count` written out, since a call for each row slows every search.
            count = 1
            while count <= len(row):
                card = row[-count]
                if (need := _NEED[card]) in rows_meeting:
                    for target in rows_meeting[need]:
                        yield row_move(source, target, count)
                for target in empty_rows:
                    yield row_move(source, target, count)
                if not moves_runs or count == len(row) or row[-count - 1] not in _RUN_PLACES[card]:
                    break
                count += 1
        for source, cell in enumerate(self.free_cells):
            for target in rows_meeting.get(_NEED[cell[0]], []) + empty_rows if cell else ():
                yield pile_move(FREE_CELL, source, ROW, target)
        for target in empty_cells:
            for source, row in enumerate(rows):
                if row:
                    yield pile_move(ROW, source, FREE_CELL, target, target == empty_cells[0])
        for source, height in enumerate(self.heights if self.variant.take_back else ()):
            if height:
                card = SUIT_CARDS[self.suits[source]][height - 1]
                for target in rows_meeting.get(_NEED[card], []) + empty_rows:
                    yield pile_move(FOUNDATION, source, ROW, target)
                for target in empty_cells:
                    yield pile_move(FOUNDATION, source, FREE_CELL, target, target == empty_cells[0])

    def play(self, move: Move) -> Move:
        """Make the move and return it as `legal_moves` spells it, or refuse and change nothing."""
        source, target, count = move.source, move.target, move.count
        held = self.cards_in(source)
        onto = self.cards_in(target)
        if count > 1 or not held or source.kind is FOUNDATION:
            self.check_lift(source, count)
        card = held[-count]
        if source == target:
            raise IllegalMoveError(f"{card.label} is already in {self.pile_name(source)}.")
        if target.kind is ROW:
            if onto and onto[-1] not in PLACES[card]:
                raise IllegalMoveError(
                    self.row_refusal(card, target) + self._run_advice(source, target)
                )
            self.rows[target.number - 1] = onto + held[-count:]
        elif target.kind is FOUNDATION:
            move = self._play_up(move, card)
        else:
            move = self._put_in_free_cell(move, card)
        if source.kind is ROW:
            self.rows[source.number - 1] = held[:-count]
        elif source.kind is FOUNDATION:
            self.heights[source.number - 1] -= 1
        else:
            self.free_cells[source.number - 1] = ()
        return move

    def first_accepting(self, kind: PileKind, card: Card, count: int) -> Pile:
        """The foundation or free cell that move text means when it gives no number."""
        if kind is FREE_CELL:
            if self.free_cells and all(self.free_cells):
                raise IllegalMoveError(f"{card.label} cannot go to a free cell: none is empty.")
            return Pile(kind, self.free_cells.index(()) + 1 if self.free_cells else 1)
        if count > 1:
            raise IllegalMoveError("Only single cards go to a foundation.")
        if (index := self.first_fit(card)) is None:
            raise IllegalMoveError(self.foundation_refusal(card))
        return Pile(kind, index + 1)

    def check_lift(self, source: Pile, count: int) -> Card:
        """The deepest of `count` cards picked up from the pile, if the rules let them leave it."""
        held = self.cards_in(source)
        if not held:
            raise IllegalMoveError(f"There is no card to move: {self.pile_name(source)} is empty.")
        if source.kind is FOUNDATION and not self.variant.take_back:
            raise IllegalMoveError(
                f"{held[-1].label} cannot leave its foundation: "
                "these rules do not allow taking back."
            )
        if count == 1:
            return held[-1]
        name = self.pile_name(source)
        if source.kind is not ROW or not self.variant.moves_runs:
            raise IllegalMoveError(
                f"Only one card moves at a time: the free card of {name} is {held[-1].label}."
            )
        if count > len(held):
            raise IllegalMoveError(f"{count} cards cannot move: {name} holds only {len(held)}.")
        for under, over in pairwise(held[-count:]):
            if not continues_run(over, under):
                raise IllegalMoveError(
                    f"{under.label} and {over.label} cannot move together: "
                    "only a descending run in one suit moves as a unit."
                )
        return held[-count]

    def pile_name(self, pile: Pile) -> str:
        """The pile in words: "row 3", "foundation 2"."""
        return f"{row_word(self.variant) if pile.kind is ROW else pile.kind} {pile.number}"

    def row_refusal(self, card: Card, target: Pile) -> str:
        """Why the row does not accept the card."""
        onto = self.cards_in(target)[-1]
        word = row_word(self.variant)
        if card.rank == self.variant.top_rank:
            reason = f"{a_rank(card.rank)} goes only {top_rank_places(self.variant)}"
        else:
            reason = f"it needs {a_rank(card.rank + 1)} or an empty {word}"
        return f"{card.label} cannot go on {onto.label} in {self.pile_name(target)}: {reason}."

    def foundation_refusal(self, card: Card) -> str:
        """Why no foundation accepts the card."""
        first = card.code % 4 * self.decks
        heights = sorted(set(self.heights[first : first + self.decks]) - {self.variant.top_rank})
        needed = " or ".join(SUIT_CARDS[card.suit][height].label for height in heights)
        return (
            f"{card.label} cannot go to a foundation: they build up by suit, "
            f"and {card.suit.name.lower()} need {needed or 'no card'} next."
        )

    def _pile_count(self, kind: PileKind) -> int:
        counts = {ROW: len(self.rows), FOUNDATION: len(self.heights)}
        return counts.get(kind, len(self.free_cells))

    def _put_in_free_cell(self, move: Move, card: Card) -> Move:
        source, index = move.source, move.target.number - 1
        if move.count > 1:
            raise IllegalMoveError("A free cell holds only one card.")
        if held := self.free_cells[index]:
            raise IllegalMoveError(
                f"{card.label} cannot go in {self.pile_name(move.target)}: "
                f"it holds {held[0].label}, and has room for only one card."
            )
        is_first = index == self.free_cells.index(())
        self.free_cells[index] = (card,)
        return pile_move(source.kind, source.number - 1, FREE_CELL, index, is_first)

    def _play_up(self, move: Move, card: Card) -> Move:
        index = move.target.number - 1
        if move.count > 1:
            raise IllegalMoveError("Only single cards go to a foundation.")
        first_fit = self.first_fit(card)
        if first_fit is None:
            raise IllegalMoveError(self.foundation_refusal(card))
        if index != first_fit:
            suit = self.suits[index]
            if suit is not card.suit or self.heights[index] != card.rank - 1:
                raise IllegalMoveError(self._named_foundation_refusal(card, move.target))
            move = Move(move.source, move.target)
        elif move.source.kind is ROW:
            move = play_up_move(move.source.number - 1, index)
        elif move.source.kind is FREE_CELL:
            move = pile_move(FREE_CELL, move.source.number - 1, FOUNDATION, index, True)
        self.heights[index] += 1
        return move

    def _named_foundation_refusal(self, card: Card, target: Pile) -> str:
        suit = self.suits[target.number - 1]
        height = self.heights[target.number - 1]
        if suit is not card.suit:
            reason = f"it is for {suit.name.lower()}"
        elif height == self.variant.top_rank:
            reason = "it is complete"
        else:
            reason = f"it needs {SUIT_CARDS[suit][height].label} next"
        return f"{card.label} cannot go on {self.pile_name(target)}: {reason}."

    def _run_advice(self, source: Pile, target: Pile) -> str:
        """A pointer to the run that does fit, for someone who left out its length."""
        row, under = self.cards_in(source), self.cards_in(target)[-1]
        for count in range(2, self.movable_count(row) + 1):
            if source.kind is ROW and builds_on(row[-count], under):
                return f" The run from {row[-count].label} can: {source}-{target}x{count}."
        return ""


def top_rank_places(variant: Variant) -> str:
    """Where a card of the top rank may go, in words."""
    cell = " or free cell," if variant.free_cells else ""
    return f"into an empty {row_word(variant)}{cell} or onto its foundation"
