"""The arrows, marks and lit cards of a review, on a board and in a replay alike."""

from __future__ import annotations

from collections.abc import Sequence

from ..coach.reviews import Review
from ..coach.transfers import find, placement_of, transfers
from ..model.moves import Move
from .view_data import Json, transfer_data


def key_moves(review: Review) -> tuple[Move, ...]:
    """The saving line, up to the moment that matters."""
    return review.saving_line[: review._explanation.key_moves]


def played_overlay(review: Review, ply: int) -> Json:
    """What to draw after that many of the moves that were played."""
    losing = review.losing_move
    lit = _lit_cards(review, review.moves[losing - 1 : ply]) if losing and ply >= losing - 1 else []
    coming = review.moves[ply : ply + 1]
    if ply == losing:
        # An arrow for the move after the losing one would distract from the explanation.
        return {"highlights": lit}
    if ply + 1 != losing:
        is_only_move = any(each.number == ply + 1 for each in review.only_moves)
        return {"highlights": lit, "arrows": _each(coming, tone="good" if is_only_move else "hint")}
    instead = key_moves(review)[:1]
    return {
        "highlights": lit,
        "arrows": _each(coming, tone="bad") + _each(instead, tone="good"),
        # A mark on every saving move would bury the cards that the explanation is about.
        "marks": _each(coming, mark="bad") + _each(instead or review.saving_moves, mark="good"),
    }


def saving_overlay(review: Review, step: int) -> Json:
    """What to draw after that many moves of the saving line."""
    moves = key_moves(review)
    return {
        "highlights": _lit_cards(review, moves[:step]),
        "arrows": _each(moves[step : step + 1], tone="good"),
    }


def _lit_cards(review: Review, moves: Sequence[Move]) -> list[Json]:
    """The cards that the explanation names, after these moves from just before the losing one."""
    placement = placement_of(review.positions[review._turn.last_winnable])
    transfers(placement, moves)
    places = (find(placement, piece) for piece in review._explanation.pieces)
    return [{"pile": str(pile), "index": depth} for pile, depth in places]


def _each(moves: Sequence[Move], **look: str) -> list[Json]:
    return [transfer_data(move) | look for move in moves]
