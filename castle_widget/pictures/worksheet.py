"""A lesson on paper: a worksheet, and a separate answer key. Each is one self-contained page."""

from __future__ import annotations

from collections.abc import Iterator

from ..coach.narration import describe_line
from ..formats.files import FilePath, as_path, write_atomically
from ..lessons.checks import step_name
from ..lessons.exercise import Exercise
from ..lessons.goals import KeepWin
from ..lessons.lesson import Lesson
from ..lessons.markup import markdown_html, plain_html
from ..lessons.step import Step
from ..model.errors import CastleError, prefixed, quoted
from ..model.history import replay
from ..model.rules import rule_sentences
from .blocks import image
from .markup import Content, Markup, markup, tag
from .position import position_svg

_MOST_MOVES_IN_WORDS = 8
_MOVES_TO_A_LINE = 12

_STYLE = Markup("""
@page { margin: 16mm }
body { max-width: 180mm; margin: 2em auto; color: #111; background: #fff;
  font: 11pt/1.4 Georgia, serif; overflow-wrap: anywhere }
@media print { body { margin: 0 auto } }
h1 { margin: 0 0 .5em; font-size: 20pt }
h2 { margin: 1.2em 0 0; font-size: 14pt; break-after: avoid }
h3 { margin: 0; font-size: 12pt }
p, ul, ol { margin: .4em 0 }
section { display: flow-root; padding: .8em 0; border-top: 1px solid #bbb; break-inside: avoid }
h2 + section { margin-top: .3em }
img { float: right; max-width: 50% !important; max-height: 62mm; object-fit: contain;
  margin: 0 0 0 1em !important }
.wide img { float: none; display: block; max-width: 80% !important; max-height: none;
  margin: .5em auto !important }
.rules, .note { color: #444; font-size: 9.5pt }
.line { display: flow-root; height: 2em; border-bottom: 1px solid #777 }
.line:last-child { margin-bottom: 1em }
.cw-named { white-space: nowrap }
.cw-red { color: #b3261e }
""")


def worksheet(lesson: Lesson, path: FilePath, *, key: FilePath | None = None) -> None:
    """Write the lesson as an HTML page to print and, if `key` is given, its answers as another."""
    if not isinstance(lesson, Lesson):
        raise CastleError(f"A Lesson is needed, not {quoted(lesson)}.")
    pages = {as_path(path).resolve(): _sheet(lesson)}
    if key is not None:
        if as_path(key).resolve() in pages:
            raise CastleError("The answer key needs a file of its own.")
        pages[as_path(key).resolve()] = _key(lesson)
    for place, page in pages.items():
        write_atomically(place, page)


def _page(title: str, *content: Content) -> str:
    head = tag("head", tag("meta", charset="utf-8"), tag("title", title), tag("style", _STYLE))
    body = tag("body", tag("h1", title), content)
    return f"<!DOCTYPE html>\n{tag('html', head, body, lang='en')}\n"


def _sheet(lesson: Lesson) -> str:
    first = lesson.steps[0].position.variant
    uniform = all(step.position.variant == first for step in lesson.steps)
    rules = " ".join(rule_sentences(first)) if uniform else None
    return _page(
        lesson.title,
        tag("p", "Name: ", "_" * 36, " Date: ", "_" * 16),
        rules and tag("p", tag("strong", f"{first}. "), rules, class_="note"),
        tag(
            "p",
            "Write a move as the row it leaves and the row it goes to, as in 3-1. Write 3-f for a "
            "move to a foundation, f2-3 for one back from it, and 3-1x2 for a run of two cards.",
            class_="note",
        ),
        _sections(lesson, answers=False),
    )


def _key(lesson: Lesson) -> str:
    return _page(f"{lesson.title}: answer key", _sections(lesson, answers=True))


def _sections(lesson: Lesson, *, answers: bool) -> Iterator[Markup]:
    chapter = ""
    for number, step in enumerate(lesson.steps, 1):
        exercise = step.exercise
        if answers and exercise is None:
            continue
        if step.chapter not in ("", chapter):
            yield tag("h2", chapter := step.chapter)
        with prefixed(step_name(number, step.title)):
            parts = _answer(step, exercise) if answers and exercise else _question(step, exercise)
        picture, words, answer = parts
        variant = step.position.variant
        heading = tag("h3", f"{number}. {step.title}"), tag("p", str(variant), class_="rules")
        if variant.table == "wings":
            yield tag("section", picture, heading, words, answer)
        else:
            yield tag("section", heading, words, picture, answer, class_="wide")


def _goal(exercise: Exercise) -> Markup:
    return tag("p", tag("strong", Markup(plain_html(exercise.words))))


def _question(step: Step, exercise: Exercise | None) -> tuple[Markup, Markup, Markup]:
    """The picture, the words, and room for the answer."""
    arrows = [line[0] for line in step.arrows]
    picture = position_svg(step.position, highlights=step.highlights, arrows=arrows, paper=True)
    words = markup(Markup(markdown_html(step.text)), _goal(exercise) if exercise else None)
    if exercise is None:
        room = markup()
    elif exercise.kind == "question":
        room = tag("p", "☐ Yes\u2003☐ No")
    else:
        moves = exercise.move_limit or 2 * sum(map(len, step.position.rows))
        room = markup([tag("div", class_="line")] * min(8, -(-moves // _MOVES_TO_A_LINE)))
    return image(picture), words, room


def _answer(step: Step, exercise: Exercise) -> tuple[Markup, Markup, Markup]:
    """The picture, the goal, and one answer."""
    solution = step.solution()
    explanation = Markup(markdown_html(step.explanation))
    if exercise.kind == "question":
        picture = position_svg(step.position, paper=True)
        answer = tag("p", f"{solution.capitalize()}.")
        return image(picture), _goal(exercise), markup(answer, explanation)
    moves = replay(step.position, solution).moves
    only = isinstance(exercise.goal, KeepWin) and exercise.goal.only_move
    in_words = describe_line(step.position, moves) if len(moves) <= _MOST_MOVES_IN_WORDS else []
    answer = markup(
        tag("p", "Answer: " if only else "One answer: ", tag("strong", _unbroken(solution))),
        tag("ol", (tag("li", Markup(plain_html(move))) for move in in_words)) if in_words else None,
        explanation,
        (
            tag("p", f"A likely mistake is {play}. ", Markup(plain_html(comment)), class_="note")
            for play, comment in step.mistakes.items()
        ),
    )
    picture = position_svg(step.position, arrows=moves[:1], paper=True)
    return image(picture), _goal(exercise), answer


def _unbroken(moves: str) -> Iterator[Content]:
    for move in moves.split():
        yield tag("span", move, class_="cw-named"), " "
