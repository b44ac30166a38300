"""Freecell Solver's moves, which may carry several cards, as legal moves of ours."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..model.errors import CastleError, IllegalMoveError, NotationError, quoted
from ..model.moves import ROW, Move, Pile
from ..model.notation import parse_move
from ..model.position import Position, table_of
from ..model.shortcuts import sequence_moves

SHORT_MOVE = re.compile(r"(1[0-6]|[1-9])(?:(h)|(1[0-6]|[1-9])(?:v([0-9a-f]{1,2}))?)", re.IGNORECASE)
_LONG_MOVE = re.compile(
    r"move (a|[0-9]{1,3}) cards? from stack ([0-9]{1,2}) to "
    r"(?:the foundations?|stack ([0-9]{1,2}))\.?",
    re.IGNORECASE,
)
_MOST_GUESSES = 20_000


class SolverMove(NamedTuple):
    """Rows count from 1. No target means a foundation, and no count that the text gives none."""

    source: int
    target: int | None
    cards: int | None


def parse_long_move(text: str) -> SolverMove:
    """From "Move 2 cards from stack 0 to stack 5", where rows count from 0."""
    match = _LONG_MOVE.fullmatch(text)
    if match is None:
        raise NotationError(f"{quoted(text)} is not a move between stacks or to the foundations.")
    cards = int(match[1]) if match[1].isdigit() else 1
    return SolverMove(int(match[2]) + 1, int(match[3]) + 1 if match[3] else None, cards)


def parse_short_move(text: str) -> SolverMove:
    """From "74", "4h" or "56v8", where rows count from 1 and the count is hexadecimal."""
    match = SHORT_MOVE.fullmatch(text)
    if match is None:
        raise NotationError(f"{quoted(text)} is not a move: write 7-4 or 4-f, or else 74 or 4h.")
    if re.match("11[1-6]", text):
        raise NotationError(
            f"{quoted(text)} could name two pairs of rows: put a dash between them."
        )
    target = None if match[2] else int(match[3])
    return SolverMove(int(match[1]), target, int(match[4], 16) if match[4] else None)


def expand(move: SolverMove, position: Position) -> tuple[tuple[Move, ...], Position]:
    """The legal moves that it stands for, and the position after them."""
    if move.target is None:
        if move.cards not in (None, 1):
            raise IllegalMoveError("Only single cards go to a foundation.")
        table = table_of(position)
        moves: tuple[Move, ...] = (table.play(parse_move(f"{move.source}-f", table)),)
    else:
        count = (
            _count_that_fits(move.source, move.target, position)
            if move.cards is None
            else move.cards
        )
        moves = sequence_moves(position, move.source, move.target, count)
    for single in moves:
        position = position.after(single)
    return moves, position


def guess_winning_line(moves: Sequence[SolverMove], start: Position) -> tuple[Move, ...] | None:
    """A reading of the moves that wins, if a short search finds one.

    `fc-solve -sn` does not say how many cards go into an empty row. Only what follows shows it.
    """
    if not moves:
        return None
    line: list[tuple[Move, ...]] = []
    choices = [_readings(moves[0], start)]
    for _ in range(_MOST_GUESSES):
        reading = next(choices[-1], None)
        del line[len(choices) - 1 :]
        if reading is None:
            choices.pop()
            if not choices:
                break
            continue
        played, position = reading
        line.append(played)
        if len(line) < len(moves):
            choices.append(_readings(moves[len(line)], position))
        elif position.status == "won":
            return tuple(move for part in line for move in part)
    return None


def _readings(move: SolverMove, position: Position) -> Iterator[tuple[tuple[Move, ...], Position]]:
    try:
        yield expand(move, position)
        if move.cards is None and move.target and not position.rows[move.target - 1]:
            for count in range(2, len(position.rows[move.source - 1]) + 1):
                yield expand(move._replace(cards=count), position)
    except CastleError:
        return


def _count_that_fits(source: int, target: int, position: Position) -> int:
    """The length of the sequence that the ranks call for, or 1 if there is none."""
    table = table_of(position)
    held, onto = table.cards_in(Pile(ROW, source)), table.cards_in(Pile(ROW, target))
    count = onto[-1].rank - held[-1].rank if held and onto else 1
    return count if 1 < count <= len(held) and held[-count].rank == onto[-1].rank - 1 else 1
