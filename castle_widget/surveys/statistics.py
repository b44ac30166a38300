"""Confidence intervals by the method of Blake and Gent (arXiv 1906.12314)."""

import math

_Z = 1.959963984540054
"""The normal distribution has 95% of its mass within this many deviations of its mean."""


def interval(won: int, lost: int, unknown: int = 0) -> tuple[float, float]:
    """Wilson's 95% interval. Unknown deals count as lost at its low end and as won at its high."""
    total = won + lost + unknown
    return _wilson_low(won, total), 1 - _wilson_low(lost, total)


def plus_or_minus(low: float, high: float) -> str:
    """An interval as the paper prints one: "68.170% ± 0.099%". Rounding only ever widens it."""
    digits = _decimals(low, high)
    centre = round(50 * (low + high), digits)
    radius = math.ceil(max(100 * high - centre, centre - 100 * low) * 10**digits) / 10**digits
    return f"{centre:.{digits}f}% ± {radius:.{digits}f}%"


def from_and_to(low: float, high: float) -> str:
    digits = _decimals(low, high)
    return f"{low:.{digits}%} to {high:.{digits}%}"


def _decimals(low: float, high: float) -> int:
    return 3 if high - low < 0.02 else 1


def _wilson_low(successes: int, trials: int) -> float:
    if not successes:
        return 0.0
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return (successes + _Z**2 / 2 - spread) / (trials + _Z**2)
