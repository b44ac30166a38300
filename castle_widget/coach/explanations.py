"""Why a move lost.

The blocker of a losing move is a card that moves in a winning line from just before it, and that
the proof of the loss shows can never move after it. So each claim is either part of the proof or
can be seen by replaying that line. What the blocker "needed" is the place that it has in the line.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model.cards import Card
from ..model.lines import replay
from ..model.moves import FOUNDATION, FREE_CELL, ROW, Move, Pile
from ..model.position import Position
from ..model.variants import row_word
from ..solver import Budget, Verdict, Work
from .coach import Coach
from .narration import describe_move, name_in_row, spelt
from .parts import parts_of
from .transfers import (
    Piece,
    Placement,
    Transfer,
    find,
    members,
    placement_of,
    prerequisites,
    transfers,
)

_LONGEST_WAY_TOLD = 11
"""The advice does not count the moves of a way out that is longer than this."""
_MOST_LINES = 12
"""How many winning lines are looked through for the clearest way out."""


class Explanation(NamedTuple):
    """Why a move lost, and what to play instead."""

    text: str
    """At most three sentences: the cause, and then the advice."""
    saving_line: tuple[Move, ...]
    """A whole win from just before the losing move."""
    key_moves: int = 1
    """How many of those moves it takes to make the point. The last of them moves the blocker."""
    blocker: Card | None = None
    pieces: tuple[Piece, ...] = ()
    """The cards that the text is about, blocker first, as they lie before the losing move."""
    cause: str = ""
    """The text without its advice, for a lesson whose goal calls for some other move."""


class _Obstacle(NamedTuple):
    """How the losing move spoils one of the moves that would have got the blocker out."""

    spoiled: Transfer
    for_the_blocker: str
    """The sentence to use if the spoiled move is the blocker's own."""
    on_the_way: str
    """The clause to use if it is an earlier move."""
    pieces: tuple[Piece, ...]


class _WayOut(NamedTuple):
    """A winning line that begins with just the moves that get a blocker moving."""

    way: list[Transfer]
    rest: list[Move]
    obstacle: _Obstacle | None


def explaining(
    coach: Coach, before: Position, move: Move, budget: Budget
) -> Work[Explanation | None]:
    """Explain why a move lost. The result is None unless it is proved to have lost a win."""
    after = before.after(move)
    proof = yield from coach.proving(after, budget.share(2))
    if coach.lines.verdict(after) is not Verdict.UNWINNABLE:
        return None
    line = yield from coach.short_line(before, budget.share(2))
    if line is None:
        return None
    placement = placement_of(before)
    (loss,) = transfers(placement, [move])
    stuck = {
        piece
        for number, count in enumerate(proof.unmoved if proof else (), 1)
        for piece in placement[Pile(ROW, number)][:count]
    }

    lines = [line]
    for other in before.legal_moves:
        child = before.after(other)
        # The clearest case is a blocker that could have moved at once, so that is worth a search.
        if transfers(placement_of(before), [other])[0].pieces[0] in stuck:
            yield from coach.judging(child, budget.share(4), near=before)
        if coach.lines.verdict(child) is Verdict.WINNABLE and len(lines) < _MOST_LINES:
            lines.append((other, *coach.lines.line(child)))
        yield
    ways: list[_WayOut] = []
    for each in lines:
        ways += _ways_out(before, each, loss, stuck)
        yield
    if not ways:
        doubt = "No single card could be proved stuck, but no way of playing on wins."
        return Explanation(f"{doubt} {instead(before, line[0])}", line, cause=doubt)

    best = min(ways, key=lambda each: _obscurity(each, loss))
    opening = replay(before, [transfer.move for transfer in best.way])
    coach.lines.add_line(before, [*opening.moves, *best.rest])
    ending = yield from coach.short_line(opening.end, budget)
    rest = (move for part in parts_of(opening.end, ending or best.rest) for move in part.moves)
    blocker, place = best.way[-1].pieces[0], best.way[-1].onto
    if best.way[-1].move.target.kind is FOUNDATION:
        place = None
    named = (blocker, place, *(best.obstacle.pieces if best.obstacle else ()))
    cause = " ".join(_cause(after, placement, best))
    return Explanation(
        text=f"{cause} {_advice(before, best.way)}",
        cause=cause,
        saving_line=(*opening.moves, *rest),
        key_moves=len(best.way),
        blocker=blocker.card,
        pieces=tuple(dict.fromkeys(piece for piece in named if piece)),
    )


