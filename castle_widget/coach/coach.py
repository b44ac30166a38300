"""Verdicts on the positions of a game, with nothing searched twice."""

from __future__ import annotations

import time
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from ..model.errors import CastleError, quoted
from ..model.game import Game, as_position
from ..model.lines import replay
from ..model.moves import FOUNDATION, Move
from ..model.position import Position
from ..model.shortcuts import finishing_moves
from ..solver import Budget, Proof, Verdict, Work, shortening, solving
from .memory import KnownLines
from .narration import moved_cards
from .parts import Part, parts_of

Key = TypeVar("Key")
Value = TypeVar("Value")

_MOST_SKIPPED = 4
_MOST_REMEMBERED = 10_000


class Coach:
    """Answers from memory if it can, then by deduction, and only then asks the solver."""

    def __init__(self) -> None:
        self.lines = KnownLines()
        self.watched_ply = 0
        """The ply of the game at which it was last seen to be lost, or else last asked about."""
        self._undecided: dict[Hashable, Budget] = {}
        """Each question that outlasted a search, with the budget that it had."""
        self._proofs: dict[Position, Proof | None] = {}
        self._plans: dict[Hashable, tuple[Position, tuple[Part, ...], int]] = {}
        """Each position on a plan, the parts still to come, and the moves made of the first."""

    def judging(
        self, position: Position, budget: Budget, *, near: Position | None = None
    ) -> Work[Verdict]:
        """The position's verdict. `near` is a position a move away, whose line may serve here."""
        if self.lines.verdict(position) is Verdict.UNKNOWN:
            yield from self._deducing(position, budget, islice(self._rejoin(position, near), 1))
        if self.lines.verdict(position) is Verdict.UNKNOWN:
            yield from self._searching(position, budget)
        return self.lines.verdict(position)

    def proving(self, position: Position, budget: Budget) -> Work[Proof | None]:
        """The proof that a position is lost, or None if it is not proved so.

        A loss that was deduced from other positions has no proof of its own, so it is searched now.
        """
        if position not in self._proofs and self.lines.verdict(position) is not Verdict.WINNABLE:
            yield from self._searching(position, budget)
        return self._proofs.get(position)

    def short_line(self, position: Position, budget: Budget) -> Work[tuple[Move, ...] | None]:
        """A winning line, after a brief effort to shorten it, or None if no win is found."""
        if (yield from self.judging(position, budget)) is not Verdict.WINNABLE:
            return None
        line = self.lines.line(position)
        # If the position is on a plan, even with its piles in another order, then its line was
        # shortened when the plan was made.
        if line and not budget.spent and position.key() not in self._plans:
            line = yield from shortening(position, line, budget)
            self.lines.add_line(position, line)
        return line

    def seeking_shortest(
        self, position: Position, budget: Budget, *, near: Position | None = None
    ) -> Work[None]:
        """Shorten a position's known line until it is proved shortest, or the budget is spent."""
        if budget.spent:
            return
        # What the neighbours know costs no search, and a short line makes the search smaller.
        yield from self._deducing(position, budget, self._rejoin(position, near))
        line = self.lines.line(position)
        if line and not self.is_shortest(position, len(line)):
            yield from self._searching(position, budget, line)
        if len(line := self.lines.line(position)) > 2 and self.is_shortest(position, len(line)):
            # A move brings the win nearer by one move at the most.
            for move in position.legal_moves:
                self.lines.add_loss(position.after(move), len(line) - 2)

    def is_shortest(self, position: Position, length: int) -> bool:
        """Whether it is proved that a position has no win of fewer moves than this."""
        cards_out = sum(map(len, position.rows + position.free_cells))
        return length == cards_out or self.lines.verdict(position, length - 1) is Verdict.UNWINNABLE

    def keep_plan(self, position: Position, parts: tuple[Part, ...]) -> None:
        """Remember a plan. Hints stay on it, since planning afresh each move can go in circles."""
        plans = _with_room(self._plans)
        self.lines.add_line(position, [move for part in parts for move in part.moves])
        for index, part in enumerate(parts):
            *positions, position = replay(position, part.moves).positions
            to_come = parts[index:]
            for moves_made, each in enumerate(positions):
                plans[each.key()] = each, to_come, moves_made

    def plan_from(self, position: Position) -> tuple[Part, ...]:
        """The rest of the plan that the position is on, or nothing."""
        planned = self._plans.get(position.key())
        if planned is None or planned[0] != position:
            return ()
        _, (first, *later), moves_made = planned
        moves = first.moves[moves_made:]
        if moves_made and moves[0].target.kind is FOUNDATION:
            # The aim of playing up names the cards, so it changes as they go.
            return next(parts_of(position, moves)), *later
        return replace(first, moves=moves), *later

    def _searching(
        self, position: Position, budget: Budget, line: tuple[Move, ...] | None = None
    ) -> Work[None]:
        """Search for a verdict or, given a winning line, for the shortest one."""
        question, limits = (position.key(), bool(line)), budget.copy()
        too_small = self._undecided.get(question)
        if budget.spent or (too_small and not budget.exceeds(too_small)):
            return
        analysis = yield from solving(position, budget, shortest=bool(line), line=line)
        if analysis.moves:
            self.lines.add_line(position, analysis.moves)
            if analysis.optimal:
                self.lines.add_loss(position, len(analysis.moves) - 1)
        elif analysis.verdict is Verdict.UNWINNABLE:
            self.lines.add_loss(position)
            _with_room(self._proofs)[position] = analysis.proof
        if line or analysis.verdict is Verdict.UNKNOWN:
            _with_room(self._undecided)[question] = limits

    def _deducing(
        self, position: Position, budget: Budget, meetings: Iterator[list[Move]]
    ) -> Work[None]:
        """Learn what plain playing up, moves that meet a known win, and the neighbours can tell."""
        yield
        began = time.perf_counter()
        moves = finishing_moves(position) or max(meetings, key=len, default=())
        self.lines.add_line(position, moves)
        verdicts = {move: self.lines.verdict(position.after(move)) for move in position.legal_moves}
        for move, verdict in verdicts.items():
            if verdict is Verdict.WINNABLE:
                self.lines.add_line(position, [move])
        if set(verdicts.values()) == {Verdict.UNWINNABLE}:
            self.lines.add_loss(position)
        budget.spend(time.perf_counter() - began)

    def _rejoin(self, position: Position, near: Position | None) -> Iterator[list[Move]]:
        """Play a neighbour's line here, and give the moves so far whenever they meet a known win.

        Moves that do not fit are skipped. This answers most moves that are merely made out of turn.
        """
        moves: list[Move] = []
        skipped = 0
        for theirs, their_move in self.lines.following(near) if near else ():
            wanted = _cards_and_place(theirs, their_move)
            fitting = [m for m in position.legal_moves if _cards_and_place(position, m) == wanted]
            if fitting:
                moves.append(their_move if their_move in fitting else fitting[0])
                position = position.after(moves[-1])
                if self.lines.verdict(position) is Verdict.WINNABLE:
                    yield moves.copy()
            elif (skipped := skipped + 1) > _MOST_SKIPPED:
                break


