"""Move ratings and game reviews, as a cell shows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...coach.narration import describe_line, describe_move
from ...coach.ratings import Ratings
from ...coach.reviews import Outcome, Review, beside_the_shortest, only_moves_in_words
from ...model.drawing import html_of
from ...model.moves import Move
from ...model.position import Position
from ...model.wording import counted
from ...solver import Verdict
from ..blocks import badge, data_table, figure, folded, heading, headline, muted, paragraph, report
from ..elements import Content, Markup, tag
from ..palette import Tone
from ..svg.position import position_svg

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


@html_of.register(Ratings)
def ratings_html(ratings: Ratings) -> str:
    """A table of the legal moves: those that win, then the unknown ones, then those that lose."""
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


@html_of.register(Review)
def review_html(review: Review) -> str:
    """The outcome, the verdicts along the game, and the moment at which it turned."""
    outcome = badge(review.outcome.capitalize(), _OUTCOME_TONES[review.outcome])
    return report(
        headline(outcome, " ", review.text),
        [paragraph(words) for words in (review.why, beside_the_shortest(review)) if words],
        paragraph(muted(str(review.positions[0].variant))),
        None if review.losing_move is None else _turning_point(review, review.losing_move),
        _only_moves(review),
        folded("The shortest win known", _line(review.shortest_line))
        if review.shortest_line
        else None,
        data_table(["Position", "Verdict"], _stretches(review.verdicts)),
    )


def _turning_point(review: Review, number: int) -> Iterator[Markup]:
    """One arrow in each picture, since more would hide the cards. The other moves are listed."""
    position, played = review.positions[number - 1], review.moves[number - 1]
    width = 440 if position.variant.decks == 1 else 640
    explanation = review.explanation
    lit = explanation.pieces if explanation else ()
    saving = (review.saving_line or review.saving_moves)[:1]
    yield heading(f"Before move {number}")
    yield figure(
        position_svg(position, width=width, arrows=[played], highlights=lit), "The move played"
    )
    yield figure(
        position_svg(position, width=width, arrows=saving, highlights=lit),
        "What would have kept the win",
    )
    if explanation:
        key_moves = explanation.saving_line[: explanation.key_moves]
        yield heading("The saving line begins")
        yield tag("ol", (tag("li", words) for words in describe_line(position, key_moves)))
        yield folded("The whole line", _line(explanation.saving_line))
    rated = [(played, Verdict.UNWINNABLE)]
    rated += [(move, Verdict.WINNABLE) for move in review.saving_moves]
    rated += [(move, Verdict.UNKNOWN) for move in review.undecided_moves]
    saving_count = counted(len(review.saving_moves), "move")
    yield folded(f"{saving_count} known to keep the win", _moves_table(position, rated))


def _only_moves(review: Review) -> Iterator[Markup]:
    if words := only_moves_in_words(review):
        yield heading("Only moves")
        yield paragraph(words)
    if review.only_moves:
        yield data_table(
            ["Move", "The only move", "You"],
            (
                [
                    str(number),
                    describe_move(review.positions[number - 1], move),
                    badge("✓ found it", "good") if found else badge("✗ missed it", "bad"),
                ]
                for number, move, found in review.only_moves
            ),
        )


def _line(moves: Sequence[Move]) -> Markup:
    return tag("code", " ".join(map(str, moves)))


def _stretches(verdicts: Sequence[Verdict]) -> Iterator[list[Content]]:
    """A table row for each stretch of the game over which the verdict stays the same."""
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
