"""Verdicts on the positions of a game, with nothing searched twice."""

from __future__ import annotations

import time
from collections.abc import Hashable, Sequence
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from ..model.errors import CastleError, quoted
from ..model.game import Game, as_position
from ..model.lines import replay
from ..model.moves import Move
from ..model.position import Position
from ..model.shortcuts import finishing_moves
from ..solver import Budget, Proof, Verdict, Work, shortening, solving
from .memory import KnownLines
from .narration import moved_cards
from .parts import Part

Key = TypeVar("Key")
Value = TypeVar("Value")

_MOST_SKIPPED = 4
_MOST_REMEMBERED = 10_000


class Coach:
    """Answers from memory if it can, then by deduction, and only then asks the solver."""

    def __init__(self) -> None:
        self.lines = KnownLines()
        self.earliest_loss: tuple[int, Position] | None = None
        """A ply of the game, and the lost position that was there when last seen."""
        self._undecided: dict[Hashable, Budget] = {}
        """The positions that outlasted a search, with the budget that it had."""
        self._proofs: dict[Position, Proof | None] = {}
        self._plans: dict[Hashable, tuple[Position, tuple[Part, ...], int]] = {}
        """Each position on a plan, the parts still to come, and the moves made of the first."""

    def judging(
        self, position: Position, budget: Budget, *, near: Position | None = None
    ) -> Work[Verdict]:
        """The position's verdict. `near` is a position a move away, whose line may serve here."""
        if self.lines.verdict(position) is Verdict.UNKNOWN:
            yield
            began = time.perf_counter()
            self._deduce(position, near)
            budget.spend(time.perf_counter() - began)
        if (verdict := self.lines.verdict(position)) is not Verdict.UNKNOWN:
            return verdict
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
        return first.rest(position, moves_made), *later

    def _searching(self, position: Position, budget: Budget) -> Work[None]:
        key, limits = position.key(), budget.copy()
        too_small = self._undecided.get(key)
        if budget.spent or (too_small and not budget.exceeds(too_small)):
            return
        analysis = yield from solving(position, budget)
        if analysis.moves is not None:
            self.lines.add_line(position, analysis.moves)
        elif analysis.verdict is Verdict.UNWINNABLE:
            self.lines.add_loss(position)
            _with_room(self._proofs)[position] = analysis.proof
        else:
            _with_room(self._undecided)[key] = limits

    def _deduce(self, position: Position, near: Position | None) -> None:
        """Settle a position without a search, if its neighbours or plain playing up can."""
        moves: Sequence[Move] | None = finishing_moves(position)
        if moves is None and near is not None:
            moves = self._rejoin(position, near)
        if moves is not None:
            self.lines.add_line(position, moves)
            return
        verdicts = {move: self.lines.verdict(position.after(move)) for move in position.legal_moves}
        for move, verdict in verdicts.items():
            if verdict is Verdict.WINNABLE:
                self.lines.add_line(position, [move])
                return
        if set(verdicts.values()) == {Verdict.UNWINNABLE}:
            self.lines.add_loss(position)

    def _rejoin(self, position: Position, near: Position) -> list[Move] | None:
        """Play a neighbour's line here, skipping moves that do not fit, until it meets a known win.

        This answers most moves that are merely made out of turn.
        """
        moves: list[Move] = []
        skipped = 0
        for theirs, their_move in self.lines.following(near):
            wanted = _cards_and_place(theirs, their_move)
            fitting = [m for m in position.legal_moves if _cards_and_place(position, m) == wanted]
            if fitting:
                moves.append(their_move if their_move in fitting else fitting[0])
                position = position.after(moves[-1])
                if self.lines.verdict(position) is Verdict.WINNABLE:
                    return moves
            elif (skipped := skipped + 1) > _MOST_SKIPPED:
                break
        return None


class CoachedPosition(NamedTuple):
    """A position with its game's coach. Work on it may go on while the game changes."""

    coach: Coach
    position: Position
    previous: Position | None = None
    ply: int | None = None

    def judging(self, budget: Budget) -> Work[Verdict]:
        """Find the position's verdict, and note if it is the game's earliest known loss."""
        coach, position, previous, ply = self
        known = coach.lines.verdict(position)
        verdict = yield from coach.judging(position, budget, near=previous)
        if verdict is Verdict.UNWINNABLE and known is Verdict.UNKNOWN and ply is not None:
            coach.earliest_loss = ply, position
        return verdict


_COACHES: WeakKeyDictionary[Game, Coach] = WeakKeyDictionary()
"""Each game's coach, which lasts as long as the game. So a coach must not refer to its game."""


def coached(position_or_game: Position | Game) -> CoachedPosition:
    """A game's position with all that is known about it, or a lone position with a new coach."""
    if not isinstance(position_or_game, Game):
        return CoachedPosition(Coach(), as_position(position_or_game))
    coach = _COACHES.setdefault(position_or_game, Coach())
    positions = position_or_game.positions
    ply = len(positions) - 1
    _carry_loss_forward(coach, positions, ply)
    return CoachedPosition(coach, positions[ply], positions[ply - 1] if ply else None, ply)


def as_game(game: object, purpose: str) -> Game:
    """The game, for a question that a position alone cannot answer."""
    if not isinstance(game, Game):
        raise CastleError(
            f"A Game is needed {purpose}, not {quoted(game)}. "
            "For a board, pass board.game; for a position, Game.from_position(position)."
        )
    return game


def _carry_loss_forward(coach: Coach, positions: Sequence[Position], ply: int) -> None:
    """Mark the position at `ply` as lost if an earlier position of the game is known to be.

    A proof covers every move, so whatever is played after a lost position is lost too. Only the
    earliest known loss and the last two plies are looked at, so this is quick in any length of
    game.
    """
    if coach.earliest_loss is not None:
        lost_ply, lost = coach.earliest_loss
        if lost_ply <= ply and positions[lost_ply] == lost:
            coach.lines.add_loss(positions[ply])
            return
    for earlier in range(max(ply - 1, 0), ply + 1):
        if coach.lines.verdict(positions[earlier]) is Verdict.UNWINNABLE:
            coach.earliest_loss = earlier, positions[earlier]
            coach.lines.add_loss(positions[ply])
            return


def _with_room(memory: dict[Key, Value]) -> dict[Key, Value]:
    """The same dict, emptied first if it has grown too large."""
    if len(memory) > _MOST_REMEMBERED:
        memory.clear()
    return memory


def _cards_and_place(position: Position, move: Move) -> Hashable:
    """Which cards go onto which, whatever lies beneath them."""
    onto = position.cards_in(move.target)[-1:]
    return move.source.kind, moved_cards(position, move), move.target.kind, onto