def instead(before: Position, move: Move, purpose: str = "") -> str:
    """The advice to play a move in place of the one that lost.

    Its reader is looking at a later position, where the same cards may make a move that loses. So
    it says to go back, and names the piles.
    """
    return f"Go back to before the losing move, and move {describe_move(before, move)}{purpose}."


def _ways_out(
    before: Position, line: Sequence[Move], loss: Transfer, stuck: set[Piece]
) -> Iterator[_WayOut]:
    """Reorder a winning line to free a stuck card first, once for each row that has one."""
    made = transfers(placement_of(before), line)
    needs = prerequisites(transfer.piles for transfer in made)
    rows: set[Pile] = set()
    for index, transfer in enumerate(made):
        piece = transfer.pieces[0]
        if piece in stuck and piece.pile not in rows:
            rows.add(piece.pile)
            indices = members(needs[index])
            way = [made[each] for each in indices]
            rest = [move for each, move in enumerate(line) if not needs[index] >> each & 1]
            if obstacle := _obstacle(before, loss, way):
                # The advice should begin with the move that was spoiled, or with what leads to it.
                spoiled = next(each for each in indices if made[each] is obstacle.spoiled)
                first = needs[spoiled]
                way = [made[each] for each in members(first) + members(needs[index] & ~first)]
            yield _WayOut(way, rest, obstacle)


def _obscurity(way_out: _WayOut, loss: Transfer) -> int:
    """How hard this way out is to learn from. The explanation uses the one with the lowest score.

    A way is clearer if it is short, if the losing move plainly spoils it, and if its blocker is not
    the very card that the losing move moved.
    """
    way, _, obstacle = way_out
    indirect = 20 if obstacle is None else 2 * (obstacle.spoiled is not way[-1])
    return len(way) + indirect + 20 * (way[-1].pieces[0] in loss.pieces)


def _obstacle(before: Position, loss: Transfer, way: Sequence[Transfer]) -> _Obstacle | None:
    """Try the same cards to the same places after the losing move, and see what stops them."""
    placement, position = placement_of(before), before.after(loss.move)
    transfers(placement, [loss.move])
    for transfer in way:
        source, depth = find(placement, transfer.pieces[0])
        target = transfer.move.target
        under = placement[source][depth - 1] if depth else None
        if source.kind is FOUNDATION and transfer.move.source.kind is not FOUNDATION:
            continue
        if source.kind is target.kind and under == transfer.onto:
            continue
        fitting = (
            move
            for move in position.legal_moves
            if move.source == source
            and placement[source][-move.count :] == transfer.pieces
            and move.target.kind is target.kind
            and (target.kind is FOUNDATION or _top(placement, move.target) == transfer.onto)
        )
        if (move := next(fitting, None)) is None:
            return _blame(position, placement, loss, transfer)
        position = position.after(move)
        transfers(placement, [move])
    return None


