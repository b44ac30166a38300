"""`read_moves`: our move text with numbers and remarks in it, or Freecell Solver's output."""

import re
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from ..model.cards import match_card
from ..model.errors import CastleError, NotationError, quoted
from ..model.game import Game, as_position
from ..model.lines import MAX_MOVES
from ..model.moves import Move
from ..model.notation import parse_move, split_moves
from ..model.position import Position
from .fc_solve import (
    SHORT_MOVE,
    SolverMove,
    expand,
    guess_winning_line,
    parse_long_move,
    parse_short_move,
)
from .json_text import looks_like_json
from .text import MAX_TEXT_LINES, card_text, check_move_count, plain_line, warn

_CARD = "(?:10|[a2-9tjqk])[cshd♣♠♥♦♧♤♡♢]"
_END = f"(?:[fc]?[0-9]{{1,2}}|{_CARD})"
_OUR_MOVE = re.compile(f"{_END}-(?:[fc]|{_END})(?:[x×][0-9]+)?", re.IGNORECASE)
_HASH_NUMBER = re.compile(
    rf"# ?[0-9]{{1,7}}[.:)]?[ \t,;]++(?={_END} ?[-–→]|{SHORT_MOVE.pattern}\s*+(?:#|$))",
    re.IGNORECASE,
)
_HASH_NUMBERED_LINE = re.compile(rf"\s*+(?:move ?)?(?={_HASH_NUMBER.pattern})", re.IGNORECASE)
_NAMED = (
    rf"(?:{_CARD}|[fc]?(?:1[0-6]|[1-9])|ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen"
    r"|king|(?:club|spade|heart|diamond)s?|card|cell)"
)
_PLACE = rf"(?:{_NAMED}|[fc]|foundations?|home|up|row|column|pile|stack|empty|free ?cell|free)"
_MOVE_IN_WORDS = re.compile(
    rf"(?<![\w-]){_NAMED}(?: (?:goes )?(?:up|home)"
    rf"|(?: (?:goes )?(?:to|onto|on|into|over) | ?(?:->|=>|[>→]) ?)"
    rf"(?:(?:the|an?|its) )?{_PLACE})(?!\w)",
    re.IGNORECASE,
)
_STARTS_LIKE_A_MOVE = re.compile(
    rf"(?:[0-9]{{1,7}}[.):] )?(?:(?:move|play|put|take) (?:the |an? |row |column )?"
    rf"{_NAMED}(?![\w:])"
    rf"|(?:{_CARD}|{_END}-\w+)(?!\w)|[1-9][1-9h] (?!moves))",
    re.IGNORECASE,
)
# "As", "ah" and "ad" are more often words than Aces, and "class 7C" is a school's.
_NAMES_A_CARD_OR_PILE = re.compile(
    rf"(?<!\w)(?:(?<!class )(?!as|ah|ad){_CARD}|of (?:club|spade|heart|diamond)s"
    r"|(?:row|column|pile|stack|cell) [0-9]{1,2})(?!\w)",
    re.IGNORECASE,
)
# A month is any short word, in any language, that is joined to a day's number.
_DATE = re.compile(
    r"(?<![^ ])(?:[0-9]{1,2}[-/.][^\W\d][^\s\d]{2,7}|[^\W\d][^\s\d]{2,4}[-/.][0-9]{1,2}"
    r"|[0-9]{1,2}\.? [^\W\d]{3}\.?$|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4})"
    r"(?:[-/.]?[0-9]{1,4})?(?![^ ])"
)
# The first "#" of a line may start a cell's error, such as #REF! or #N/A in any language, which
# would otherwise pass for a comment. German has #NV, and LibreOffice has codes such as Err:502.
_CELL_ERROR = re.compile(
    r"^[^#\n]*?(?<!\w)(#[¡¿]?(?:[^\W\da-z]++(?:/0)?[!?]|[^\W\da-z]/[^\W\da-z]|NV)|Err:[0-9]{3})"
    r'(?![^\s,;|"])',
    re.MULTILINE,
)
_NUMBERING = re.compile(r"(?<![^ ])[0-9]{1,7}(?:[):]|\.(?!$))|\.$")
_LABEL = re.compile(r"^(?:[^\W\d]{3,20}+ ?){1,3}+[0-9]{0,7}:")
_LIKE_A_MOVE = re.compile(r"[0-9]-[0-9f]|\b[1-9][1-9h]\b")
_WORD = re.compile(r"[^\W\d_]{3}")
_RULE = re.compile(r"[-=_~ ]*")
_SOLVER_LINE = re.compile(
    rf"(?:[0-9]{{1,7}}[.):]? )?(?:(move (?:a|[0-9]+) cards? .*)|move ?: ?({SHORT_MOVE.pattern}))",
    re.IGNORECASE,
)
_SOLVED = re.compile("this game is solveable", re.IGNORECASE)
_UNSOLVED = re.compile("i could not solve this game|iterations count exceeded", re.IGNORECASE)
_SOLVER_BOARD = re.compile(r"H-\w+ +C-\w+ +D-\w+ +S-\w+")


