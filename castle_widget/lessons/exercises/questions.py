"""Exercises that are done by choosing an answer."""

from __future__ import annotations

import json
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real

from ...coach.hints import HintStep
from ...coach.narration import listed
from ...model.errors import CastleError, quoted
from ...model.lines import list_moves
from ...model.moves import Move
from ...model.position import Position
from ...solver import Verdict, Work, finish
from ..exercise import UNSETTLED, Exercise, Mark
from .goals import MAX_ANSWER_MOVES, Win
from .judge import Judge

_UNANSWERED = Mark("unfinished", "The question has not been answered.")
_STRAIGHT_QUOTES = str.maketrans("‘’ʼ´“”„", "''''" + '"' * 3)


class MultipleChoice(Exercise):
    """A teacher's question. `mistakes` has their comments on wrong choices."""

    kind = "question"
    words = "Choose an answer"

    def __init__(self, choices: tuple[str, ...], answer: str, mistakes: Mapping[str, str]) -> None:
        self.choices, self._answer, self._mistakes = choices, answer, mistakes
        # The answer is left out, so that a teacher who corrects it can mark old work again.
        self.signature = f"Choice({json.dumps(sorted(map(_signed, choices)))})"

    def attempt(self, answer: object) -> str:
        if not isinstance(answer, str | Real) and not _is_boolean(answer):
            raise CastleError(f"{_offer(self.choices)}, not {quoted(answer)}.")
        text = answer if isinstance(answer, str) else _number_text(answer)
        return matching_choice(text, self.choices) or text.strip()

    def counts(self, attempt: str) -> bool:
        return attempt in self.choices

    def marking(self, attempt: str, seconds: float) -> Work[Mark]:
        yield from ()
        if not attempt:
            return _UNANSWERED
        if (choice := matching_choice(attempt, self.choices)) is None:
            return Mark("failed", f"{_offer(self.choices)}, not {quoted(attempt)}.")
        if choice == self._answer:
            return Mark("passed", "That is the answer.")
        return Mark("failed", self._mistakes.get(choice) or "That is not the answer.")

    def solution(self, seconds: float) -> str:
        return self._answer

    def faults(self, seconds: float) -> Iterator[str]:
        if self._answer in self._mistakes:
            yield f"{quoted(self._answer)} is listed as a mistake, but is the answer."


class CanItBeWon(Exercise):
    """The question that the solver answers."""

    kind = "question"
    words = "Can this be won?"
    signature = "Question()"
    choices = ("yes", "no")
    _REPLIES: Mapping[str, str] = {"yes": "yes", "winnable": "yes", "no": "no", "unwinnable": "no"}

    def __init__(self, start: Position) -> None:
        self._start = start
        self._judge = Judge(Win())

    def attempt(self, answer: object) -> str:
        if _is_boolean(answer):
            return "yes" if answer else "no"
        if not isinstance(answer, Iterable | Move):
            raise CastleError(f"{_offer(self.choices)}, not {quoted(answer)}.")
        reply = " ".join(map(str, list_moves(answer, most=MAX_ANSWER_MOVES)))
        return self._REPLIES.get(reply.lower(), reply)

    def counts(self, attempt: str) -> bool:
        return attempt.lower() in self._REPLIES

    def marking(self, attempt: str, seconds: float) -> Work[Mark]:
        if not attempt:
            return _UNANSWERED
        if not self.counts(attempt):
            return Mark("failed", f"{_offer(self.choices)}, not {quoted(attempt)}.")
        verdict = yield from self._judge.judging(self._start, None, seconds)
        if verdict is Verdict.UNKNOWN:
            return Mark("unknown", f"{UNSETTLED} this can be won.")
        right = self._REPLIES[attempt.lower()] == self._REPLIES[verdict]
        truth = "This can be won." if verdict is Verdict.WINNABLE else "No line of play wins this."
        return Mark("passed" if right else "failed", truth)

    def hinting(self, position: Position, ply: int, seconds: float) -> Work[list[HintStep]]:
        yield from ()
        return [HintStep("Try playing it out. Moves here do not count, and you can undo them.")]

    def solution(self, seconds: float) -> str:
        verdict = finish(self._judge.judging(self._start, None, seconds))
        if verdict is Verdict.UNKNOWN:
            raise CastleError(self.unsettled(seconds))
        return self._REPLIES[verdict]


def matching_choice(text: str, choices: tuple[str, ...]) -> str | None:
    """The choice with that text, or else the only one that is the same once it is `folded`."""
    if text in choices:
        return text
    alike = [choice for choice in choices if folded(choice) == folded(text)]
    return alike[0] if len(alike) == 1 else None


def folded(text: str) -> str:
    """Text without what a typist does not mean: case, spacing, backticks and curly quotes."""
    return _signed(text.translate(_STRAIGHT_QUOTES))


def _signed(text: str) -> str:
    """A choice as it stands in a signature. Results files depend on this, so it cannot change."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("`", "").split())


def _is_boolean(answer: object) -> bool:
    """NumPy's booleans are not Python's. They are known by name, as NumPy may not be installed."""
    return type(answer).__name__ in ("bool", "bool_")


def _offer(choices: Iterable[str]) -> str:
    return "The answer is " + listed([f'"{choice}"' for choice in choices], "or")


def _number_text(number: object) -> str:
    # Python refuses to write out integers of thousands of digits, and `quoted` knows that.
    return quoted(number) if type(number) is int else str(number)
