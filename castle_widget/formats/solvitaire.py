"""Boards in the JSON of Blake and Gent's solver, Solvitaire."""

from collections import Counter

from ..model.cards import Card, match_card
from ..model.errors import InvalidPositionError, NotationError, quoted
from ..model.position import Position
from ..model.variants import Variant
from .piles import (
    ListedFoundation,
    ListedPile,
    build_position,
    listing,
    stack_foundations,
    usual_variant,
)

_PILES_OF_OTHER_GAMES = ("cells", "stock", "waste", "reserve", "hole")


def read_solvitaire(document: dict[str, object], variant: Variant | None) -> Position:
    piles = document.get("tableau piles")
    if not isinstance(piles, list):
        raise NotationError(
            'This JSON holds no cards: a board has "tableau piles", with a list for each row.'
        )
    for name in _PILES_OF_OTHER_GAMES:
        held = document.get(name)
        if any(held) if isinstance(held, list) else held:
            raise InvalidPositionError(f'This board has cards in "{name}", which these games lack.')
    rows = [_pile(pile, f"tableau pile {number}") for number, pile in enumerate(piles, 1)]
    foundations = _foundations(document.get("foundations") or [])
    if not foundations and not any(row.cards for row in rows):
        raise NotationError('This JSON holds no cards in "tableau piles" or "foundations".')
    return build_position(variant or usual_variant(rows, foundations), rows, foundations)


def _pile(texts: object, place: str) -> ListedPile:
    if not isinstance(texts, list):
        raise NotationError(f"A list of cards is needed for {place}, not {quoted(texts)}.")
    return ListedPile(tuple(_card(text, place) for text in texts), place)


def _card(text: object, place: str) -> Card:
    card = match_card(text.strip()) if isinstance(text, str) else None
    if card is None:
        raise NotationError(
            f'{quoted(text)} in {place} is not a card: write a rank and a suit, as in "10H".'
        )
    return card


def _foundations(listed: object) -> list[ListedFoundation]:
    place = '"foundations"'
    if isinstance(listed, list) and all(isinstance(pile, list) for pile in listed):
        listed = [text for pile in listed for text in pile]
    cards = Counter(_pile(listed, place).cards)
    foundations = stack_foundations(cards, place)
    if loose := cards - Counter(card for foundation in foundations for card in foundation.cards):
        raise InvalidPositionError(
            f"{place} has {listing(loose)} without the cards below: list every card on them."
        )
    return foundations
