"""The player's own losing moves as a lesson, which takes the board's place until it is closed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ..game_log import GameLog
from ..lessons.lesson import Lesson
from ..lessons.own_mistakes import mistakes_lesson
from ..model.errors import CastleError
from ..model.game import Game
from .feature import Command, Feature, Request
from .lesson import LessonWidget
from .options import DISPLAY_OPTIONS
from .recorder import is_begun
from .session import Session
from .snapshot import Json

_JOB = "practice"
_EXERCISES = 5


class Practice(Feature):
    """A view cannot show a second widget in every host, so the lesson's messages pass through."""

    name = "practice"
    any_revision = frozenset({"practise", "practice_message", "end_practice"})

    def __init__(self, session: Session, log: GameLog) -> None:
        super().__init__(session)
        self._log = log
        self._board: LessonWidget | None = None

    def commands(self) -> Mapping[str, Command]:
        return {
            "practise": self._start,
            "practice_message": self._pass_on,
            "end_practice": lambda request: self.close(),
        }

    def section(self) -> Json:
        return {
            "searching": self.session.jobs.running(_JOB),
            "snapshot": self._board._snapshot if self._board else None,
        }

    def close(self) -> None:
        self.session.jobs.cancel(_JOB)
        board, self._board = self._board, None
        if board:
            board.close()

    def _start(self, request: Request) -> None:
        present = self.session.game.copy()
        if self._board is None and not self.session.jobs.running(_JOB):
            if is_begun(present):
                self.session.record_help()
            search = mistakes_lesson(self._newest_first(present), _EXERCISES)
            self.session.jobs.start(_JOB, search, self._open)

    def _newest_first(self, present: Game) -> Iterator[Game]:
        yield present
        yield from (entry.game() for entry in reversed(self._log.entries()))

    def _open(self, lesson: Lesson) -> None:
        self._board = board = LessonWidget(lesson)
        board._teaching.mentions_saving = False
        looks = {name: getattr(self.session.options, name) for name in (*DISPLAY_OPTIONS, "height")}
        board._session.choose(**looks)

    def _pass_on(self, request: Request) -> Json | None:
        if self._board is None:
            raise CastleError("No exercises are open.")
        return self._board._protocol.answer(request.unchecked("message"))
