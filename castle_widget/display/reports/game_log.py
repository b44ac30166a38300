"""A player's record as tables in a cell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median
from typing import Any

from ...coach.grades import DIFFICULTIES
from ...game_log import LogEntry
from ...keeping.log import GameLog
from ...keeping.record import grade_of, outcome, restarted_after
from ...model.drawing import html_of
from ...model.wording import counted
from ..blocks import badge, data_table, folded, headline, image, muted, paragraph, report
from ..elements import Content, tag
from ..palette import Tone
from ..svg.charts import Series, line_chart

Records = Sequence[dict[str, Any]]

_RECENT = 10
_SPELL = 20
"""The chart gives the share won of this many games at a time."""
_WINNABLE = "won", "thrown away"
_GRADES = (*DIFFICULTIES, "unwinnable")
_RESULTS: dict[str, tuple[str, Tone]] = {
    "won": ("won", "good"),
    "thrown away": ("thrown away", "bad"),
    "unwinnable": ("unwinnable", "neutral"),
    "unknown": ("not won", "neutral"),
}


@html_of.register(GameLog)
def game_log_html(log: GameLog) -> str:
    """The score, a chart of progress, a table by game and grade, and the last few games."""
    entries = [entry for entry in log._book.entries() if entry.played]
    records: Records = [entry.record | {"grade": grade_of(entry)} for entry in entries]
    if not records:
        return report(
            headline("No games yet"),
            paragraph("A game is logged when a board finishes it, or leaves it with moves played."),
        )
    now, best = _streaks(records)
    wins = sum(record["won"] for record in records)
    headers = "Game", "Won", "Without help", "With help", "Streak", "Best streak", "Time", "Moves"
    return report(
        headline(f"{wins:,} of {counted(len(records), 'game')} won"),
        paragraph(f"Wins in a row: {now:,} now, and {best:,} at best."),
        _progress(entries),
        _scrolling(data_table(headers, _summaries(records), numeric=range(1, 8))),
        paragraph(muted("Time and moves are the medians of the wins.")),
        folded(
            f"The last {counted(min(len(records), _RECENT), 'game')}",
            _scrolling(
                data_table(
                    ("Date", "Game", "Deal", "Grade", "Result", "Help", "Time", "Moves"),
                    map(_listed, entries[: -_RECENT - 1 : -1]),
                    numeric=(2, 6, 7),
                )
            ),
        ),
    )


def _progress(entries: Sequence[LogEntry]) -> Content:
    """Why the other games were not won, and how the share of winnable games won has changed."""
    outcomes: list[str] = [outcome(entry) for entry in entries]
    count, wins = Counter(outcomes), [each == "won" for each in outcomes if each in _WINNABLE]
    losses = {
        "thrown away": "thrown away, since the deal could be won",
        "unwinnable": "that could never be won",
        "unknown": "for which it is unknown whether the deal could be won",
    }
    told = "; ".join(f"{count[name]:,} {words}" for name, words in losses.items() if count[name])
    spells = (wins[max(end - _SPELL, 0) : end] for end in range(1, len(wins) + 1))
    points = [(end, 100 * sum(spell) / len(spell)) for end, spell in enumerate(spells, 1)]
    chart = None
    if len(points) > 1:
        chart = line_chart(
            [Series(f"Share won of the last {_SPELL} winnable games", points)],
            label=f"The share of winnable games won, over time. It ends at {points[-1][1]:.0f}%.",
            x_label="Winnable games played",
            y_span=(0, 100),
            y_unit="%",
        )
    return paragraph(f"Not won: {told}.") if told else None, chart and image(chart)


def _scrolling(table: Content) -> Content:
    return tag("div", table, style="overflow-x:auto")


def _unbroken(text: str) -> Content:
    return tag("span", text, style="white-space:nowrap")


def _summaries(records: Records) -> Iterator[Sequence[Content]]:
    """A line for each game, most played first, and under it one for each grade."""
    games: dict[str, list[dict[str, Any]]] = {}
    for record in records:
        games.setdefault(record["game"], []).append(record)
    for game, played in sorted(games.items(), key=lambda item: -len(item[1])):
        yield tag("strong", game), *_figures(played)
        graded = {grade: [each for each in played if each["grade"] == grade] for grade in _GRADES}
        if any(graded.values()):
            graded["not graded"] = [each for each in played if each["grade"] not in _GRADES]
            for grade, some in graded.items():
                if some:
                    yield tag("span", grade, style="padding-left:1.2em"), *_figures(some)


def _figures(records: Records) -> tuple[Content, ...]:
    wins = [record for record in records if record["won"]]
    times = [record["seconds"] for record in wins if record["seconds"] is not None]
    return (
        _share(records),
        _share([record for record in records if not record["helped"]]),
        _share([record for record in records if record["helped"]]),
        *_streaks(records),
        _clock(median(times) if times else None),
        round(median(record["moves"] for record in wins)) if wins else "–",
    )


def _listed(entry: LogEntry) -> Sequence[Content]:
    record, result = entry.record, outcome(entry)
    return (
        _unbroken(record["ended"][:10]),
        record["game"],
        record["deal"] or "–",
        grade_of(entry) or "–",
        badge(*_RESULTS[result]),
        "yes" if record["helped"] else "no",
        _clock(record["seconds"]),
        record["moves"] or restarted_after(entry),
    )


def _share(records: Records) -> Content:
    wins = sum(record["won"] for record in records)
    return _unbroken(f"{wins:,} of {len(records):,}") if records else "–"


def _streaks(records: Records) -> tuple[int, int]:
    """The number of wins in a row: at the end, and at most."""
    spells = [sum(spell) for _, spell in groupby(record["won"] for record in records)]
    return spells[-1], max(spells)


def _clock(seconds: float | None) -> str:
    if seconds is None:
        return "–"
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
