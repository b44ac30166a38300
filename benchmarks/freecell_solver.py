"""Running Freecell Solver, the peer beside which the solver's speed is measured."""

import resource
import subprocess
from typing import NamedTuple

from castle_widget import Position

TIME_LIMIT = 5


class PeerResult(NamedTuple):
    seconds: float
    timed_out: bool


def run_peer(position: Position) -> PeerResult:
    """The CPU time of `fc-solve -l lg` on a one-deck position, up to the time limit."""
    # The games differ only in their deals and free cells, and the board text has the deal.
    cells = str(position.variant.free_cells)
    command = [
        "fc-solve",
        "--game",
        "beleaguered_castle",
        "--freecells-num",
        cells,
        "-l",
        "lg",
        "-",
    ]
    before = _children_seconds()
    done = subprocess.run(
        ["sh", "-c", f'ulimit -c 0; ulimit -t {TIME_LIMIT}; exec "$@"', "sh", *command],
        input=str(position),
        capture_output=True,
        text=True,
        check=False,
    )
    seconds = _children_seconds() - before
    if "Total number of states checked" in done.stdout:
        return PeerResult(seconds, timed_out=False)
    if seconds > 0.9 * TIME_LIMIT:
        return PeerResult(TIME_LIMIT, timed_out=True)
    raise RuntimeError(f"fc-solve gave no answer: {done.stderr or done.stdout}")


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
