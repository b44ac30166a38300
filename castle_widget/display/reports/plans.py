"""A plan as a cell shows it: some of its positions, and its parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate

from ...coach.hints import hint_from
from ...coach.narration import describe_line
from ...coach.parts import Part
from ...coach.plans import Plan
from ...model.drawing import html_of
from ...model.lines import replay
from ...model.moves import FOUNDATION
from ...model.position import Position
from ...model.wording import counted
from ...solver import Verdict
from ..blocks import badge, data_table, figure, folded, heading, headline, muted, paragraph, report
from ..elements import Markup, markup, tag
from ..palette import Tone
from ..svg.geometry import lay_out
from ..svg.position import position_svg

VERDICT_TONES: dict[Verdict, Tone] = {
    Verdict.WINNABLE: "good",
    Verdict.UNWINNABLE: "bad",
    Verdict.UNKNOWN: "neutral",
}
_MOST_PICTURES = {"wings": 6, "columns": 4}
_SMALL = 0.7
"""Pixels for each unit of the table's geometry. Any smaller, and a card's index is hard to read."""
_OPEN_PARTS = 10


@html_of.register(Plan)
def plan_html(plan: Plan) -> str:
    """The verdict and, if there is a win, its parts and key positions."""
    verdict = "Won" if plan.position.won else plan.verdict.capitalize()
    title = headline(badge(verdict, VERDICT_TONES[plan.verdict]), " ", str(plan.position.variant))
    if not plan.moves:
        return report(title, paragraph(hint_from(plan).text))
    size = f"{counted(len(plan.moves), 'move')} in {counted(len(plan.parts), 'part')}."
    return report(title, paragraph(muted(size)), parts_html(plan.position, plan.parts))


def parts_html(start: Position, parts: Sequence[Part]) -> Iterator[Markup]:
    """The first parts in the open and the others folded away, then a few of them pictured."""
    moves, positions = replay(start, [move for part in parts for move in part.moves])
    plies = accumulate((len(part.moves) for part in parts), initial=0)
    numbered = list(zip(plies, parts, strict=False))
    shown = len(parts) if len(parts) <= _OPEN_PARTS + 2 else _OPEN_PARTS
    yield _parts_table(numbered[:shown])
    if later := numbered[shown:]:
        yield folded(f"The other {len(later)} parts", _parts_table(later))
    words = (tag("li", sentence) for sentence in describe_line(start, moves))
    yield folded("Every move in words", tag("ol", words))

    telling = [each for each in numbered if each[1].moves[0].target.kind is not FOUNDATION]
    longest = sorted(telling or numbered, key=lambda each: -len(each[1].moves))
    pictured = sorted(longest[: _MOST_PICTURES[start.variant.table]], key=lambda each: each[0])
    layout = lay_out(*(positions[ply] for ply, _ in pictured))
    width = round(layout.width * _SMALL)

    def key_position(ply: int, part: Part) -> Markup:
        drawing = position_svg(positions[ply], width=width, layout=layout, arrows=part.moves[:1])
        return figure(drawing, tag("strong", f"Move {ply + 1}. "), part.text)

    yield heading("Key positions")
    yield tag("div", (key_position(ply, part) for ply, part in pictured))


def _parts_table(numbered: Sequence[tuple[int, Part]]) -> Markup:
    def cells(ply: int, part: Part) -> list[str]:
        span = f"{ply + 1}–{ply + len(part.moves)}" if len(part.moves) > 1 else str(ply + 1)
        texts = (markup(_unbroken(str(move)), " ") for move in part.moves)
        return [_unbroken(span), part.text, tag("span", texts, style="font-family:monospace")]

    return data_table(["Moves", "Aim", "Play"], (cells(ply, part) for ply, part in numbered))


def _unbroken(text: str) -> Markup:
    return tag("span", text, style="white-space:nowrap")
