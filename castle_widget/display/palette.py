"""Colours. Every picture paints its own background, so it reads the same in any theme."""

from typing import Literal, NamedTuple


class Background(NamedTuple):
    """What a picture is drawn on, and the colours that show against that."""

    ground: str
    ink: str
    outline: str
    accent: str


FELT = Background(ground="#1f664c", ink="#d9ece2", outline="#629a82", accent="#ffb81f")
PAPER = Background(ground="#ffffff", ink="#333333", outline="#8a8a8a", accent="#d98a00")

CARD_FACE = "#fffdf8"
CARD_EDGE = "#7d8782"
CARD_HIGHLIGHT = "#ffdf78"
HIGHLIGHT_EDGE = "#8a5a00"
BLACK_SUIT = "#1b1e27"
RED_SUIT = "#c81e2e"
ARROW_EDGE = "#2b2110"
LABEL_INK = "#ffffff"

Tone = Literal["good", "bad", "warn", "neutral"]

TONES: dict[Tone, str] = {
    "good": "#1b7443",
    "bad": "#b3261e",
    "warn": "#8a5a00",
    "neutral": "#59636e",
}
"""Backgrounds for white text."""

SERIES_COLOURS = ("#fffdf8", "#ffc53d", "#8fd3ff", "#ffa8a0")
"""For a chart's lines, in order."""
