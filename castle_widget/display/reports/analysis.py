"""The solver's answer as a report in a cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...coach.blockers import Blocker, blockers_of
from ...coach.narration import listed
from ...coach.parts import parts_of
from ...model.cards import SUITS
from ...model.drawing import html_of
from ...model.lines import replay
from ...model.moves import Move
from ...model.position import Position
from ...model.rule_sentences import rule_sentences
from ...model.variants import row_word
from ...model.wording import counted
from ...solver.analysis import Analysis, Verdict
from ..blocks import badge, data_table, figure, folded, heading, headline, muted, paragraph, report
from ..elements import Content, Markup, tag
from ..svg.charts import Series, line_chart
from ..svg.position import position_svg
from .plans import VERDICT_TONES, parts_html

_CHART_WIDTH = 320


@html_of.register(Analysis)
def analysis_html(analysis: Analysis) -> str:
    """The verdict, the line or what was proved, and the effort that it took."""
    variant = analysis.position.variant
    verdict = "Won" if analysis.position.won else analysis.verdict.capitalize()
    rules = tag("ul", (tag("li", sentence) for sentence in rule_sentences(variant)))
    return report(
        headline(badge(verdict, VERDICT_TONES[analysis.verdict]), " ", str(variant)),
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
        yield from _loss(analysis)
        return
    if analysis.verdict is Verdict.UNKNOWN:
        yield paragraph("It may still be winnable. A larger budget may settle it.")
    yield figure(position_svg(position))


def _loss(analysis: Analysis) -> Iterator[Markup]:
    position = analysis.position
    if position.status != "stuck":
        yield paragraph(
            "Cards can still move, but only round in circles or into a dead end. ",
            muted("Positions that the proof need not tell apart count as one."),
        )
    blockers = blockers_of(position, analysis.proof) if analysis.proof else []
    if blockers:
        yield heading("What blocks it ", muted("(marked in yellow)"))
        yield tag("ul", (tag("li", _blocker_in_words(blocker)) for blocker in blockers))
    yield figure(position_svg(position, highlights=[blocker.piece for blocker in blockers]))
    if buried := analysis.never_freed:
        cards = sorted(buried, key=lambda card: (SUITS.index(card.suit), card.rank))
        names = listed([card.label for card in cards])
        yield folded(f"Never freed, however you play: {counted(len(cards), 'card')}", f"{names}.")


def _blocker_in_words(blocker: Blocker) -> Content:
    buries = f", so the {blocker.buried.label} under it is never freed" if blocker.buried else ""
    lacks = listed([f"{place} ({why})" for place, why in blocker.lacks], "or")
    return tag("strong", f"The {blocker.name}"), f" can never move{buries}. It needs {lacks}."


def _line(start: Position, moves: Sequence[Move]) -> Iterator[Markup]:
    parts = tuple(parts_of(start, moves))
    yield heading("The line ", muted("with its moves in an order that serves one aim at a time"))
    yield from parts_html(start, parts)
    yield heading("Progress")
    positions = replay(start, [move for part in parts for move in part.moves]).positions
    home = [sum(position.heights) for position in positions]
    empty = [position.rows.count(()) for position in positions]
    counts = {"Cards home": home, f"Empty {row_word(start.variant)}s": empty}
    yield tag("div", (figure(_chart(name, values)) for name, values in counts.items()))


def _chart(name: str, counts: Sequence[int]) -> str:
    last = len(counts) - 1
    samples = [f"{counts[ply]} at move {ply}" for ply in sorted({last * n // 4 for n in range(5)})]
    return line_chart(
        [Series(name, list(enumerate(counts)), stepped=True)],
        label=f"{name} along the line: {listed(samples)}.",
        x_label="Moves played",
        width=_CHART_WIDTH,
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
        call = tag("code", "trace(game)")
        yield paragraph(muted(call, " draws the search as a tree, for the game that was solved."))


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:,.1f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.01 else 1}f} ms"
