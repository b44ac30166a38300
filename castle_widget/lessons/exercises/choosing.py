"""Questions that are answered by choosing: a teacher's own, and "Can this be won?"."""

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
from ..exercise import UNSETTLED, Mark
from ..parts import Boxes, Part
from .goals import MAX_ANSWER_MOVES, Win
from .judge import Judge
from .questions import WITHHELD, Question, as_text, is_boolean

_STRAIGHT_QUOTES = str.maketrans("‘’ʼ´“”„", "''''" + '"' * 3)


class MultipleChoice(Question):
    """A teacher's question with choices."""

    control = "choices"
    words = "Choose an answer"

    def __init__(
        self, choices: tuple[str, ...], answer: object, mistakes: Mapping[object, str]
    ) -> None:
        self.choices = choices
        self.offer = "The answer is " + listed([f'"{choice}"' for choice in choices], "or")
        self.signature = f"Choice({json.dumps(sorted(map(_signed, choices)))})"
        super().__init__(answer, mistakes)

    def named(self, name: str, answer: object) -> str:
        if (choice := self._choice(as_text(name, answer))) is None:
            raise CastleError(
                f"{name} must be the text of one of the choices, not {quoted(answer)}."
            )
        return choice

    def attempt(self, answer: object) -> str:
        if not isinstance(answer, str | Real) and not is_boolean(answer):
            raise CastleError(f"{self.offer}, not {quoted(answer)}.")
        text = answer if isinstance(answer, str) else as_text("The answer", answer)
        return self._choice(text) or text.strip()

    def counts(self, attempt: str) -> bool:
        return attempt in self.choices

    def room(self, lesson_name: str, number: int) -> Iterator[Part]:
        yield Boxes(self.choices)

    def _choice(self, text: str) -> str | None:
        """The choice with that text, or else the only one that is the same once it is `folded`."""
        if text in self.choices:
            return text
        alike = [choice for choice in self.choices if folded(choice) == folded(text)]
        return alike[0] if len(alike) == 1 else None


class CanItBeWon(Question):
    """The question that the solver answers."""

    control = "yes-no"
    words = "Can this be won?"
    offer = 'The answer is "yes" or "no"'
    signature = "Question()"
    gives_hints = True
    _REPLIES: Mapping[str, str] = {"yes": "yes", "winnable": "yes", "no": "no", "unwinnable": "no"}

    def __init__(self, start: Position, *, is_withheld: bool = False) -> None:
        super().__init__(WITHHELD if is_withheld else None, {})
        self._start = start
        self._judge = Judge(Win())

    def attempt(self, answer: object) -> str:
        if is_boolean(answer):
            return "yes" if answer else "no"
        if not isinstance(answer, Iterable | Move):
            raise CastleError(f"{self.offer}, not {quoted(answer)}.")
        reply = " ".join(map(str, list_moves(answer, most=MAX_ANSWER_MOVES)))
        return self._REPLIES.get(reply.lower(), reply)

    def counts(self, attempt: str) -> bool:
        return attempt.lower() in self._REPLIES

    def hinting(self, position: Position, ply: int, seconds: float) -> Work[list[HintStep]]:
        yield from ()
        return [HintStep("Try playing it out. Moves here do not count, and you can undo them.")]

    def room(self, lesson_name: str, number: int) -> Iterator[Part]:
        yield Boxes(("Yes", "No"))

    def _judging(self, attempt: str, seconds: float) -> Work[Mark]:
        verdict = yield from self._judge.judging(self._start, None, seconds)
        if verdict is Verdict.UNKNOWN:
            return Mark("unknown", f"{UNSETTLED} this can be won.")
        right = self._REPLIES[attempt.lower()] == self._REPLIES[verdict]
        truth = "This can be won." if verdict is Verdict.WINNABLE else "No line of play wins this."
        return Mark("passed" if right else "failed", truth)

    def _right_answer(self, seconds: float) -> str:
        verdict = finish(self._judge.judging(self._start, None, seconds))
        if verdict is Verdict.UNKNOWN:
            raise CastleError(self.unsettled(seconds))
        return self._REPLIES[verdict]


def folded(text: str) -> str:
    """Text without what a typist does not mean: case, spacing, backticks and curly quotes."""
    return _signed(text.translate(_STRAIGHT_QUOTES))


def _signed(text: str) -> str:
    """A choice as it stands in a signature. Results files depend on this, so it cannot change."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("`", "").split())
