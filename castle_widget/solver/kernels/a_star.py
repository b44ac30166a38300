"""The search that proves a line shortest, for one deck: A* with partial expansion.

It works in *layers*. Layer n stores the positions through which, for all that the bound can tell, a
win might waste only n. A node with other children waits for the next layer and tries them again,
so nothing is stored that lies beyond the shortest win. When layer n is exhausted, every win wastes
more than n. So the first win that is found is a shortest one.
"""

from .best_first import admit, build_child, undoing_move
from .bound import waste_to_come
from .frontier import pop, push
from .moves import EVERY_SOURCE, HOME, card_of, list_moves, source_of, target_of, waste_of
from .nodes import MOVES_NOTED, move_to, note_settled, position_at, settled_moves, waste_so_far
from .piles import free_card, safe_cards
from .play import left_by
from .pool import waste_by_pool_game
from .space import BUCKETS, EXHAUSTED, FULL, LOWEST_BUCKET, NEXT_NODE, PAUSED, WINNER, WON, Space

_BUCKETS_IN_A_LAYER = 64
LAYERS = BUCKETS // _BUCKETS_IN_A_LAYER
"""The waste limit must be less than this."""


def expand_layers(space: Space, effort: int, node_limit: int) -> int:
    """As `expand_nodes`. The root must have been added with no weights, and so in layer 0."""
    counters = space.counters
    while counters[WINNER] == 0:
        if effort <= 0:
            return PAUSED
        node = pop(space)
        layer = counters[LOWEST_BUCKET] // _BUCKETS_IN_A_LAYER
        if layer >= space.method.waste_limit:
            return EXHAUSTED
        count = list_moves(space, node, EVERY_SOURCE)
        if counters[NEXT_NODE] + count > node_limit:
            _wait(space, node, layer)
            return FULL
        _expand(space, node, count, layer)
        effort -= 2 * count + 2
    return WON


def _expand(space: Space, node: int, count: int, layer: int) -> None:
    """Store the children that belong in this layer, by the moves that are not yet settled."""
    safe = safe_cards(space.nodes[position_at(space, node) + space.rules.piles], 1)
    last = move_to(space, node) if undoing_move(space, node) else 0
    settled, must_wait = settled_moves(space, node), False
    for index in range(count):
        move = space.moves[index]
        if settled >> index & 1 or (last and _is_redundant(space, node, last, move, safe)):
            continue
        child, waste = build_child(space, node, move, safe), waste_so_far(space, node)
        waste += waste_of(move)
        if len(space.tables):
            to_come = waste_by_pool_game(space, position_at(space, child), layer + 1 - waste)
        else:
            to_come = waste_to_come(space, position_at(space, child))
        if waste + to_come > layer:
            must_wait = True
            continue
        if admit(space, child, node, move, waste):
            _wait(space, child, layer)
        if index < MOVES_NOTED:
            settled |= 1 << index
    if must_wait:
        note_settled(space, node, settled)
        _wait(space, node, layer + 1)


def _is_redundant(space: Space, node: int, last: int, move: int, safe: int) -> bool:
    """Whether a move need not follow `last`, which led to the node and changed no foundation.

    No shortest win moves one card twice running, since one move or none would do.

    Two moves commute if they share no pile and neither changes a foundation, and then only the
    order with the lower card first is tried. Every position on a shortest win is stored even so,
    with its least waste. Suppose that those before it are, and of all the moves by which a shortest
    win reaches it, take one of the highest card. Were that move left out here, making it before
    `last` would give a shortest win that reaches the position by moving a higher card.
    """
    source, target = source_of(move), target_of(move)
    if source == target_of(last):
        return True
    piles = 1 << source_of(last) | 1 << target_of(last) | 1 << HOME
    if piles & (1 << source | 1 << target) or card_of(move) > card_of(last):
        return False
    rest = left_by(space, space.nodes[position_at(space, node) + source], card_of(move) >> 2)
    return safe >> free_card(rest) & 1 == 0


def _wait(space: Space, node: int, layer: int) -> None:
    """Within a layer, the nodes that have wasted most come first, as the nearest to a win."""
    to_come = min(layer - waste_so_far(space, node), _BUCKETS_IN_A_LAYER - 1)
    push(space, node, _BUCKETS_IN_A_LAYER * layer + to_come)
