"""A position as a static picture."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..model.cards import Card
from ..model.moves import FOUNDATION, Move, Pile
from ..model.position import Position, table_of
from ..model.rules import Row
from ..model.variants import foundation_suits, row_word
from .arrows import arrow_svg
from .blocks import image
from .cards import card_definitions, card_outline, face_svg, index_svg, suit_svg
from .geometry import CARD_HEIGHT, CARD_WIDTH, COLUMN_STRIP, Place, Point, lay_out
from .markup import Markup, svg, tag
from .palette import FELT, PAPER, Cloth

_PIXELS_A_UNIT = 1.2


def position_svg(
    position: Position,
    *,
    width: int | None = None,
    highlights: Iterable[Card | Pile] = (),
    arrows: Iterable[Move] = (),
    among: Iterable[Position] = (),
    paper: bool = False,
) -> str:
    """The table as an SVG document, with no style sheet, script or outside reference.

    `among` leaves space for those positions too, so that a series of pictures is of one size.
    `paper` draws on white, for printing.
    """
    cloth = PAPER if paper else FELT
    layout = lay_out(position, *among)
    table = table_of(position)
    lit = frozenset(highlights)
    labels = (
        tag("text", str(pile), x=place.label[0], y=place.label[1])
        for pile, place in layout.places.items()
        if place.label
    )
    shown = [
        (pile, table.cards_in(pile)[-1 if pile.kind is FOUNDATION else 0 :], place)
        for pile, place in layout.places.items()
    ]
    indices = (
        index_svg(card, place.corner(index), place.fan)
        for _, cards, place in shown
        for index, card in enumerate(cards)
    )

    def anchor(pile: Pile, count: int) -> Point:
        return _anchor(len(table.cards_in(pile)), layout.places[pile], count)

    return svg(
        card_definitions(),
        tag("rect", width=layout.width, height=layout.height, rx=10, fill=cloth.ground),
        tag("g", labels, fill=cloth.ink, font_size=12),
        [_pile_svg(position, pile, cards, place, lit, cloth) for pile, cards, place in shown],
        [
            arrow_svg(anchor(move.source, move.count), anchor(move.target, 1), cloth.accent)
            for move in arrows
        ],
        # Last, so that no arrow hides one.
        tag("g", indices, font_size=16, font_weight="bold"),
        size=(layout.width, layout.height),
        width=layout.width * _PIXELS_A_UNIT if width is None else width,
        label=position_in_words(position),
    )


def position_html(position: Position) -> str:
    """The picture as HTML, which notebooks show even where they do not trust SVG."""
    return str(image(position_svg(position)))


def position_in_words(position: Position) -> str:
    """The picture's text alternative."""
    word = row_word(position.variant).capitalize()
    tops = ", ".join(cards[-1].label for cards in position.foundations if cards)
    rows = (
        f"{word} {number}: {' '.join(card.label for card in row) or 'empty'}."
        for number, row in enumerate(position.rows, 1)
    )
    return f"{position.variant}, free cards last. Foundations: {tops or 'empty'}. {' '.join(rows)}"


def _pile_svg(
    position: Position,
    pile: Pile,
    cards: Row,
    place: Place,
    lit: frozenset[Card | Pile],
    cloth: Cloth,
) -> Iterator[Markup]:
    if not cards:
        yield card_outline(place.corner(0), fill="none", stroke=cloth.outline, stroke_width=1.2)
        if pile.kind is FOUNDATION:
            centre = place.x + CARD_WIDTH / 2, place.y + CARD_HEIGHT / 2
            suit = foundation_suits(position.variant)[pile.number - 1]
            yield suit_svg(suit, centre, 2.1, cloth.outline)
    for index, card in enumerate(cards):
        corner = place.corner(index)
        yield face_svg(card, corner, place.fan, free=index == len(cards) - 1, lit=card in lit)
    if pile in lit:
        ends = place.corner(0), place.corner(max(len(cards) - 1, 0))
        yield card_outline(*ends, fill="none", stroke=cloth.accent, stroke_width=3.5)


def _anchor(held: int, place: Place, count: int) -> Point:
    """Where an arrow meets the last `count` cards of a pile, clear of their indices."""
    x, y = place.corner(max(held - count, 0))
    if count > 1 and place.fan == "down":
        return x + CARD_WIDTH / 2, y + COLUMN_STRIP / 2
    return x + CARD_WIDTH / 2, y + CARD_HEIGHT * (0.7 if held else 0.5)
