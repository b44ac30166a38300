"""The solver's own search as a tree, read from the nodes that its kernels keep.

A kernel's node has only its parent and a packed move. Each move is made again here under the
model's rules, followed by the safe cards that the kernels played up without a node of their own.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..model.cards import RANK_LETTERS, SUIT_CARDS, SUITS
from ..model.effort import note_solver_call
from ..model.moves import FOUNDATION, FREE_CELL, ROW, Move, Pile, pile_move
from ..model.position import Position
from ..model.rules import MutablePosition
from ..model.search_tree import CLOSED, CUT, RELAXED, SAFE, START, STUCK, SWAP, SearchTree
from ..model.variants import row_word
from ..model.wording import counted
from .analysis import Verdict
from .budget import Budget
from .engines import best_engine
from .kernels.moves import card_of, holder_of, needs_swap
from .kernels.space import ROOT
from .portfolio import find_verdict
from .search import ALL_RANKS, Search
from .state import BudgetSpentError, SolveState
from .supported_rules import unsupported_rule
from .unpacking import model_move
from .work import Work, finish

MOST_READ = 200_000
"""The kernels store a position a hundred times as fast as it can be read back."""
_LOW_HALF = (1 << 32) - 1


class _Turn(NamedTuple):
    stage: str
    search: Search


class _WatchedSolve(SolveState):
    """A solve that remembers which searches had the latest turns."""

    latest: _Turn
    prover: _Turn
    """The long search, which takes the first turn of every solve."""

    def run(self, stage: str, search: Search, nodes: int) -> Work[int]:
        self.latest = _Turn(stage, search)
        if search.method.tries_swaps and not search.method.coarse:
            self.prover = self.latest
        return super().run(stage, search, nodes)


def solvers_tree(position: Position, budget: Budget) -> SearchTree:
    """Solve the position on one core, and read the search that gave the verdict."""
    note_solver_call()
    tree = SearchTree(position, outcome=Verdict.UNKNOWN.value, by_solver=True)
    if rule := unsupported_rule(position.variant):
        tree.reason = f"The solver cannot judge {position.variant}: it does not know {rule}."
        return tree
    state, limit = _WatchedSolve(best_engine(), position, budget), ""
    try:
        try:
            finish(find_verdict(state))
        except BudgetSpentError as spent:
            limit = str(spent)
        drawn = state.prover if state.moves is None else state.latest
        origins, winner = drawn.search.stored()
    finally:
        state.free_memory()
    analysis = state.analysis(limit)
    gave_verdict = state.has_verdict and drawn is state.latest
    _read(tree, origins, winner if gave_verdict else 0, is_proof=gave_verdict and not winner)
    tree.outcome = analysis.verdict.value
    if not gave_verdict:
        which = f"This is the {drawn.stage}, as far as it had come."
        if state.has_verdict:
            which += " The verdict is the coarse proof's, which keeps sets of cards and no tree."
    elif drawn.search.method.tries_swaps:
        which = f"This is the {drawn.stage}, which gave the verdict."
    else:
        which = "This is the fresh start that gave the verdict."
    tree.reason = f"{which} {analysis.reason}" if state.moves is None else which
    tree.remarks += _remarks(tree, drawn.search, state)
    return tree


def _remarks(tree: SearchTree, search: Search, state: SolveState) -> list[str]:
    known = search.method.known_ranks
    alike = f"the order of their {row_word(tree.start.variant)}s"
    if known != ALL_RANKS:
        alike += ", or in the suits of cards that have moved or lie in sequence"
        if ranks := [RANK_LETTERS[rank] for rank in range(1, 14) if known >> rank & 1]:
            alike += f" (but for rank {', '.join(ranks)})"
    remarks = [f"It keeps no repeats, and counts as one the positions that differ only in {alike}."]
    if search.method.witnessed_cards:
        remarks.append("It keeps another such position when that shows a card in a new place.")
    if others := state.nodes - search.nodes:
        remarks.append(f"Other searches, which are not drawn, kept {counted(others, 'position')}.")
    if search.nodes > MOST_READ:
        remarks.append(
            f"Of its {search.nodes:,} positions, only the first {MOST_READ:,} and any winning "
            "line were read."
        )
    if state.moves and len(state.moves) < len(tree.path(tree.winner or 0)):
        remarks.append(f"The solver then merges detours, which leaves {len(state.moves)} moves.")
    return remarks


def _read(tree: SearchTree, origins: Sequence[int], winner: int, *, is_proof: bool) -> None:
    """Add the kernel's nodes to the tree. Those that come of a swap are last, as in the search."""
    # A node with no parent is the root, or else holds a record of witnesses and no position.
    stored = [node for node in range(ROOT + 1, len(origins)) if origins[node] & _LOW_HALF]
    wanted = {ROOT, *stored[: MOST_READ - 1]}
    node = winner
    while node:
        wanted.add(node)
        node = origins[node] & _LOW_HALF
    expanded = {origins[node] & _LOW_HALF for node in stored}
    cut = {origins[node] & _LOW_HALF for node in stored if node not in wanted}
    places: dict[int, tuple[int, Position]] = {}
    for node in sorted(wanted):
        if node == ROOT:
            last, cards = START, tree.start.mutable()
        else:
            parent, position = places[origins[node] & _LOW_HALF]
            cards = position.mutable()
            last = _add_move(tree, parent, cards, origins[node] >> 32)
        while move := _safe_move(cards):
            last = tree.add(last, cards.play(move), SAFE | _relaxed(tree, last))
        if node in expanded:
            places[node] = last, Position.of(cards)
        if node == winner:
            tree.winner = last
        elif last != START and node in cut:
            tree.marks[last] |= CUT
        elif last != START and node not in expanded:
            is_stuck = next(cards.legal_moves(), None) is None
            tree.marks[last] |= STUCK if is_stuck else CLOSED if is_proof else 0


