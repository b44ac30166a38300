"""What one line of board text is: cards, foundations, free cells, a blank or other words."""

import re
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from ..model.cards import RANK_LETTERS, Card, match_card, parse_card
from ..model.errors import NotationError, quoted
from .piles import ListedFoundation, ListedPile, match_listed_card
from .text import card_text, plain_line, uncommented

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
_SLOT = re.compile(
    rf"(?<![^\W_])((?:1[0-3]|[1-9ATJQK])(?:[CSHD]| ?{_SYMBOL}))(?![^\W_])"
    rf"|(?<![\w-])(?:{_NOTHING.pattern})(?![\w-])",
    re.IGNORECASE,
)
_CELLS_HEADING = re.compile(r"""(?:free\s*cells?|fc)[ *"'”’]*+:?""", re.IGNORECASE)
_SOLVER_CELL_WIDTH = 4

DELIMITER = re.compile(r"[\t,;|]")
"""What separates the fields of a line in a spreadsheet's export or a Markdown table."""


class Slot(NamedTuple):
    """A card, or a mark for no card, and where it starts and ends on its line."""

    card: Card | None
    start: int
    end: int


class BoardLine(NamedTuple):
    """A line of board text, with its number from 1 and whatever was read from it."""

    number: int
    kind: Literal["row", "foundations", "free cells", "blank", "other"]
    cards: tuple[Card, ...] = ()
    label: int | None = None
    """The number that a row is given."""
    foundations: tuple[ListedFoundation, ...] = ()
    free_cells: tuple[ListedPile, ...] = ()
    marked: bool = False
    """Whether a colon, a bullet or a number sets it out as one row."""
    text: str = ""
    """The line as it was typed, without its comment."""

    def slots(self) -> list[Slot]:
        """The cards and the marks for no card, with their places on the line."""
        return _slots(self.text)


def board_lines(text: str) -> list[BoardLine]:
    """Read each line of the text, leaving out those that are only a comment."""
    *lines, unended = text.split("\n")
    if unended.strip():
        lines.append(unended)
    read = []
    for number, line in enumerate(lines, 1):
        if (plain := plain_line(line)) is not None:
            typed = uncommented(line)
            read.append(
                _read_line(number, _SPACE_IN_CARD.sub("", plain), typed)._replace(text=typed)
            )
    for index, (line_above, line_below) in enumerate(pairwise(read)):
        # fc-solve prints its free cells left of the foundations, and underlines each of them.
        if line_above.foundations and set(line_below.text.split()) == {"---"}:
            cells = _spaced_cells(line_above, line_below.text.index("-"))
            blanks = (ListedPile((), ""),) * (len(line_below.text.split()) - len(cells))
            read[index] = line_above._replace(free_cells=cells + blanks)
    return read


def read_cards(text: str) -> list[Card]:
    """The cards of one typed row. Any other word is refused."""
    return _cards(_words(_SPACE_IN_CARD.sub("", plain_line(card_text(text)) or "")), "")


def _slots(text: str) -> list[Slot]:
    return [
        Slot(match_listed_card((match[1] or "").replace(" ", "")), *match.span())
        for match in _SLOT.finditer(text)
    ]


def _read_line(number: int, line: str, typed: str) -> BoardLine:
    if not line:
        return BoardLine(number, "blank")
    if heading := _HEADING.match(line):
        if not heading[1].lower().startswith("found"):
            return _read_free_cells(number, _CELLS_HEADING.split(typed, maxsplit=1)[-1])
        rest = line[heading.end() :]
        words = _words(_SPACED_FOUNDATION.sub(r"\1-", rest))
        # Without a colon it may be a title: "Foundations of patience".
        if heading[2] or not words or _read_foundation(words[0], number):
            return _read_foundations(number, words)
    held = [*takewhile(match_card, line.split())]
    if (tops := line.split()[len(held) :]) and all(map(_FOUNDATION.fullmatch, tops)):
        cells = tuple(ListedPile((parse_card(word),), f"line {number}") for word in held)
        return _read_foundations(number, tops)._replace(free_cells=cells)
    return _read_row(number, line)


def _words(text: str) -> list[str]:
    """The words, without marks for "nothing here", and with cards that touch set apart."""
    words: list[str] = []
    for word in text.split():
        word = word.removesuffix(".") or word
        if len(word) == 2 and match_card(word):
            words.append(word)
        elif not _CARD.sub("", word):
            words += _CARD.findall(word)
        elif not _NOTHING.fullmatch(word):
            words.append(word)
    return words


def _read_free_cells(number: int, typed: str) -> BoardLine:
    """Read what follows the heading "Freecells". An empty field there is an empty cell."""
    line = BoardLine(number, "free cells", text=typed)
    fields = [_SPACE_IN_CARD.sub("", plain_line(each) or "") for each in DELIMITER.split(typed)]
    # A spreadsheet pads the line with empty fields. The first field is the heading's own, and in
    # a spreadsheet it holds nothing more.
    while fields and not fields[-1]:
        fields.pop()
    cells: list[ListedPile] = []
    for index, field in enumerate(fields):
        if index and not field:
            cells.append(ListedPile((), ""))
        for word in field.removeprefix(":").split():
            cards = [*map(match_listed_card, _words(word))]
            if not all(cards):
                # This may be a title, such as "Freecell Solver board". If it did hold a card,
                # that card is reported as missing, and this line is named.
                return BoardLine(number, "other")
            cells += [ListedPile((c,) if c else (), f"line {number}") for c in cards or [None]]
    slots = line.slots()
    # fc-solve -p gives each free cell four characters, and leaves the empty ones blank.
    spaced = all(slot.card and slot.end % _SOLVER_CELL_WIDTH == 0 for slot in slots)
    if spaced and len(slots) == len(cells) and len(fields) == 1:
        return line._replace(free_cells=_spaced_cells(line, 0))
    return line._replace(free_cells=tuple(cells))


def _spaced_cells(line: BoardLine, left: int) -> tuple[ListedPile, ...]:
    """Free cells as Freecell Solver prints them, four characters each, starting at `left`."""
    cells: list[ListedPile] = []
    for card, _, end in line.slots():
        if card:
            cells += [ListedPile((), "")] * ((end - 1 - left) // _SOLVER_CELL_WIDTH - len(cells))
            cells.append(ListedPile((card,), f"line {line.number}"))
    return tuple(cells)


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
    row = int(label[1]) if label and label[1] else None
    cards = tuple(_cards(words, f" on line {number}"))
    return BoardLine(number, "row", cards, row, marked=bool(label))


def _cards(words: list[str], place: str) -> list[Card]:
    cards = []
    for word in words:
        card = match_listed_card(word)
        if card is None:
            raise NotationError(
                f"{quoted(word)}{place} is not a card: write a rank (A, 2 to 10, J, Q or K) and "
                "a suit (C, S, H or D), as in 7H." + " A comment starts with #." * bool(place)
            )
        cards.append(card)
    return cards


def _is_prose(words: list[str]) -> bool:
    """Tells "Class 7C, Tuesday" from a row with a slip in it.

    A row that was taken for prose is still noticed, since its cards are then missing.
    """
    cards = sum(match_listed_card(word) is not None for word in words)
    short = all(len(word) <= 3 for word in words)
    if 2 * cards > len(words) or (short and any(map(match_card, words))):
        return False
    return not all(map(_NEAR_MISS.fullmatch, words))
