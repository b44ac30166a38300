"""The two kernels that are called from outside. Each leaves its answer in the counter RESULT.

They take and return nothing but through the `Space`, because each value that is passed to
WebAssembly from Python costs more than trying a hundred moves.
"""

from .a_star import expand_layers
from .best_first import add_root, expand_nodes
from .coarse import advance_coarsely
from .detours import remove_detours
from .moves import needs_swap
from .nodes import move_to, parent_of, position_at
from .play import make_move, play_safe_cards, read_start
from .seen import prepare_seen
from .space import DEPTH, FIRST_SWAP, NEXT_NODE, PAUSED, RESULT, ROOT, SCRATCH, WINNER, WON, Space


def advance(space: Space) -> None:
    """Search on within the limits of `space.turn`, and say why it stopped."""
    effort, node_limit = space.turn.effort, space.turn.node_limit
    if not prepare_seen(space, effort):
        status = PAUSED
    elif space.method.coarse:
        status = advance_coarsely(space, effort, node_limit)
    else:
        if space.counters[NEXT_NODE] == 0:
            add_root(space)
        if space.method.a_star:
            status = expand_layers(space, effort, node_limit)
        else:
            status = expand_nodes(space, effort, node_limit)
        if status == WON:
            _survey_win(space)
    space.counters[RESULT] = status


def write_line(space: Space) -> None:
    """Write the moves to the win in `space.line`, safe cards included, and say how many."""
    line = space.line
    # The moves are known last first, so they wait at the far end until they are played through.
    first, node = len(line), space.counters[WINNER]
    while node != ROOT:
        first -= 1
        line[first] = move_to(space, node)
        node = parent_of(space, node)
    read_start(space, SCRATCH)
    length = _write_safe_cards(space, 0)
    for index in range(first, len(line)):
        make_move(space, position_at(space, SCRATCH), line[index])
        line[length] = line[index]
        length = _write_safe_cards(space, length + 1)
    space.counters[RESULT] = remove_detours(space, length)


def _survey_win(space: Space) -> None:
    """Fill in the counters DEPTH and FIRST_SWAP."""
    node, depth, first_swap = space.counters[WINNER], 0, 0
    while node != ROOT:
        if needs_swap(move_to(space, node)):
            first_swap = move_to(space, node)
        node = parent_of(space, node)
        depth += 1
    space.counters[DEPTH], space.counters[FIRST_SWAP] = depth, first_swap


def _write_safe_cards(space: Space, length: int) -> int:
    """Play up the safe cards, add their moves to a line of that length, and give its new length."""
    count = play_safe_cards(space, position_at(space, SCRATCH))
    for index in range(count):
        space.line[length + index] = space.played_up[index]
    return length + count
