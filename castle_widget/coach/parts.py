"""A winning line put in an order that serves one aim at a time.

A search interleaves unrelated work. But two moves that touch no common pile can change places, so
each move needs only some of those before it. The nearest goal (a card home, a row emptied) is taken
first, with just the moves that it needs.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..model.lines import replay
from ..model.moves import FOUNDATION, ROW, Move
from ..model.position import Position
from .aims import Aim, aim_of, carrying, playing_up
from .transfers import Transfer, grouped, members, piles_of, placement_of, prerequisites, transfers

_LONGEST_PART = 9
"""A goal that takes more moves than this is reached by way of smaller aims."""
_LONGEST_WITHOUT_A_JOIN = 4
"""On a longer way to a goal, a run that is joined for good is an aim of its own."""


@dataclass(frozen=True, repr=False)
class Part:
    """Some moves of a plan, and their one aim."""

    moves: tuple[Move, ...]
    """The moves, in order."""
    _aim: Aim = field(compare=False)

    @property
    def text(self) -> str:
        """The aim in words, such as "Free the 3♣" or "Empty row 6"."""
        return self._aim.as_heading()

    def __repr__(self) -> str:
        return f"<Part: {self.text} ({' '.join(map(str, self.moves))})>"


def parts_of(position: Position, line: Sequence[Move]) -> Iterator[Part]:
    """The moves of a winning line, reordered and grouped by aim."""
    return iter(_Ordering(position, line))


class _Ordering:
    """Takes a line apart, one aim at a time.

    A step here is one move, or all of the moves that carry one sequence. A set of steps is held as
    an integer, with one bit for each step.
    """

    def __init__(self, position: Position, line: Sequence[Move]) -> None:
        self._position = position
        self._placement = placement_of(position)
        self._steps = grouped(transfers(dict(self._placement), line))
        self._needs = prerequisites(map(piles_of, self._steps))
        self._waiting = (1 << len(self._steps)) - 1
        self._carries = sum(1 << n for n, step in enumerate(self._steps) if len(step) > 1)
        self._ups = [n for n, step in enumerate(self._steps) if _plays_up(step[0])]
        self._goals = self._ups + [n for n, step in enumerate(self._steps) if _gains_a_row(step)]
        self._joins = _lasting_joins(self._steps) if position.variant.moves_runs else set()

    def __iter__(self) -> Iterator[Part]:
        while self._waiting:
            chosen, aim = self._spell() or self._towards_nearest_goal()
            played = replay(self._position, [each.move for each in self._transfers(chosen)])
            self._position, self._waiting = played.end, self._waiting & ~chosen
            transfers(self._placement, played.moves)
            yield Part(tuple(played.moves), aim)

    def _spell(self) -> tuple[int, Aim] | None:
        """The plays to a foundation that can be made now, one after another, if there are any."""
        spell = 0
        for index in self._ups:
            if self._needed(index) & ~spell == 1 << index:
                spell |= 1 << index
        if not spell:
            return None
        going_up = self._transfers(spell)
        cards_out = sum(map(len, self._position.rows + self._position.free_cells))
        return spell, playing_up(going_up, wins=len(going_up) == cards_out)

    def _towards_nearest_goal(self) -> tuple[int, Aim]:
        """As many of the steps to the nearest goal as a single aim explains, and that aim."""
        goal = min(filter(self._needed, self._goals), key=lambda n: self._needed(n).bit_count())
        way = [n for n in members(self._needed(goal)) if not _plays_up(self._steps[n][0])]
        way.sort(key=lambda n: -self._needed(n).bit_count())
        if len(way) > _LONGEST_WITHOUT_A_JOIN:
            way.sort(key=lambda n: n not in self._joins)
        for index in way:
            chosen, step = self._needed(index), self._steps[index]
            if chosen == 1 << index and len(step) > 1:
                return chosen, carrying(self._position, step)
            if chosen & self._carries or chosen.bit_count() > _LONGEST_PART:
                continue
            frees = step[0].left[-1:] == self._steps[goal][0].pieces and goal in self._ups
            joins = index in self._joins and not frees
            part = self._transfers(chosen)
            if aim := aim_of(self._position, self._placement, part, joins=joins):
                return chosen, aim
        raise AssertionError("A move that waits for no other always has an aim.")

    def _needed(self, index: int) -> int:
        """The steps still waiting that must be made for this one to be, including itself."""
        return self._needs[index] & self._waiting

    def _transfers(self, chosen: int) -> list[Transfer]:
        return [transfer for index in members(chosen) for transfer in self._steps[index]]


def _plays_up(transfer: Transfer) -> bool:
    return transfer.move.target.kind is FOUNDATION


def _lasting_joins(steps: Sequence[Sequence[Transfer]]) -> set[int]:
    """The steps that lay a card on the next of its suit, which it then leaves only to go up."""
    joins, leaves_later = set(), set()
    for index in reversed(range(len(steps))):
        for transfer in reversed(steps[index]):
            head, onto = transfer.pieces[0], transfer.onto
            if _plays_up(transfer):
                continue
            is_join = onto and onto.card.suit is head.card.suit and head not in leaves_later
            if is_join and len(steps[index]) == 1 and transfer.move.source.kind is ROW:
                joins.add(index)
            leaves_later.add(head)
    return joins


def _gains_a_row(step: Sequence[Transfer]) -> bool:
    """Whether the step leaves one more row empty than there was before it.

    That is so only if the row that it starts from is emptied onto a card. Moving a row's last card
    into another empty row gains nothing.
    """
    origin = step[0].move.source
    return origin.kind is ROW and any(
        each.move.source == origin and not each.left and each.onto for each in step
    )
