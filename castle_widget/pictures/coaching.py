"""Move ratings and game reviews, as a cell shows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ..coach.narration import describe_move
from ..coach.ratings import Ratings
from ..coach.reviews import Outcome, Review
from ..model.moves import Move
from ..model.position import Position
from ..model.wording import counted
from ..solver import Verdict
from .blocks import badge, data_table, figure, heading, headline, muted, paragraph, report
from .markup import Content, Markup, tag
from .palette import Tone
from .position import position_svg

_TONES: dict[Verdict, Tone] = {
    Verdict.WINNABLE: "good",
    Verdict.UNKNOWN: "warn",
    Verdict.UNWINNABLE: "bad",
}
_SIGNS = {Verdict.WINNABLE: "✓", Verdict.UNKNOWN: "?", Verdict.UNWINNABLE: "✗"}
_OUTCOME_TONES: dict[Outcome, Tone] = {
    Outcome.WON: "good",
    Outcome.STILL_WINNABLE: "good",
    Outcome.THROWN_AWAY: "bad",
    Outcome.NEVER_WINNABLE: "neutral",
    Outcome.UNCERTAIN: "warn",
}


def ratings_html(ratings: Ratings) -> str:
    """The legal moves, best first."""
    position = ratings.position
    if not ratings:
        return report(headline(f"There is no move to rate: the game is {position.status}."))
    counts = Counter(ratings.values())
    unknown = f", and {counts[Verdict.UNKNOWN]} unknown" if counts[Verdict.UNKNOWN] else ""
    moves = [move for verdict in _TONES for move in ratings if ratings[move] is verdict]
    return report(
        headline(
            f"{counted(len(ratings), 'legal move')}: {counts[Verdict.WINNABLE]} winning, "
            f"{counts[Verdict.UNWINNABLE]} losing{unknown}"
        ),
        paragraph(muted(str(position.variant))),
        _moves_table(position, [(move, ratings[move]) for move in moves]),
    )


def review_html(review: Review) -> str:
    """The outcome, the verdicts along the game, and the moment at which it turned."""
    outcome = badge(review.outcome.capitalize(), _OUTCOME_TONES[review.outcome])
    return report(
        headline(outcome, " ", review.text),
        paragraph(muted(str(review.positions[0].variant))),
        data_table(["Position", "Verdict"], _stretches(review.verdicts)),
        None if review.losing_move is None else _turning_point(review, review.losing_move),
    )


def _turning_point(review: Review, number: int) -> Iterator[Markup]:
    position, played = review.positions[number - 1], review.moves[number - 1]
    width = 440 if position.variant.decks == 1 else 640
    yield heading(f"Before move {number}")
    yield figure(position_svg(position, width=width, arrows=[played]), "The move played")
    yield figure(
        position_svg(position, width=width, arrows=review.saving_moves),
        "What would have kept the win",
    )
    yield _moves_table(
        position,
        [(played, Verdict.UNWINNABLE)]
        + [(move, Verdict.WINNABLE) for move in review.saving_moves]
        + [(move, Verdict.UNKNOWN) for move in review.undecided_moves],
    )


def _stretches(verdicts: Sequence[Verdict]) -> Iterator[list[Content]]:
    for verdict, plies in groupby(range(len(verdicts)), verdicts.__getitem__):
        first, *others = plies
        if not others:
            when = f"After move {first}" if first else "At the start"
        elif first:
            when = f"After moves {first} to {others[-1]}"
        else:
            when = f"Up to move {others[-1]}"
        yield [when, _verdict_badge(verdict)]


def _moves_table(position: Position, rated: list[tuple[Move, Verdict]]) -> Markup:
    return data_table(
        ["Move", "In words", "After it"],
        (
            [tag("code", str(move)), describe_move(position, move), _verdict_badge(verdict)]
            for move, verdict in rated
        ),
    )


def _verdict_badge(verdict: Verdict) -> Markup:
    return badge(f"{_SIGNS[verdict]} {verdict}", _TONES[verdict])