def _blame(
    position: Position, placement: Placement, loss: Transfer, spoiled: Transfer
) -> _Obstacle | None:
    """How the cards of the losing move stand in the way of this move, if they plainly do."""
    culprit, mover, place = loss.pieces[0], spoiled.pieces[0], spoiled.onto
    pile, depth = find(placement, culprit)
    if pile != loss.move.target:
        return None
    it, card = f"the {culprit.card.label}", f"the {mover.card.label}"
    if culprit != mover and it == card:
        it = f"another {culprit.card.label}"
    target, under = spoiled.move.target, placement[pile][depth - 1] if depth else None

    def obstacle(cause: str, on_the_way: str, need: str = "") -> _Obstacle:
        for_the_blocker = f"It needed {need or _need(position, spoiled) + ','} {cause}."
        pieces = culprit, mover, place if target.kind is ROW else None
        return _Obstacle(spoiled, for_the_blocker, on_the_way, tuple(filter(None, pieces)))

    if pile.kind is ROW and under == spoiled.pieces[-1]:
        where = f"{'onto' if place else 'into'} {_need(position, spoiled)}"
        need = f"to move {'up' if target.kind is FOUNDATION else where}"
        return obstacle(f"before {it} covered it", f"{it} now covers {card}", need)
    if culprit == mover:
        return None
    if target.kind is FOUNDATION:
        if loss.move.source.kind is FOUNDATION and culprit.card.suit is mover.card.suit:
            return obstacle(f"and {it} has been taken back", f"{card} cannot go up without {it}")
        if pile.kind is FOUNDATION and culprit.card == mover.card:
            return obstacle(f"and {it} has taken that place", f"{it} went up in place of {card}")
    elif place is None:
        if under is None and pile.kind is target.kind:
            is_only_cell = pile.kind is FREE_CELL and position.variant.free_cells == 1
            space = "the free cell" if is_only_cell else position.pile_name(pile)
            on_the_way = f"{it} has filled {space}, which was the place for {card}"
            return obstacle(f"and {it} has filled {'it' if is_only_cell else space}", on_the_way)
    elif place == under:
        taken = f"{it} has taken the {place.card.label}, which was the place for {card}"
        return obstacle(f"and {it} has taken that place", taken)
    elif place == culprit and pile.kind is not ROW:
        gone = "has gone up" if pile.kind is FOUNDATION else "is in a free cell"
        on_the_way = f"{it} was the place for {card}, and {gone}"
        return obstacle(
            f"but that card {gone}", on_the_way, f"the {place.card.label} to move onto,"
        )
    return None


def _cause(after: Position, placement: Placement, way_out: _WayOut) -> Iterator[str]:
    """Two sentences: which card is stuck, and what the losing move took from it."""
    way, _, obstacle = way_out
    yield f"The {name_in_row(after, *find(placement, way[-1].pieces[0]))} can never move now."
    needed = f"It needed {_need(after, way[-1])}"
    if obstacle is None:
        yield f"{needed}, and this move has shut the way there."
    elif obstacle.spoiled is way[-1]:
        yield obstacle.for_the_blocker
    else:
        yield f"{needed}, and the way there is shut: {obstacle.on_the_way}."


def _advice(before: Position, way: Sequence[Transfer]) -> str:
    """One sentence, which names the first move of the way out."""
    later = "next" if len(way) == 2 else f"{spelt(len(way) - 1)} moves later"
    purpose = f", so that the {way[-1].pieces[0].card.label} can get out {later}"
    return instead(before, way[0].move, purpose if 1 < len(way) <= _LONGEST_WAY_TOLD else "")


def _need(position: Position, transfer: Transfer) -> str:
    """What a move needed, such as "the 7♦", "an empty row" or "to go up onto the 4♣"."""
    kind, onto = transfer.move.target.kind, transfer.onto
    if kind is FOUNDATION:
        return "to go up" + (f" onto the {onto.card.label}" if onto else "")
    if onto:
        return f"the {onto.card.label}"
    if kind is FREE_CELL:
        return f"{'the' if position.variant.free_cells == 1 else 'a'} free cell"
    return f"an empty {row_word(position.variant)}"


def _top(placement: Placement, pile: Pile) -> Piece | None:
    return placement[pile][-1] if placement[pile] else None
