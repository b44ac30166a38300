"""Move text: "7-4", "4-f", "5-6x3", "f2-7", and the same with cards for piles, as in "7H-8S"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .cards import Card, match_card
from .errors import IllegalMoveError, NotationError, quoted
from .moves import FOUNDATION, ROW, Move, Pile
from .table import Table
from .variants import row_word

_DASH = re.compile(r"->|[-–—−→]")
_SEPARATOR = re.compile(r"[\s,;]+")
_MOVE = re.compile(r"([^-]+)-([^-]+?)(?:[x×]([0-9]{1,3}))?", re.IGNORECASE)
_PILE = re.compile(r"(f?)([0-9]{1,3})", re.IGNORECASE)


def split_moves(text: str) -> list[str]:
    """The move texts in a list that is separated by white space, commas or semicolons."""
    spaced = _SEPARATOR.sub(" ", _DASH.sub("-", text))
    return spaced.replace(" - ", "-").split()


def parse_move(text: str, table: Table) -> Move:
    """The move that one move text means on this table. `Table.play` judges whether it is legal."""
    match = _MOVE.fullmatch(text)
    if match is None:
        raise _unreadable(text)
    source, target = _read_end(match[1]), _read_end(match[2])
    if source is None or (target is None and match[2].lower() != "f"):
        raise _unreadable(text)
    count = None if match[3] is None else int(match[3])
    if count == 0:
        raise NotationError(f"{quoted(text)} moves no cards: the number after x is 1 or more.")

    meanings: list[Move] = []
    refusals: list[IllegalMoveError] = []
    for pile, lifted in _sources(source, count, table):
        try:
            card = table.check_lift(pile, lifted)
            piles = _targets(target, card, lifted, table)
        except IllegalMoveError as refusal:
            refusals.append(refusal)
        else:
            meanings += (Move(pile, onto, lifted) for onto in piles)
    if not meanings:
        raise refusals[0]
    return meanings[0] if len(meanings) == 1 else _only_legal(text, meanings, table)


def _unreadable(text: str) -> NotationError:
    return NotationError(
        f"{quoted(text)} is not a move: write the pile or card it leaves, a dash, and where it "
        "goes, as in 7-4, 4-f, 5-6x3 or 7H-8S."
    )


def _read_end(text: str) -> Pile | Card | None:
    if match := _PILE.fullmatch(text):
        return Pile(FOUNDATION if match[1] else ROW, int(match[2]))
    return match_card(text)


def _places(card: Card, table: Table) -> Iterator[tuple[Pile, int]]:
    """Each pile that holds the card, with its depth there (1 for a free card)."""
    for kind, piles in (ROW, len(table.rows)), (FOUNDATION, len(table.heights)):
        for number in range(1, piles + 1):
            pile = Pile(kind, number)
            for depth, held in enumerate(reversed(table.cards_in(pile)), 1):
                if held is card:
                    yield pile, depth


def _not_free(card: Card, table: Table) -> IllegalMoveError:
    names = dict.fromkeys(table.pile_name(pile) for pile, _ in _places(card, table))
    if not names:
        return IllegalMoveError(f"{card.label} is not in this game.")
    return IllegalMoveError(
        f"{card.label} is not a free card: it is covered in {' and '.join(names)}."
    )


def _sources(source: Pile | Card, count: int | None, table: Table) -> list[tuple[Pile, int]]:
    if isinstance(source, Pile):
        return [(source, count or 1)]
    places = [
        (pile, depth)
        for pile, depth in _places(source, table)
        if depth == 1 or (pile.kind is ROW and depth <= table.movable_count(table.cards_in(pile)))
    ]
    if not places:
        raise _not_free(source, table)
    counted = [(pile, depth) for pile, depth in places if count in (None, depth)]
    if not counted:
        raise IllegalMoveError(
            f"{source.label} does not head a run of {count} at the end of a "
            f"{row_word(table.variant)}."
        )
    return counted


def _targets(target: Pile | Card | None, card: Card, count: int, table: Table) -> list[Pile]:
    """The piles that a target could stand for. None is the first foundation that accepts."""
    if isinstance(target, Pile):
        table.cards_in(target)
        return [target]
    if target is None:
        if count > 1:
            raise IllegalMoveError("Only single cards go to a foundation.")
        index = table.first_fit(card)
        if index is None:
            raise IllegalMoveError(table.foundation_refusal(card))
        return [Pile(FOUNDATION, index + 1)]
    piles = [pile for pile, depth in _places(target, table) if depth == 1]
    if not piles:
        raise _not_free(target, table)
    # Foundations that show the same card are one choice.
    twins = [pile for pile in piles if pile.kind is FOUNDATION][1:]
    return [pile for pile in piles if pile not in twins]


def _only_legal(text: str, meanings: list[Move], table: Table) -> Move:
    legal: list[Move] = []
    for move in meanings:
        try:
            legal.append(Table(table.variant, table.rows, table.heights).play(move))
        except IllegalMoveError:
            continue
    # A move between foundations changes nothing, so it is meant only if nothing else can be.
    useful = [move for move in legal if ROW in (move.source.kind, move.target.kind)] or legal
    if len(useful) > 1:
        choices = " or ".join(map(str, useful))
        raise NotationError(f"{quoted(text)} could mean {choices}: write the one you want.")
    return (useful or meanings)[0]
