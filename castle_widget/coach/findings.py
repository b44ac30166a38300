"""What is known about the positions of one game, so that nothing is searched twice."""

from __future__ import annotations

import time
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..model.errors import CastleError, quoted
from ..model.game import Game, timeline_of
from ..model.moves import Move, PileKind
from ..model.position import Position, table_of
from ..model.shortcuts import finishing_moves
from ..model.table import Row
from ..solver import Steps, Verdict, solving
from ..solver.budget import Budget
from .effort import Effort
from .narration import positions_along

MOST_POSITIONS = 100_000
"""Past this, a game's findings are cut down to the line that it is on."""
_MOST_SKIPPED = 4


class _Signpost(NamedTuple):
    """A move named by the cards of its piles, so that it holds whatever order they are in."""

    source: tuple[PileKind, Row]
    target: tuple[PileKind, Row]
    cards_moved: int

    @staticmethod
    def of(position: Position, move: Move) -> _Signpost:
        cards_in = table_of(position).cards_in
        source, target = move.source, move.target
        return _Signpost(
            (source.kind, cards_in(source)), (target.kind, cards_in(target)), move.count
        )

    def gist(self) -> Hashable:
        """Which cards go onto which, whatever lies beneath them."""
        return (
            self.source[0],
            self.source[1][-self.cards_moved :],
            self.target[0],
            self.target[1][-1:],
        )


class Findings:
    """Wins and losses by `Position.key`, which covers the rules and ignores pile order.

    Each winnable position has a signpost to one that was known before it, and keeps that signpost
    for good. So signposts cannot form a circle, and a line once begun never changes.

    Entries are only ever added, each in one step, so threads may share this without a lock.
    """

    def __init__(self) -> None:
        self._signposts: dict[Hashable, _Signpost] = {}
        self._lost: set[Hashable] = set()
        self._outlasted: dict[Hashable, Budget] = {}
        self.earliest_loss: tuple[int, Position] | None = None
        """A ply of the game, and the lost position that was there when last seen."""

    def __len__(self) -> int:
        return len(self._signposts) + len(self._lost) + len(self._outlasted)

    def recall(self, position: Position) -> Verdict:
        """The verdict as far as it is known, with no search."""
        if position.status != "playing":
            return Verdict.WINNABLE if position.status == "won" else Verdict.UNWINNABLE
        key = position.key()
        if key in self._signposts:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if key in self._lost else Verdict.UNKNOWN

    def line(self, position: Position) -> Iterator[tuple[Position, Move]]:
        """Each position of the known win from here, with its move. Nothing if none is known."""
        while (signpost := self._signposts.get(position.key())) is not None:
            move = next(
                move for move in position.legal_moves if _Signpost.of(position, move) == signpost
            )
            yield position, move
            position = position.after(move)

    def learn_line(self, position: Position, moves: Sequence[Move]) -> None:
        """Remember moves that lead to a win, or to a position known to be winnable."""
        *positions, end = positions_along(position, moves)
        if self.recall(end) is not Verdict.WINNABLE:
            raise ValueError("The line does not lead to a known win.")
        for before, move in zip(reversed(positions), reversed(moves), strict=True):
            # A move between foundations changes no key, so it finds its signpost taken.
            self._signposts.setdefault(before.key(), _Signpost.of(before, move))

    def learn_loss(self, position: Position) -> None:
        self._lost.add(position.key())

    def settling(
        self, position: Position, effort: Effort, *, near: Position | None = None
    ) -> Steps[Verdict]:
        """The verdict, searched for only if it does not follow from what is known.

        `near` is a position a move away, whose line may serve here too.
        """
        if self.recall(position) is Verdict.UNKNOWN:
            yield
            began = time.perf_counter()
            self._deduce(position, near)
            effort.spend(time.perf_counter() - began)
        if (verdict := self.recall(position)) is not Verdict.UNKNOWN:
            return verdict
        key, budget = position.key(), effort.left
        if effort.spent or (key in self._outlasted and not effort.exceeds(self._outlasted[key])):
            return verdict
        analysis = yield from solving(position, seconds=budget.seconds, nodes=budget.nodes)
        effort.spend(analysis.seconds)
        if analysis.moves is not None:
            self.learn_line(position, analysis.moves)
        elif analysis.verdict is Verdict.UNWINNABLE:
            self.learn_loss(position)
        else:
            self._outlasted[key] = budget
        return self.recall(position)

    def _deduce(self, position: Position, near: Position | None) -> None:
        moves = finishing_moves(position)
        if moves is None and near is not None:
            moves = self._rejoin(position, near)
        if moves is not None:
            self.learn_line(position, moves)
            return
        verdicts = {move: self.recall(position.after(move)) for move in position.legal_moves}
        for move, verdict in verdicts.items():
            if verdict is Verdict.WINNABLE:
                self.learn_line(position, [move])
                return
        if Verdict.UNKNOWN not in verdicts.values():
            self.learn_loss(position)

    def _rejoin(self, position: Position, near: Position) -> tuple[Move, ...] | None:
        """Play a neighbour's line here, but for moves that do not fit, until it meets a known win.

        This answers most moves that are merely made out of turn.
        """
        moves: list[Move] = []
        skipped = 0
        for theirs, their_move in self.line(near):
            gist = _Signpost.of(theirs, their_move).gist()
            fitting = [m for m in position.legal_moves if _Signpost.of(position, m).gist() == gist]
            if fitting:
                moves.append(their_move if their_move in fitting else fitting[0])
                position = position.after(moves[-1])
                if self.recall(position) is Verdict.WINNABLE:
                    return tuple(moves)
            elif (skipped := skipped + 1) > _MOST_SKIPPED:
                break
        return None


