"""Small positions for the browser tests, and their way into a cell."""

from tests.positions import layout

RUN = layout("castle mount", "KD QS JS", "KS", "")
SHUTTLE = layout("citadel", "KS QS JS", "KD", "KH QH", "")
"""Row 3's Queen can go to row 2 and back for ever."""


def board_of(position, options=""):
    """A cell that shows the position as `board`."""
    start = f"read_board({str(position)!r}, {position.variant!r})"
    return f"board = CastleWidget({start}, {options}); board"


def rows_in(lab):
    """The rows of `board`, as Python has them."""
    return lab.value("board.game.position.rows")