class _Written(NamedTuple):
    """A line, or one move of it, with its line number."""

    line: int
    text: str


def read_moves(text: str | bytes, position: Position | Game) -> tuple[Move, ...]:
    """Read a list of moves, and check it by playing it.

    Args:
        text: Move text, or Freecell Solver's output in its long or short form. Numbering, a title
            and comments that start with # are passed over.
        position: The position to play from, or a game, whose present position is used. The game is
            not changed.

    Returns:
        The moves. Where Freecell Solver moves several cards at once, this has the single moves that
            the rules allow.

    Raises:
        NotationError: A line cannot be read. The message names it.
        IllegalMoveError: A move breaks a rule. The message gives its number and its line.
    """
    start, text = as_position(position), card_text(text)
    if looks_like_json(text):
        raise NotationError("This is JSON, not a list of moves. load(path) reads a saved game.")
    _refuse_excess(text)
    _refuse_cell_error(text)
    lines = [
        _Written(number, plain)
        for number, line in enumerate(text.split("\n"), 1)
        if line and (plain := plain_line(_without_hash_numbers(line)))
    ]
    # Between lines such as these, the solver may print boards, whose cards look like short moves.
    written = [
        _Written(line.line, match[1] or match[2])
        for line in lines
        if (match := _SOLVER_LINE.fullmatch(line.text))
    ]
    if written:
        _refuse_other_moves(lines, {move.line for move in written})
    else:
        _refuse_solver_output_without_moves(text)
        written = _listed_moves(lines)
    check_move_count(len(written))
    if any("-" in move.text for move in written):
        return _replay_ours(written, start)
    return _replay_solver(written, start, must_win=bool(_SOLVED.search(text)))


def _without_hash_numbers(line: str) -> str:
    """Remove the numbers from a line such as "#1 4-f", where the hash starts no comment."""
    start = _HASH_NUMBERED_LINE.match(line) if "#" in line else None
    return _HASH_NUMBER.sub("", line[start.end() :]) if start else line


def _refuse_other_moves(lines: list[_Written], read: set[int]) -> None:
    """Refuse a move in any other form among Freecell Solver's.

    The boards and remarks that it prints are passed over, but a move must never be lost in that
    way.
    """
    for line in lines:
        words = [] if line.line in read else split_moves(line.text)
        short = all(map(SHORT_MOVE.fullmatch, words)) and not all(map(match_card, words))
        if words and (
            short or any(map(_OUR_MOVE.fullmatch, words)) or _MOVE_IN_WORDS.search(line.text)
        ):
            raise NotationError(
                f"{quoted(line.text)} on line {line.line} is not in the form of the other moves, "
                "which is Freecell Solver's. Write them all in one form."
            )


def _refuse_excess(text: str) -> None:
    """Refuse a text that is far past the limits, by a rough count, before it is read in full."""
    if text.count("\n") > MAX_TEXT_LINES:
        raise NotationError(f"This has too many lines: the limit is {MAX_TEXT_LINES:,}.")
    check_move_count(sum(1 for _ in islice(_LIKE_A_MOVE.finditer(text), MAX_MOVES + 1)))


def _refuse_cell_error(text: str) -> None:
    if error := _CELL_ERROR.search(text):
        line = text.count("\n", 0, error.start()) + 1
        raise NotationError(
            f"{quoted(error[1])} on line {line} is a spreadsheet's error, so a move may have been "
            "lost. Correct that cell. If it is a comment, put a space after its #."
        )


