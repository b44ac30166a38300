"""The package's errors, and checks that raise them. Each message is a sentence for the player."""

import operator
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_BRIEF = reprlib.Repr()
_BRIEF.maxstring, _BRIEF.maxother = 40, 90


class CastleError(ValueError):
    """Something was asked that cannot be done. The message says why, and nothing has changed."""


class IllegalMoveError(CastleError):
    """A move breaks a rule of the game."""


class NotationError(CastleError):
    """Text cannot be read as the move, card or board that it should be."""


class InvalidPositionError(CastleError):
    """Cards do not make up a position of the game."""


def quoted(value: object) -> str:
    """A user's value, written as it should appear in a message. A long one is cut short."""
    # Python refuses to write out integers of thousands of digits.
    if isinstance(value, int) and abs(value) >= 10**40:
        return "a number of over 40 digits"
    return _BRIEF.repr(value)


@contextmanager
def prefixed(place: object) -> Iterator[None]:
    """Put the place, such as a file's name or "Step 3", in front of a refusal's message."""
    try:
        yield
    except OSError:
        # A failure to read or write names its own file, and carries an error number.
        raise
    except CastleError as error:
        raise type(error)(f"{place}: {error}") from error.__cause__


def as_integer(value: Any) -> int | None:
    """`value` as an int if it is one of Python's or NumPy's integers, or else None."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole_number(name: str, value: object, low: int, high: int | None = None) -> int:
    """`value` as an int, if it is a whole number from `low` to `high`. NumPy's integers count."""
    number = as_integer(value)
    if number is not None and low <= number and (high is None or number <= high):
        return number
    span = f"of {low} or more" if high is None else f"from {low} to {high}"
    raise CastleError(f"{name} must be a whole number {span}, not {quoted(value)}.")


def true_or_false(name: str, value: object) -> bool:
    """`value` if it is a bool. Anything else is refused, since "no" would count as true."""
    if isinstance(value, bool):
        return value
    raise CastleError(f"{name} must be True or False, not {quoted(value)}.")
