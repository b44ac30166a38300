"""A learner's results as a table in a cell."""

from __future__ import annotations

from ..lessons.results import Results, summary
from .blocks import badge, data_table, headline, report
from .palette import Tone

_TONES: dict[str, Tone] = {"passed": "good", "failed": "bad", "unknown": "warn"}


def results_html(results: Results) -> str:
    records = results.records
    rows = (
        (
            record["step"],
            record["title"] or record["goal"],
            badge(record["outcome"], _TONES.get(record["outcome"], "neutral")),
            record["attempts"],
            record["hints"],
            record["undos"],
        )
        for record in records
        if record["attempts"] or record["hints"]
    )
    headers = "Step", "Exercise", "Outcome", "Attempts", "Hints", "Undos"
    return report(
        headline(f"{results.student}: " if results.student else "", summary(records)),
        data_table(headers, tried, numeric=(0, 3, 4, 5)) if (tried := list(rows)) else None,
    )
