"""A mark and a learner's results as they show in a cell, and what all pages of marks share."""

from __future__ import annotations

from ...lessons.exercise import Mark
from ...lessons.results import Results, StepResult, progress_of, summary
from ...lessons.results.scoring import FIRST_ANSWER, Score
from ...model.drawing import html_of
from ..blocks import badge, data_table, headline, muted, paragraph, report
from ..elements import Markup, tag
from ..palette import Tone

_PARTLY = "partly met"
_TONES: dict[str, Tone] = {"passed": "good", "failed": "bad", "unknown": "warn", _PARTLY: "warn"}


def outcome_tone(outcome: str) -> Tone:
    """The colour in which an outcome is shown."""
    return _TONES.get(outcome, "neutral")


def outcome_of(score: Score) -> str:
    """The word for how a step went. A failure that earned partial points is not called one."""
    if score.mark is None:
        return "not counted" if score.attempts else "not tried"
    return _PARTLY if score.points and score.mark.outcome == "failed" else score.mark.outcome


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
