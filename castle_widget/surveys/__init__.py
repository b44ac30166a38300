"""`survey`: solving and playing many deals on every core, with a file to resume from."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from itertools import islice

from ..formats.files import FilePath, as_path
from ..model.deals import Deal, check_deal
from ..model.errors import CastleError, quoted, whole_number
from ..model.variants import Variant, as_variant
from ..players import referee
from .pool import checked_pool
from .records import Subject, checked_limits
from .resuming import player_label
from .running import run_survey
from .summary import Survey
from .work import Job

__all__ = ["Survey", "survey"]


MAX_DEALS = 10_000_000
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

    Args:
        variant: The name of a game, or a `Variant` with house rules.
        deals: A range or list of deal numbers, or a count n for deals 1 to n. A repeated deal
            counts once, and the most is 10,000,000.
        seconds: The solver's time for each deal. With neither this nor `nodes`, it is 10.
        nodes: The most positions that the solver may store for each deal. With this as the only
            limit, the records are the same on every run.
        memory_mb: The solver's memory for each deal.
        player: A function that plays each deal too. It takes a `Position`, and returns a move, a
            line of moves, or None to give up. A generator that yields moves is a line.
        seed: With the deal, this seeds `random` and `numpy.random` before each of the player's
            games. It is 0 by default.
        workers: The number of processes, by default one for each core. With 1, everything runs in
            the calling process.
        executor: Any `concurrent.futures.Executor`, to use in place of local processes.
        out: A CSV file to append the records to. The same call resumes from it, and a call with a
            larger budget also retries its unknown deals. A player first plays a few of the file's
            deals again, to check that the games there are its own.

    Returns:
        The counts and the records. It draws itself in a cell.

    Raises:
        CastleError: If an argument is not valid, or if `out` is not a file of this same survey. A
            player's faults are not raised: they are in the result's `problems`.
    """
    variant, limits = as_variant(variant), checked_limits(seconds, nodes, memory_mb)
    seed = 0 if seed is None else whole_number("seed", seed, 0, 2**64)
    subject = Subject(variant) if player is None else Subject(variant, player_label(player), seed)
    move_seconds = max(referee.MOVE_SECONDS, min(limits.seconds or 0, 1e6))
    job = Job(variant, limits, player, seed, move_seconds)
    deals = _checked_deals(deals)
    is_quick = len(deals) <= _FEW_DEALS and variant.decks == 1 and not (player or variant.take_back)
    if is_quick and workers is None and executor is None:
        workers = 1
    pool = checked_pool(workers, executor, limits.memory_mb)
    path = None if out is None else as_path(out).absolute()
    return Survey(subject, limits, path, run_survey(subject, job, deals, pool, path, known={}))


def _checked_deals(deals: int | Iterable[Deal]) -> Sequence[Deal]:
    """The deals in order, each once. A number n stands for deals 1 to n."""
    if isinstance(deals, str | bytes):
        raise CastleError(f"deals is a range, a list or a count, not the text {quoted(deals)}.")
    if not isinstance(deals, Iterable):
        return range(1, whole_number("The number of deals", deals, 1, MAX_DEALS) + 1)
    listed: Sequence[Deal] = (
        deals[: MAX_DEALS + 1] if isinstance(deals, range) else list(islice(deals, MAX_DEALS + 1))
    )
    if len(listed) > MAX_DEALS:
        raise CastleError(f"A survey takes at most {MAX_DEALS:,} deals.")
    if not listed:
        raise CastleError("There are no deals to survey: give some, as in range(1, 101).")
    if isinstance(listed, range):
        check_deal(listed[0])
        check_deal(listed[-1])
        return listed
    return list(dict.fromkeys(map(check_deal, listed)))
