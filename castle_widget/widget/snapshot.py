"""A session as a view is told it. JavaScript knows no rule, so it is told what may move where."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations
from typing import TYPE_CHECKING, Any

from ..model.cards import Card
from ..model.errors import IllegalMoveError
from ..model.game import timeline_of
from ..model.moves import FOUNDATION, Move, Pile, row_move
from ..model.position import Position, heights_of, table_of
from ..model.rulebook import rule_sentences
from ..model.shortcuts import finishing_moves, sequence_moves
from ..model.variants import foundation_suits, row_word
from .one_tap import obvious_moves
from .options import DISPLAY_OPTIONS, SHORTCUT_OPTIONS, Options

if TYPE_CHECKING:
    from .session import Session

Json = dict[str, Any]


def session_data(session: Session) -> Json:
    """All that a view shows. js/types.js describes it, and a test holds the two together."""
    timeline, options, preview = timeline_of(session.game), session.options, session.previewed
    can_finish = "finish" in session.controls and not preview
    played = timeline.ply and not preview
    return {
        "revision": session.revision,
        "epoch": session.epoch,
        "height": options.height,
        **rules_data(session.game.start),
        **position_data(session.position, options),
        "trail": session.trail.take(session.revision),
        "last": _move_data(timeline.moves[timeline.ply - 1]) if played else None,
        "ply": timeline.ply,
        "plies": len(timeline.moves),
        "previewing": session.previewing,
        "locked": preview is not None and preview.take_over is None,
        "finishable": can_finish and bool(finishing_moves(session.position)),
        "controls": list(session.controls),
        "options": {name: getattr(options, name) for name in DISPLAY_OPTIONS + SHORTCUT_OPTIONS},
        "notice": session.notice and session.notice._asdict(),
        **{feature.name: feature.section() for feature in session.features if feature.name},
    }


def pile_id(pile: Pile) -> str:
    return str(pile)


def move_data(position: Position, move: Move) -> Json:
    """A legal move of the position, as a view draws it."""
    move = table_of(position).play(move)
    return _move_data(move)


def _move_data(move: Move) -> Json:
    source, target = pile_id(move.source), pile_id(move.target)
    return {"from": source, "to": target, "count": move.count, "text": str(move)}


def rules_data(start: Position) -> Json:
    """What stays the same all game."""
    variant = start.variant
    in_play = variant.top_rank * 4 * variant.decks
    # Cards that have moved onto a row descend from its free card, so they are of different ranks.
    depth = max(1, *map(len, start.rows)) + variant.top_rank - 1
    return {
        "title": str(variant),
        "shape": variant.table,
        "rowWord": row_word(variant),
        "depth": min(depth, in_play),
        "suits": [suit.value for suit in foundation_suits(variant)],
        "rules": list(rule_sentences(variant)),
    }


def position_data(position: Position, options: Options) -> Json:
    """With `drag_sequences`, descending cards may be lifted, if empty rows could carry them."""
    table, sequences = table_of(position), options.drag_sequences
    reach = _sequence_length if sequences else table.movable_count
    grips = {str(number): reach(row) for number, row in enumerate(position.rows, 1)}
    for number, height in enumerate(heights_of(position), 1):
        grips[f"f{number}"] = int(height > 0 and position.variant.take_back)
    moves = [*position.legal_moves, *(_sequence_shortcuts(position) if sequences else ())]
    obvious = obvious_moves(position, moves) if options.one_tap else []
    moves += _twin_moves(position)
    return {
        "rows": [[str(card) for card in row] for row in position.rows],
        "foundations": [[str(card) for card in pile] for pile in position.foundations],
        "grips": grips,
        "legal": [_move_data(move) for move in moves],
        "obvious": [_move_data(move) for move in obvious],
        "status": position.status,
    }


def _twin_moves(position: Position) -> Iterator[Move]:
    """`legal_moves` names the first foundation that fits, but a card may be dropped on any."""
    piles = list(zip(foundation_suits(position.variant), heights_of(position), strict=True))
    for move in position.legal_moves:
        if move.target.kind is FOUNDATION:
            for number, pile in enumerate(piles, 1):
                if number > move.target.number and pile == piles[move.target.number - 1]:
                    yield Move(move.source, Pile(FOUNDATION, number))


def _sequence_length(row: tuple[Card, ...]) -> int:
    count = min(len(row), 1)
    while count < len(row) and row[-count - 1].rank == row[-count].rank + 1:
        count += 1
    return count


def _sequence_shortcuts(position: Position) -> Iterator[Move]:
    rows, table = position.rows, table_of(position)
    for source, target in permutations(range(len(rows)), 2):
        row = rows[source]
        for count in range(table.movable_count(row) + 1, _sequence_length(row) + 1):
            try:
                sequence_moves(position, source + 1, target + 1, count)
            except IllegalMoveError:
                continue
            yield row_move(source, target, count)
