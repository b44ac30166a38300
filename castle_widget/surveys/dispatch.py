"""Sharing tasks out to an executor in batches, and recovering when a worker dies."""

from collections import Counter, deque
from collections.abc import Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from itertools import islice
from uuid import uuid4

from ..model.deals import Deal
from ..model.errors import CastleError
from .pool import WorkerPool, start_pool, stop_pool
from .records import Record, with_play
from .work import BATCH_SECONDS, Job, Task, run_batch

_MAX_BATCH = 1000
_BATCHES_A_WORKER = 2
"""One to work on and one waiting, so that no worker waits for the parent."""
_TRIES_ALONE = 2
_HEARTBEAT_SECONDS = 0.5


class Dispatcher:
    """Keeps a fixed number of batches in flight, however many tasks there are.

    When a batch fails, its tasks become suspects and are run with nothing beside them. A task
    that then keeps failing is itself the cause.
    """

    def __init__(self, job: Job, pool: WorkerPool) -> None:
        """If the pool has no executor, this starts processes, and replaces them when they break."""
        self._job, self._pool = job, pool
        self._executor = pool.executor or start_pool(pool.workers)
        self._window = _BATCHES_A_WORKER * pool.workers
        self._in_flight: dict[Future[list[Record]], list[Task]] = {}
        self._handed_back: deque[Task] = deque()
        self._suspects: deque[list[Task]] = deque()
        self._failures: Counter[Task] = Counter()
        self._crashed: set[Deal] = set()
        self._running_alone = False
        self._broken: BaseException | None = None
        self._recent_costs: deque[float] = deque(maxlen=4 * _MAX_BATCH)

    def run(self, tasks: Iterable[Task], count: int) -> Generator[list[Record], None, None]:
        """Records as they come in. An empty list comes now and then while there are none."""
        waiting = iter(tasks)
        # An empty batch goes first and alone. If it fails, the workers are at fault and not a deal.
        self._suspects.append([])
        try:
            while count:
                self._replace_broken_executor()
                self._fill(waiting, count)
                done, _ = wait(self._in_flight, _HEARTBEAT_SECONDS, FIRST_COMPLETED)
                records = [record for future in done for record in self._collect(future)]
                count -= len(records)
                yield records
        finally:
            if self._pool.executor is None:
                stop_pool(self._executor)
            else:
                for future in self._in_flight:
                    future.cancel()

    def _fill(self, waiting: Iterable[Task], remaining: int) -> None:
        if not self._in_flight:
            self._running_alone = bool(self._suspects)
            if self._suspects:
                self._submit(self._suspects.popleft())
        if self._running_alone or self._suspects:
            return
        size = self._batch_size(remaining)
        while len(self._in_flight) < self._window and not self._broken:
            batch = [self._handed_back.popleft() for _ in range(min(size, len(self._handed_back)))]
            batch += islice(waiting, size - len(batch))
            if not batch:
                return
            self._submit(batch)

    def _batch_size(self, remaining: int) -> int:
        """Enough to hide the cost of sending it, but less at the end, so all finish together."""
        costs = self._recent_costs
        in_time = BATCH_SECONDS * len(costs) / max(sum(costs), 1e-6)
        return max(1, int(min(in_time, len(costs), remaining / self._window, _MAX_BATCH)))

    def _submit(self, batch: list[Task]) -> None:
        job = self._job._replace(submission=uuid4().hex)
        try:
            future = self._executor.submit(run_batch, job, batch)
        except BrokenExecutor as error:
            future = Future()
            future.set_exception(error)
            self._broken = error
        except RuntimeError as error:
            raise _stopped("The executor takes no more work", error) from error
        self._in_flight[future] = batch

    def _collect(self, future: Future[list[Record]]) -> list[Record]:
        batch = self._in_flight.pop(future)
        try:
            records = future.result()
        except Exception as error:
            self._note_failure(batch, error)
            return []
        self._handed_back += batch[len(records) :]
        self._recent_costs += (record.seconds for record in records)
        return [
            with_play(record, "crashed", 0, "The worker process died while it was playing.")
            if record.deal in self._crashed
            else record
            for record in records
        ]

    def _note_failure(self, batch: list[Task], error: Exception) -> None:
        if isinstance(error, BrokenExecutor):
            self._broken = error
        if len(batch) > 1:
            middle = len(batch) // 2
            self._suspects += [batch[:middle], batch[middle:]]
            return
        task = batch[0] if batch else _WARM_UP
        self._failures[task] += self._running_alone
        if self._failures[task] < _TRIES_ALONE:
            self._suspects.append(batch)
        elif task.plays:
            self._crashed.add(task.deal)
            self._suspects.append([task._replace(plays=False)])
        else:
            what = f"Deal {task.deal} fails on every try" if batch else "The workers cannot start"
            raise _stopped(what, error) from error

    def _replace_broken_executor(self) -> None:
        if self._broken and not self._in_flight:
            if self._pool.executor is not None:
                raise _stopped("The executor has broken", self._broken) from self._broken
            stop_pool(self._executor)
            self._executor, self._broken = start_pool(self._pool.workers), None


_WARM_UP = Task(deal=0, plays=False)


def _stopped(what: str, error: BaseException) -> CastleError:
    cause = str(error).strip().partition("\n")[0][:200]
    return CastleError(
        f"{what} ({type(error).__name__}: {cause}). A survey that has a file resumes from it."
    )
