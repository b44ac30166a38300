"""The hints that a step gives once the teacher's own have run out: the idea, the card, the move."""

from __future__ import annotations

from typing import NamedTuple

from ..coach.ideas import idea_of
from ..coach.narration import describe_move, moved_cards, positions_along
from ..model.moves import ROW, Move
from ..model.position import Position, table_of
from ..solver import Steps
from .exercise import Exercise
from .goals import Question, Win


class Clue(NamedTuple):
    """`move` is the one that it is about: its card is lit up, or its arrow is drawn."""

    text: str
    move: Move | None = None
    arrow: bool = False


def finding_clues(
    exercise: Exercise, position: Position, ply: int, seconds: float
) -> Steps[list[Clue]]:
    """Clues for this position, each telling more than the last."""
    if isinstance(exercise.goal, Question):
        return [Clue("Try playing it out. Moves here do not count, and you can undo them.")]
    found = yield from exercise.outlook(position, ply, seconds)
    if found.hopeless:
        return [Clue("The goal cannot be met from here. Go back and try another way.")]
    if found.line is None:
        return [Clue("No way to the goal was found in time, though there may be one.")]
    if not found.line:
        return [Clue("The goal is met already.")]
    move = found.line[0]
    card, pile = moved_cards(position, move)[0], table_of(position).pile_name(move.source)
    clues = [
        Clue(f"Look at the {card.label} in {pile}.", move),
        Clue(f"Move {describe_move(position, move)}.", move, arrow=True),
    ]
    if isinstance(exercise.goal, Win) and move.target.kind is ROW:
        idea = idea_of(zip(positions_along(position, found.line), found.line, strict=False))
        clues.insert(0, Clue(f"There is a plan that {idea[0].lower()}{idea[1:]}"))
    return clues