def _relaxed(tree: SearchTree, node: int) -> int:
    return 0 if node == START else tree.marks[node] & RELAXED


def _add_move(tree: SearchTree, parent: int, cards: MutablePosition, packed: int) -> int:
    """Make a kernel's move on the cards, as `kernels.play.make_move` does, and add its node."""
    move = model_move(packed, cards)
    if not needs_swap(packed):
        return tree.add(parent, cards.play(move), _relaxed(tree, parent))
    piles = [*cards.rows, *cards.free_cells]
    rows = len(cards.rows)
    source = move.source.number - 1 + (rows if move.source.kind is FREE_CELL else 0)
    moved, piles[source] = piles[source][-move.count :], piles[source][: -move.count]
    if move.target.kind is FOUNDATION:
        # The card that goes up lies in another pile, where the source's free card takes its place.
        (rank, suit), holder = divmod(card_of(packed), 4), holder_of(packed)
        held = piles[holder]
        index = len(held) - 1 - held[::-1].index(SUIT_CARDS[SUITS[suit]][rank - 1])
        piles[holder] = held[:index] + moved + held[index + 1 :]
        cards.heights[move.target.number - 1] += 1
        pile = Pile(ROW, holder + 1) if holder < rows else Pile(FREE_CELL, holder - rows + 1)
        tree.trades[len(tree.parents)] = pile, index
    else:
        piles[move.target.number - 1] += moved
    cards.rows, cards.free_cells = piles[:rows], piles[rows:]
    return tree.add(parent, move, SWAP | RELAXED)


def _safe_move(cards: MutablePosition) -> Move | None:
    for kind, piles in (ROW, cards.rows), (FREE_CELL, cards.free_cells):
        for index, pile in enumerate(piles):
            if pile and cards.is_safe(pile[-1]):
                return pile_move(kind, index, FOUNDATION, cards.first_fit(pile[-1]), True)
    return None
