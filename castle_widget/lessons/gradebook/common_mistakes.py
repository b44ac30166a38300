"""The wrong moves and answers in a class's work, and which of them most students made."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ...model.moves import Move
from ...model.position import Position
from ...solver import finish
from ..exercises.plays import Play
from ..results.progress import Progress
from ..results.scoring import Marked, replayed


class Mistake(NamedTuple):
    """A wrong move with the position that it was made in, or a wrong answer to a question."""

    wrong: Move | str
    position: Position | None
    reason: str
    students: int = 1


def commonest_mistake(class_work: Sequence[Progress], index: int) -> Mistake | None:
    """The mistake that most students made at a step, however often each of them made it."""
    examples: dict[Hashable, Mistake] = {}
    students: Counter[Hashable] = Counter()
    for progress in class_work:
        made = dict(_mistakes(progress, index)) if index < len(progress.steps) else {}
        students.update(made.keys())
        examples = made | examples
    for key, count in students.most_common(1):
        return examples[key]._replace(students=count)
    return None


def bad_move_in(marked: Marked) -> tuple[Position, Move] | None:
    """The legal move that failed an attempt, if one did, and the position that it was made in."""
    exercise, ply = marked.step.exercise, marked.mark.bad_move
    if not isinstance(exercise, Play) or not ply:
        return None
    moves, positions, _ = exercise.legal_part(marked.attempt)
    return (positions[ply - 1], moves[ply - 1]) if ply <= len(moves) else None


def _mistakes(progress: Progress, index: int) -> Iterator[tuple[Hashable, Mistake]]:
    step = progress.steps[index]
    if (exercise := step.exercise) is None or exercise.kind == "player":
        return
    attempts = [
        each for origin, made in progress.done(index) for each in replayed(step, origin, made)
    ]
    for attempt in dict.fromkeys(attempts if isinstance(exercise, Play) else attempts[:1]):
        mark = finish(exercise.marking_saved(attempt))
        if mark.outcome != "failed":
            continue
        if exercise.kind == "question" and exercise.counts(attempt):
            yield (step.position, attempt), Mistake(attempt, step.position, mark.reason)
        elif bad_move := bad_move_in(Marked(attempt, step, mark)):
            before, move = bad_move
            # Which empty row was used makes no difference to a mistake.
            yield (before.key(), before.after(move).key()), Mistake(move, before, mark.reason)
