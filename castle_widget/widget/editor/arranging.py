"""Rearranging cards with no regard to the rules of play.

Cards are only ever moved, so every result is a whole position.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import chain, takewhile

from ...coach.narration import listed
from ...model.cards import SUIT_CARDS, Card
from ...model.errors import CastleError
from ...model.moves import FOUNDATION, FREE_CELL, ROW, Pile, PileKind
from ...model.position import Position
from ...model.variants import foundation_suits, pack_of
from ...model.wording import counted

Piles = dict[Pile, list[Card]]
Typed = Mapping[Pile, tuple[Card, ...]]
"""The rows that the player has typed, in that order, each with the cards that were typed."""


def move_card(position: Position, source: Pile, index: int, target: Pile, place: int) -> Position:
    """Move the card at `index` of `source` to `place` in `target`. Both count from the bottom.

    A card that goes up takes the lower cards of its suit along. A card that a free cell already
    holds changes places with it.
    """
    piles = _piles(position)
    if not 0 <= index < len(piles[source]):
        raise CastleError(f"There is no such card in {position.pile_name(source)}.")
    if source.kind is FOUNDATION and index < len(piles[source]) - 1:
        raise CastleError("Only a foundation's top card can be taken from it.")
    if source.kind is target.kind is FOUNDATION:
        return position
    card = piles[source].pop(index)
    if target.kind is FOUNDATION:
        target = _foundation_for(card, target, position)
        for lower in SUIT_CARDS[card.suit][len(piles[target]) : card.rank - 1]:
            # With several packs, another foundation gives up its copy only if no other pile can.
            holders = (pile for pile, held in piles.items() if lower in held)
            piles[min(holders, key=lambda pile: pile.kind is FOUNDATION)].remove(lower)
            piles[target].append(lower)
        place = card.rank
    elif target.kind is FREE_CELL and piles[target]:
        home = _shortest(_of_kind(piles, ROW), piles) if source.kind is FOUNDATION else source
        piles[home].insert(index if home == source else len(piles[home]), piles[target].pop())
    piles[target].insert(place, card)
    return _position(position, piles)


def fill_rows(position: Position, typed: Typed) -> Position:
    """Make the typed rows hold their cards, and the other piles make way.

    A card that is typed too often stays where it was typed first. Once every row is typed, the
    cards left over go up, or else to the end of the last row. `surplus` and `left_over` tell of it.
    """
    piles, spare = _piles(position), pack_of(position.variant)

    def take(card: Card) -> bool:
        spare[card] -= 1
        return spare[card] >= 0

    for row, cards in typed.items():
        piles[row] = list(filter(take, cards))
    for pile in _of_kind(piles, FOUNDATION):
        piles[pile] = list(takewhile(take, piles[pile]))
    for pile in _of_kind(piles, FREE_CELL):
        piles[pile] = list(filter(take, piles[pile]))
    others = [row for row in _of_kind(piles, ROW) if row not in typed]
    gaps = [
        (row, index) for row in others for index, card in enumerate(piles[row]) if not take(card)
    ]
    fillers = sorted(spare.elements())
    for row, index in reversed(gaps):
        piles[row][index : index + 1] = [fillers.pop()] if fillers else []
    for card in fillers:
        up = [pile for pile in _foundations_of(card, position) if len(piles[pile]) == card.rank - 1]
        piles[_shortest(others or up or [*typed][-1:], piles)].append(card)
    return _position(position, piles)


def surplus(position: Position, typed: Typed) -> str:
    """A sentence about a card that is typed more often than the pack has it, if there is one."""
    counts, pack = Counter(chain(*typed.values())), pack_of(position.variant)
    for card in counts - pack:
        rows = [position.pile_name(row) for row in position.piles() if card in typed.get(row, ())]
        return (
            f"{card.label} is typed {counted(counts[card], 'time')}, in {listed(rows)}, "
            f"but the pack has {pack[card] or 'none'}."
        )
    return ""


def left_over(position: Position, typed: Typed) -> str:
    """A sentence about the cards that lie in a typed row only for want of another place."""
    for row, cards in typed.items():
        if extra := [card.label for card in position.cards_in(row)[len(cards) :]]:
            name = position.pile_name(row)
            return f"Left over, at the end of {name}: {listed(extra)}. Give each a place."
    return ""


def _foundations_of(card: Card, position: Position) -> list[Pile]:
    suits = enumerate(foundation_suits(position.variant), 1)
    return [Pile(FOUNDATION, number) for number, suit in suits if suit is card.suit]


def _foundation_for(card: Card, chosen: Pile, position: Position) -> Pile:
    """The chosen foundation if it lacks the card, and otherwise the highest one that does."""
    heights = {pile: len(position.cards_in(pile)) for pile in _foundations_of(card, position)}
    lacking = [pile for pile, height in heights.items() if height < card.rank]
    return chosen if chosen in lacking else max(lacking, key=heights.__getitem__)


def _shortest(rows: list[Pile], piles: Piles) -> Pile:
    return min(rows, key=lambda row: len(piles[row]))


def _of_kind(piles: Piles, kind: PileKind) -> list[Pile]:
    return [pile for pile in piles if pile.kind is kind]


def _piles(position: Position) -> Piles:
    return {pile: list(position.cards_in(pile)) for pile in position.piles()}


def _position(before: Position, piles: Piles) -> Position:
    rows, foundations, cells = (
        [piles[pile] for pile in _of_kind(piles, kind)] for kind in (ROW, FOUNDATION, FREE_CELL)
    )
    return Position(before.variant, rows, map(len, foundations), free_cells=cells)
