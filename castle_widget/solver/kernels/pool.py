"""A stronger bound on waste than that of `bound`, for one deck: it knows that room is short.

Each row is its *unmoved* cards, which lie where they started, and perhaps *guests* on top of them.
A card is *held* while a lower card of its suit is unmoved, and then it cannot go up.

The *pool game* keeps only the set of unmoved cards. All the others are in a pool, in no order. A
step lifts a row's last unmoved card into the pool, which costs 1 if the card is held. It is allowed
only if there is room: each held card in the pool needs a card of the next rank to lie on, either in
the pool or as another row's last unmoved card, or else a free cell or a row with no unmoved card.

Take any real win, under any rule option, and list the moves that first lift an unmoved card. They
win the pool game, since the real position after each shows that there was room. And each step that
costs 1 is a move that wastes 1. So is the first move of a guest that is still held when the card
under it is lifted: it had to leave before then, and could not go up. All of these are moves of
different cards. So the waste is at least the cost of some win of the pool game, plus the guests
that this win turns out.

The guests differ from one position to the next, while the unmoved cards seldom do. So for each set
of unmoved cards and each cost, a cache has a *table*: for each row, the cards that are not held
when the row is next lifted from, in at least one win of at most that cost. A guest that is not in
the table is turned out by every such win.
"""

from .bound import NOT_CACHED, cached, fewest_set_aside, remember
from .piles import CLUBS, anchor_of, loose_cards, lowest_bit
from .seen import scrambled
from .space import BLOCKED, IN_PLAY, POOL_CREDIT, Space

_NEVER = 63
"""The cost of a pool game that cannot be won. No game has so many cards."""
_MOST_CREDIT = 2000
_NO_TABLE = -1
_FRAME = 4
_ONES = CLUBS | 1


def waste_by_pool_game(space: Space, at: int, enough: int) -> int:
    """A lower bound on the waste to come. No work is spent on raising it beyond `enough`.

    Each position adds to a credit that pays for new tables. Where they would take too long, as
    with many rows, the bound makes do with what is known.
    """
    counters, unmoved, blocked = space.counters, 0, 0
    counters[POOL_CREDIT] = min(counters[POOL_CREDIT] + 1, _MOST_CREDIT)
    for row in range(space.rules.rows):
        pile, first = space.nodes[at + row], space.row_starts[row]
        # An anchor's number is also the index in `start` of the card that started on it.
        number, guests = anchor_of(pile) or first, loose_cards(pile)
        while guests >> space.start[number] == 1:
            guests ^= 1 << space.start[number]
            number += 1
        number = number if number > first else 0
        unmoved |= space.anchors.cards[number]
        blocked |= guests & space.anchors.blockers[number]
        space.guests[row] = guests if number else 0
    # No win that is still to be considered costs less than `cost`, and each turns out the blocked.
    cost, fewest = _least_cost(space, unmoved), min(enough, _NEVER)
    while cost + blocked.bit_count() < fewest:
        if not _work_out(space, unmoved, cost):
            return cost + blocked.bit_count()
        table = _table_at(space, unmoved, cost)
        if table == _NO_TABLE:
            cost = _least_cost(space, unmoved)
        else:
            turned_out = 0
            for row in range(space.rules.rows):
                turned_out |= space.guests[row] & ~space.tables[table + row]
            fewest = min(fewest, cost + turned_out.bit_count())
            cost += 1
    return fewest


def _work_out(space: Space, unmoved: int, cost: int) -> bool:
    """Cache the table, or else a least cost above this one. False if the credit runs out first.

    The recursion has its own stack. A frame is the unmoved cards, the cost allowed, a bit for each
    row still to be lifted from and the least cost seen, and then the table so far.
    """
    stack, rows = space.pool_stack, space.rules.rows
    if _table_at(space, unmoved, cost) != _NO_TABLE:
        return True
    top = 0
    _begin_frame(space, top, unmoved, cost)
    while top >= 0:
        cards, allowed, sources = stack[top], stack[top + 1], stack[top + 2]
        if sources == 0:
            _end_frame(space, top)
            top -= _FRAME + rows
            continue
        source, held = lowest_bit(sources), _held(cards)
        card = _last_unmoved(space, cards, source)
        rest, price = cards ^ 1 << card, held >> card & 1
        table = _table_at(space, rest, allowed - price) if price <= allowed else _NO_TABLE
        least = allowed if table != _NO_TABLE else price + _least_cost(space, rest)
        if table != _NO_TABLE:
            for row in range(rows):
                stack[top + _FRAME + row] |= ~held if row == source else space.tables[table + row]
        elif least <= allowed:
            if space.counters[POOL_CREDIT] <= 0:
                return False
            top += _FRAME + rows
            _begin_frame(space, top, rest, allowed - price)
            continue
        stack[top + 2], stack[top + 3] = sources & sources - 1, min(stack[top + 3], least)
    return True


