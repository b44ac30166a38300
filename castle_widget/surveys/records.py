"""What a survey keeps: the subject that it measures, and each deal's record and limits."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..coach.referee import Ending
from ..model.deals import Deal
from ..model.variants import Variant
from ..solver import Budget


@dataclass(frozen=True, slots=True)
class Record:
    """One deal. Every field is a plain value, so a list of these goes straight into pandas."""

    deal: Deal
    verdict: str
    length: int | None
    """The number of moves in the winning line, if one was found."""
    nodes: int
    seconds: float = field(compare=False)
    """CPU time: dealing, playing, and every attempt to solve. It plays no part in equality."""


@dataclass(frozen=True, slots=True)
class PlayerRecord(Record):
    """One deal that a player played, too."""

    outcome: Ending
    played: int
    """The number of moves that the player made."""
    problem: str
    """What went wrong with the player, in a sentence, or "" if nothing did."""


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


def with_play(record: Record, outcome: Ending, played: int, problem: str) -> PlayerRecord:
    """The solver's record with the player's result. A player's win settles an unknown deal."""
    verdict, length = record.verdict, record.length
    if outcome == "won" and verdict == "unknown":
        verdict, length = "winnable", played
    return PlayerRecord(
        record.deal, verdict, length, record.nodes, record.seconds, outcome, played, problem
    )
