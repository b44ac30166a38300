"""A message from a view. The browser can send anything, so each value is checked as it is read."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from ..model.checks import true_or_false, whole_number
from ..model.errors import CastleError, quoted

MAX_TEXT = 200


class Request:
    def __init__(self, message: Mapping[str, object]) -> None:
        self._message = message

    def has(self, name: str) -> bool:
        return self._message.get(name) is not None

    def text(self, name: str) -> str:
        value = self._message.get(name)
        if not isinstance(value, str) or len(value) > MAX_TEXT:
            raise CastleError(
                f"{name} must be text of at most {MAX_TEXT} characters, not {quoted(value)}."
            )
        return value

    def integer(self, name: str, low: int, high: int | None = None) -> int:
        return whole_number(name, self._message.get(name), low, high)

    def flag(self, name: str) -> bool:
        return true_or_false(name, self._message.get(name))

    def choice(self, name: str, options: Collection[str]) -> str:
        value = self.text(name)
        if value not in options:
            raise CastleError(f"This board offers no {name} {quoted(value)}.")
        return value
