"""Running a survey: what is left to do, who does it, and keeping what comes back."""

import os
import threading
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

from ..model.deals import Deal
from ..model.errors import prefixed
from .dispatch import Dispatcher
from .journal import Journal
from .pool import WorkerPool, packed_player
from .records import Entry, Limits, PlayerRecord, Record, Subject, after_retry
from .resuming import check_same_games
from .work import Job, Task, run_task

_QUIET_SECONDS = 1.0
_IN_PLACE = WorkerPool(1, None)


def run_survey(
    subject: Subject,
    job: Job,
    deals: Sequence[Deal],
    pool: WorkerPool,
    out: Path | None,
    known: Mapping[Deal, Entry],
) -> list[Record]:
    """A record for each deal, in order. What is `known` or in the file is not done again."""
    if callable(job.player) and pool != _IN_PLACE:
        job = job._replace(player=packed_player(job.player))
    with ExitStack() as stack:
        journal = stack.enter_context(closing(Journal(out, subject))) if out else None
        entries = {**known, **(journal.entries if journal else {})}

        def is_due(deal: Deal) -> bool:
            entry = entries.get(deal)
            return not entry or (
                entry.record.verdict == "unknown" and job.limits.exceeds(entry.limits)
            )

        records = {deal: entry.record for deal, entry in entries.items()}
        if out and job.player is not None:
            # Games are played again as they were played then, so those from before NumPy was seeded
            # are checked only in a file that has no others.
            seeded = [entry.record for entry in entries.values() if entry.numpy_seeded]
            play = partial(_only_playing, job._replace(seeds_numpy=bool(seeded)), pool)
            with prefixed(out):
                check_same_games(seeded or records.values(), play)
        if count := sum(map(is_due, deals)):
            plays = job.player is not None
            tasks = (Task(deal, plays and deal not in entries) for deal in filter(is_due, deals))
            bar = stack.enter_context(_progress_bar(total=len(deals), initial=len(deals) - count))
            for batch in stack.enter_context(closing(_working(job, tasks, count, pool))):
                batch = [
                    after_retry(records[new.deal], new) if new.deal in records else new
                    for new in batch
                ]
                records.update((record.deal, record) for record in batch)
                if journal:
                    journal.append(batch, job.limits)
                bar.update(len(batch))
    return [records[deal] for deal in deals]


def _only_playing(job: Job, pool: WorkerPool, deals: list[Deal]) -> dict[Deal, PlayerRecord]:
    """The player's games on those deals, for which the solver is given next to no budget."""
    job = job._replace(limits=Limits(None, 1, job.limits.memory_mb))
    batches = _working(job, [Task(deal, True) for deal in deals], len(deals), pool)
    return {r.deal: r for batch in batches for r in batch if isinstance(r, PlayerRecord)}


def _working(
    job: Job, tasks: Iterable[Task], count: int, pool: WorkerPool
) -> Generator[list[Record], None, None]:
    if pool == _IN_PLACE:
        yield from ([run_task(job, task)] for task in tasks)
    else:
        yield from Dispatcher(job, pool._replace(workers=min(pool.workers, count))).run(
            tasks, count
        )


def _progress_bar(*, total: int, initial: int) -> Any:
    from tqdm.auto import tqdm

    # tqdm's monitor needs threads, which Pyodide lacks. Its usual lock is a multiprocessing one,
    # and making that would fix the start method for the rest of the user's program.
    bar_type: Any = type("Bar", (tqdm,), {"monitor_interval": 0, "_lock": threading.RLock()})
    return bar_type(
        total=total,
        initial=initial,
        unit=" deals",
        delay=_QUIET_SECONDS,
        miniters=0,
        mininterval=0.25,
        smoothing=0.02,
        leave=False,
        # tqdm reads this variable only as it is imported, and its notebook bar overrides it.
        disable=os.environ.get("TQDM_DISABLE", "").lower() not in ("", "0", "false"),
    )
