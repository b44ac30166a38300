"""The review mode: a timeline of the game, and the line that would have saved it."""

from __future__ import annotations

from collections.abc import Mapping

from ...coach.narration import describe_move
from ...coach.reviews import PlayedGame, Review, beside_the_shortest, only_moves_in_words, reviewing
from ...display.review_overlay import key_moves, played_overlay, saving_overlay
from ...display.view_data import Json
from ...model.errors import CastleError
from ...model.game import history_of
from ...model.lines import replay
from ...model.moves import Move
from ...model.position import Position
from ...solver import Verdict
from ..core.feature import Command, Request
from ..core.mode import Mode
from ..core.session import Session
from .solution import SolutionMode
from .thinking import ThinkingFeature


class Reviews(ThinkingFeature):
    """The Review button. The mode opens at once, and shows the game until the review is ready."""

    name = "reviewing"

    def commands(self) -> Mapping[str, Command]:
        return {"review": lambda request: self._start()}

    def section(self) -> bool:
        return self.thinking

    def shown(self) -> None:
        if not isinstance(self.session.mode, _AwaitingReview):
            self.stop_thinking()

    def think_again(self) -> None:
        if self.session.mode.name == "review":
            self._start()

    def _start(self) -> None:
        session = self.session
        session.enter(_AwaitingReview(session))
        if session.game.status != "won":
            session.record_help()
        work = reviewing(PlayedGame.of(session.game), self.patience.budget())
        self.think(work, lambda review: session.enter(ReviewMode(session, review)))


class _AwaitingReview(Mode):
    name = "review"
    is_ready = False


class ReviewMode(Mode):
    """A place in the game that was played, or in the saving line that branches from it."""

    name = "review"
    any_revision = frozenset({"review_seek", "saving_line", "shorter_win"})

    def __init__(self, session: Session, review: Review) -> None:
        super().__init__(session)
        self._review = review
        last_winnable = review._turn.last_winnable
        # The explanation describes the position after the losing move, so the review opens there.
        self._ply = review.losing_move or (
            last_winnable if last_winnable >= 0 else len(review.moves)
        )
        self._saving_step: int | None = None
        """How many moves of the saving line are on show, or None if the game's own line is."""
        self._key_moves = key_moves(review)

    @property
    def position(self) -> Position:
        return replay(self._review.positions[self._ply], self._saving_moves).end

    @property
    def ply(self) -> int:
        return len(self._line)

    @property
    def last_move(self) -> Move | None:
        return self._line[-1] if self._line else None

    def commands(self) -> Mapping[str, Command]:
        return {
            "review_seek": self._seek,
            "saving_line": self._seek_in_saving_line,
            "shorter_win": self._watch_shorter_win,
            "take_over": lambda request: self.session.take_over(),
        }

    def section(self) -> Json:
        review, turn = self._review, self._review._turn
        before = review.positions[turn.last_winnable]
        coming, step = self._coming, self._saving_step
        saving = step is not None
        overlay = (
            played_overlay(review, self._ply) if step is None else saving_overlay(review, step)
        )
        return {
            "review": {
                "text": f"{review.text} {beside_the_shortest(review)}".strip(),
                "why": review.why,
                "won": review.outcome == "won",
                "length": len(review.moves),
                **turn._asdict(),
                "losing_move": review.losing_move,
                "saving": [describe_move(before, move) for move in review.saving_moves],
                "undecided": len(review.undecided_moves),
                "unsettled": review.outcome == "uncertain"
                or bool(review.undecided_moves or review.moments_in_doubt)
                or bool(review.shortest_line and not review.optimal),
                "shorter_win": review._shorter_win is not None,
                "only_moves": [[each.number, each.found] for each in review.only_moves],
                "only_moves_text": only_moves_in_words(review),
                "key_moves": len(self._key_moves),
                "saving_step": self._saving_step,
                "ply": self._ply,
                "verdict": (Verdict.WINNABLE if saving else review.verdicts[self._ply]).value,
                "coming": describe_move(self.position, coming) if coming else "",
                "overlay": overlay,
            }
        }

    def take_over(self) -> None:
        self.session.seek(self._ply)
        self.session.game.play(self._saving_moves)

    @property
    def _saving_moves(self) -> tuple[Move, ...]:
        """The moves of the saving line that have been made in the position on show."""
        return self._key_moves[: self._saving_step or 0]

    @property
    def _line(self) -> tuple[Move, ...]:
        """The moves from the start of the game to the position on show."""
        return self._review.moves[: self._ply] + self._saving_moves

    @property
    def _coming(self) -> Move | None:
        """The move that a step forward would show."""
        step = self._saving_step
        rest = self._review.moves[self._ply :] if step is None else self._key_moves[step:]
        return rest[0] if rest else None

    def _seek(self, request: Request) -> None:
        self._ply = request.integer("ply", 0, len(self._review.moves))
        self._saving_step = None
        self.session.show()

    def _seek_in_saving_line(self, request: Request) -> None:
        if self._review.losing_move is None or not self._key_moves:
            raise CastleError("This review has no saving line.")
        self._saving_step = request.integer("step", 0, len(self._key_moves))
        self._ply = self._review.losing_move - 1
        game, line = self.session.game, self._review.moves[: self._ply] + self._key_moves
        if all(each[: len(line)] != line for each in game.lines):
            history_of(game).add_side_line(line)
        self.session.show()

    def _watch_shorter_win(self, request: Request) -> None:
        if (plan := self._review._shorter_win) is None:
            raise CastleError("This review has no shorter win.")
        self._ply = 0
        self.session.enter(SolutionMode(self.session, plan))