def _refuse_solver_output_without_moves(text: str) -> None:
    if _UNSOLVED.search(text):
        raise NotationError("This holds no moves: Freecell Solver did not solve the game.")
    if _SOLVED.search(text) and _SOLVER_BOARD.search(text):
        raise NotationError("This shows positions but no moves: run fc-solve with -m.")


def _listed_moves(lines: list[_Written]) -> list[_Written]:
    """Each move's text. Prose may come before and after, unless it could be a move in words."""
    moves: list[_Written] = []
    prose: _Written | None = None
    doubtful: _Written | None = None
    for line in lines:
        if _RULE.fullmatch(line.text):
            continue
        words = _move_words(line.text)
        if words is None or not all(map(_OUR_MOVE.fullmatch, words)):
            _refuse_date(line)
        if words is None:
            if _MOVE_IN_WORDS.search(line.text) or _STARTS_LIKE_A_MOVE.match(line.text):
                raise _not_moves(line)
            if _NAMES_A_CARD_OR_PILE.search(line.text):
                doubtful = doubtful or line
            prose = prose or line
            continue
        if prose and moves:
            raise _not_moves(prose)
        prose = None
        check_move_count(len(moves) + len(words))
        moves += (_Written(line.line, word) for word in words)
    if prose and not moves:
        raise _not_moves(prose)
    if doubtful:
        warn(
            f"{quoted(doubtful.text)} on line {doubtful.line} was passed over as a remark. If it "
            "is a move, write it as in 7-4 or 4-f. A comment starts with #."
        )
    return moves


def _refuse_date(line: _Written) -> None:
    date = _DATE.search(line.text)
    # Among other words, a date is part of a title.
    if date and not _WORD.search(_DATE.sub("", line.text)):
        raise NotationError(
            f"{quoted(date[0])} on line {line.line} is not a move: a spreadsheet has probably made "
            "it a date. Format the cells as text, and type the moves again."
        )


def _not_moves(line: _Written) -> NotationError:
    return NotationError(
        f"{quoted(line.text)} on line {line.line} is not a move, such as 7-4 or 4-f. "
        "A comment starts with #."
    )


def _move_words(line: str) -> list[str] | None:
    """The moves on a line, without their numbers or a label such as "Solution:". None for prose."""
    words = split_moves(_NUMBERING.sub(" ", _LABEL.sub("", line)))
    if any(map(_OUR_MOVE.fullmatch, words)):
        # A spreadsheet's first column may number the moves.
        return words[1:] if words[0].isdigit() and len(words) == 2 else words
    short_moves = sum(SHORT_MOVE.fullmatch(word) is not None for word in words)
    is_prose = _WORD.search(line) and (short_moves < 2 or 2 * short_moves <= len(words))
    return None if is_prose else words


@contextmanager
def _pointing_at(written: list[_Written], done: Sized) -> Iterator[None]:
    """Add to an error the number, text and line of the move after those that are `done`."""
    try:
        yield
    except CastleError as error:
        line, text = written[len(done)]
        where = f"Move {len(done) + 1} ({text[:45]}, line {line})"
        raise type(error)(f"{where}: {error}") from None


def _replay_ours(written: list[_Written], start: Position) -> tuple[Move, ...]:
    cards = start.mutable()
    moves: list[Move] = []
    with _pointing_at(written, moves):
        for move in written:
            moves.append(cards.play(parse_move(move.text, cards)))
    return tuple(moves)


def _replay_solver(written: list[_Written], start: Position, *, must_win: bool) -> tuple[Move, ...]:
    parsed: list[SolverMove] = []
    with _pointing_at(written, parsed):
        for _, text in written:
            parsed.append(
                (parse_long_move if " " in text else parse_short_move)(text, start.variant)
            )
    parts: list[tuple[Move, ...]] = []
    position, count = start, 0
    try:
        with _pointing_at(written, parts):
            for move in parsed:
                part = expand(move, position)
                check_move_count(count := count + len(part.moves))
                parts.append(part.moves)
                position = part.end
        if must_win and not position.won:
            raise NotationError(
                "This solution does not win from this position: it is for another, or moves are "
                "missing."
            )
    except CastleError:
        if line := guess_winning_line(parsed, start):
            check_move_count(len(line))
            return line
        raise
    return tuple(move for part in parts for move in part)
