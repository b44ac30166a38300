"""A class's gradebook, as it shows in a cell and as a page of its own."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from textwrap import shorten

from ...lessons.gradebook import Gradebook
from ...lessons.gradebook.common_mistakes import Mistake
from ...lessons.gradebook.students import Student
from ...lessons.results.scoring import Score
from ...model.drawing import html_of
from ...model.moves import Move
from ...model.wording import counted
from ..blocks import figure, heading, headline, muted, paragraph, report
from ..elements import Content, Markup, markup, tag
from ..palette import TONES
from ..svg.position import position_svg
from .marks import marks_page, outcome_of, outcome_tone

_SIGNS = {"passed": "✓", "failed": "✗", "unfinished": "…", "unknown": "?"}
_LEGEND = (
    "✓ passed, ✗ failed, … unfinished, ? could not be marked, · not tried. A figure gives partial "
    "points, and a small number counts attempts. A question scores on its first answer."
)
_PICTURE_WIDTH = 400
_LONGEST_TITLE = 50


def gradebook_page(book: Gradebook) -> str:
    return marks_page(f"{book.title}: marks", Markup(gradebook_html(book)))


@html_of.register(Gradebook)
def gradebook_html(book: Gradebook) -> str:
    points = [each.points for each in book.students if each.points is not None]
    middle = f", median points {median(points):g}" if points else ""
    notes = list(_notes(book))
    unmarked = (
        f", {len(book.students) - len(points)} not" if len(points) < len(book.students) else ""
    )
    mistakes = {number: _mistake(book, number, each) for number, each in book.mistakes.items()}
    pictured = [shown for number, shown in mistakes.items() if book.mistakes[number].position]
    return report(
        headline(f"{book.title}: {counted(len(points), 'student')} marked{unmarked}{middle}"),
        tag("div", _grid(book), style="overflow-x:auto"),
        paragraph(muted(_LEGEND)),
        (heading("To look into"), notes) if notes else None,
        heading("The commonest mistakes") if mistakes else None,
        tag("div", pictured, style="margin-top:10px") if pictured else None,
        # Above the pictures, whose captions are below them, these would read as their heading.
        [shown for shown in mistakes.values() if shown not in pictured],
    )


def _notes(book: Gradebook) -> Iterator[Markup]:
    """Each note once, after the students whom it concerns. A correction gives many the same."""
    concerned = defaultdict(list)
    for student in book.students:
        for note in student.notes:
            concerned[note].append(student.name)
    by_names = defaultdict(list)
    for note, names in concerned.items():
        by_names[", ".join(names)].append(note)
    for who, notes in by_names.items():
        yield paragraph(tag("strong", who, ": "), " ".join(notes))
    yield from map(paragraph, book.notes)


def _grid(book: Gradebook) -> Markup:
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


def _row(book: Gradebook, student: Student) -> Markup:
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


def _step_name(book: Gradebook, number: int) -> str:
    step = book.steps[number]
    title = step.title or shorten(step.text, _LONGEST_TITLE, placeholder="…")
    return f"Step {number}: {title}" if title else f"Step {number}"


def _mistake(book: Gradebook, number: int, mistake: Mistake) -> Markup:
    wrong, position = mistake.wrong, mistake.position
    did = f"played {wrong}" if isinstance(wrong, Move) else f"first answered “{wrong}”"
    step = book.steps[number]
    why = f"The answer is “{step.answer}”." if step.choices else mistake.reason
    name = tag("strong", _step_name(book, number)), tag("br")
    words = markup(name, f"{counted(mistake.students, 'student')} {did}. ", muted(why))
    if position is None:
        return paragraph(words)
    arrows = [wrong] if isinstance(wrong, Move) else []
    return figure(position_svg(position, arrows=arrows, width=_PICTURE_WIDTH), words)
