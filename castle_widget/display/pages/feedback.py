"""One student's feedback page. It has only words that were written for that student."""

from __future__ import annotations

from ...lessons.gradebook.downloads import OWN_PAGE
from ...lessons.gradebook.pages import page_of
from ...lessons.gradebook.students import Student
from ...lessons.results.scoring import Score
from ...lessons.step import Step
from ..blocks import badge, muted, page
from ..elements import Content, Markup, tag
from ..reports.marks import outcome_of, outcome_tone
from .marked_step import feedback_on
from .parts import TEXT_STYLE, parts_html

_STYLE = """
body { max-width: 840px; margin: 2em auto; padding: 0 16px; color: #1b1b1b; background: #fff;
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: break-word }
h1 { margin: 0; font-size: 1.6em }
h2 { display: flex; gap: 4px 10px; flex-wrap: wrap; align-items: baseline; margin: 0 0 6px;
  font-size: 1.1em }
h2 span { font-size: .85em; font-weight: normal }
h2 .points { margin-left: auto; white-space: nowrap }
section { display: flow-root; margin-top: 16px; padding-top: 14px; border-top: 1px solid #8886 }
code, pre { font: 13px/1.4 Menlo, Consolas, monospace }
pre { margin: 6px 0; padding: 8px 10px; overflow-x: auto; background: #8882; border-radius: 4px }
.aside { opacity: .75 }
.note { padding-left: 10px; border-left: 3px solid #b26a00 }
@media screen and (prefers-color-scheme: dark) {
  body { color: #e6e6e6; background: #161616 }
  .cw-red { color: #ff8a80 }
  a { color: #8ab4f8 }
}
@media print { * { print-color-adjust: exact } section { break-inside: avoid } }
"""


def marks_page(title: str, *content: Content) -> str:
    return page(title, content, style=TEXT_STYLE + _STYLE, generator=OWN_PAGE)


@page_of.register(Student)
def feedback_page(student: Student, title: str) -> str:
    if (progress := student.progress) is None:
        body: Content = tag("p", "Not marked. ", _why_unmarked(student), class_="note")
    else:
        title = progress.title
        body = (
            tag("p", tag("strong", f"{student.points:g} of {student.out_of:g} points")),
            (_section(n, progress.steps[n - 1], score) for n, score in student.scores.items()),
        )
    heading = tag("h1", student.name), tag("p", muted("Feedback on ", title))
    return marks_page(f"{title}: feedback for {student.name}", heading, body)


def _why_unmarked(student: Student) -> str:
    """The teacher's note is not shown, since it may give them advice or name someone else."""
    found = student.hand_in.found
    if found.is_missing:
        return "No results file of yours was found. It is the file that the lesson saves to."
    if found.saved is None:
        return "What you handed in could not be read."
    return "The results that you handed in do not fit the lesson that was set for you."


def _section(number: int, step: Step, score: Score) -> Markup:
    outcome = outcome_of(score)
    heading = tag(
        "h2",
        f"Step {number}" + (f": {step.title}" if step.title else ""),
        badge(outcome, outcome_tone(outcome)),
        tag("span", f"{score.points:g} of {step.points:g}", class_="points"),
    )
    return tag("section", heading, parts_html(feedback_on(step, score)))
