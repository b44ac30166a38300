"""What a survey keeps about each deal."""

from dataclasses import dataclass, field, replace

from ..coach.referee import Ending
from ..model.deals import Deal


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
