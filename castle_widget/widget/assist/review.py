"""The review: a timeline of the game to look back along, and the line that would have saved it."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from ...coach.narration import describe_move
from ...coach.reviews import (
    PlayedGame,
    Review,
    beside_the_shortest,
    only_moves_in_words,
    reviewing,
    turning_point,
)
from ...coach.transfers import find, layout_of, transfers
from ...model.errors import CastleError
from ...model.history import replay
from ...model.moves import Move
from ..feature import Command, Request
from ..session import Preview, Session
from ..snapshot import Json, move_data
from .thinking import Patience, ThinkingFeature


class ReviewTimeline(ThinkingFeature):
    name = "review"

    def __init__(self, session: Session, patience: Patience) -> None:
        super().__init__(session, patience)
        self._review: Review | None = None
        self._ply = 0
        self._saving_step: int | None = None
        """How many moves of the saving line are on show, if it is being shown."""
        self._preview: Preview | None = None

    def commands(self) -> Mapping[str, Command]:
        return {
            "review_seek": self._seek,
            "saving_line": self._seek_in_saving_line,
            "try_again": lambda request: self._try_again(),
        }

    def section(self) -> Json | None:
        if self.thinking:
            return {"thinking": True}
        review = self._review
        if review is None:
            return None
        previewing = self.session.previewing
        ply = self._ply if previewing else len(review.moves)
        step = self._saving_step if previewing else None
        turn = turning_point(review)
        before = review.positions[turn.last_winnable]
        coming = review.moves[ply : ply + 1] if step is None else _key_moves(review)[step:][:1]
        position = review.positions[ply] if step is None else self.session.position
        return {
            "text": f"{review.text} {beside_the_shortest(review)}".strip(),
            "why": review.why,
            "length": len(review.moves),
            **turn._asdict(),
            "losing_move": review.losing_move,
            "saving": [describe_move(before, move) for move in review.saving_moves],
            "undecided": len(review.undecided_moves),
            "unsettled": review.outcome == "uncertain"
            or bool(review.undecided_moves or review.moments_in_doubt),
            "only_moves": [[each.number, each.found] for each in review.only_moves],
            "only_moves_text": only_moves_in_words(review),
            "key_moves": len(_key_moves(review)),
            "saving_step": step,
            "ply": ply,
            "verdict": review.verdicts[ply].value,
            "played": "".join(describe_move(position, move) for move in coming),
            "overlay": _overlay(review, ply) if step is None else _saving_overlay(review, step),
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
        if self.session.game.status != "won":
            self.session.record_help()
        self.think(reviewing(PlayedGame.of(self.session.game), self.patience.budget()), self._open)

    def _open(self, review: Review) -> None:
        self._review = review
        won = turning_point(review).last_winnable
        self._show(review, won if won >= 0 else len(review.moves))

    def _seek(self, request: Request) -> None:
        if self._review is not None:
            self._show(self._review, request.integer("ply", 0, len(self._review.moves)))

    def _show(self, review: Review, ply: int) -> None:
        self._ply, self._saving_step = ply, None
        if ply == len(review.moves):
            self.session.end_preview()
        else:
            self.session.preview(review.positions[ply], partial(self._reach, ply, ()))
        self._preview = self.session.previewed

    def _seek_in_saving_line(self, request: Request) -> None:
        review = self._review
        if review is None or review.losing_move is None or not review.saving_line:
            raise CastleError("No review with a saving line is on show.")
        ply, key_moves = review.losing_move - 1, _key_moves(review)
        step = request.integer("step", 0, len(key_moves))
        self._keep_as_side_line(review.moves[:ply] + key_moves, ply)
        # Adding a line closes the review, though the moves that it is about are as they were.
        self._review, self._ply, self._saving_step = review, ply, step
        moves = key_moves[:step]
        position = replay(review.positions[ply], moves).end
        self.session.preview(position, partial(self._reach, ply, moves))
        self._preview = self.session.previewed

    def _keep_as_side_line(self, line: tuple[Move, ...], fork: int) -> None:
        game = self.session.game
        if all(each[: len(line)] != line for each in game.lines):
            ply = game.history.ply
            self._reach(fork, line[fork:])
            game.history.switch(1, ply)
            self.session.trail.cut()

    def _reach(self, ply: int, moves: tuple[Move, ...]) -> None:
        self.session.seek(ply)
        self.session.game.play(moves)

    def _try_again(self) -> None:
        preview = self._preview
        if preview is None or self.session.previewed is not preview or not preview.take_over:
            raise CastleError("Choose an earlier move in the review to try again from.")
        preview.take_over()


def _key_moves(review: Review) -> tuple[Move, ...]:
    """The saving line, up to the moment that matters."""
    return review.saving_line[: review.explanation.key_moves] if review.explanation else ()


def _overlay(review: Review, ply: int) -> Json:
    """The move that was played. At the losing move, also what would have kept the win."""
    position = review.positions[ply]
    played = [move_data(position, move) for move in review.moves[ply : ply + 1]]
    if ply + 1 != review.losing_move:
        was_only_move = any(each.number == ply + 1 for each in review.only_moves)
        return {"arrows": [{**played[0], "tone": "good"}] if was_only_move else played}
    overlay = _saving_overlay(review, 0)
    overlay["arrows"].insert(0, {**played[0], "tone": "bad"})
    # A mark on every saving move would bury the cards that an explanation is about.
    marked = _key_moves(review)[:1] or review.saving_moves
    saving = ({**move_data(position, move), "mark": "good"} for move in marked)
    return {**overlay, "marks": [{**played[0], "mark": "bad"}, *saving]}


def _saving_overlay(review: Review, step: int) -> Json:
    """The cards that the explanation names, wherever the saving line has taken them by now."""
    if review.explanation is None or review.losing_move is None:
        return {"arrows": []}
    before, moves = review.positions[review.losing_move - 1], _key_moves(review)
    layout = layout_of(before)
    transfers(layout, moves[:step])
    places = (find(layout, piece) for piece in review.explanation.pieces)
    position = replay(before, moves[:step]).end
    return {
        "highlights": [{"pile": str(pile), "index": depth} for pile, depth in places],
        "arrows": [{**move_data(position, move), "tone": "good"} for move in moves[step:][:1]],
    }
