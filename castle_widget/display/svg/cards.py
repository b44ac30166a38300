"""Cards and suits in SVG.

Shapes are defined once in each picture and placed with <use>. An id always names the same
shape, so pictures on one page can borrow each other's definitions without harm.
"""

from __future__ import annotations

from ...model.cards import SUITS, Card, Suit
from ..elements import Attribute, Markup, coordinates, markup, tag
from ..palette import BLACK_SUIT, CARD_EDGE, CARD_FACE, CARD_HIGHLIGHT, HIGHLIGHT_EDGE, RED_SUIT
from .geometry import CARD_HEIGHT, CARD_WIDTH, Fan, Point

# Each is about 12 units tall, centred on the origin: the size of a card's index.
_SUIT_PATHS = {
    Suit.CLUBS: "M-1.9-1.1a2.9 2.9 0 1 1 3.8 0A2.9 2.9 0 1 1 .7 2.9Q.9 5 2.3 6.2H-2.3"
    "Q-.9 5-.7 2.9A2.9 2.9 0 1 1-1.9-1.1Z",
    Suit.SPADES: "M0-6.4C1.8-3.4 5.5-1.6 5.5 1.4 5.5 4.3 2 4.8.6 2.7Q.8 5 2.3 6.2H-2.3"
    "Q-.8 5-.6 2.7C-2 4.8-5.5 4.3-5.5 1.4-5.5-1.6-1.8-3.4 0-6.4Z",
    Suit.HEARTS: "M0 6.2C-1.8 3-5.9.7-5.9-2.5-5.9-6.3-1.1-6.7 0-3.2 1.1-6.7 5.9-6.3 5.9-2.5"
    " 5.9.7 1.8 3 0 6.2Z",
    Suit.DIAMONDS: "M0-6.6Q2.2-3 5.1 0 2.2 3 0 6.6-2.2 3-5.1 0-2.2-3 0-6.6Z",
}

_RADIUS = 4.5

# Two digits are narrowed to fit the strip in whichever font the viewer has.
_NARROWED: dict[str, Attribute] = {"textLength": 16, "lengthAdjust": "spacingAndGlyphs"}

_INDEX_LAYOUT: dict[Fan, tuple[Point, Point, Point]] = {
    # The rank's baseline, the small suit, and the large suit that only a free card shows.
    "right": ((10.5, 17), (10.5, 28), (28, 44)),
    "left": ((33.5, 17), (33.5, 28), (16, 44)),
    "down": ((12, 15.5), (33, 10), (22, 39)),
    "stack": ((12, 15.5), (33, 10), (22, 39)),
}


def card_definitions() -> Markup:
    """The shapes that the other functions here refer to."""
    suits = (tag("path", id=f"cw-{suit}", d=_SUIT_PATHS[suit]) for suit in SUITS)
    face = card_outline((0, 0), id="cw-face", fill=CARD_FACE, stroke=CARD_EDGE, stroke_width=0.8)
    lit = card_outline((0, 0), id="cw-lit", fill=CARD_HIGHLIGHT, stroke=HIGHLIGHT_EDGE)
    return tag("defs", suits, face, lit)


def face_svg(card: Card, corner: Point, fan: Fan, *, free: bool, lit: bool) -> Markup:
    """A card without its index."""
    x, y = corner
    face = tag("use", href="#cw-lit" if lit else "#cw-face", x=x, y=y)
    if not free:
        return face
    across, down = _INDEX_LAYOUT[fan][2]
    scale = 1.8 if fan in ("left", "right") else 2.1
    return markup(face, suit_svg(card.suit, (x + across, y + down), scale, _colour(card)))


def index_svg(card: Card, corner: Point, fan: Fan) -> Markup:
    """A card's rank and suit, on the strip that stays in sight when its pile fans that way."""
    x, y = corner
    (rank_x, rank_y), (suit_x, suit_y), _ = _INDEX_LAYOUT[fan]
    fit = _NARROWED if card.rank == 10 else {}
    return tag(
        "g",
        tag("text", card.label[:-1], x=x + rank_x, y=y + rank_y, **fit),
        tag("use", href=f"#cw-{card.suit}", x=x + suit_x, y=y + suit_y),
        fill=_colour(card),
    )


def index_points(corner: Point, fan: Fan) -> tuple[Point, Point]:
    """The middles of a card's rank and of its small suit."""
    x, y = corner
    (rank_x, rank_y), (suit_x, suit_y), _ = _INDEX_LAYOUT[fan]
    return (x + rank_x, y + rank_y - 6), (x + suit_x, y + suit_y)


def suit_svg(suit: Suit, centre: Point, scale: float, fill: str | None = None) -> Markup:
    transform = f"translate({coordinates(*centre)})scale({scale})"
    return tag("use", href=f"#cw-{suit}", transform=transform, fill=fill)


def card_outline(corner: Point, far_corner: Point | None = None, **style: Attribute) -> Markup:
    """The edge of a card, or of a fan of cards from one corner to the other."""
    (x, y), (far_x, far_y) = corner, far_corner or corner
    return tag(
        "rect",
        x=min(x, far_x),
        y=min(y, far_y),
        width=CARD_WIDTH + abs(x - far_x),
        height=CARD_HEIGHT + abs(y - far_y),
        rx=_RADIUS,
        **style,
    )


def _colour(card: Card) -> str:
    return RED_SUIT if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else BLACK_SUIT
