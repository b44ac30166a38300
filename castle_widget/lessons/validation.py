"""Proof that each step of a lesson can be done, and asks for something."""

from __future__ import annotations

from collections.abc import Iterator

from ..coach.narration import listed
from ..model.errors import CastleError
from ..model.position import Position
from ..model.timeline import list_moves
from ..solver import finish
from .exercise import Exercise
from .goals import KeepWin, Question
from .step import Step, exercise_of, move_text


def faults(step: Step, seconds: float) -> list[str]:
    """What is wrong with the step, or could not be proved right, in sentences."""
    exercise = exercise_of(step)
    if exercise is None:
        return []
    try:
        return _goal_faults(exercise, seconds) or list(_advice_faults(step, exercise, seconds))
    except CastleError as error:
        return [str(error)]


def _goal_faults(exercise: Exercise, seconds: float) -> list[str]:
    goal = f'The goal "{exercise.words}"'
    found = finish(exercise.outlook(exercise.start, 0, seconds))
    if found.unknown:
        return [f"{goal} was not settled in {seconds:g} s: allow more seconds, or simplify it."]
    if found.line == ():
        return [f"{goal} is met before any move."]
    if found.hopeless and not isinstance(exercise.goal, Question):
        return [f"{goal} cannot be met."]
    if isinstance(exercise.goal, KeepWin) and exercise.goal.only_move:
        return _only_move_faults(exercise, seconds)
    return []


def _only_move_faults(exercise: Exercise, seconds: float) -> list[str]:
    outlooks = {
        text: finish(exercise.outlook(position, 1, seconds))
        for text, position in choices(exercise.start).items()
    }
    winning = [text for text, found in outlooks.items() if found.line is not None]
    if len(winning) > 1:
        return [f"There is no only move: {listed(winning)} each keep the win."]
    if unsettled := [text for text, found in outlooks.items() if found.unknown]:
        return [f"Whether {listed(unsettled, 'or')} wins was not settled in {seconds:g} s."]
    return ["There is no other move to choose."] if len(outlooks) == 1 else []


def _advice_faults(step: Step, exercise: Exercise, seconds: float) -> Iterator[str]:
    """A comment on a mistake is shown only when its last move is the first bad one."""
    for moves in step.mistakes:
        line = list_moves(moves)
        mark = finish(exercise.marking(line, seconds))
        if mark.bad_move is None:
            yield f"{moves} is listed as a mistake, but is not shown to be one. {mark.reason}"
        elif mark.bad_move < len(line):
            yield f"The mistake {moves} should end at move {mark.bad_move}, its first bad one."


def choices(position: Position) -> dict[str, Position]:
    """Each move's text and outcome. Moves that differ only in which empty row they use are one."""
    distinct = {}
    for move in reversed(position.legal_moves):
        after = position.after(move)
        distinct[after.key()] = move_text([move]), after
    return dict(reversed(distinct.values()))
