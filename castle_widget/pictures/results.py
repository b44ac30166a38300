"""A learner's results, and one mark, as they show in a cell."""

from __future__ import annotations

from ..lessons.exercise import Mark
from ..lessons.results import Results, summary
from .blocks import badge, data_table, headline, muted, paragraph, report
from .palette import Tone

OUTCOME_TONES: dict[str, Tone] = {"passed": "good", "failed": "bad", "unknown": "warn"}


def mark_html(mark: Mark) -> str:
    tone = OUTCOME_TONES.get(mark.outcome, "neutral")
    return report(paragraph(badge(mark.outcome, tone), " ", mark.reason))


def results_html(results: Results) -> str:
    records, path = results.records, results.progress.path
    rows = (
        (
            record["step"],
            record["title"] or record["goal"],
            badge(record["outcome"], OUTCOME_TONES.get(record["outcome"], "neutral")),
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
