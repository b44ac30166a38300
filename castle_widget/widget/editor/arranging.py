"""Rearranging cards with no regard to the rules of play.

Cards are only ever moved, so every result is a whole position.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from ...model.cards import SUIT_CARDS, Card
from ...model.errors import CastleError
from ...model.moves import FOUNDATION, FREE_CELL, ROW, Pile, PileKind
from ...model.position import Position
from ...model.variants import foundation_suits, pack_of

Piles = dict[Pile, list[Card]]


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
            piles[_source(lower, piles, ())].remove(lower)
            piles[target].append(lower)
        place = card.rank
    elif target.kind is FREE_CELL and piles[target]:
        home = _shortest(_of_kind(piles, ROW), piles) if source.kind is FOUNDATION else source
        piles[home].insert(index if home == source else len(piles[home]), piles[target].pop())
    piles[target].insert(place, card)
    return _position(position, piles)


def fill_row(
    position: Position, row: Pile, cards: Sequence[Card], settled: Collection[Pile]
) -> tuple[Position, str]:
    """Make the row hold these cards, and say if that had a result which may surprise.

    The cards that it held take the places of those fetched. The `settled` rows were filled
    earlier, so they are disturbed only for a card that lies nowhere else.
    """
    for card in Counter(cards) - pack_of(position.variant):
        held = pack_of(position.variant)[card]
        raise CastleError(
            f"{card.label} is typed {cards.count(card)} times, and the pack has {held}."
            if held
            else f"{card.label} is not in this game."
        )
    piles, notes = _piles(position), []
    spare, piles[row] = piles[row], []
    wanted = Counter(cards) - Counter(spare)
    spare = list((Counter(spare) - Counter(cards)).elements())
    for card in wanted.elements():
        if card in spare:
            spare.remove(card)
            continue
        pile = _source(card, piles, settled)
        index = piles[pile].index(card)
        if pile.kind is FOUNDATION:
            spare += piles[pile][index + 1 :]
            del piles[pile][index:]
        else:
            piles[pile][index : index + 1] = [spare.pop()] if spare and pile.kind is ROW else []
        if pile in settled:
            name = position.pile_name(pile)
            notes.append(f"You had put {card.label} in {name}, so check {name} again.")
    piles[row] = list(cards)
    others = [pile for pile in _of_kind(piles, ROW) if pile != row and pile not in settled]
    for card in sorted(spare):
        if others:
            piles[_shortest(others, piles)].append(card)
        elif (fit := _accepting(card, position, piles)) is not None:
            piles[fit].append(card)
            notes.append(f"{card.label} was left over, and has gone up.")
        else:
            piles[row].append(card)
            notes.append(f"{card.label} was left over, and lies at the end.")
    return _position(position, piles), " ".join(notes[:3])


def _accepting(card: Card, position: Position, piles: Piles) -> Pile | None:
    """The first foundation that accepts the card as the piles now stand."""
    own = _foundations_of(card, position)
    return next((pile for pile in own if len(piles[pile]) == card.rank - 1), None)


def _foundations_of(card: Card, position: Position) -> list[Pile]:
    suits = enumerate(foundation_suits(position.variant), 1)
    return [Pile(FOUNDATION, number) for number, suit in suits if suit is card.suit]


def _foundation_for(card: Card, chosen: Pile, position: Position) -> Pile:
    """The chosen foundation if it lacks the card, and otherwise the highest one that does."""
    heights = {pile: len(position.cards_in(pile)) for pile in _foundations_of(card, position)}
    lacking = [pile for pile, height in heights.items() if height < card.rank]
    return chosen if chosen in lacking else max(lacking, key=heights.__getitem__)


def _source(card: Card, piles: Piles, settled: Collection[Pile]) -> Pile:
    """The pile that can best spare the card: a settled row last, and a foundation before that."""
    holders = (pile for pile, held in piles.items() if card in held)
    return min(holders, key=lambda pile: (pile in settled, pile.kind is FOUNDATION))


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
