"""What a survey keeps: the subject that it measures, and each deal's record and limits."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..model.deals import Deal
from ..model.variants import Variant
from ..players.referee import Ending
from ..solver import Budget


@dataclass(frozen=True, slots=True)
class Record:
    """One deal. Every field is a plain value, so a list of these goes straight into pandas."""

    deal: Deal
    """The deal's number."""
    verdict: str
    """One of "winnable", "unwinnable" and "unknown"."""
    length: int | None
    """The number of moves in the winning line, if one was found."""
    nodes: int
    """The number of positions that the solver stored in its last attempt."""
    seconds: float = field(compare=False)
    """CPU time for playing and for every attempt to solve. Comparing records ignores it.

    Windows counts it in steps of 16 ms, so there an easy deal may show 0, though totals are right.
    """

    @property
    def home(self) -> int | None:
        """None, since no player played this deal."""
        return None

    @property
    def tried(self) -> int | None:
        """None, since no player played this deal."""
        return None


@dataclass(frozen=True, slots=True)
class PlayerRecord(Record):
    """One deal that a player played, too."""

    outcome: Ending
    """How its game ended: "won", "stuck", "gave up", "looped", "illegal", "raised" or "crashed"."""
    played: int
    """The number of moves that the player made."""
    problem: str
    """What went wrong with the player, in a sentence, or "" if nothing did."""
    home: int | None = field(default=None, compare=False)
    """The number of cards on the foundations when the player's game ended.

    It is None if the player crashed, or the record is from a file of version 1 or 2. So that such a
    record equals a new one of the same game, comparing records ignores it.
    """
    tried: int | None = field(default=None, compare=False)
    """The number of moves that the player tried through `Position.after` or `Game.play`.

    It is None wherever `home` is, and comparing records ignores it too.
    """


class Subject(NamedTuple):
    """What a survey measures. Records of different subjects must not be counted together."""

    variant: Variant
    player: str | None = None
    seed: int = 0

    def __str__(self) -> str:
        player = f"player {self.player} and seed {self.seed}" if self.player else "no player"
        return f"{self.variant} with {player}"


class Limits(NamedTuple):
    """The solver's budget for each deal, as the user gave it."""

    seconds: float | None
    nodes: int | None
    memory_mb: float

    def budget(self) -> Budget:
        return Budget(*self)

    def exceeds(self, other: Limits) -> bool:
        """Whether it allows more of anything, and so might settle what the other left unknown."""
        ours, theirs = self.budget(), other.budget()
        return (
            ours.seconds > theirs.seconds
            or ours.nodes > theirs.nodes
            or ours.memory > theirs.memory
        )


class Entry(NamedTuple):
    """A record, and the limits that it was solved under."""

    record: Record
    limits: Limits
    numpy_seeded: bool = True
    """False for a line of version 3 or earlier, whose player had `numpy.random` left to chance."""


def checked_limits(seconds: float | None, nodes: int | None, memory_mb: float) -> Limits:
    """The limits as plain numbers, which a file can hold."""
    budget = Budget(seconds, nodes, memory_mb)
    return Limits(
        None if seconds is None else budget.seconds,
        None if nodes is None else budget.nodes,
        budget.memory / 2**20,
    )


def after_retry(earlier: Record, later: Record) -> Record:
    """The earlier record with the later verdict, and the cost of both."""
    return replace(
        earlier,
        verdict=later.verdict,
        length=later.length,
        nodes=later.nodes,
        seconds=round(earlier.seconds + later.seconds, 6),
    )


def with_play(
    record: Record,
    outcome: Ending,
    played: int,
    problem: str,
    home: int | None = None,
    tried: int | None = None,
) -> PlayerRecord:
    """The solver's record with the player's result. A player's win settles an unknown deal."""
    verdict, length = record.verdict, record.length
    if outcome == "won" and verdict == "unknown":
        verdict, length = "winnable", played
    solved = record.deal, verdict, length, record.nodes, record.seconds
    return PlayerRecord(*solved, outcome, played, problem, home, tried)
