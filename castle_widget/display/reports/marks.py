"""A mark and a learner's results as they show in a cell, and what all pages of marks share."""

from __future__ import annotations

from ...lessons.exercise import Mark
from ...lessons.gradebook.downloads import OWN_PAGE
from ...lessons.results import Results, StepResult, progress_of, summary
from ...lessons.results.feedback import FIRST_ANSWER
from ...lessons.results.scoring import Score
from ...model.drawing import html_of
from ..blocks import badge, data_table, headline, muted, page, paragraph, report
from ..elements import Content, Markup, tag
from ..palette import Tone

_PARTLY = "partly met"
_TONES: dict[str, Tone] = {"passed": "good", "failed": "bad", "unknown": "warn", _PARTLY: "warn"}
_STYLE = """
body { max-width: 840px; margin: 2em auto; padding: 0 16px; color: #1b1b1b; background: #fff;
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: break-word }
h1 { margin: 0; font-size: 1.6em }
h2 { display: flex; gap: 4px 10px; flex-wrap: wrap; align-items: baseline; margin: 0 0 6px;
  font-size: 1.1em }
h2 span { font-size: .85em; font-weight: normal }
h2 .points { margin-left: auto; white-space: nowrap }
section { display: flow-root; margin-top: 16px; padding-top: 14px; border-top: 1px solid #8886 }
p, ul, ol { margin: 6px 0 }
code, pre { font: 13px/1.4 Menlo, Consolas, monospace }
pre { margin: 6px 0; padding: 8px 10px; overflow-x: auto; background: #8882; border-radius: 4px }
.games td { white-space: nowrap }
.note { padding-left: 10px; border-left: 3px solid #b26a00 }
.cw-named { white-space: nowrap }
.cw-red { color: #b3261e }
@media screen and (prefers-color-scheme: dark) {
  body { color: #e6e6e6; background: #161616 }
  .cw-red { color: #ff8a80 }
  a { color: #8ab4f8 }
}
@media print { * { print-color-adjust: exact } section { break-inside: avoid } }
"""


def outcome_tone(outcome: str) -> Tone:
    return _TONES.get(outcome, "neutral")


def outcome_of(score: Score) -> str:
    """The word for how a step went. A failure that earned partial points is not called one."""
    if score.mark is None:
        return "not counted" if score.attempts else "not tried"
    return _PARTLY if score.points and score.mark.outcome == "failed" else score.mark.outcome


def marks_page(title: str, *content: Content) -> str:
    return page(title, content, style=_STYLE, generator=OWN_PAGE)


@html_of.register(Mark)
def mark_html(mark: Mark) -> str:
    return report(paragraph(badge(mark.outcome, outcome_tone(mark.outcome)), " ", mark.reason))


@html_of.register(Results)
def results_html(results: Results) -> str:
    records, path = results.records, progress_of(results).path
    rows = [
        (
            record["step"],
            record["title"] or record["goal"],
            _outcome_badge(record),
            _points(record),
            record["attempts"],
            record["hints"],
            record["undos"],
        )
        for record in records
        if record["attempts"] or record["hints"]
    ]
    headers = "Step", "Exercise", "Outcome", "Points", "Attempts", "Hints", "Undos"
    table = data_table(headers, rows, numeric=(0, 3, 4, 5, 6))
    notes = dict.fromkeys(record["note"] for record in records)
    unsaved = 'To keep results in a file to hand in, use .resume("progress.json") on the lesson.'
    return report(
        headline(f"{results.student}: " if results.student else "", summary(records)),
        tag("div", table, style="overflow-x:auto") if rows else None,
        (paragraph(note) for note in notes if note),
        paragraph(muted(unsaved if path is None else f"Progress is kept in {path.name}.")),
    )


def _points(record: StepResult) -> str:
    earned = "?" if record["outcome"] == "recorded" else f"{record['points']:g}"
    return f"{earned} / {record['out_of']:g}"


def _outcome_badge(record: StepResult) -> Markup:
    if FIRST_ANSWER in record["note"]:
        return badge("right on a later try", "neutral")
    outcome = _PARTLY if record["points"] and record["outcome"] == "failed" else record["outcome"]
    return badge(outcome, outcome_tone(outcome))
