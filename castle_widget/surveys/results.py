"""`survey`, and the `Survey` that it returns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from concurrent.futures import Executor
from pathlib import Path

from ..coach import referee
from ..formats.disk import FilePath, as_path
from ..model.checks import whole_number
from ..model.deals import Deal
from ..model.errors import CastleError
from ..model.variants import Variant, as_variant
from ..solver.budget import DEFAULT_SECONDS
from .deal_lists import checked_deals
from .records import PlayerRecord, Record
from .rows import Entry, Subject
from .running import checked_crew, run_survey
from .statistics import interval, plus_or_minus
from .user_code import player_label
from .work import Job, Limits, checked_limits

_RETRY_FACTOR = 10
_FEW_DEALS = 500
"""This many easy deals are solved in less time than it takes to start a worker."""


def survey(
    variant: Variant | str,
    deals: int | Iterable[Deal],
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory_mb: float = 512,
    player: referee.Player | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    out: FilePath | None = None,
) -> Survey:
    """Solve many deals on every core, and say how many can be won.

    `seconds`, `nodes` and `memory_mb` are the solver's budget for each deal. `player`, a function
    from a position to a move, plays each deal too, with the `random` module seeded from `seed` and
    the deal. `out` names a CSV file to append to: the same call resumes from it, and one with a
    larger budget also retries its unknown deals.
    """
    variant, limits = as_variant(variant), checked_limits(seconds, nodes, memory_mb)
    seed = 0 if seed is None else whole_number("seed", seed, 0, 2**64)
    subject = Subject(variant) if player is None else Subject(variant, player_label(player), seed)
    move_seconds = max(referee.MOVE_SECONDS, min(limits.seconds or 0, 1e6))
    job = Job(variant, limits, player, seed, move_seconds)
    deals = checked_deals(deals)
    is_quick = len(deals) <= _FEW_DEALS and variant.decks == 1 and not (player or variant.take_back)
    if is_quick and workers is None and executor is None:
        workers = 1
    crew = checked_crew(workers, executor, limits.memory_mb)
    path = None if out is None else as_path(out).absolute()
    records = run_survey(subject, job, deals, crew, path, known={})
    return Survey(subject, limits, path, records)


class Survey:
    """What `survey` found. It draws itself in a cell."""

    def __init__(
        self, subject: Subject, limits: Limits, out: Path | None, records: Iterable[Record]
    ) -> None:
        self._subject, self._limits, self._out = subject, limits, out
        self._records = tuple(records)
        self._verdicts = Counter(record.verdict for record in self._records)

    @property
    def variant(self) -> Variant:
        return self._subject.variant

    @property
    def records(self) -> tuple[Record, ...]:
        """One for each deal, in the order given. `pandas.DataFrame(records)` makes a table."""
        return self._records

    @property
    def winnable(self) -> int:
        return self._verdicts["winnable"]

    @property
    def unwinnable(self) -> int:
        return self._verdicts["unwinnable"]

    @property
    def unknown(self) -> int:
        return self._verdicts["unknown"]

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval for the share of winnable deals, whatever the unknown ones are."""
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

        With neither `seconds` nor `nodes`, each deal gets ten times what it had.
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
        crew = checked_crew(workers, executor, limits.memory_mb)
        job = Job(self.variant, limits)
        records = run_survey(self._subject, job, list(known), crew, self._out, known)
        return Survey(self._subject, limits, self._out, records)

    def __repr__(self) -> str:
        won = f"; {self.player} won {self.won:,}" if self.player else ""
        return (
            f"<Survey of {self.variant}: {self.winnable:,} winnable, {self.unwinnable:,} "
            f"unwinnable, {self.unknown:,} unknown ({plus_or_minus(*self.interval)}){won}>"
        )

    def _repr_html_(self) -> str:
        from ..pictures.survey import survey_html

        return survey_html(self)


def plays_of(result: Survey) -> list[PlayerRecord]:
    """The records, if a player played."""
    return [record for record in result.records if isinstance(record, PlayerRecord)]
