"""A class's gradebook, as it shows in a cell and as a page of its own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from textwrap import shorten

from ...lessons.exercise import Mistake
from ...lessons.gradebook.class_marks import ClassMarks
from ...lessons.gradebook.pages import page_of
from ...lessons.gradebook.students import Student
from ...lessons.results.scoring import Score
from ...model.drawing import html_of
from ...model.wording import counted
from ..blocks import figure, heading, headline, muted, paragraph, report
from ..elements import Content, Markup, markup, tag
from ..pages.feedback import marks_page
from ..palette import TONES
from ..svg.position import position_svg
from .marks import outcome_of, outcome_tone

_SIGNS = {"passed": "✓", "failed": "✗", "unfinished": "…", "unknown": "?"}
_LEGEND = (
    "✓ passed, ✗ failed, … unfinished, ? could not be marked, · not tried or not counted. A figure "
    "gives partial points, and a small number counts attempts."
)
_PICTURE_WIDTH = 400
_LONGEST_TITLE = 50


@page_of.register(ClassMarks)
def gradebook_page(book: ClassMarks, title: str) -> str:
    return marks_page(f"{title}: marks", Markup(gradebook_html(book)))


@html_of.register(ClassMarks)
def gradebook_html(book: ClassMarks) -> str:
    points = [each.points for each in book.students if each.points is not None]
    middle = f", median points {median(points):g}" if points else ""
    notes = list(_notes(book))
    unmarked = (
        f", {len(book.students) - len(points)} not" if len(points) < len(book.students) else ""
    )
    mistakes = {number: made for number in book.steps if (made := book.mistakes(number))}
    shown = {number: _mistakes(book, number, made) for number, made in mistakes.items()}
    pictured = [shown.pop(number) for number, made in mistakes.items() if made[0][0].position]
    return report(
        headline(f"{book.title}: {counted(len(points), 'student')} marked{unmarked}{middle}"),
        tag("div", _grid(book), style="overflow-x:auto"),
        paragraph(muted(_LEGEND)),
        (heading("To look into"), notes) if notes else None,
        heading("The commonest mistakes") if mistakes else None,
        tag("div", pictured, style="margin-top:10px") if pictured else None,
        # Above the pictures, whose captions are below them, these would read as their heading.
        shown.values(),
    )


def _notes(book: ClassMarks) -> Iterator[Markup]:
    """The class's notes, and then each other note once, after the students whom it concerns."""
    # A note may hold a line to copy into the lesson, whose formulas Jupyter must not typeset.
    as_typed = {"style": "white-space:pre-wrap", "class_": "tex2jax_ignore mathjax_ignore"}
    yield from (paragraph(tag("span", note, **as_typed)) for note in book.notes)
    concerned = defaultdict(list)
    for student in book.students:
        for note in student.notes:
            concerned[note].append(student.name)
    by_names = defaultdict(list)
    for note, names in concerned.items():
        by_names[", ".join(names)].append(note)
    for who, notes in by_names.items():
        yield paragraph(tag("strong", who, ": "), tag("span", " ".join(notes), **as_typed))


def _grid(book: ClassMarks) -> Markup:
    header = (
        _cell("th", "Student", align="left"),
        _cell("th", "Points", align="right"),
        (_cell("th", number, title=_step_name(book, number)) for number in book.steps),
    )
    passes = (
        _cell("td", sum(bool(_score(each, number).mark) for each in book.students))
        for number in book.steps
    )
    return tag(
        "table",
        tag("thead", tag("tr", header)),
        tag("tbody", (_row(book, student) for student in book.students)),
        tag("tfoot", tag("tr", _cell("th", "Passed", align="left"), _cell("td"), passes)),
        style="border-collapse:separate;border-spacing:2px;table-layout:auto;margin:4px 0",
    )


def _row(book: ClassMarks, student: Student) -> Markup:
    name = student.name, muted(" (see below)") if student.notes else None
    total = "not marked" if student.points is None else f"{student.points:g} / {student.out_of:g}"
    cells = (_score_cell(_score(student, number)) for number in book.steps)
    return tag(
        "tr",
        _cell("td", name, align="left"),
        _cell("td", total, align="right"),
        cells if student.scores else _cell("td", colspan=len(book.steps)),
    )


def _score(student: Student, number: int) -> Score:
    return student.scores.get(number, Score())


def _score_cell(score: Score) -> Markup:
    if score.mark is None:
        return _cell("td", "·", title="Not counted" if score.attempts else "Not tried")
    outcome, attempts = outcome_of(score), len(score.attempts)
    colour = TONES[outcome_tone(outcome)]
    effort = f"{counted(attempts, 'attempt')}, {counted(score.hints, 'hint')}."
    return _cell(
        "td",
        _SIGNS.get(outcome, f"{score.points:.3g}"),
        tag("small", attempts) if attempts > 1 and outcome in _SIGNS else None,
        title=f"{score.mark.reason} {effort}",
        style=f"background-color:{colour};color:#ffffff;border-radius:4px",
    )


def _cell(
    name: str, *content: Content, align: str = "center", style: str = "", **attributes: str | int
) -> Markup:
    shape = f"padding:2px 6px;min-width:16px;line-height:18px;white-space:nowrap;text-align:{align}"
    return tag(name, content, style=f"{shape};{style}", **attributes)


def _step_name(book: ClassMarks, number: int) -> str:
    step = book.steps[number]
    title = step.title or shorten(step.text, _LONGEST_TITLE, placeholder="…")
    return f"Step {number}: {title}" if title else f"Step {number}"


def _mistakes(book: ClassMarks, number: int, made: list[tuple[Mistake, int]]) -> Markup:
    """The commonest mistake with its reason and its picture, and then the next commonest."""
    first, *others = (f"{counted(count, 'student')} {each.did}. " for each, count in made)
    name, commonest = tag("strong", _step_name(book, number)), made[0][0]
    words = markup(name, tag("br"), first, muted(commonest.reason))
    words = markup(words, ((tag("br"), each) for each in others))
    if commonest.position is None:
        return paragraph(words)
    arrows = [commonest.move] if commonest.move else []
    return figure(position_svg(commonest.position, arrows=arrows, width=_PICTURE_WIDTH), words)
