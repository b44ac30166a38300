"""What all questions share: one right answer, which a students' copy of the lesson withholds."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from numbers import Real
from types import MappingProxyType
from typing import Any

from ...model.errors import CastleError, quoted
from ...solver import Work
from ...solver.budget import DEFAULT_SECONDS
from ..checks import checked_text
from ..exercise import AnswerKey, Exercise, Mark, Mistake
from ..parts import Part, Words

WITHHELD: Any = object()
"""What stands for the answer when a step is made from a students' copy."""
RIGHT, WRONG = "That is the answer.", "That is not the answer."
_RECORDED = Mark(
    "recorded", "Your teacher will mark this answer. You may change it, and the last one counts."
)


class Question(Exercise):
    """An exercise that is done by giving one answer. `mistakes` has comments on wrong ones."""

    kind = "question"
    offer: str
    """What an answer must be, in words that can be followed by ", not" and another."""

    def __init__(self, answer: object, mistakes: Mapping[object, str]) -> None:
        self.is_withheld = answer is WITHHELD
        self.answer = None if self.is_withheld or answer is None else self.named("answer", answer)
        """The attempt that passes, if the teacher gave it and it is not withheld."""
        by_attempt = {self.named("A mistake", wrong): words for wrong, words in mistakes.items()}
        self.mistakes = MappingProxyType(by_attempt)

    @property
    def value(self) -> str | float | None:
        """The answer as `Step.answer` and a lesson file hold it."""
        return self.answer

    def named(self, name: str, answer: object) -> str:
        """The attempt that a teacher means by an answer. `name` says where they gave it."""
        raise NotImplementedError

    def marking(self, attempt: str, seconds: float) -> Work[Mark]:
        if not attempt:
            return Mark("unfinished", "The question has not been answered.")
        if not self.counts(attempt):
            return Mark("failed", f"{self.offer}, not {quoted(attempt)}.")
        return _RECORDED if self.is_withheld else (yield from self._judging(attempt, seconds))

    def solution(self, seconds: float) -> str:
        if self.is_withheld:
            raise CastleError("This is a students' copy, which has no answers to its questions.")
        return self._right_answer(seconds)

    def faults(self, seconds: float) -> Iterator[str]:
        if not self.is_withheld and self.solution(seconds) in self.mistakes:
            yield f"{quoted(self.answer)} is listed as a mistake, but is the answer."

    def mistakes_in(self, attempt: str, mark: Mark) -> dict[Hashable, Mistake]:
        if not self.counts(attempt):
            return {}
        right = f"The answer is “{self.solution(DEFAULT_SECONDS)}”."
        return {attempt: Mistake(f"answered “{attempt}”", right)}

    def as_given(self, attempt: str) -> Iterator[Part]:
        yield Words(attempt, "You answered:", "choice")

    def answer_key(self, explanation: str) -> AnswerKey:
        right = Words(self.solution(DEFAULT_SECONDS), "Answer:", "choice")
        parts: list[Part] = [right, Words(explanation, form="markdown")]
        for wrong, comment in self.mistakes.items():
            parts += Words(wrong, "Not:", "choice"), Words(comment, form="aside")
        return AnswerKey(parts)

    def _judging(self, attempt: str, seconds: float) -> Work[Mark]:
        yield from ()
        if attempt == self.answer:
            return Mark("passed", RIGHT)
        return Mark("failed", self.mistakes.get(attempt) or WRONG)

    def _right_answer(self, seconds: float) -> str:
        return self.answer or ""


def as_text(name: str, answer: object) -> str:
    """An answer that is text or a number, as text."""
    if isinstance(answer, Real) or is_boolean(answer):
        # Python refuses to write out integers of thousands of digits, and `quoted` knows that.
        return quoted(answer) if type(answer) is int else str(answer)
    return checked_text(name, answer)


def is_boolean(answer: object) -> bool:
    """NumPy's booleans are not Python's. They are known by name, as NumPy may not be installed."""
    return type(answer).__name__ in ("bool", "bool_")
