"""A survey as a report in a cell: counts, interval, convergence and line lengths."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median

from ...model.drawing import html_of
from ...model.variants import pack_of
from ...model.wording import counted
from ...players.referee import FORGOT_RETURN
from ...surveys.records import PlayerRecord
from ...surveys.summary import (
    Survey,
    cost_in_words,
    counted_plays,
    interval,
    interval_in_words,
    lengths_in_words,
    line_lengths,
    never_moved,
    outcome_counts,
    progress_in_words,
    share_in_words,
    wins_in_words,
)
from ..blocks import data_table, figure, folded, heading, headline, muted, paragraph, report
from ..elements import Markup, tag
from ..svg.charts import Series, bar_chart, line_chart

_POINTS = 120
_MOST_BARS = 30
_MOST_BARS_OF_CARDS = 52
_MOST_PROBLEMS = 10


@html_of.register(Survey)
def survey_html(result: Survey) -> str:
    """The report that a survey shows in a cell."""
    can_be_won = "are known to be winnable" if result.unknown else "can be won"
    counts = {"winnable": result.winnable, "unwinnable": result.unwinnable}
    unknowns = " Unknown deals count as lost at its low end and as won at its high end."
    return report(
        headline(
            f"{result.variant}: {share_in_words(result)} of "
            f"{counted(len(result.records), 'deal')} {can_be_won}"
        ),
        paragraph(
            f"The 95% interval for all deals is {interval_in_words(result.interval)}.",
            unknowns if result.unknown else None,
            " ",
            muted(f"CPU time: {cost_in_words(result)}."),
        ),
        _shares("Verdict", counts | {"unknown": result.unknown}),
        tag("div", _convergence(result), _lengths(result), style="margin-top:12px"),
        _player(result),
    )


def _shares(title: str, counts: dict[str, int]) -> Markup:
    total = sum(counts.values())
    rows = ([name.capitalize(), f"{n:,}", f"{n / total:.2%}"] for name, n in counts.items())
    return data_table([title, "Deals", "Share"], rows, numeric={1, 2})


def _convergence(result: Survey) -> Markup:
    total = len(result.records)
    # The first few deals swing widely, and would flatten the rest.
    stops = {math.ceil(total * step / _POINTS) for step in range(_POINTS // 20, _POINTS + 1)}
    tally: Counter[str] = Counter()
    winnable, won, band = [], [], []
    for count, record in enumerate(result.records, 1):
        tally[record.verdict] += 1
        tally["won"] += isinstance(record, PlayerRecord) and record.outcome == "won"
        if count in stops:
            low, high = interval(tally["winnable"], tally["unwinnable"], tally["unknown"])
            band.append((count, 100 * low, 100 * high))
            winnable.append((count, 100 * tally["winnable"] / count))
            won.append((count, 100 * tally["won"] / count))
    series = [Series("Winnable", winnable)]
    floor, ceiling = min(low for _, low, _ in band), max(high for _, _, high in band)
    if result.player:
        series.append(Series("Won by the player", won))
        floor = 0
    drawing = line_chart(
        series,
        label=f"The share of winnable deals ends at {winnable[-1][1]:.1f}%.",
        x_label="Deals surveyed",
        y_span=(floor, ceiling),
        y_unit="%",
        band=band,
    )
    return figure(drawing, "The share so far, with its 95% interval shaded.")


def _lengths(result: Survey) -> Markup | None:
    lengths = line_lengths(result)
    if not lengths:
        return None
    words = f"Winning lines: {lengths_in_words(lengths)}."
    width = math.ceil((max(lengths) - min(lengths) + 1) / _MOST_BARS)
    return _histogram(lengths, width, words, "Winnable deals", "Moves in the line found")


def _histogram(
    values: Sequence[int], width: int, words: str, title: str, x_label: str, top: int | None = None
) -> Markup:
    """Bars of that width, over the words. With `top`, the axis runs from 0 to that value's bar."""
    bins = Counter(value // width * width for value in values)
    bars = [(start, start + width, count) for start, count in sorted(bins.items())]
    span = None if top is None else (0, top + width)
    return figure(bar_chart(bars, label=words, title=title, x_label=x_label, x_span=span), words)


def _progress(result: Survey) -> Iterator[Markup]:
    """How far the player got and at what cost, which tells apart two players that never win."""
    if not (counts := counted_plays(result)):
        return
    homes, tries = zip(*counts, strict=True)
    without = len(result.records) - len(counts)
    yield paragraph(
        f"On average it had {progress_in_words(result)}.",
        muted(f" This leaves out {counted(without, 'deal')} with no counts.") if without else None,
    )
    # Every player's chart spans the whole pack, so that two of them can be compared by eye.
    pack = pack_of(result.variant).total()
    width = math.ceil(pack / _MOST_BARS_OF_CARDS)
    words = f"Cards home: median {median(homes):g}, from {min(homes)} to {max(homes)}."
    x_label = "Cards home when the player's game ended"
    figures = [_histogram(homes, width, words, "Deals", x_label, top=pack)]
    if most := max(tries):
        words = f"Moves tried: median {median(tries):,.0f}, from {min(tries):,} to {most:,}."
        width = math.ceil((most + 1) / _MOST_BARS)
        x_label = "Moves that the player tried"
        figures.append(_histogram(tries, width, words, "Deals", x_label, top=most))
    yield tag("div", figures, style="margin-top:8px")


def _player(result: Survey) -> Iterator[Markup]:
    if result.won_interval is None:
        return
    yield heading(f"{result.player} {wins_in_words(result)}")
    yield paragraph(
        f"It wins {interval_in_words(result.won_interval)} of all deals (95% interval)."
    )
    if never_moved(result):
        yield paragraph(f"It gave up on every deal without a move. {FORGOT_RETURN}")
    yield from _progress(result)
    yield _shares("Outcome", outcome_counts(result))
    if problems := result.problems:
        # Loops are listed last, since they are common and tell the author least.
        shown = sorted(problems, key=lambda play: play.outcome == "looped")[:_MOST_PROBLEMS]
        rest = len(problems) - len(shown)
        yield folded(
            f"Problems on {counted(len(problems), 'deal')}",
            data_table(["Deal", "Problem"], ([play.deal, play.problem] for play in shown)),
            paragraph(muted(f"And {rest:,} more, in .problems.")) if rest else None,
        )
