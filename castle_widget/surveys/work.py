"""What a worker does: deal, play and solve."""

from __future__ import annotations

import io
import pickle
import time
from collections.abc import Sequence
from typing import NamedTuple

from ..model.deals import Deal, deal_position
from ..model.variants import Variant
from ..players.referee import Player, Referee, Source, game_seed
from ..players.time_limit import thread_seconds
from ..solver import finish, solving
from ..solver.engines import best_engine
from .records import Limits, Record, with_play

BATCH_SECONDS = 0.25


class Job(NamedTuple):
    """What is the same for every deal."""

    variant: Variant
    limits: Limits
    player: Player | bytes | None = None
    """The player, or its pickle if it must be sent to another process."""
    seed: int = 0
    move_seconds: float = 0
    source: Source | None = None
    """The text of a player that came as a pickle."""
    seeds_numpy: bool = True
    submission: str = ""
    """Different for each batch, or Dask would answer a repeated call from its cache."""


class Task(NamedTuple):
    """One deal for a worker to do."""

    deal: Deal
    plays: bool
    """False if there is no player, or if only the verdict is still wanted."""


def run_batch(job: Job, tasks: Sequence[Task]) -> list[Record]:
    """Records for the first of the tasks, and for as many more as there is time for.

    The rest go back to be shared out, so that no deal waits behind a slow one.
    """
    if isinstance(job.player, bytes):
        packed = io.BytesIO(job.player)
        job = job._replace(player=pickle.load(packed), source=pickle.load(packed))
    records = []
    deadline = time.monotonic() + 2 * BATCH_SECONDS
    for task in tasks:
        records.append(run_task(job, task))
        if time.monotonic() > deadline:
            break
    return records


def run_task(job: Job, task: Task) -> Record:
    """Deal, let the player play if the task asks for that, and solve."""
    best_engine()  # Loading the solver takes a moment, which no deal should be charged for.
    position = deal_position(job.variant, task.deal)
    referee = None
    if task.plays and callable(job.player):
        seed = game_seed(task.deal, job.seed)
        referee = Referee(
            job.player,
            position,
            seed=seed,
            seeds_numpy=job.seeds_numpy,
            move_seconds=job.move_seconds,
            source=job.source,
        )
        referee.play_out()
    started = thread_seconds()
    analysis = finish(solving(position, job.limits.budget()))
    record = Record(
        deal=task.deal,
        verdict=analysis.verdict.value,
        length=None if analysis.moves is None else len(analysis.moves),
        nodes=int(analysis.nodes),
        seconds=round(thread_seconds() - started + (referee.seconds if referee else 0), 6),
    )
    if referee is None or referee.ending is None:
        return record
    home, tried = sum(referee.position.heights), referee.effort.tried
    return with_play(record, referee.ending, referee.played, referee.problem, home, tried)
