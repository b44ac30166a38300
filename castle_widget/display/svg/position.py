"""A position as a static picture."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from ...coach.transfers import Piece
from ...model.cards import Card
from ...model.drawing import html_of, svg_of
from ...model.moves import FOUNDATION, FREE_CELL, Move, Pile
from ...model.position import Position
from ...model.rules import Row
from ...model.variants import foundation_suits, row_word
from ..blocks import image
from ..elements import Markup, svg, tag
from ..palette import FELT, PAPER, Background
from .arrows import Arrow, arrow_svg, labels_svg
from .cards import card_definitions, card_outline, face_svg, index_points, index_svg, suit_svg
from .geometry import CARD_HEIGHT, CARD_WIDTH, COLUMN_STRIP, Place, Table, lay_out

_PIXELS_A_UNIT = 1.2
_NAME_RADIUS = 7


@svg_of.register(Position)
def position_svg(
    position: Position,
    *,
    width: int | None = None,
    highlights: Iterable[Card | Piece | Pile] = (),
    arrows: Iterable[Move] | Mapping[Move, str] = (),
    colour: str | None = None,
    layout: Table | None = None,
    paper: bool = False,
) -> str:
    """The table as an SVG document, with no style sheet, script or outside reference.

    A `Card` in `highlights` lights every copy, and a `Piece` only its own.
    `arrows` may map moves to their labels, and `colour` takes the place of their usual one.
    `layout` may be that of a whole series of positions, so that their pictures are of one size.
    `paper` draws on white, for printing.
    """
    background = PAPER if paper else FELT
    layout = layout or lay_out(position)
    lit = tuple(highlights)
    labelled = dict(arrows) if isinstance(arrows, Mapping) else dict.fromkeys(arrows, "")
    shown = [
        (pile, position.cards_in(pile)[-1 if pile.kind is FOUNDATION else 0 :], place)
        for pile, place in layout.places.items()
    ]
    in_sight = [
        (card, place.corner(index), place.fan)
        for _, cards, place in shown
        for index, card in enumerate(cards)
    ]

    def anchor(pile: Pile, count: int) -> complex:
        return _anchor(len(position.cards_in(pile)), layout.places[pile], count)

    def hangs(move: Move) -> bool:
        # The columns' free cards lie nearly in a line, so labels between them would be a muddle.
        fans = {layout.places[move.source].fan, layout.places[move.target].fan}
        return fans == {"down"} and any(labelled.values())

    drawn = [
        Arrow(anchor(move.source, move.count), anchor(move.target, 1), label, hangs(move))
        for move, label in labelled.items()
    ]
    height = max([layout.height, *(round(arrow.bottom) for arrow in drawn if arrow.hangs)])
    lettering = [point for _, corner, fan in in_sight for point in index_points(corner, fan)]
    lettering += (place.label for place in layout.places.values() if place.label)
    return svg(
        card_definitions(),
        tag("rect", width=layout.width, height=height, rx=10, fill=background.ground),
        [_pile_svg(position, pile, cards, place, lit, background) for pile, cards, place in shown],
        [arrow_svg(arrow, colour or background.accent) for arrow in drawn],
        # The piles' names and the cards' indices come after the arrows, so that none is hidden.
        tag("g", _pile_names_svg(layout, drawn, background), fill=background.ink, font_size=12),
        tag("g", (index_svg(*each) for each in in_sight), font_size=16, font_weight="bold"),
        labels_svg(drawn, lettering, layout.width, background.accent),
        size=(layout.width, height),
        width=layout.width * _PIXELS_A_UNIT if width is None else width,
        label=position_in_words(position) + _overlays_in_words(position, labelled, lit),
    )


@html_of.register(Position)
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
    cells = ", ".join(cell[0].label if cell else "empty" for cell in position.free_cells)
    return " ".join(
        [
            f"{position.variant}, free cards last. Foundations: {tops or 'empty'}.",
            *([f"Free cells: {cells}."] if cells else []),
            *rows,
        ]
    )


def _overlays_in_words(
    position: Position, arrows: Mapping[Move, str], lit: Iterable[Card | Piece | Pile]
) -> str:
    moves = (f"{move} ({label})" if label else str(move) for move, label in arrows.items())
    things = (each.card if isinstance(each, Piece) else each for each in lit)
    names = (each.label if isinstance(each, Card) else position.pile_name(each) for each in things)
    parts = {"Arrows": ", ".join(moves), "Highlighted": ", ".join(names)}
    return "".join(f" {title}: {words}." for title, words in parts.items() if words)


def _pile_names_svg(table: Table, arrows: list[Arrow], background: Background) -> Iterator[Markup]:
    """Each pile's name. One that an arrow crosses stands on a disc of the background's colour."""
    for pile, place in table.places.items():
        if place.label is None:
            continue
        x, baseline = place.label
        middle = complex(x, baseline - 4)
        if any(arrow.passes_within(_NAME_RADIUS + 2, middle) for arrow in arrows):
            yield tag("circle", cx=x, cy=middle.imag, r=_NAME_RADIUS, fill=background.ground)
        yield tag("text", str(pile), x=x, y=baseline)


def _pile_svg(
    position: Position,
    pile: Pile,
    cards: Row,
    place: Place,
    lit: tuple[Card | Piece | Pile, ...],
    background: Background,
) -> Iterator[Markup]:
    if not cards:
        yield card_outline(
            place.corner(0),
            fill="none",
            stroke=background.outline,
            stroke_width=1.2,
            stroke_dasharray="5 3" if pile.kind is FREE_CELL else None,
        )
        if pile.kind is FOUNDATION:
            centre = place.x + CARD_WIDTH / 2, place.y + CARD_HEIGHT / 2
            suit = foundation_suits(position.variant)[pile.number - 1]
            yield suit_svg(suit, centre, 2.1, background.outline)
    for index, card in enumerate(cards):
        depth = card.rank - 1 if pile.kind is FOUNDATION else index
        is_lit = card in lit or Piece(card, pile, depth) in lit
        yield face_svg(
            card, place.corner(index), place.fan, free=index == len(cards) - 1, lit=is_lit
        )
    if pile in lit:
        ends = place.corner(0), place.corner(max(len(cards) - 1, 0))
        yield card_outline(*ends, fill="none", stroke=background.accent, stroke_width=3.5)


def _anchor(held: int, place: Place, count: int) -> complex:
    """Where an arrow meets the last `count` cards of a pile, clear of their indices."""
    x, y = place.corner(max(held - count, 0))
    if count > 1 and place.fan == "down":
        return complex(x + CARD_WIDTH / 2, y + COLUMN_STRIP / 2)
    return complex(x + CARD_WIDTH / 2, y + CARD_HEIGHT * (0.7 if held else 0.5))
