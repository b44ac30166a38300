"""A survey in words, for the report in a cell and for the command line."""

from collections import Counter
from statistics import median

from .results import Survey, plays_of
from .results import interval_in_words as interval_in_words
from .results import share_in_words as share_in_words


def line_lengths(result: Survey) -> list[int]:
    return [record.length for record in result.records if record.length is not None]


def lengths_in_words(lengths: list[int]) -> str:
    return f"median {median(lengths):g} moves, from {min(lengths)} to {max(lengths)}"


def cost_in_words(result: Survey) -> str:
    seconds = result.seconds
    return f"{seconds:,.1f} s, or {1000 * seconds / len(result.records):,.2f} ms a deal"


def outcome_counts(result: Survey) -> dict[str, int]:
    """How the player's games ended, the commonest first."""
    return dict(Counter(play.outcome for play in plays_of(result)).most_common())


def wins_in_words(result: Survey) -> str:
    """The player's wins, beside the number of the same deals that can be won."""
    won = result.won or 0
    words = f"won {won:,} of {len(result.records):,} deals"
    if not result.winnable:
        return words
    known = "known to be" if result.unknown else "that are"
    return f"{words}: {won / result.winnable:.1%} of the {result.winnable:,} {known} winnable"
