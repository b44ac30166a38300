"""What a logged game says about its player."""

from typing import Literal

from ..coach.deals import listed_grade
from ..coach.grades import DIFFICULTIES
from ..game_log import LogEntry
from ..model.variants import rules_from_data


def grade_of(entry: LogEntry) -> str | None:
    """The grade that was logged, or else the one in the shipped list, if that has the deal."""
    grade: str | None = entry.record["grade"]
    return grade or listed_grade(rules_from_data(entry.saved["rules"]), entry.record["deal"])


def outcome(entry: LogEntry) -> Literal["won", "thrown away", "unwinnable", "unknown"]:
    """A game that was not won is thrown away only if its deal has a grade, which takes a win."""
    if entry.record["won"]:
        return "won"
    if (grade := grade_of(entry)) in DIFFICULTIES:
        return "thrown away"
    return "unwinnable" if grade == "unwinnable" else "unknown"


def restarted_after(entry: LogEntry) -> int:
    """For a game that was left back at its start, the moves that had been undone. Otherwise 0."""
    undone = [] if entry.record["moves"] else entry.saved.get("redo") or []
    return sum(len(str(line).split()) for line in undone)
