"""One student's feedback page. It says nothing of any other student."""

from __future__ import annotations

from collections.abc import Iterator

from ...lessons.exercises.player_attempt import PlayerAttempt
from ...lessons.exercises.player_games import GameMark, PlayerGames
from ...lessons.exercises.plays import Play
from ...lessons.gradebook.common_mistakes import bad_move_in
from ...lessons.gradebook.students import Student
from ...lessons.markup import markdown_html, plain_html
from ...lessons.results import FIRST_ANSWER
from ...lessons.results.scoring import Marked, Score
from ...lessons.step import Step
from ...model.wording import counted
from ...solver import finish
from ...solver.budget import DEFAULT_SECONDS
from ..blocks import badge, data_table, figure, folded, image, muted
from ..elements import Content, Markup, tag
from ..reports.marks import marks_page, outcome_of, outcome_tone
from ..svg.position import position_svg

_PICTURE_WIDTH = 420
_MOST_EARLIER_ATTEMPTS = 5


def feedback_page(title: str, student: Student) -> str:
    if (progress := student.progress) is None:
        body: Content = tag("p", "Not marked. ", student.problem, class_="note")
    else:
        title = progress.title
        body = (
            tag("p", tag("strong", f"{student.points:g} of {student.out_of:g} points")),
            (tag("p", note, class_="note") for note in progress.notes()),
            (_section(n, progress.steps[n - 1], score) for n, score in student.scores.items()),
        )
    heading = tag("h1", student.name), tag("p", muted("Feedback on ", title))
    return marks_page(f"{title}: feedback for {student.name}", heading, body)


def _section(number: int, step: Step, score: Score) -> Markup:
    outcome = outcome_of(score)
    heading = tag(
        "h2",
        f"Step {number}" + (f": {step.title}" if step.title else ""),
        badge(outcome, outcome_tone(outcome)),
        tag("span", f"{score.points:g} of {step.points:g}", class_="points"),
    )
    best = score.best
    # A choice makes sense only under the question that offered it, which may be an earlier one.
    asked = best.step if best and best.step.choices else step
    return tag(
        "section",
        heading,
        tag("div", Markup(markdown_html(asked.text or step.text)), style="opacity:0.75"),
        _goal(step, best),
        _work(best, score) if best else [_as_typed(step, each) for each in score.attempts[-1:]],
        (tag("p", f"This step {note}", class_="note") for note in score.notes),
    )


def _goal(step: Step, best: Marked | None) -> Iterator[Markup]:
    if best and best.step is not step:
        step = best.step
        yield tag("p", muted("This is marked on the step as it was when you did it."))
    if step.exercise and not step.choices:
        yield tag("p", tag("strong", "Goal: "), _plain(step.exercise.words))


def _work(best: Marked, score: Score) -> Iterator[Content]:
    """What the student did, and why it got its mark."""
    attempt, step, mark = best
    yield _as_typed(step, attempt)
    yield tag("p", _plain(mark.reason))
    if isinstance(step.exercise, PlayerGames):
        yield from _player(step.exercise, attempt)
    elif isinstance(step.exercise, Play):
        yield from _losing_move(best)
        earlier = [each for each in dict.fromkeys(score.attempts) if each != attempt]
        for other in earlier[-_MOST_EARLIER_ATTEMPTS:]:
            yield from _other_play(step, step.exercise, other)
    else:
        if not mark.passed and len(score.attempts) > 1:
            yield tag("p", muted(FIRST_ANSWER))
        if not mark.passed and step.position:
            yield image(position_svg(step.position, width=_PICTURE_WIDTH))
    if len(score.attempts) > 1 or score.hints:
        effort = f"{counted(len(score.attempts), 'attempt')}, {counted(score.hints, 'hint')}."
        yield tag("p", muted(effort))


def _as_typed(step: Step, attempt: str) -> Markup | None:
    if step.exercise is None or step.exercise.kind == "player":
        return None
    if step.exercise.kind == "moves":
        return tag("p", tag("strong", "You played: "), tag("code", attempt))
    answer = tag("div", Markup(markdown_html(attempt)))
    label = tag("p", tag("strong", "You answered:"), style="white-space:nowrap")
    return tag("div", label, answer, style="display:flex;gap:0.3em;margin:-6px 0")


def _losing_move(marked: Marked) -> Iterator[Markup]:
    if bad_move := bad_move_in(marked):
        position, move = bad_move
        drawing = position_svg(position, arrows=[move], width=_PICTURE_WIDTH)
        yield figure(drawing, muted(f"The arrow is move {marked.mark.bad_move}."))


def _other_play(step: Step, play: Play, attempt: str) -> Iterator[Markup]:
    """An attempt that did not count is shown if it has a losing move to learn from."""
    marked = Marked(attempt, step, finish(play.marking_saved(attempt)))
    if bad_move_in(marked):
        summary = "Another attempt: ", tag("code", attempt)
        yield folded(summary, tag("p", _plain(marked.mark.reason)), _losing_move(marked))


def _player(exercise: PlayerGames, attempt: str) -> Iterator[Content]:
    yield (tag("p", note, class_="note") for note in exercise.notes(attempt))
    games = finish(exercise.marking_games(attempt, DEFAULT_SECONDS))
    headers = "Deal", "Result", "Moves", "Tried", "Cards home", ""
    table = data_table(headers, map(_game_row, games), numeric=(0, 2, 3, 4))
    yield folded("Each deal", tag("div", table, class_="games", style="overflow-x:auto"))
    if source := PlayerAttempt.read(attempt).source:
        yield tag("p", tag("strong", "Your player:")), tag("pre", tag("code", source))


def _game_row(game: GameMark) -> tuple[Content, ...]:
    won = {True: "won", False: "won, not counted", None: "won, not settled"}[game.counts]
    tried = "" if game.tried is None else f"{game.tried:,}"
    return game.deal, won if game.won else "not won", game.moves, tried, game.home, game.remark


def _plain(text: str) -> Markup:
    return Markup(plain_html(text))
