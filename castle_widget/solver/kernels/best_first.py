"""Best-first search, resumable: each call goes on from where the last one paused."""

from .frontier import pop, push
from .moves import list_moves, position_at, postpone_swaps, waste_of
from .play import copy_position, is_won, make_move, play_safe_cards
from .score import score_of, waste_to_come
from .seen import fill_slot, find_slot, key_hash, node_in
from .space import (
    BUCKETS,
    DRY,
    DUE,
    FULL,
    LOWEST_BUCKET,
    NEXT_NODE,
    NO_LIMIT,
    PAUSED,
    POSTPONED,
    SWAPPING,
    WINNER,
    WON,
    Integers,
    Space,
)
from .start import ROOT, SCRATCH, read_start


def advance(space: Space, effort: int, node_limit: int) -> int:
    """Try about `effort` more moves, use no node from `node_limit` on, and say why it stopped."""
    counters = space.counters
    if counters[NEXT_NODE] == 0:
        _begin(space)
    while counters[WINNER] == 0:
        if effort <= 0:
            return PAUSED
        node = counters[DUE] or _next_to_expand(space)
        if node == 0:
            return DRY
        count = list_moves(space, node)
        if counters[NEXT_NODE] + count > node_limit:
            counters[DUE] = node
            return FULL
        counters[DUE] = 0
        for index in range(postpone_swaps(space, node, count)):
            _try_move(space, node, space.moves[index])
        effort -= count + 1
    return WON


def write_line(space: Space, path: Integers, line: Integers) -> int:
    """Write to `line` the moves of `path` with the safe cards after each; return their number."""
    at = position_at(space, SCRATCH)
    read_start(space, SCRATCH)
    length = 0
    for step in range(len(path) + 1):
        if step:
            make_move(space, at, path[step - 1])
            line[length] = path[step - 1]
            length += 1
        for index in range(play_safe_cards(space, at)):
            line[length] = space.played_up[index]
            length += 1
    return length


def _begin(space: Space) -> None:
    space.counters[NEXT_NODE] = ROOT + 1
    space.counters[DUE] = ROOT
    space.counters[LOWEST_BUCKET] = BUCKETS
    space.nodes.waste[ROOT] = 0
    read_start(space, ROOT)
    at = position_at(space, ROOT)
    play_safe_cards(space, at)
    hashed = key_hash(space, at)
    fill_slot(space, find_slot(space, at, hashed), hashed, ROOT)
    if is_won(space, at):
        space.counters[WINNER] = ROOT


def _next_to_expand(space: Space) -> int:
    """The best waiting node; when none waits and swaps are allowed, a postponed one."""
    node = pop(space)
    if node == 0 and space.counters[SWAPPING] and space.counters[POSTPONED]:
        node = space.counters[POSTPONED]
        space.counters[POSTPONED] = space.nodes.next_waiting[node]
    return node


def _try_move(space: Space, node: int, move: int) -> None:
    # The child is built in the next free node, which is claimed only if it is wanted.
    child = space.counters[NEXT_NODE]
    at = position_at(space, child)
    copy_position(space, position_at(space, node), at)
    make_move(space, at, move)
    play_safe_cards(space, at)
    waste = space.nodes.waste[node] + waste_of(move)
    if _claim(space, child, waste):
        space.nodes.parent[child] = node
        space.nodes.move[child] = move
        if is_won(space, at):
            space.counters[WINNER] = child
        else:
            push(space, child, score_of(space, at, waste))


def _claim(space: Space, child: int, waste: int) -> bool:
    """Keep the child if its key is new.

    Under a waste limit, drop it if it cannot win within the limit, and keep it if it is a shorter
    way to a known key. So an exact search that runs dry has missed no line within the limit.
    """
    at, limit = position_at(space, child), space.method.waste_limit
    if limit != NO_LIMIT and waste + waste_to_come(space, at) >= limit:
        return False
    hashed = key_hash(space, at)
    slot = find_slot(space, at, hashed)
    rival = node_in(space, slot)
    if rival and (limit == NO_LIMIT or space.nodes.waste[rival] <= waste):
        return False
    fill_slot(space, slot, hashed, child)
    space.nodes.waste[child] = waste
    space.counters[NEXT_NODE] = child + 1
    return True
