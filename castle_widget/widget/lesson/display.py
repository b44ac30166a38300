"""A step as a view is told it. Every field whose name ends in Html is safe markup."""

from __future__ import annotations

from ...lessons.exercise import ON_COURSE
from ...lessons.markup import markdown_html, plain_html
from ...model.cards import KING, Card, rank_name
from ...model.moves import ROW, Move
from ...model.position import Position, table_of
from ..snapshot import Json, move_data, pile_id
from .visit import Visit


def step_data(visit: Visit) -> Json:
    step, exercise = visit.step, visit.exercise
    top = step.position.variant.top_rank
    decided = visit.outcome in ("passed", "failed")
    hints = [markdown_html(hint) for hint in step.hints[: visit.hints_shown]]
    hints += [f"<p>{plain_html(clue.text)}</p>" for clue in visit.clues[:1]]
    return {
        "textHtml": markdown_html(step.text),
        "goalHtml": None if exercise is None else plain_html(exercise.words),
        "pack": None if top == KING else f"Small pack: Ace to {rank_name(top)}",
        "asks": visit.asks,
        "hintsHtml": [] if decided else hints,
        "canHint": exercise is not None and not decided,
        "moreHints": len(visit.clues) != 1,
        "canRetry": visit.outcome == "failed" and not visit.asks,
        "feedback": _feedback(visit),
        "overlay": _overlay(visit),
    }


def _feedback(visit: Visit) -> Json | None:
    mark = visit.mark
    if mark is None or mark.reason == ON_COURSE:
        return None
    html = f"<p>{plain_html(mark.reason)}</p>"
    if mark.passed:
        html = (html if visit.asks else "") + markdown_html(visit.step.explanation)
    outcome = "unknown" if mark.outcome == "unfinished" else mark.outcome
    return {"outcome": outcome, "html": html}


def _overlay(visit: Visit) -> Json:
    step, line, position = visit.step, visit.line, visit.game.position
    highlights: list[Json] = []
    arrows: list[Move] = []
    if visit.mark is not None and line and visit.mark.bad_move == len(line):
        move = line[-1]
        highlights += [{**card, "tone": "bad"} for card in _end_cards(position, move, landed=True)]
    elif visit.clues and (clued := visit.clues[0].move):
        highlights += _end_cards(position, clued, landed=False)
        arrows += [clued] * visit.clues[0].arrow
    elif visit.outcome not in ("passed", "failed"):
        for lit in step.highlights:
            if isinstance(lit, Card):
                highlights.append({"card": str(lit)})
            elif not line:
                highlights.append({"pile": pile_id(lit)})
        # Where only the first moves are kept, the line says nothing of the position.
        if len(line) == len(visit.game.moves):
            ply = len(line)
            arrows += [each[ply] for each in step.arrows if each[ply:] and each[:ply] == line]
    return {"highlights": highlights, "arrows": [move_data(position, move) for move in arrows]}


def _end_cards(position: Position, move: Move, *, landed: bool) -> list[Json]:
    """The cards that a move is about to carry, or has just carried."""
    pile = move.target if landed else move.source
    held = len(table_of(position).cards_in(pile))
    count = move.count if pile.kind is ROW else 1
    return [{"pile": pile_id(pile), "index": index} for index in range(held - count, held)]
