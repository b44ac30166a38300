"""Move ratings and game reviews, as a cell shows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...coach.narration import describe_line, describe_move
from ...coach.ratings import Ratings
from ...coach.reviews import Outcome, Review, beside_the_shortest, only_moves_in_words
from ...model.drawing import html_of
from ...model.moves import Move
from ...model.wording import counted
from ...solver import Verdict
from ..blocks import badge, data_table, figure, folded, heading, headline, muted, paragraph, report
from ..elements import Content, Markup, tag
from ..palette import Tone
from ..replay.page import output_html
from ..replay.story import story_of
from ..review_overlay import key_moves
from ..svg.arrows import LOSING_ARROW, SAVING_ARROW
from ..svg.position import position_svg
from .plans import VERDICT_TONES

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
    """A tally of the legal moves, and a table of them."""
    position = ratings.position
    if not ratings:
        return report(headline(f"There is no move to rate: the game is {position.status}."))
    counts = Counter(ratings.values())
    unknown = f", and {counts[Verdict.UNKNOWN]} unknown" if counts[Verdict.UNKNOWN] else ""
    return report(
        headline(
            f"{counted(len(ratings), 'legal move')}: {counts[Verdict.WINNABLE]} winning, "
            f"{counts[Verdict.UNWINNABLE]} losing{unknown}"
        ),
        paragraph(muted(str(position.variant))),
        _moves_table(ratings),
    )


@html_of.register(Review)
def review_html(review: Review) -> str:
    """The outcome, with the moment at which the game turned or else a shorter win."""
    outcome = badge(review.outcome.capitalize(), _OUTCOME_TONES[review.outcome])
    return report(
        headline(outcome, " ", review.text),
        [paragraph(words) for words in (review.why, beside_the_shortest(review)) if words],
        paragraph(muted(str(review.positions[0].variant))),
        None if review.losing_move is None else _turning_point(review, review.losing_move),
        _shorter_win(review),
        _only_moves(review),
    )


def _shorter_win(review: Review) -> Iterator[Markup]:
    if plan := review._shorter_win:
        story = story_of(replace(plan, _deal=review._game.deal if review._game else None))
        yield folded("Watch the shorter win", Markup(output_html(story, "")))


def _turning_point(review: Review, number: int) -> Iterator[Markup]:
    """One arrow in each picture, since more would hide the cards. The other moves are listed."""
    position, played = review.positions[number - 1], review.moves[number - 1]
    width = 440 if position.variant.decks == 1 else 640
    lit = review._explanation.pieces
    yield heading(f"Before move {number}")
    for moves, colour, caption in (
        ([played], LOSING_ARROW, "✗ The move played"),
        (
            (review.saving_line or review.saving_moves)[:1],
            SAVING_ARROW,
            "✓ What would have kept the win",
        ),
    ):
        drawing = position_svg(position, width=width, arrows=moves, colour=colour, highlights=lit)
        yield figure(drawing, caption)
    if review.saving_line:
        yield heading("The saving line begins")
        yield tag("ol", (tag("li", words) for words in describe_line(position, key_moves(review))))
        yield folded("The whole line", tag("code", " ".join(map(str, review.saving_line))))
    rated = {played: Verdict.UNWINNABLE} | dict.fromkeys(review.saving_moves, Verdict.WINNABLE)
    rated |= dict.fromkeys(review.undecided_moves, Verdict.UNKNOWN)
    saving_count = counted(len(review.saving_moves), "move")
    yield folded(
        f"{saving_count} known to keep the win", _moves_table(Ratings(position, rated, {}))
    )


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


def _moves_table(ratings: Ratings) -> Markup:
    """The wins come first, from the shortest, then the unknown moves, and then those that lose."""
    distances = ratings._distances

    def cells(move: Move, verdict: Verdict) -> list[Content]:
        outcome = badge(f"{_SIGNS[verdict]} {distances.get(move, verdict)}", VERDICT_TONES[verdict])
        return [tag("code", str(move)), describe_move(ratings.position, move), outcome]

    moves = sorted(ratings, key=lambda move: distances[move].length if move in distances else 0)
    rows = (
        cells(move, verdict) for verdict in _SIGNS for move in moves if ratings[move] is verdict
    )
    return data_table(["Move", "In words", "Outcome"], rows)