class CoachedPosition(NamedTuple):
    """A position with its game's coach. Work on it may go on while the game changes."""

    coach: Coach
    position: Position
    previous: Position | None = None

    def judging(self, budget: Budget) -> Work[Verdict]:
        """Find the position's verdict."""
        return self.coach.judging(self.position, budget, near=self.previous)


_COACHES: WeakKeyDictionary[Game, Coach] = WeakKeyDictionary()
"""Each game's coach, which lasts as long as the game. So a coach must not refer to its game."""


def coached(position_or_game: Position | Game) -> CoachedPosition:
    """A game's position with all that is known about it, or a lone position with a new coach."""
    if not isinstance(position_or_game, Game):
        return CoachedPosition(Coach(), as_position(position_or_game))
    coach = _COACHES.setdefault(position_or_game, Coach())
    positions = position_or_game.positions
    ply = len(positions) - 1
    # Whatever is played after a lost position is lost too. Only three plies are looked at, so that
    # this is quick in any length of game.
    plies = (each for each in (coach.watched_ply, ply - 1, ply) if 0 <= each <= ply)
    lost = [each for each in plies if coach.lines.verdict(positions[each]) is Verdict.UNWINNABLE]
    coach.watched_ply = min(lost, default=ply)
    if lost:
        coach.lines.add_loss(positions[ply])
    return CoachedPosition(coach, positions[ply], positions[ply - 1] if ply else None)


def as_game(game: object, purpose: str) -> Game:
    """The game, for a question that a position alone cannot answer."""
    if not isinstance(game, Game):
        raise CastleError(
            f"A Game is needed {purpose}, not {quoted(game)}. "
            "For a board, pass board.game; for a position, Game.from_position(position)."
        )
    return game


def _with_room(memory: dict[Key, Value]) -> dict[Key, Value]:
    """The same dict, emptied first if it has grown too large."""
    if len(memory) > _MOST_REMEMBERED:
        memory.clear()
    return memory


def _cards_and_place(position: Position, move: Move) -> Hashable:
    """Which cards go onto which, whatever lies beneath them."""
    onto = position.cards_in(move.target)[-1:]
    return move.source.kind, moved_cards(position, move), move.target.kind, onto