def _begin_frame(space: Space, top: int, unmoved: int, cost: int) -> None:
    stack = space.pool_stack
    space.counters[POOL_CREDIT] -= 1
    stack[top], stack[top + 1], stack[top + 2] = unmoved, cost, _rows_to_lift(space, unmoved)
    stack[top + 3] = _NEVER if unmoved else 0
    for row in range(space.rules.rows):
        stack[top + _FRAME + row] = 0


def _end_frame(space: Space, top: int) -> None:
    stack = space.pool_stack
    unmoved, cost, least = stack[top], stack[top + 1], stack[top + 3]
    if least > cost:
        # No card has the code 0, so that bit tells these entries from those of `bound`.
        remember(space, unmoved | 1, least)
        return
    slot = _slot(space, _key(unmoved, cost))
    space.tables[slot] = _key(unmoved, cost)
    for row in range(space.rules.rows):
        space.tables[slot + 1 + row] = stack[top + _FRAME + row]


def _rows_to_lift(space: Space, unmoved: int) -> int:
    """A bit for each row from which the pool game need try a step.

    If a row's last card is not held, and no lower rank is, then only that step is tried. Any win
    can make it first: the card stays a place for others, no card is held for longer, and every
    guest that could lie on it is in the table already.
    """
    held, places = _held(unmoved) & space.counters[IN_PLAY], space.counters[IN_PLAY] & ~unmoved
    room = space.rules.piles
    for row in range(space.rules.rows):
        card = _last_unmoved(space, unmoved, row)
        if card:
            if held & (1 << card | (1 << (card & ~3)) - 1) == 0:
                return 1 << row
            places, room = places | 1 << card, room - 1
    sources = 0
    for row in range(space.rules.rows):
        lifted = 1 << _last_unmoved(space, unmoved, row)
        if lifted > 1 and _homeless(held & (~unmoved | lifted), places & ~lifted) <= room:
            sources |= 1 << row
    return sources


def _homeless(cards: int, places: int) -> int:
    """How many of the cards are left over when each place has taken one of the next rank down."""
    # Each rank has four bits. The highest of them stays set where the difference is not negative.
    differences = (_by_rank(cards) | 8 * _ONES) - _by_rank(places >> 4)
    left = differences & (differences >> 3 & _ONES) * 7
    return left.bit_count() + (left & 2 * _ONES).bit_count() + 3 * (left & 4 * _ONES).bit_count()


def _by_rank(cards: int) -> int:
    """How many of the cards have each rank, in that rank's four bits."""
    return (cards & _ONES) + (cards >> 1 & _ONES) + (cards >> 2 & _ONES) + (cards >> 3 & _ONES)


def _held(unmoved: int) -> int:
    """The set of cards that outrank an unmoved card of their suit."""
    held = unmoved << 4 & 15 * _ONES
    for doubling in range(4):
        held |= (held & 15 * _ONES >> (4 << doubling)) << (4 << doubling)
    return held


def _last_unmoved(space: Space, unmoved: int, row: int) -> int:
    """The row's last unmoved card, or 0."""
    depth = (unmoved & space.row_cards[row]).bit_count()
    return space.start[space.row_starts[row] + depth - 1] if depth else 0


def _least_cost(space: Space, unmoved: int) -> int:
    """A cost below which the pool game cannot be won. Endless room gives a first answer."""
    least = cached(space, unmoved | 1)
    if least != NOT_CACHED:
        return least
    return (unmoved & space.counters[BLOCKED]).bit_count() + fewest_set_aside(space, unmoved)


def _table_at(space: Space, unmoved: int, cost: int) -> int:
    """The index in `Space.tables` of the table's first row, if it is cached."""
    slot = _slot(space, _key(unmoved, cost))
    return slot + 1 if space.tables[slot] == _key(unmoved, cost) else _NO_TABLE


def _key(unmoved: int, cost: int) -> int:
    return (unmoved | 1) << 6 | cost


def _slot(space: Space, key: int) -> int:
    width = 1 + space.rules.rows
    return ((scrambled(key) >> 24) * (len(space.tables) // width) >> 32) * width
