"""A question that is answered by typing a number."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Context, Decimal

from ...model.errors import CastleError, quoted
from ..parts import Lines, Part
from .questions import Question, as_text

_DIGITS = 40
# A comma is refused, since 1,250 is a different number in different countries.
_NUMBER = re.compile(
    rf"[+-]?(\d{{1,{_DIGITS}}}(\.\d{{0,{_DIGITS}}})?|\.\d{{1,{_DIGITS}}})([eE][+-]?\d\d?)?"
)


class NumberQuestion(Question):
    """An answer is right if it has the same value, so 12, 12.0 and +12 are one answer."""

    control = "number"
    words = "Answer with a number"
    offer = "The answer is a number with no commas, such as 12 or 0.5"
    signature = "Number()"

    @property
    def value(self) -> float | None:
        if self.answer is None:
            return None
        return float(self.answer) if "." in self.answer else int(self.answer)

    def named(self, name: str, answer: object) -> str:
        if name == "answer" and isinstance(answer, str):
            raise CastleError(
                f"The answer {quoted(answer)} is text, and so it needs choices. "
                "A number to be typed has no quotes, as in answer=12."
            )
        if not self.counts(attempt := self.attempt(answer)):
            raise CastleError(f"{name} must be a number such as 12 or 0.5, not {quoted(answer)}.")
        return attempt

    def attempt(self, answer: object) -> str:
        """The number in its plainest digits, or else the text as it was given."""
        text = as_text("The answer", answer).replace("\N{MINUS SIGN}", "-")
        if not _NUMBER.fullmatch(text):
            return text
        number = Decimal(text).normalize(Context(prec=2 * _DIGITS))
        return f"{number:f}" if number else "0"

    def counts(self, attempt: str) -> bool:
        return bool(_NUMBER.fullmatch(attempt))

    def room(self, lesson_name: str, number: int) -> Iterator[Part]:
        yield Lines(1)
