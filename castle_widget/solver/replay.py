"""From the search's moves to the model's, each checked by the model's own rules."""

from functools import lru_cache

from ..model.errors import CastleError
from ..model.moves import Move, play_up_move, row_move, take_back_move
from ..model.position import Position, table_of
from .kernels.moves import HOME, card_of, count_of, source_of, target_of


def replayed(position: Position, line: list[int]) -> tuple[Move, ...]:
    """The line as the model's moves. A line that does not win is a fault in the solver."""
    table = table_of(position)
    heights, decks, play = table.heights, table.decks, table.play
    moves = []
    try:
        for source, target, rank, suit, count in map(_unpacked, line):
            if target == HOME:
                move = play_up_move(source, heights.index(rank - 1, suit * decks))
            elif source == HOME:
                move = take_back_move(heights.index(rank, suit * decks), target)
            else:
                move = row_move(source, target, count)
            moves.append(play(move))
        if any(table.rows):
            raise CastleError("The line stops short of a win.")
    except ValueError as error:
        raise RuntimeError(
            f"The solver's line does not replay. Please report this position of "
            f"{position.variant}:\n{position}"
        ) from error
    return tuple(moves)


@lru_cache(maxsize=1 << 13)
def _unpacked(move: int) -> tuple[int, int, int, int, int]:
    return source_of(move), target_of(move), *divmod(card_of(move), 4), count_of(move)
