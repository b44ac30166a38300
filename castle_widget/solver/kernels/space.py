"""Everything that one search reads and writes."""

from collections.abc import MutableSequence
from typing import Annotated, NamedTuple


class Array(NamedTuple):
    """Annotates an array with how it lies in memory."""

    bits: int
    """The size of each element, which has a sign: 32 or 64."""
    length: int | None = None
    """None for an array whose place and length are chosen for each search."""


Integers = MutableSequence[int]

BUCKETS = 1 << 14
RANKS = 16  # all that four bits can hold
CARD_CODES = 64
COUNTERS = 20
MOST_DECKS = 3
MOST_PILES = 20
MOST_PLACES = 256
"""More than the cards, piles and foundations of any game together."""
MOST_MOVES_LISTED = (14 * MOST_PILES + 4 * MOST_DECKS) * MOST_PILES
"""Each of a pile's 13 ranks and each foundation may go to any pile, and any pile may go up."""

_ByPlace = Annotated[Integers, Array(64, MOST_PLACES)]
_ByPile = Annotated[Integers, Array(64, MOST_PILES)]
_ByShape = Annotated[Integers, Array(32, MOST_PLACES * RANKS)]


class Rules(NamedTuple):
    """The rules of the game that is searched. Flags are 0 or 1."""

    rows: int
    piles: int
    """The rows and then the free cells."""
    decks: int
    moves_runs: int
    take_back: int


class Method(NamedTuple):
    """Which positions count as one, and which moves are left out. Flags are 0 or 1."""

    known_ranks: int
    """Bit r is set if a key keeps the suits of the loose cards of rank r."""
    key_mask: int
    """The bits of a pile that its key keeps, given `known_ranks`."""
    tries_swaps: int
    """Whether to look for swaps too, without which an exhausted search proves nothing."""
    takes_back: int
    """Whether to take back where the rules allow it. A proof must."""
    witnessed_cards: int
    """The set of cards whose places need witnesses. Others swap freely."""
    plays_safe_cards: int
    """Whether safe cards go up at once, with no other move tried."""
    one_empty_row: int
    """Whether the first empty row stands for all of them."""
    coarse: int
    """Whether this is the search of `coarse`, which heeds none of the other choices."""
    focused: int
    """Whether a shuffle must be followed up. That finds wins sooner, and proves nothing."""
    a_star: int
    """Whether this is the search of `a_star`, which needs every rank known and a waste limit."""
    waste_limit: int
    """If not NO_LIMIT, only lines with less waste than this are wanted.

    A line's *waste* is how many moves it has beyond one for each card that is still to go up.
    """


NO_LIMIT = -1


class Weights(NamedTuple):
    """What each feature of a position adds to its score. The lowest score is searched first."""

    card: int
    """Each card in the rows."""
    anchor: int
    """Each card that is out of sequence with the one under it."""
    fixed_over_lower: int
    """Each fixed card that lies over a lower one."""
    loose_over_lower: int
    """Each loose card that lies over a lower one."""
    over_own_suit: int
    """Each fixed card that lies over a lower one of its suit."""
    loose_on_anchor: int
    """Each loose card that rests on an anchor."""
    burial: int
    """Each card over a fixed one, times how far that one is from a King. It is divided by 64."""
    over_wanted: int
    """Each card over one that a foundation wants next."""
    anchored_row: int
    """Each row that still has an anchor."""
    low_head: int
    """Each rank by which the first card of a row with no anchor is short of a King, over 4."""
    filled_row: int
    """Each row that is not empty."""
    no_empty_row: int
    """A position that has no empty row."""
    shortest_row: int
    """What each card adds to the cost of emptying its row.

    A position with no empty row is charged the cost of the row that is cheapest to empty.
    """
    suit_change: int
    """Each change of suit within a sequence."""
    uneven: int
    """Each rank by which a foundation is ahead of the lowest. It is divided by 4."""
    stranded: int
    """Each anchor that no free card would accept."""
    waste: int
    """Each move so far that the cards would not need if all could go straight up."""
    crowding: int
    """A penalty for going round in circles.

    It grows with the logarithm of how many positions have been seen with the same anchors.
    """
    repetition: int
    """The same, counting only the positions whose latest move left its row in the same shape."""
    filled_cell: int
    """Each free cell that holds a card."""
    kinship: int
    """The same as `crowding`, counting the positions that are only shuffles away from this one."""
    missing_rank: int
    """Each rank of which no card is free in a row."""
    lacking_place: int
    """What each rank that a row's cards need, and that is not free, adds to that cost."""
    king: int
    """What a King in the row adds to that cost."""
    next_row: int
    """The cost of emptying one more row after the first. It is divided by 16."""
    shuffle: int
    """The latest move, if it was a shuffle."""
    waste_to_come: int
    """Under a waste limit, each move that a win must still waste."""


