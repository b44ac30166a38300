"""`read_moves`: our move text with numbers and remarks in it, or Freecell Solver's output."""

import re
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from ..model.errors import CastleError, NotationError, quoted
from ..model.game import Game, as_position
from ..model.moves import Move
from ..model.notation import parse_move, split_moves
from ..model.position import Position, table_of
from .fc_solve import (
    SHORT_MOVE,
    SolverMove,
    expand,
    guess_winning_line,
    parse_long_move,
    parse_short_move,
)
from .json_text import looks_like_json
from .text import MAX_LINES, MAX_MOVES, as_text, check_move_count, plain_line

_END = r"(?:f?[0-9]{1,2}|(?:10|[a2-9tjqk])[cshd♣♠♥♦♧♤♡♢])"
_OUR_MOVE = re.compile(f"{_END}-(?:f|{_END})(?:[x×][0-9]+)?", re.IGNORECASE)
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
    """The moves in the text, checked by playing them from the position.

    Takes move text and Freecell Solver's long and short forms. Where that solver moves several
    cards at once, the result has the single moves that the rules allow.
    """
    start, text = as_position(position), as_text(text)
    if looks_like_json(text):
        raise NotationError("This is JSON, not a list of moves. load(path) reads a saved game.")
    _refuse_excess(text)
    lines = [
        _Written(number, plain)
        for number, line in enumerate(text.split("\n"), 1)
        if line and (plain := plain_line(line))
    ]
    # Between lines such as these, the solver may print boards, whose cards look like short moves.
    written = [
        _Written(line.line, match[1] or match[2])
        for line in lines
        if (match := _SOLVER_LINE.fullmatch(line.text))
    ]
    if not written:
        _refuse_solver_output_without_moves(text)
        written = _listed_moves(lines)
    check_move_count(len(written))
    if any("-" in move.text for move in written):
        return _replay_ours(written, start)
    return _replay_solver(written, start, must_win=bool(_SOLVED.search(text)))


def _refuse_excess(text: str) -> None:
    """A rough count, so that a text far past the limits is not read line by line first."""
    if text.count("\n") > MAX_LINES:
        raise NotationError(f"This has too many lines: the limit is {MAX_LINES:,}.")
    check_move_count(sum(1 for _ in islice(_LIKE_A_MOVE.finditer(text), MAX_MOVES + 1)))


def _refuse_solver_output_without_moves(text: str) -> None:
    if _UNSOLVED.search(text):
        raise NotationError("This holds no moves: Freecell Solver did not solve the game.")
    if _SOLVED.search(text) and _SOLVER_BOARD.search(text):
        raise NotationError("This shows positions but no moves: run fc-solve with -m.")


def _listed_moves(lines: list[_Written]) -> list[_Written]:
    """Each move's text. Prose may come before and after, but between moves it may be a lost one."""
    moves: list[_Written] = []
    prose: _Written | None = None
    for line in lines:
        if _RULE.fullmatch(line.text):
            continue
        words = _move_words(line.text)
        if words is None:
            prose = prose or line
            continue
        if prose and moves:
            raise _not_moves(prose)
        prose = None
        check_move_count(len(moves) + len(words))
        moves += (_Written(line.line, word) for word in words)
    if prose and not moves:
        raise _not_moves(prose)
    return moves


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
    """Name the move that fails, which is the one after those `done`."""
    try:
        yield
    except CastleError as error:
        line, text = written[len(done)]
        where = f"Move {len(done) + 1} ({text[:45]}, line {line})"
        raise type(error)(f"{where}: {error}") from None


def _replay_ours(written: list[_Written], start: Position) -> tuple[Move, ...]:
    table = table_of(start)
    moves: list[Move] = []
    with _pointing_at(written, moves):
        for move in written:
            moves.append(table.play(parse_move(move.text, table)))
    return tuple(moves)


def _replay_solver(written: list[_Written], start: Position, *, must_win: bool) -> tuple[Move, ...]:
    parsed: list[SolverMove] = []
    with _pointing_at(written, parsed):
        for _, text in written:
            parsed.append(parse_long_move(text) if " " in text else parse_short_move(text))
    parts: list[tuple[Move, ...]] = []
    position, count = start, 0
    try:
        with _pointing_at(written, parts):
            for move in parsed:
                part, position = expand(move, position)
                check_move_count(count := count + len(part))
                parts.append(part)
        if must_win and position.status != "won":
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
