"""The solver's answer as a report in a cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..coach.narration import Chapter, chapters, describe_line, listed, positions_along
from ..model.cards import SUITS
from ..model.moves import Move
from ..model.position import Position, heights_of
from ..model.rulebook import rule_sentences
from ..model.variants import row_word
from ..model.wording import counted
from ..solver.analysis import Analysis, Verdict
from .blocks import badge, data_table, figure, folded, heading, headline, muted, paragraph, report
from .charts import Series, line_chart
from .geometry import lay_out
from .markup import Content, Markup, markup, tag
from .palette import Tone
from .position import position_svg

_TONES: dict[Verdict, Tone] = {
    Verdict.WINNABLE: "good",
    Verdict.UNWINNABLE: "bad",
    Verdict.UNKNOWN: "neutral",
}
_MOST_PICTURES = {"wings": 6, "columns": 4}
_SMALL = 0.7
"""Pixels to a unit of the table: about the least at which an index reads at a glance."""
_MOST_OPEN_CHAPTERS = 12


def analysis_html(analysis: Analysis) -> str:
    """The verdict, the line or what was proved, and the effort that it took."""
    variant = analysis.position.variant
    rules = tag("ul", (tag("li", sentence) for sentence in rule_sentences(variant)))
    return report(
        headline(badge(analysis.verdict.capitalize(), _TONES[analysis.verdict]), " ", str(variant)),
        _findings(analysis),
        _effort(analysis),
        folded("The rules that this verdict holds for", rules),
    )


def _findings(analysis: Analysis) -> Iterator[Markup]:
    position, moves = analysis.position, analysis.moves
    yield paragraph(analysis.reason)
    if moves:
        yield from _line(position, moves)
        return
    if analysis.verdict is Verdict.UNWINNABLE:
        yield from map(paragraph, _proof_in_words(analysis))
    elif analysis.verdict is Verdict.UNKNOWN:
        yield paragraph("It may still be winnable. A larger budget may settle it.")
    yield figure(position_svg(position, highlights=analysis.never_freed))


def _proof_in_words(analysis: Analysis) -> Iterator[Content]:
    if analysis.position.status != "stuck":
        yield (
            "Cards can still move, but only round in circles or into a dead end. ",
            muted("Positions that the proof need not tell apart count as one."),
        )
    if buried := analysis.never_freed:
        cards = sorted(buried, key=lambda card: (SUITS.index(card.suit), card.rank))
        names = listed([card.label for card in cards])
        yield tag("strong", "Never freed, however you play "), f"(marked in yellow): {names}."


def _line(start: Position, moves: Sequence[Move]) -> Iterator[Markup]:
    parts = chapters(start, moves)
    positions = positions_along(start, moves)
    pictured = _evenly_chosen(parts, _MOST_PICTURES[start.variant.table])
    series = [positions[part.start] for part in pictured]
    width = round(lay_out(*series).width * _SMALL)

    def key_position(part: Chapter) -> Markup:
        arrows = [moves[part.start]]
        drawing = position_svg(positions[part.start], width=width, among=series, arrows=arrows)
        return figure(drawing, tag("strong", f"Move {part.start + 1}. "), part.title)

    yield heading("Key positions")
    yield tag("div", map(key_position, pictured))
    yield heading("The line")
    table = _chapter_table(moves, parts)
    yield table if len(parts) <= _MOST_OPEN_CHAPTERS else folded(f"In {len(parts)} stages", table)
    words = (tag("li", sentence) for sentence in describe_line(start, moves))
    yield folded("Every move in words", tag("ol", words))
    yield heading("Progress")
    home = [sum(heights_of(position)) for position in positions]
    empty = [position.rows.count(()) for position in positions]
    counts = {"Cards home": home, f"Empty {row_word(start.variant)}s": empty}
    yield tag("div", (figure(_chart(name, values, width)) for name, values in counts.items()))


def _evenly_chosen(parts: Sequence[Chapter], most: int) -> Sequence[Chapter]:
    if len(parts) <= most:
        return parts
    return [parts[round(n * (len(parts) - 1) / (most - 1))] for n in range(most)]


def _chapter_table(moves: Sequence[Move], parts: Sequence[Chapter]) -> Markup:
    def cells(part: Chapter) -> list[str]:
        span = f"{part.start + 1}–{part.stop}" if part.stop > part.start + 1 else str(part.stop)
        texts = (markup(_unbroken(str(move)), " ") for move in moves[part.start : part.stop])
        return [_unbroken(span), part.title, tag("span", texts, style="font-family:monospace")]

    return data_table(["Moves", "Aim", "Play"], map(cells, parts))


def _unbroken(text: str) -> Markup:
    return tag("span", text, style="white-space:nowrap")


def _chart(name: str, counts: Sequence[int], width: int) -> str:
    last = len(counts) - 1
    samples = [f"{counts[ply]} at move {ply}" for ply in sorted({last * n // 4 for n in range(5)})]
    return line_chart(
        [Series(name, list(enumerate(counts)), stepped=True)],
        label=f"{name} along the line: {listed(samples)}.",
        x_label="Moves played",
        width=min(max(width, 280), 460),
    )


def _effort(analysis: Analysis) -> Iterator[Markup]:
    total = f"{counted(analysis.nodes, 'position')} in {_duration(analysis.seconds)}"
    yield heading("Effort ", muted(total))
    if analysis.stages:
        yield data_table(
            ["Search", "Positions", "Time", "Outcome"],
            (
                [stage.name, f"{stage.nodes:,}", _duration(stage.seconds), stage.outcome]
                for stage in analysis.stages
            ),
            numeric={1, 2},
        )


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.01 else 1}f} ms"
