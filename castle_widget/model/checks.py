"""Checks on the plain arguments that users pass."""

from typing import SupportsIndex

from .errors import CastleError, quoted


def whole_number(name: str, value: object, low: int, high: int | None = None) -> int:
    """`value` as an int, if it is a whole number from `low` to `high`. NumPy's integers count."""
    if isinstance(value, SupportsIndex) and not isinstance(value, bool):
        number = value.__index__()
        if low <= number and (high is None or number <= high):
            return number
    span = f"of {low} or more" if high is None else f"from {low} to {high}"
    raise CastleError(f"{name} must be a whole number {span}, not {quoted(value)}.")


def true_or_false(name: str, value: object) -> bool:
    """`value` if it is a bool. Anything else is refused, since "no" would count as true."""
    if isinstance(value, bool):
        return value
    raise CastleError(f"{name} must be True or False, not {quoted(value)}.")
