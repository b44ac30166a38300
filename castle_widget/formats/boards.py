"""`read_board`, which tells the board formats apart."""

from ..model.errors import NotationError
from ..model.position import Position
from ..model.variants import Variant, as_variant
from .board_text import read_board_text
from .json_text import looks_like_json, read_json_object
from .solvitaire import read_solvitaire
from .text import MAX_BOARD_CHARACTERS, as_text

SAVED_GAME_FORMAT = "castle-widget game"


def read_board(text: str | bytes, variant: Variant | str | None = None) -> Position:
    """The position in board text (Freecell Solver's, PySolFC's or typed) or Solvitaire's JSON.

    A board carries no rules. With no variant, three decks mean Castle Mount, and one deck
    Beleaguered Castle.
    """
    rules = None if variant is None else as_variant(variant)
    text = as_text(text)
    if len(text) > MAX_BOARD_CHARACTERS:
        raise NotationError(
            f"This is too long for a board: the limit is {MAX_BOARD_CHARACTERS:,} characters."
        )
    if not looks_like_json(text):
        return read_board_text(text, rules)
    document = read_json_object(text)
    if document.get("format") == SAVED_GAME_FORMAT:
        raise NotationError("This is a saved game, not a board: read it with load(path).")
    return read_solvitaire(document, rules)
