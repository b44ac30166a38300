"""Running Freecell Solver, the peer beside which the solver's speed is measured."""

import subprocess
import time
from typing import NamedTuple

from castle_widget import Position

TIME_LIMIT = 5.0


class PeerResult(NamedTuple):
    seconds: float
    timed_out: bool


def run_peer(position: Position) -> PeerResult:
    """Time `fc-solve -l lg` on the position. A time-out counts as the time limit."""
    game = position.variant.name.lower().replace(" ", "_")
    command = ["fc-solve", "--game", game, "-l", "lg", "-"]
    began = time.perf_counter()
    try:
        done = subprocess.run(
            command,
            input=str(position),
            capture_output=True,
            text=True,
            timeout=TIME_LIMIT,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return PeerResult(TIME_LIMIT, timed_out=True)
    seconds = time.perf_counter() - began
    if "Total number of states checked" not in done.stdout:
        raise RuntimeError(f"fc-solve gave no answer: {done.stderr or done.stdout}")
    return PeerResult(seconds, timed_out=False)
