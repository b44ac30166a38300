"""Shortening a winning line: where cards make two moves and one would do, make it one."""

from .kernels.moves import HOME, card_of, count_of, source_of, target_of

Hop = tuple[int, int, int, int]
"""A move's source and target (a row's index, or HOME), its deepest card, and its count."""


def hops_of(line: list[int]) -> list[Hop]:
    return [(source_of(move), target_of(move), card_of(move), count_of(move)) for move in line]


def without_detours(hops: list[Hop]) -> list[Hop]:
    hops = hops.copy()
    length = 0
    while length != len(hops):
        length = len(hops)
        for first in range(length - 2, -1, -1):
            if first < len(hops) and hops[first][1] != HOME:
                _join(hops, first)
    return hops


def _join(hops: list[Hop], first: int) -> None:
    """Merge a move with the one that next takes the same cards away, if nothing needs the stop."""
    origin, stop, card, count = hops[first]
    second = _departure(hops, first)
    if second is None:
        return
    goal = hops[second][1]
    between = hops[first + 1 : second]
    touched = {hop[0] for hop in between} | {hop[1] for hop in between}
    direct = [] if origin == goal else [(origin, goal, card, count)]
    if origin not in touched and (origin != HOME or stop not in touched):
        # The cards can wait where they were.
        hops[first : second + 1] = _redirected(between, stop, origin) + direct
    elif goal not in touched and (goal != HOME or stop not in touched):
        # They can go straight to where they were bound.
        hops[first : second + 1] = direct + _redirected(between, stop, goal)


def _departure(hops: list[Hop], first: int) -> int | None:
    """The next move that lifts any of these cards, if it lifts exactly them."""
    _, stop, _, count = hops[first]
    covering = 0
    for index in range(first + 1, len(hops)):
        source, target, _, moved = hops[index]
        if target == stop:
            covering += moved
        elif source == stop:
            if moved > covering:
                return index if covering == 0 and moved == count else None
            covering -= moved
    return None


def _redirected(hops: list[Hop], old: int, new: int) -> list[Hop]:
    """The moves, with those onto and off the cards that were to stop in `old` sent to `new`."""
    return [
        (new if source == old else source, new if target == old else target, card, count)
        for source, target, card, count in hops
    ]
