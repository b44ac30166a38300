"""The errors that the package raises. Each message is a sentence for the player."""

import reprlib

_BRIEF = reprlib.Repr()
_BRIEF.maxstring, _BRIEF.maxother = 40, 90


class CastleError(ValueError):
    """Something was asked that cannot be done. Nothing has changed."""


class IllegalMoveError(CastleError):
    """A move breaks a rule of the game."""


class NotationError(CastleError):
    """Text cannot be read as the move, card or board that it should be."""


class InvalidPositionError(CastleError):
    """Cards do not make up a position of the game."""


def quoted(value: object) -> str:
    """A user's value as a message shows it, cut short if it is long."""
    # Python refuses to write out integers of thousands of digits.
    if isinstance(value, int) and abs(value) >= 10**40:
        return "a number of over 40 digits"
    return _BRIEF.repr(value)
