"""What one line of board text is: a row, the foundations, a blank, or words to pass over."""

import re
from typing import Literal, NamedTuple

from ..model.cards import RANK_LETTERS, Card, match_card
from ..model.errors import NotationError, quoted
from .piles import ListedFoundation, ListedPile
from .text import plain_line

_SYMBOL = "[♣♠♥♦♧♤♡♢]"
_CARD = re.compile(f"(?:10|[A2-9TJQK])(?:[CSHD]|{_SYMBOL})", re.IGNORECASE)
_NEAR_MISS = re.compile(r"[0-9]{1,2}[^0-9.:]|[JQK].", re.IGNORECASE)
_SPACE_IN_CARD = re.compile(f"(?<=[0-9ATJQK]) (?={_SYMBOL}(?: |$))", re.IGNORECASE)
_FOUNDATION = re.compile(f"([CSHD]|{_SYMBOL})-(10|[0-9ATJQK])", re.IGNORECASE)
_SPACED_FOUNDATION = re.compile(f"(?<![^ ])([CSHD]|{_SYMBOL}) ?[-:=] ?", re.IGNORECASE)
_HEADING = re.compile(r"(foundations?|founds?|free ?cells?|fc)\b ?(:?)", re.IGNORECASE)
_ROW_LABEL = re.compile(
    r"(?:(?:row|column|col|pile|stack|r) ?|\()?([0-9]{1,2})(?: ?[:.)=]| -(?= )|(?= |$))|:|-(?= )",
    re.IGNORECASE,
)
_NOTHING = re.compile(r"-{1,2}|\(?empty\)?", re.IGNORECASE)


class BoardLine(NamedTuple):
    number: int
    kind: Literal["row", "foundations", "free cells", "blank", "other"]
    cards: tuple[Card, ...] = ()
    label: int | None = None
    """The number that a row is given."""
    foundations: tuple[ListedFoundation, ...] = ()
    free_cells: tuple[ListedPile, ...] = ()


def board_lines(text: str) -> list[BoardLine]:
    """Every line but the comments."""
    *lines, unended = text.split("\n")
    if unended.strip():
        lines.append(unended)
    return [
        _read_line(number, _SPACE_IN_CARD.sub("", plain))
        for number, line in enumerate(lines, 1)
        if (plain := plain_line(line)) is not None
    ]


def _read_line(number: int, line: str) -> BoardLine:
    if not line:
        return BoardLine(number, "blank")
    if heading := _HEADING.match(line):
        rest = line[heading.end() :]
        if not heading[1].lower().startswith("found"):
            return _read_free_cells(number, rest)
        words = _words(_SPACED_FOUNDATION.sub(r"\1-", rest))
        # Without a colon it may be a title: "Foundations of patience".
        if heading[2] or not words or _read_foundation(words[0], number):
            return _read_foundations(number, words)
    if all(map(_FOUNDATION.fullmatch, line.split())):
        return _read_foundations(number, line.split())
    return _read_row(number, line)


def _words(text: str) -> list[str]:
    """The words, without marks for "nothing here", and with cards that touch set apart."""
    words: list[str] = []
    for word in text.split():
        word = word.removesuffix(".") or word
        if not _CARD.sub("", word):
            words += _CARD.findall(word)
        elif not _NOTHING.fullmatch(word):
            words.append(word)
    return words


def _read_free_cells(number: int, text: str) -> BoardLine:
    cards = [match_card(word) for word in text.split()]
    cells = (ListedPile((card,) if card else (), f"line {number}") for card in cards)
    return BoardLine(number, "free cells", free_cells=tuple(cells))


def _read_foundation(word: str, number: int) -> ListedFoundation | None:
    place = f"line {number}"
    if card := match_card(word):
        return ListedFoundation(card.suit, card.rank, place)
    if match := _FOUNDATION.fullmatch(word):
        height = int(match[2]) if match[2].isdigit() else RANK_LETTERS.index(match[2].upper())
        return ListedFoundation(Card(1, match[1]).suit, height, place)
    return None


def _read_foundations(number: int, words: list[str]) -> BoardLine:
    foundations = []
    for word in words:
        foundation = _read_foundation(word, number)
        if foundation is None:
            raise NotationError(
                f"{quoted(word)} on line {number} is not a foundation: write a suit and its top "
                "rank, as in H-5, or H-0 for an empty one."
            )
        foundations.append(foundation)
    return BoardLine(number, "foundations", foundations=tuple(foundations))


def _read_row(number: int, line: str) -> BoardLine:
    label = _ROW_LABEL.match(line)
    words = _words(line[label.end() :].removeprefix(" :") if label else line)
    if not (label or words or _NOTHING.fullmatch(line)):
        return BoardLine(number, "other")
    if not line.startswith(":") and _is_prose(words):
        return BoardLine(number, "other")
    cards = []
    for word in words:
        card = match_card(word)
        if card is None:
            raise NotationError(
                f"{quoted(word)} on line {number} is not a card: write a rank (A, 2 to 10, J, Q "
                "or K) and a suit (C, S, H or D), as in 7H. A comment starts with #."
            )
        cards.append(card)
    return BoardLine(number, "row", tuple(cards), int(label[1]) if label and label[1] else None)


def _is_prose(words: list[str]) -> bool:
    """Tells "Class 7C, Tuesday" from a row with a slip in it.

    A row that was taken for prose is still noticed, since its cards are then missing.
    """
    cards = sum(match_card(word) is not None for word in words)
    if 2 * cards > len(words) or (cards and all(len(word) <= 3 for word in words)):
        return False
    return not all(map(_NEAR_MISS.fullmatch, words))
