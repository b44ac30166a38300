"""Marks as they show in a cell: one mark, a learner's results, and a class's gradebook."""

from __future__ import annotations

from statistics import median

from ..lessons.exercise import Mark
from ..lessons.gradebook import Gradebook, Mistake, Score, Student
from ..lessons.results import Results, summary
from ..model.moves import Move
from ..model.wording import counted
from .blocks import badge, data_table, figure, heading, headline, muted, paragraph, report
from .markup import Content, Markup, markup, tag
from .palette import TONES, Tone
from .position import position_svg

_OUTCOME_TONES: dict[str, Tone] = {"passed": "good", "failed": "bad", "unknown": "warn"}
_SIGNS = {"passed": "✓", "failed": "✗", "unfinished": "…", "unknown": "?"}
_LEGEND = (
    "✓ passed, ✗ failed, … unfinished, ? could not be marked, · not tried. A small number counts "
    "attempts. A question scores on its first answer."
)
_PICTURE_WIDTH = 400


def mark_html(mark: Mark) -> str:
    tone = _OUTCOME_TONES.get(mark.outcome, "neutral")
    return report(paragraph(badge(mark.outcome, tone), " ", mark.reason))


def results_html(results: Results) -> str:
    records, path = results.records, results.progress.path
    rows = (
        (
            record["step"],
            record["title"] or record["goal"],
            badge(record["outcome"], _OUTCOME_TONES.get(record["outcome"], "neutral")),
            record["attempts"],
            record["hints"],
            record["undos"],
        )
        for record in records
        if record["attempts"] or record["hints"]
    )
    headers = "Step", "Exercise", "Outcome", "Attempts", "Hints", "Undos"
    unsaved = 'Progress is not being saved. To keep it, use .resume("progress.json") on the lesson.'
    return report(
        headline(f"{results.student}: " if results.student else "", summary(records)),
        data_table(headers, tried, numeric=(0, 3, 4, 5)) if (tried := list(rows)) else None,
        paragraph(muted(unsaved if path is None else f"Progress is kept in {path.name}.")),
    )


def gradebook_html(book: Gradebook) -> str:
    points = [each.points for each in book.students if each.points is not None]
    middle = f", median points {median(points):g}" if points else ""
    notes = [
        paragraph(tag("strong", student.hand_in.student, ": "), " ".join(student.notes))
        for student in book.students
        if student.notes
    ]
    mistakes = {number: _mistake(book, number, each) for number, each in book.mistakes.items()}
    pictured = [shown for number, shown in mistakes.items() if book.mistakes[number].position]
    return report(
        headline(f"{book.title}: {counted(len(points), 'student')} marked{middle}"),
        tag("div", _grid(book), style="overflow-x:auto"),
        paragraph(muted(_LEGEND)),
        (heading("To look into"), notes) if notes else None,
        heading("The commonest mistakes") if mistakes else None,
        tag("div", pictured, style="margin-top:10px") if pictured else None,
        # Above the pictures, whose captions are below them, these would read as their heading.
        [shown for shown in mistakes.values() if shown not in pictured],
    )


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
    name = student.hand_in.student, muted(" (see below)") if student.notes else None
    total = "not marked" if student.points is None else f"{student.points:g} / {student.out_of:g}"
    cells = (_score_cell(_score(student, number)) for number in book.steps)
    return tag(
        "tr",
        _cell("td", name, align="left"),
        _cell("td", total, align="right"),
        cells if student.scores else _cell("td", colspan=len(book.steps)),
    )


def _score(student: Student, number: int) -> Score:
    return student.scores.get(number, Score(0, None, 0, 0))


def _score_cell(score: Score) -> Markup:
    if score.mark is None:
        return _cell("td", "·", title="Not tried")
    colour = TONES[_OUTCOME_TONES.get(score.mark.outcome, "neutral")]
    effort = f"{counted(score.attempts, 'attempt')}, {counted(score.hints, 'hint')}."
    return _cell(
        "td",
        _SIGNS[score.mark.outcome],
        tag("small", score.attempts) if score.attempts > 1 else None,
        title=f"{score.mark.reason} {effort}",
        style=f"background-color:{colour};color:#ffffff;border-radius:4px",
    )


def _cell(
    name: str, *content: Content, align: str = "center", style: str = "", **attributes: str | int
) -> Markup:
    shape = f"padding:2px 6px;min-width:16px;line-height:18px;white-space:nowrap;text-align:{align}"
    return tag(name, content, style=f"{shape};{style}", **attributes)


def _step_name(book: Gradebook, number: int) -> str:
    title = book.steps[number].title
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
