"""The limits on one solve."""

import math
from numbers import Real
from typing import NamedTuple

from ..model.checks import whole_number
from ..model.errors import CastleError, quoted

DEFAULT_SECONDS = 10.0
_NO_NODE_LIMIT = 1 << 60


class Budget(NamedTuple):
    seconds: float
    nodes: int
    memory: int
    """In bytes."""


def checked_budget(seconds: float | None, nodes: int | None, memory_mb: float = 512) -> Budget:
    """With neither limit there are ten seconds. With only `nodes` there is no clock."""
    if seconds is None:
        seconds = DEFAULT_SECONDS if nodes is None else math.inf
    if _amount("memory_mb", memory_mb) < 1:
        raise CastleError(f"memory_mb must be 1 or more, not {quoted(memory_mb)}.")
    return Budget(
        seconds=_amount("seconds", seconds),
        nodes=_NO_NODE_LIMIT if nodes is None else whole_number("nodes", nodes, 1),
        memory=int(min(memory_mb, 1 << 30) * 2**20),
    )


def _amount(name: str, value: object) -> float:
    if isinstance(value, Real) and not isinstance(value, bool):
        amount = float(max(0, min(value, 10**300)) if isinstance(value, int) else value)
        if amount > 0:
            return amount
    raise CastleError(f"{name} must be a number above 0, not {quoted(value)}.")
