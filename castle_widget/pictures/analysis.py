"""The solver's answer as a report in a cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..coach.narration import Chapter, chapters, counted, describe_line, listed, positions_along
from ..model.moves import Move
from ..model.position import Position, heights_of
from ..model.rulebook import rule_sentences
from ..model.variants import row_word
from ..solver.analysis import Analysis, Verdict
from .blocks import badge, data_table, figure, folded, heading, headline, muted, paragraph, report
from .charts import Series, line_chart
from .geometry import lay_out
from .markup import Markup, markup, tag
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


def analysis_html(analysis: Analysis) -> Markup:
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
    if moves:
        claim = "No win is shorter." if analysis.optimal else "There may be a shorter one."
        yield paragraph(f"A win in {counted(len(moves), 'move')}. {claim}")
        yield from _line(position, moves)
        return
    yield paragraph(analysis.reason)
    if analysis.verdict is Verdict.UNWINNABLE:
        yield from map(paragraph, _proof_in_words(analysis))
    elif analysis.verdict is Verdict.UNKNOWN:
        yield paragraph("It may still be winnable. A larger budget may settle it.")
    yield figure(position_svg(position, highlights=analysis.never_freed))


def _proof_in_words(analysis: Analysis) -> Iterator[str]:
    if analysis.position.status == "stuck":
        return
    if analysis.exhausted:
        yield (
            f"The search ran out of things to try after {counted(analysis.exhausted, 'position')}, "
            "and none of them leads to a win."
        )
    if cards := sorted(set(analysis.never_freed), key=lambda card: card.code):
        names = listed([card.label for card in cards])
        yield f"However you play, you can never free {names} (marked in yellow)."


def _line(start: Position, moves: Sequence[Move]) -> Iterator[Markup]:
    parts = chapters(start, moves)
    positions = positions_along(start, moves)
    yield heading("Key positions")
    yield tag("div", _key_positions(positions, moves, parts))
    yield heading("The line")
    table = _chapter_table(moves, parts)
    yield table if len(parts) <= _MOST_OPEN_CHAPTERS else folded(f"In {len(parts)} stages", table)
    words = (tag("li", sentence) for sentence in describe_line(start, moves))
    yield folded("Every move in words", tag("ol", words))
    yield tag("div", figure(_progress_chart(positions)))


def _key_positions(
    positions: Sequence[Position], moves: Sequence[Move], parts: Sequence[Chapter]
) -> Iterator[Markup]:
    """Where some chapters start, evenly chosen, each with an arrow for its first move."""
    count = min(len(parts), _MOST_PICTURES[positions[0].variant.table])
    chosen = [parts[round(n * (len(parts) - 1) / max(count - 1, 1))] for n in range(count)]
    room = max(len(row) for part in chosen for row in positions[part.start].rows)
    width = round(lay_out(positions[0], room).width * _SMALL)
    for part in chosen:
        drawing = position_svg(
            positions[part.start], width=width, room=room, arrows=[moves[part.start]]
        )
        yield figure(drawing, tag("strong", f"Move {part.start + 1}. "), part.title)


def _chapter_table(moves: Sequence[Move], parts: Sequence[Chapter]) -> Markup:
    def cells(part: Chapter) -> list[str]:
        span = f"{part.start + 1}–{part.stop}" if part.stop > part.start + 1 else str(part.stop)
        texts = (markup(_unbroken(str(move)), " ") for move in moves[part.start : part.stop])
        return [_unbroken(span), part.title, tag("span", texts, style="font-family:monospace")]

    return data_table(["Moves", "Aim", "Play"], map(cells, parts))


def _unbroken(text: str) -> Markup:
    return tag("span", text, style="white-space:nowrap")


def _progress_chart(positions: Sequence[Position]) -> Markup:
    empty_name = f"Empty {row_word(positions[0].variant)}s"
    home = [sum(heights_of(position)) for position in positions]
    empty = [position.rows.count(()) for position in positions]
    first_empty = next(ply for ply, count in enumerate(empty) if count)
    return line_chart(
        [
            Series("Cards home", list(enumerate(home)), stepped=True),
            Series(empty_name, list(enumerate(empty)), stepped=True),
        ],
        label=f"Cards home go from {home[0]} to {home[-1]} in {counted(len(home) - 1, 'move')}. "
        f"{empty_name} first appear after {counted(first_empty, 'move')}.",
        x_label="Moves played",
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
