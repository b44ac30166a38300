"""A step as a view is told it. Every field whose name ends in Html is safe markup."""

from __future__ import annotations

from ...display.variables import expression_for
from ...display.view_data import Json
from ...lessons.exercises.player_games import PLAYER
from ...lessons.exercises.plays import ON_COURSE
from ...lessons.exercises.questions import RIGHT, WRONG, Question
from ...lessons.lesson import Lesson
from ...lessons.markup import choice_html, markdown_html, plain_html
from ...lessons.step import Step, is_withheld
from ...model.cards import KING, Card, rank_name
from ...model.moves import Move, Pile
from ...model.position import Position
from ..core.snapshot import move_data
from .visit import Visit


def step_data(visit: Visit) -> Json:
    """The part of the snapshot that describes the step on show. js/lesson/data.js has its type."""
    step, exercise, play = visit.step, visit.exercise, visit.play
    asks = isinstance(exercise, Question)
    top = KING if step.position is None else step.position.variant.top_rank
    hints = [
        markdown_html(text) for n, text in visit.teachers_hints.items() if n in visit.hints_read
    ]
    hints += [f"<p>{plain_html(hint.text)}</p>" for hint in visit.hint_steps[:1]]
    return {
        "textHtml": markdown_html(step.text),
        "goalHtml": None if exercise is None else plain_html(exercise.words),
        "progress": "" if visit.decided or not play else play.moves_so_far(len(visit.line)),
        "points": None if exercise is None else step.points,
        "pack": None if top == KING else f"Small pack: Ace to {rank_name(top)}",
        "hasCards": step.position is not None,
        "control": None if exercise is None else exercise.control,
        "asks": asks,
        "withheld": is_withheld(step),
        "given": visit.attempt if asks else "",
        "choices": [
            {"reply": choice, "html": choice_html(choice), "chosen": choice == visit.attempt}
            for choice in step.choices
        ],
        "hintsHtml": [] if visit.decided else hints,
        "canHint": bool(step.hints or visit.coach_gives_hints) and not visit.decided,
        "moreHints": visit.next_teachers_hint is not None
        or (visit.coach_gives_hints and len(visit.hint_steps) != 1),
        "canRetry": visit.outcome == "failed" and play is not None,
        "feedback": _feedback(visit),
        "overlay": _overlay(visit),
    }


def handing_in(
    index: int, *, lesson: Lesson, board: object = None, lone_step: Step | None = None
) -> Json:
    """The line of code that hands in a player for a step, with the names in the learner's notebook.

    If the notebook has no way to refer to what is on show, `toName` is the name to give it.
    """
    name = expression_for(lesson)
    if name is None and board is not None and (boards_name := expression_for(board)):
        name = f"{boards_name}.lesson"
    if name is None and lone_step is not None:
        name = expression_for(lone_step)
        return {"code": f"{name or 'step'}.check({PLAYER})", "toName": None if name else "step"}
    code = f"{name or 'lesson'}.submit({index + 1}, {PLAYER})"
    return {"code": code, "toName": None if name else "lesson"}


def _feedback(visit: Visit) -> Json | None:
    mark = visit.mark
    if mark is None or mark.reason == ON_COURSE:
        return None
    html = f"<p>{plain_html(mark.reason)}</p>"
    # The board's own heading says whether an answer was right.
    if mark.reason in (RIGHT, WRONG):
        html = ""
    if mark.passed:
        remark = visit.exercise.remark_on(visit.attempt) if visit.exercise else None
        html = "" if visit.play else html
        html += markdown_html(visit.step.explanation if remark is None else remark)
    outcome = "unknown" if mark.outcome == "unfinished" else mark.outcome
    return {"outcome": outcome, "html": html}


def _overlay(visit: Visit) -> Json:
    """The lit cards and arrows: those of a mistake, or else of a hint, or else the teacher's."""
    line, position = visit.line, visit.game.position
    highlights: list[Json] = []
    arrows: list[Move] = []
    if visit.mark is not None and line and visit.mark.bad_move == len(line):
        moved = _end_cards(position, line[-1].target, line[-1].count)
        highlights += [{**card, "tone": "bad"} for card in moved]
        highlights += (
            {"pile": str(pile), "index": depth}
            for card, pile, depth in visit.mark.pieces
            if position.cards_in(pile)[depth : depth + 1] == (card,)
        )
    elif visit.hint_steps and (hinted := visit.hint_steps[0].move):
        highlights += _end_cards(position, hinted.source, hinted.count)
        arrows += [hinted] * visit.hint_steps[0].arrow
    else:
        lit, arrows = teachers_overlay(visit)
        highlights += (
            {"card": str(each)} if isinstance(each, Card) else {"pile": str(each)} for each in lit
        )
    return {"highlights": highlights, "arrows": [move_data(position, move) for move in arrows]}


def teachers_overlay(visit: Visit) -> tuple[list[Card | Pile], list[Move]]:
    """The step's highlights and arrows, as far as they still hold after the moves made."""
    step, line, ply = visit.step, visit.line, len(visit.line)
    # A line is cut short at the most moves in an answer, and then does not reach the position.
    if visit.decided or ply != visit.game.ply:
        return [], []
    lit = [each for each in step.highlights if isinstance(each, Card) or not line]
    return lit, [each[ply] for each in step.arrows if each[ply:] and each[:ply] == line]


def _end_cards(position: Position, pile: Pile, count: int) -> list[Json]:
    held = len(position.cards_in(pile))
    return [{"pile": str(pile), "index": index} for index in range(held - count, held)]
