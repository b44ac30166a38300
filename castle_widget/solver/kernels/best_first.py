"""Best-first search, resumable: each call goes on from where the last one paused."""

from .bound import waste_to_come
from .frontier import pop, push
from .moves import (
    EVERY_SOURCE,
    HOME,
    card_of,
    count_of,
    list_moves,
    pack_move,
    source_of,
    target_of,
    waste_of,
)
from .nodes import move_to, next_waiting, parent_of, position_at, set_origin, waste_so_far
from .piles import EMPTY, free_card, head_rank, safe_cards
from .play import begin, copy_position, is_won, make_move, play_safe_cards
from .score import score_of
from .seen import fill_slot, find_slot, key_hash, node_in
from .space import (
    EXHAUSTED,
    FULL,
    NEXT_NODE,
    NO_LIMIT,
    PAUSED,
    PENDING,
    RECORDS,
    REOPENED,
    REVISITING,
    ROOT,
    WINNER,
    WON,
    Space,
)
from .swaps import add_to_record, clear_record, postpone_swaps


def add_root(space: Space) -> None:
    """Begin a search, with only the starting position in it."""
    begin(space)
    play_safe_cards(space, position_at(space, ROOT))
    _add_child(space, ROOT, 0, 0)


def expand_nodes(space: Space, effort: int, node_limit: int) -> int:
    """Try about `effort` more moves, use no node from `node_limit` on, and say why it stopped."""
    counters = space.counters
    while counters[WINNER] == 0:
        if effort <= 0:
            return PAUSED
        node = counters[PENDING] or _next_to_expand(space)
        if node == 0:
            return EXHAUSTED
        must_follow_up = space.method.focused != 0 and _is_shuffle(
            space, parent_of(space, node), move_to(space, node), node
        )
        sources = _sources_to_follow_up(space, node) if must_follow_up else EVERY_SOURCE
        count = list_moves(space, node, sources)
        if counters[NEXT_NODE] + count * (2 if space.method.witnessed_cards else 1) > node_limit:
            counters[PENDING] = node
            return FULL
        counters[PENDING] = 0
        safe = safe_cards(
            space.nodes[position_at(space, node) + space.rules.piles], space.rules.decks
        )
        undoing = undoing_move(space, node)
        for index in range(postpone_swaps(space, node, count)):
            move = space.moves[index]
            if move != undoing and (not must_follow_up or _follows_up(space, node, move)):
                _add_child(space, build_child(space, node, move, safe), node, move)
        effort -= count + 2
    return WON


def _is_shuffle(space: Space, parent: int, move: int, child: int) -> bool:
    """Whether the move only took loose cards off a card that they fit, and so can be reversed."""
    if parent == 0 or source_of(move) >= space.rules.rows:
        return False
    nodes, piles = space.nodes, space.rules.piles
    before, after = position_at(space, parent), position_at(space, child)
    if nodes[before + piles] != nodes[after + piles]:
        return False
    return card_of(move) >> 2 < head_rank(nodes[before + source_of(move)])


def _sources_to_follow_up(space: Space, node: int) -> int:
    """A bit for each pile from which a move might pass `_follows_up`."""
    shuffle = move_to(space, node)
    if _filled_an_empty_pile(space, node):
        return EVERY_SOURCE
    return 1 << source_of(shuffle) | 1 << target_of(shuffle)


def _filled_an_empty_pile(space: Space, node: int) -> bool:
    before = position_at(space, parent_of(space, node))
    return space.nodes[before + target_of(move_to(space, node))] == EMPTY


def _follows_up(space: Space, node: int, move: int) -> bool:
    """Whether the move uses what the shuffle that led to the node made possible.

    Shuffles in different rows multiply into most of a search's positions, and nearly all of them
    could wait until they are needed.
    """
    shuffle = move_to(space, node)
    if source_of(move) == target_of(shuffle):
        return count_of(move) > count_of(shuffle)
    if target_of(move) == source_of(shuffle):
        # Unless the shuffle filled an empty pile, a card of the uncovered rank was free before it.
        return _filled_an_empty_pile(space, node)
    return source_of(move) == source_of(shuffle)


def _next_to_expand(space: Space) -> int:
    """The best waiting node, or when none waits, one whose postponed moves are to be tried."""
    node = pop(space)
    space.counters[REVISITING] = 0 if node else 1
    if node == 0 and space.counters[REOPENED]:
        node = space.counters[REOPENED]
        space.counters[REOPENED] = next_waiting(space, node)
    return node


def build_child(space: Space, node: int, move: int, safe: int) -> int:
    """Build it in the next free node, and return that. `safe` is the node's set of safe cards."""
    child = space.counters[NEXT_NODE]
    at = position_at(space, child)
    copy_position(space, position_at(space, node), at)
    make_move(space, at, move)
    # No safe card was free before, so a move between piles can free one only at its source.
    uses_home = source_of(move) == HOME or target_of(move) == HOME
    if uses_home or safe >> free_card(space.nodes[at + source_of(move)]) & 1:
        play_safe_cards(space, at)
    return child


def undoing_move(space: Space, node: int) -> int:
    """The move that would lead straight back to the node's parent, or 0. It need not be tried."""
    parent, last, piles = parent_of(space, node), move_to(space, node), space.rules.piles
    before, after = position_at(space, parent), position_at(space, node)
    if parent == 0 or space.nodes[before + piles] != space.nodes[after + piles]:
        return 0
    if source_of(last) == HOME:
        return 0  # The card that was taken back has gone up again as a safe card.
    return pack_move(target_of(last), source_of(last), card_of(last), count_of(last), False)


def _add_child(space: Space, child: int, parent: int, move: int) -> None:
    """Add the next free node to the search, if it is wanted."""
    at = position_at(space, child)
    waste = waste_so_far(space, parent) + waste_of(move) if parent else 0
    to_come = 0
    if space.method.waste_limit != NO_LIMIT:
        to_come = waste_to_come(space, at)
        if waste + to_come >= space.method.waste_limit:
            return
    if admit(space, child, parent, move, waste):
        score = space.weights.waste * waste + space.weights.waste_to_come * to_come
        score += score_of(space, at, move, _is_shuffle(space, parent, move, child))
        push(space, child, score >> 1)


def admit(space: Space, child: int, parent: int, move: int, waste: int) -> bool:
    """Store the next free node if it is wanted, and say whether it is to be expanded."""
    if not _is_wanted(space, child, waste):
        return False
    space.counters[NEXT_NODE] += 1
    set_origin(space, child, parent, move, waste)
    if is_won(space, position_at(space, child)):
        space.counters[WINNER] = child
    return space.counters[WINNER] != child


def _is_wanted(space: Space, child: int, waste: int) -> bool:
    """Whether the child is wanted: its key is new, or it is a new witness for its key.

    Under a waste limit, a shorter way to a known key is wanted too. So an exact search that is
    exhausted has missed no line within the limit.
    """
    at, limit = position_at(space, child), space.method.waste_limit
    hashed = key_hash(space, at)
    slot = find_slot(space, at, hashed)
    rival = node_in(space, slot)
    if space.method.witnessed_cards:
        if rival:
            return add_to_record(space, rival, at)
        clear_record(space, child)
        add_to_record(space, child, at)
        space.counters[NEXT_NODE] += 1
        space.counters[RECORDS] += 1
    elif rival and (limit == NO_LIMIT or waste_so_far(space, rival) <= waste):
        return False
    fill_slot(space, slot, hashed, child)
    return True
