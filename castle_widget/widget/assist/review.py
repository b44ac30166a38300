"""The review's timeline, on which the player can look at any earlier position and try again."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from ...coach.bisection import TurningPoint
from ...coach.narration import describe_move
from ...coach.reviews import PlayedGame, Review, reviewing, turning_point
from ...model.errors import CastleError
from ..feature import Command
from ..feature import Request
from ..snapshot import Json, move_data
from ..session import Preview, Session
from .part import Part, Patience

_MOST_ARROWS = 2
"""More arrows than this hide the cards, so the marks alone show the saving moves."""


class ReviewTimeline(Part):
    name = "review"

    def __init__(self, session: Session, patience: Patience) -> None:
        super().__init__(session, patience)
        self._review: Review | None = None
        self._turn = TurningPoint(0, 0)
        self._ply = 0
        self._preview: Preview | None = None

    def commands(self) -> Mapping[str, Command]:
        return {
            "review_seek": self._seek,
            "try_again": lambda request: self._try_again(),
        }

    def section(self) -> Json | None:
        if self.thinking:
            return {"thinking": True}
        review = self._review
        if review is None:
            return None
        ply = self._ply if self.session.previewing else len(review.moves)
        position, turning = review.positions[ply], review.positions[self._turn.last_winnable]
        played = review.moves[ply : ply + 1]
        return {
            "text": review.text,
            "length": len(review.moves),
            "last_winnable": self._turn.last_winnable,
            "first_lost": self._turn.first_lost,
            "losing_move": review.losing_move,
            "saving": [describe_move(turning, move) for move in review.saving_moves],
            "undecided": len(review.undecided_moves),
            "unsettled": review.outcome == "uncertain" or bool(review.undecided_moves),
            "ply": ply,
            "verdict": review.verdicts[ply].value,
            "played": "".join(describe_move(position, move) for move in played),
            "overlay": _overlay(review, ply),
        }

    def changed(self) -> None:
        self.stop_thinking()
        self._review = self._preview = None

    def think_again(self) -> None:
        if self.section() is not None:
            self.start()

    def start(self) -> None:
        self._review = None
        self.session.end_preview()
        self.think(reviewing(PlayedGame.of(self.session.game), self.patience.budget()), self._open)

    def _open(self, review: Review) -> None:
        self._review, self._turn = review, turning_point(review)
        won = self._turn.last_winnable
        self._show(review, won if won >= 0 else len(review.moves))

    def _seek(self, request: Request) -> None:
        if self._review is not None:
            self._show(self._review, request.integer("ply", 0, len(self._review.moves)))

    def _show(self, review: Review, ply: int) -> None:
        self._ply = ply
        if ply == len(review.moves):
            self.session.end_preview()
        else:
            self.session.preview(review.positions[ply], partial(self.session.seek, ply))
        self._preview = self.session.previewed

    def _try_again(self) -> None:
        if self._preview is None or self.session.previewed is not self._preview:
            raise CastleError("Choose an earlier move in the review to try again from.")
        self.session.seek(self._ply)


def _overlay(review: Review, ply: int) -> Json:
    """The move that was played. At the turn, also what would have kept the win."""
    position = review.positions[ply]
    played = [move_data(position, move) for move in review.moves[ply : ply + 1]]
    if ply + 1 != review.losing_move:
        return {"arrows": played}
    saving = [move_data(position, move) for move in review.saving_moves]
    arrows = [{**move, "tone": "good"} for move in saving if len(saving) <= _MOST_ARROWS]
    return {
        "arrows": [{**played[0], "tone": "bad"}, *arrows],
        "marks": [{**played[0], "mark": "bad"}, *({**move, "mark": "good"} for move in saving)],
    }
