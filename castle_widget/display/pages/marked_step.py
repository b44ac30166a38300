"""What a student is told about their work at one step, once it has been marked."""

from __future__ import annotations

from collections.abc import Iterator

from ...lessons.exercise import Exercise
from ...lessons.exercises.questions import Question
from ...lessons.parts import Diagram, Folded, Part, Words
from ...lessons.results.scoring import FIRST_ANSWER, Marked, Score
from ...lessons.step import Step, exercise_of
from ...model.errors import CastleError
from ...model.wording import counted
from ...solver import finish
from ...solver.budget import DEFAULT_SECONDS

_MOST_EARLIER_ATTEMPTS = 5


def feedback_on(step: Step, score: Score) -> Iterator[Part]:
    """The step as the student saw it, what they did, and why that got its mark."""
    if (exercise := exercise_of(step)) is None:
        return
    best, is_question = score.best, isinstance(exercise, Question)
    origin = best.origin if best else score.done[-1][0] if score.done else None
    seen = origin.seen if origin and origin.seen.kind else None
    yield Words(seen.words if seen else step.text, form="markdown")
    marker = exercise_of((best and best.step) or step) or exercise
    if best and best.step and best.step is not step:
        yield Words("This is marked on the step as it was when you did it.", form="aside")
    if step.goal is not None:
        yield Words(marker.words, "Goal:")
    if best:
        yield from _work(marker, best, score)
    elif score.done:
        yield from exercise.as_given(score.done[-1][1][-1])
    if is_question and not score.mark and (position := seen.position() if seen else step.position):
        yield Diagram(position)
    yield from (Words(remark, form="note") for remark in score.remarks)
    # A pass that today's key did not give may be for an answer that is no longer the right one.
    if is_question and origin and not (best and best.mark and best.step is step):
        if seen and seen.words != step.text:
            yield Words(step.text, "The question is now:", "markdown")
        if seen and seen.table != origin.today.table and step.position:
            yield Diagram(step.position, caption="The cards are now these.")
        yield from _right_answer(exercise, step.explanation)
    if len(score.attempts) > 1 or score.hints:
        effort = f"{counted(len(score.attempts), 'attempt')}, {counted(score.hints, 'hint')}."
        yield Words(effort, form="aside")


def _work(exercise: Exercise, best: Marked, score: Score) -> Iterator[Part]:
    yield from exercise.as_given(best.attempt)
    yield Words(best.mark.reason)
    yield from exercise.details(best.attempt, best.mark)
    others = [each for each in dict.fromkeys(score.attempts) if each != best.attempt]
    if isinstance(exercise, Question):
        if others and not best.mark and not best.origin.seen.withheld:
            yield Words(FIRST_ANSWER, form="aside")
    elif exercise.takes_moves:
        # An attempt that did not count is shown if it has a losing move to learn from.
        for attempt in others[-_MOST_EARLIER_ATTEMPTS:]:
            mark = finish(exercise.marking_saved(attempt))
            if details := list(exercise.details(attempt, mark)):
                yield Folded(f"Another attempt: {attempt}", [Words(mark.reason), *details])


def _right_answer(question: Exercise, explanation: str) -> Iterator[Part]:
    try:
        yield Words(question.solution(DEFAULT_SECONDS), "The right answer:", "choice")
    except CastleError:
        # The solver could not tell, and the mark's reason has said so.
        return
    if explanation:
        yield Words(explanation, form="markdown")