class Bearings(NamedTuple):
    """Where a game stands at one moment. Work on it may go on while the game changes."""

    findings: Findings
    position: Position
    previous: Position | None = None
    ply: int = 0

    def settling(self, effort: Effort) -> Steps[Verdict]:
        findings, position, previous, ply = self
        known = findings.recall(position)
        verdict = yield from findings.settling(position, effort, near=previous)
        if verdict is Verdict.UNWINNABLE and known is Verdict.UNKNOWN:
            findings.earliest_loss = ply, position
        return verdict


_FINDINGS: WeakKeyDictionary[Game, Findings] = WeakKeyDictionary()


def bearings_of(game: Game) -> Bearings:
    """The game's position, with all that is known about it. It is quick in any length of game."""
    timeline = timeline_of(game)
    with timeline.lock:
        positions, ply = timeline.positions, timeline.ply
        position = positions[ply]
        findings = _FINDINGS.setdefault(game, Findings())
        if len(findings) > MOST_POSITIONS:
            line = [move for _, move in findings.line(position)]
            findings = _FINDINGS[game] = Findings()
            if line:
                findings.learn_line(position, line)
        _carry_loss_forward(findings, positions, ply)
        return Bearings(findings, position, positions[ply - 1] if ply else None, ply)


def as_game(game: object, purpose: str) -> Game:
    """The game, for a question that a position alone cannot answer."""
    if not isinstance(game, Game):
        raise CastleError(
            f"A Game is needed {purpose}, not {quoted(game)}. "
            "For a board, pass board.game; for a position, Game.from_position(position)."
        )
    return game


def _carry_loss_forward(findings: Findings, positions: list[Position], ply: int) -> None:
    """Whatever is played after a lost position is lost, with taking back too: a proof covers every
    move. It says nothing of earlier plies, nor of a history that no longer passes through it.
    """
    if findings.earliest_loss is not None:
        lost_ply, lost = findings.earliest_loss
        if lost_ply <= ply and positions[lost_ply] == lost:
            findings.learn_loss(positions[ply])
            return
    for earlier in range(max(ply - 1, 0), ply + 1):
        if findings.recall(positions[earlier]) is Verdict.UNWINNABLE:
            findings.earliest_loss = earlier, positions[earlier]
            findings.learn_loss(positions[ply])
            return