class Anchors(NamedTuple):
    """Facts about each anchor, by its number. Anchor 0 stands for none."""

    under: _ByPlace
    """The pile that is left when the anchor is lifted."""
    depth: _ByPlace
    """How many cards its row holds, up to and including it."""
    lowest_rank: _ByPlace
    """The lowest rank among those cards."""
    blockers: _ByPlace
    """The set of cards that outrank one of those cards in its own suit."""
    cards: _ByPlace
    """The set of those cards."""
    needs: _ByPlace
    """Bit r is set if moving those cards away needs a free card of rank r in another row.

    Bit 14 stands for the empty row that a King needs.
    """
    lowness: _ByPlace
    """How far those cards are short of Kings, in all."""
    hashed: _ByPlace
    """Its number, scrambled."""
    score: _ByPlace
    """What those cards add to a position's score."""
    lifted: _ByPlace
    """Bit r is set once a move has lifted the card of rank r from a row with this anchor."""


class Shapes(NamedTuple):
    """Facts about each shape that a row can have, as the module `shapes` describes."""

    score: _ByShape
    """What the row adds to a position's score, whatever the other rows hold."""
    length: _ByShape
    needs: _ByShape
    """As in `Anchors`, for the whole row."""


class Turn(NamedTuple):
    """The limits on one call of `advance`."""

    effort: int
    """About how many moves to try before pausing."""
    node_limit: int
    """The first node that may not be used."""


class Space(NamedTuple):
    """Whoever starts a search writes the fields up to `start`. The kernels prepare the rest."""

    rules: Rules
    method: Method
    weights: Weights
    turn: Turn
    crowds: Annotated[Integers, Array(32)]
    """How many positions have been scored with each set of anchors, by its hash."""
    bounds: Annotated[Integers, Array(64)]
    """The cache of `bound`. It is empty in a search that has no use or no room for it."""
    tables: Annotated[Integers, Array(64)]
    """The cache of `pool`. It too may be empty."""
    nodes: Annotated[Integers, Array(64)]
    """The positions met so far, as the module `nodes` describes."""
    seen: Annotated[Integers, Array(64)]
    outgrown: Annotated[Integers, Array(64)]
    """The smaller set that `seen` has replaced, until its entries have been moved over."""
    line: Annotated[Integers, Array(32)]
    """Where `write_line` puts its moves."""
    counters: Annotated[Integers, Array(64, COUNTERS)]
    start: _ByPlace
    """The starting position: each pile's card codes and a 0, then the foundation heights."""
    anchors: Anchors
    shapes: Shapes
    places: Annotated[Integers, Array(64, CARD_CODES * MOST_DECKS)]
    """Where each copy of each card started, as `depth * 16 + row`, or 0."""
    covers: Annotated[Integers, Array(64, CARD_CODES)]
    """For each card, the set of those that started over it."""
    row_starts: _ByPile
    """For each row, the index of its first card in `start`."""
    row_cards: _ByPile
    """For each row, the set of cards that started in it."""
    guests: _ByPile
    """Scratch: for each row, the set of its guests, as `pool` describes."""
    rows_by_rank: Annotated[Integers, Array(64, RANKS)]
    """Scratch: for each rank, a bit for each row whose free card has it. Rank 0 is an empty row."""
    row_sizes: _ByPile
    """Scratch: each row's number of fixed cards times 256, plus its number of cards."""
    played_up: _ByPlace
    """Scratch: the safe cards that the latest move let go up."""
    bound_stack: Annotated[Integers, Array(64, 3 * MOST_PLACES)]
    pool_stack: Annotated[Integers, Array(64, CARD_CODES * MOST_PILES)]
    moves: Annotated[Integers, Array(64, MOST_MOVES_LISTED)]
    """Scratch: the moves from one position."""
    buckets: Annotated[Integers, Array(32, BUCKETS)]


# The fields of `Space.counters`.
NEXT_NODE = 0  # the first node not in use
RECORDS = 1  # how many nodes hold a record of witnesses, not a position
LOWEST_BUCKET = 2  # no node waits in a lower one
PENDING = 3  # a node that has left the frontier and is still to be expanded
POSTPONED = 4  # the list of nodes with moves that were held back
REOPENED = 5  # the list of those that are now to be tried again
SWAPPING = 6  # 1 once swaps are allowed
CONTESTED = 7  # the set of cards that a swap would have let move before then
WINNER = 8  # the node that won
REVISITING = 9  # 1 if the node being expanded came from the reopened list
UNCOVERED = 10  # bit r once a move has left a row's card of rank r free; bit 0, an empty row
CELL_OPENED = 11  # 1 once a card has left a free cell
PLAYED_UP = 12  # the set of cards that have gone to a foundation
BLOCKED = 13  # the set of cards that started over a lower one of their suit
SEEN_PREPARED = 14  # how many slots of `seen` have been cleared, and then of `outgrown` moved
DEPTH = 15  # how many moves lead to the node that won, not counting safe cards
FIRST_SWAP = 16  # the first of those moves that needs a swap, or 0
RESULT = 17  # how the latest `advance` ended, or the length of the line that `write_line` wrote
IN_PLAY = 18  # the set of cards that can ever lie in a row
POOL_CREDIT = 19  # how many more steps of the pool game may be tried

SCRATCH = 0  # the node in which a finished line is played through
ROOT = 1

# How a call of `advance` ends.
PAUSED = 0  # the slice of work is done
WON = 1
EXHAUSTED = 2  # every position has been tried
FULL = 3  # there is no room for more nodes
