"""The rules of play: which moves are legal, why the others are not, and what a move does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from .cards import SUIT_CARDS, Card, a_rank
from .errors import IllegalMoveError
from .moves import FOUNDATION, ROW, Move, Pile, play_up_move, row_move, take_back_move
from .variants import Variant, foundation_suits, row_word

Row = tuple[Card, ...]


class Table:
    """Cards that are moved in place, under the rules. A `Position` is a frozen one of these."""

    __slots__ = ("decks", "heights", "rows", "suits", "variant")

    def __init__(self, variant: Variant, rows: Sequence[Row], heights: Sequence[int]) -> None:
        self.variant = variant
        self.suits = foundation_suits(variant)
        self.decks = len(self.suits) // 4
        self.rows = list(rows)
        self.heights = list(heights)

    def first_fit(self, card: Card) -> int | None:
        """The index of the first foundation that accepts the card."""
        first = card.code % 4 * self.decks
        for index in range(first, first + self.decks):
            if self.heights[index] == card.rank - 1:
                return index
        return None

    def movable_count(self, row: Row) -> int:
        """How many cards at the row's free end may move as a unit."""
        if not row or not self.variant.moves_runs:
            return min(len(row), 1)
        count = 1
        while count < len(row) and _continues_run(row[-count - 1], row[-count]):
            count += 1
        return count

    def cards_in(self, pile: Pile) -> Row:
        """The pile's cards, free card last. A pile that the game does not have is refused."""
        kind, number = pile
        if kind is ROW and 0 < number <= len(self.rows):
            return self.rows[number - 1]
        if kind is FOUNDATION and 0 < number <= len(self.heights):
            return SUIT_CARDS[self.suits[number - 1]][: self.heights[number - 1]]
        last = Pile(kind, len(self.rows if kind is ROW else self.heights))
        raise IllegalMoveError(
            f"There is no {self.pile_name(pile)}: the last is {self.pile_name(last)}."
        )

    def legal_moves(self) -> Iterator[Move]:
        """One move for each choice that matters: up first, then across, then taking back."""
        empty_rows = [index for index, row in enumerate(self.rows) if not row]
        rows_wanting: dict[int, list[int]] = {}
        for index, row in enumerate(self.rows):
            if row:
                rows_wanting.setdefault(row[-1].rank - 1, []).append(index)
                if (foundation := self.first_fit(row[-1])) is not None:
                    yield play_up_move(index, foundation)
        for source, row in enumerate(self.rows):
            for count in range(1, self.movable_count(row) + 1):
                for target in rows_wanting.get(row[-count].rank, []) + empty_rows:
                    yield row_move(source, target, count)
        if self.variant.take_back:
            for foundation, height in enumerate(self.heights):
                if height:
                    for target in rows_wanting.get(height, []) + empty_rows:
                        yield take_back_move(foundation, target)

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
            if onto and onto[-1].rank != card.rank + 1:
                raise IllegalMoveError(
                    self.row_refusal(card, target) + self._run_advice(source, target)
                )
            self.rows[target.number - 1] = onto + held[-count:]
        else:
            move = self._play_up(move, card)
        if source.kind is ROW:
            self.rows[source.number - 1] = held[:-count]
        else:
            self.heights[source.number - 1] -= 1
        return move

    def check_lift(self, source: Pile, count: int) -> Card:
        """The deepest of `count` cards picked up from the pile, if the rules let them leave it."""
        held = self.cards_in(source)
        name = self.pile_name(source)
        if not held:
            raise IllegalMoveError(f"There is no card to move: {name} is empty.")
        if source.kind is FOUNDATION and not self.variant.take_back:
            raise IllegalMoveError(
                f"{held[-1].label} cannot leave its foundation: "
                "these rules do not allow taking back."
            )
        if count > 1 and (source.kind is FOUNDATION or not self.variant.moves_runs):
            raise IllegalMoveError(
                f"Only one card moves at a time: the free card of {name} is {held[-1].label}."
            )
        if count > len(held):
            raise IllegalMoveError(f"{count} cards cannot move: {name} holds only {len(held)}.")
        for under, over in pairwise(held[-count:]):
            if not _continues_run(under, over):
                raise IllegalMoveError(
                    f"{under.label} and {over.label} cannot move together: "
                    "only a descending run in one suit moves as a unit."
                )
        return held[-count]

    def pile_name(self, pile: Pile) -> str:
        """The pile in words: "row 3", "foundation 2"."""
        return f"{row_word(self.variant) if pile.kind is ROW else 'foundation'} {pile.number}"

    def row_refusal(self, card: Card, target: Pile) -> str:
        """Why the row does not accept the card."""
        onto = self.cards_in(target)[-1]
        word = row_word(self.variant)
        if card.rank == self.variant.top_rank:
            reason = f"{a_rank(card.rank)} goes only into an empty {word} or onto its foundation"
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
        if source.kind is FOUNDATION:
            return ""
        row = self.cards_in(source)
        count = self.cards_in(target)[-1].rank - row[-1].rank
        if not 1 < count <= self.movable_count(row):
            return ""
        return f" The run from {row[-count].label} can: {source}-{target}x{count}."


def _continues_run(under: Card, over: Card) -> bool:
    return under.suit is over.suit and under.rank == over.rank + 1
