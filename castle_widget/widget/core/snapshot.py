"""A session as a view is told it. JavaScript knows no rule, so it is told what may move where."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...display.view_data import Json, cards_data, table_data, transfer_data
from ...model.errors import IllegalMoveError
from ...model.game import history_of
from ...model.moves import ROW, Move, Pile
from ...model.position import Position
from ...model.rule_sentences import rule_sentences
from ...model.rules import MutablePosition, sequence_length
from ...model.shortcuts import finishing_moves, obvious_moves, other_targets, sequence_shortcuts
from .options import DISPLAY_OPTIONS, SHORTCUT_OPTIONS, Options

if TYPE_CHECKING:
    from .session import Session


def session_data(session: Session) -> Json:
    """All that a view shows. js/types.js describes it, and a test holds the two together."""
    game, options, mode = session.game, session.options, session.mode
    can_finish = "finish" in session.controls and not session.previewing
    return {
        "revision": session.revision,
        "epoch": session.epoch,
        "height": options.height,
        "title": str(game.variant),
        "rules": list(rule_sentences(game.variant)),
        **table_data(game.start),
        **_position_data(session.position, options),
        "drawing": None,
        "trail": session.trail.take(session.revision),
        "last": transfer_data(mode.last_move) if mode.last_move else None,
        "ply": game.ply,
        "plies": history_of(game).plies,
        "previewing": session.previewing,
        "mode": {"name": mode.name, **mode.section()},
        "counter": mode.ply,
        "locked": bool(mode.no_moves),
        "finishable": can_finish and bool(finishing_moves(session.position)),
        "controls": list(session.controls),
        "options": {name: getattr(options, name) for name in DISPLAY_OPTIONS + SHORTCUT_OPTIONS},
        "notice": session.notice and session.notice._asdict(),
        **{feature.name: feature.section() for feature in session.features if feature.name},
    }


def move_data(position: Position, move: Move) -> Json:
    """A legal move of the position, as a view draws it."""
    return transfer_data(position.mutable().play(move))


def _position_data(position: Position, options: Options) -> Json:
    """With `drag_sequences`, a sequence may be lifted whole, and is carried card by card."""
    cards, sequences = position.mutable(), options.drag_sequences
    reach = sequence_length if sequences else cards.movable_count
    grips = {
        str(pile): reach(cards.cards_in(pile)) if pile.kind is ROW else _grip(cards, pile)
        for pile in position.piles()
    }
    moves = [*position.legal_moves, *(sequence_shortcuts(position) if sequences else ())]
    obvious = obvious_moves(position, moves) if options.one_tap else []
    return {
        **cards_data(position),
        "grips": grips,
        "legal": [transfer_data(move) for move in (*moves, *other_targets(position))],
        "obvious": [transfer_data(move) for move in obvious],
        "status": position.status,
    }


def _grip(cards: MutablePosition, pile: Pile) -> int:
    """1 if the pile's top card may be lifted, and otherwise 0."""
    try:
        cards.check_lift(pile, 1)
    except IllegalMoveError:
        return 0
    return 1
