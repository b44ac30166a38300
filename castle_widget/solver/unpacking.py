"""From the kernels' packed moves to the model's, each checked by the model's own rules."""

from collections.abc import Iterable
from functools import lru_cache

from ..model.errors import CastleError
from ..model.moves import FOUNDATION, FREE_CELL, ROW, Move, Pile, pile_move, row_move
from ..model.position import Position
from ..model.rules import MutablePosition
from .kernels.moves import HOME, card_of, count_of, source_of, target_of


def replayed(position: Position, line: Iterable[int]) -> tuple[Move, ...]:
    """The line as the model's moves. A line that does not win is a fault in the solver."""
    cards = position.mutable()
    play, rows = cards.play, len(cards.rows)
    try:
        # Replaying is much of an easy solve, and one deck has no foundation to choose.
        if cards.decks == 1:
            moves = [play(_unpacked(packed, rows, 0)) for packed in line]
        else:
            moves = [play(model_move(packed, cards)) for packed in line]
        if not cards.won:
            raise CastleError("The line stops short of a win.")
    except ValueError as error:
        raise RuntimeError(
            f"The solver's line does not replay. Please report this position of "
            f"{position.variant}:\n{position}"
        ) from error
    return tuple(moves)


def model_move(packed: int, cards: MutablePosition) -> Move:
    """The model's form of a packed move that is about to be made with these cards."""
    shift = 0
    if cards.decks > 1 and HOME in (source_of(packed), target_of(packed)):
        rank, suit = divmod(card_of(packed), 4)
        height = rank - (target_of(packed) == HOME)
        shift = cards.heights.index(height, suit * cards.decks) - suit
    return _unpacked(packed, len(cards.rows), shift)


@lru_cache(maxsize=1 << 13)
def _unpacked(move: int, rows: int, shift: int) -> Move:
    """The index of its foundation, if it has one, is its suit's number plus `shift`."""

    def pile(index: int) -> Pile:
        if index == HOME:
            return Pile(FOUNDATION, card_of(move) % 4 + shift + 1)
        return Pile(ROW, index + 1) if index < rows else Pile(FREE_CELL, index - rows + 1)

    source, target = pile(source_of(move)), pile(target_of(move))
    if source.kind is target.kind is ROW:
        return row_move(source.number - 1, target.number - 1, count_of(move))
    return pile_move(source.kind, source.number - 1, target.kind, target.number - 1)
