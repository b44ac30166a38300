"""The `Survey` that `survey` returns: its counts and interval, and the words for them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import Executor
from pathlib import Path
from statistics import fmean, median

from ..model.drawing import html_of
from ..model.errors import CastleError
from ..model.variants import Variant, pack_of
from ..model.wording import counted
from ..solver.budget import DEFAULT_SECONDS
from .pool import checked_pool
from .records import Entry, Limits, PlayerRecord, Record, Subject, checked_limits
from .running import run_survey
from .work import Job

_RETRY_FACTOR = 10
_Z = 1.959963984540054
"""The normal distribution has 95% of its mass within this many deviations of its mean."""


class Survey:
    """What `survey` found: the counts, their interval, and a record for each deal.

    It draws itself in a cell, with charts. Get one from `survey`, or from another's `retry`.
    """

    def __init__(
        self, subject: Subject, limits: Limits, out: Path | None, records: Iterable[Record]
    ) -> None:
        self._subject, self._limits, self._out = subject, limits, out
        self._records = tuple(records)
        self._verdicts = Counter(record.verdict for record in self._records)

    @property
    def variant(self) -> Variant:
        """The rules that the result holds for."""
        return self._subject.variant

    @property
    def records(self) -> tuple[Record, ...]:
        """A record for each deal, in the order given. `pandas.DataFrame(records)` makes a table.

        A record has `deal`, `verdict`, `length`, `nodes` and `seconds`. With a player it also has
        `outcome`, `played`, `problem`, `home` and `tried`.
        """
        return self._records

    @property
    def winnable(self) -> int:
        """The number of deals for which a winning line was found."""
        return self._verdicts["winnable"]

    @property
    def unwinnable(self) -> int:
        """The number of deals that were proved to have no win."""
        return self._verdicts["unwinnable"]

    @property
    def unknown(self) -> int:
        """The number of deals that the budget did not settle. `retry` solves them again."""
        return self._verdicts["unknown"]

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval for the share of winnable deals, as two fractions.

        It is Wilson's interval, with unknown deals counted as lost at its low end and as won at
        its high end. So it holds however the unknown deals would turn out.
        """
        return interval(self.winnable, self.unwinnable, self.unknown)

    @property
    def seconds(self) -> float:
        """The CPU time of all the records."""
        return sum(record.seconds for record in self._records)

    @property
    def player(self) -> str | None:
        """The player's name, if there was one."""
        return self._subject.player and self._subject.player.partition(" ")[0]

    @property
    def won(self) -> int | None:
        """The number of deals that the player won, if there was one."""
        return sum(play.outcome == "won" for play in plays_of(self)) if self.player else None

    @property
    def won_interval(self) -> tuple[float, float] | None:
        """The 95% interval for the share of all deals that the player wins, if there was one."""
        won = self.won
        return None if won is None else interval(won, len(self._records) - won)

    @property
    def problems(self) -> tuple[PlayerRecord, ...]:
        """The records in which the player looped, played illegally, raised or crashed."""
        return tuple(play for play in plays_of(self) if play.problem)

    def retry(
        self,
        *,
        seconds: float | None = None,
        nodes: int | None = None,
        memory_mb: float | None = None,
        workers: int | None = None,
        executor: Executor | None = None,
    ) -> Survey:
        """A new survey, with the unknown deals solved again. Its file, if any, is updated.

        With neither `seconds` nor `nodes`, each deal gets ten times what it had. A player does not
        play again.

        Args:
            seconds: The time for each deal.
            nodes: The most positions to store for each deal.
            memory_mb: The memory for each deal. By default it is what the survey had.
            workers: The number of processes, as for `survey`.
            executor: An executor to use in place of local processes, as for `survey`.

        Raises:
            CastleError: If there are unknown deals, and the new budget allows no more than the old.
        """
        before = self._limits
        if seconds is None and nodes is None:
            nodes = before.nodes and _RETRY_FACTOR * before.nodes
            if before.seconds or not nodes:
                seconds = _RETRY_FACTOR * (before.seconds or DEFAULT_SECONDS)
        limits = checked_limits(
            seconds, nodes, before.memory_mb if memory_mb is None else memory_mb
        )
        if self.unknown and not limits.exceeds(before):
            raise CastleError("A retry needs more seconds, nodes or memory_mb than the survey had.")
        known = {record.deal: Entry(record, before) for record in self._records}
        pool = checked_pool(workers, executor, limits.memory_mb)
        job = Job(self.variant, limits)
        records = run_survey(self._subject, job, list(known), pool, self._out, known)
        return Survey(self._subject, limits, self._out, records)

    def __repr__(self) -> str:
        won = f"; {self.player} won {self.won:,}" if self.player else ""
        return (
            f"<Survey of {self.variant}: {self.winnable:,} winnable, {self.unwinnable:,} "
            f"unwinnable, {self.unknown:,} unknown ({share_in_words(self)}; "
            f"95% interval {interval_in_words(self.interval)}){won}>"
        )

    def _repr_html_(self) -> str:
        return html_of(self)


def plays_of(result: Survey) -> list[PlayerRecord]:
    """The records, if a player played."""
    return [record for record in result.records if isinstance(record, PlayerRecord)]


def interval(won: int, lost: int, unknown: int = 0) -> tuple[float, float]:
    """Wilson's 95% interval. Unknown deals count as lost at its low end and as won at its high.

    This is the method of Blake and Gent (arXiv 1906.12314).
    """
    total = won + lost + unknown
    return _wilson_low(won, total), 1 - _wilson_low(lost, total)


def share_in_words(result: Survey) -> str:
    """The share of deals that were counted winnable, to as many places as its interval has."""
    return f"{result.winnable / len(result.records):.{_decimals(result.interval)}%}"


def interval_in_words(ends: tuple[float, float]) -> str:
    return " to ".join(f"{end:.{_decimals(ends)}%}" for end in ends)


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


def counted_plays(result: Survey) -> list[tuple[int, int]]:
    """The `home` and `tried` of each record that has them."""
    counts = ((record.home, record.tried) for record in result.records)
    return [(home, tried) for home, tried in counts if home is not None and tried is not None]


def progress_in_words(result: Survey) -> str:
    """How far the player got, and at what cost, in the records that say."""
    homes, tries = zip(*counted_plays(result), strict=True)
    pack, tried = pack_of(result.variant).total(), counted(round(fmean(tries)), "move")
    return f"{fmean(homes):.1f} of {pack} cards home and {tried} tried"


def never_moved(result: Survey) -> bool:
    """Whether the player always gave up at once, as a function that forgets `return` does."""
    endings = {(play.outcome, play.played) for play in plays_of(result)}
    return endings - {("stuck", 0)} == {("gave up", 0)}


def _decimals(ends: tuple[float, float]) -> int:
    return 3 if ends[1] - ends[0] < 0.02 else 1


def _wilson_low(successes: int, trials: int) -> float:
    if not successes:
        return 0.0
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return (successes + _Z**2 / 2 - spread) / (trials + _Z**2)
