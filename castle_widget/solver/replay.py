"""From the search's moves to the model's, each checked by the model's own rules."""

from ..model.errors import CastleError
from ..model.moves import Move, play_up_move, row_move, take_back_move
from ..model.position import Position, table_of
from .detours import Hop
from .kernels.moves import HOME


def replayed(position: Position, hops: list[Hop]) -> tuple[Move, ...]:
    """The line as the model's moves. A line that does not win is a fault in the solver."""
    table = table_of(position)
    moves = []
    try:
        for source, target, card, count in hops:
            suits_first = card % 4 * table.decks
            if target == HOME:
                move = play_up_move(source, table.heights.index(card // 4 - 1, suits_first))
            elif source == HOME:
                move = take_back_move(table.heights.index(card // 4, suits_first), target)
            else:
                move = row_move(source, target, count)
            moves.append(table.play(move))
        if any(table.rows):
            raise CastleError("The line stops short of a win.")
    except ValueError as error:
        raise RuntimeError(
            f"The solver's line does not replay. Please report this position of "
            f"{position.variant}:\n{position}"
        ) from error
    return tuple(moves)
