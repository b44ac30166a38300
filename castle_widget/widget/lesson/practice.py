"""The practice mode: the player's own losing moves as a lesson, which takes the board's place."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from ...display.view_data import Json
from ...keeping.logbook import Logbook
from ...lessons.lesson import Lesson
from ...lessons.library.own_mistakes import NoPuzzlesError, mistakes_lesson
from ...model.game import Game, is_begun
from ..core.feature import Command, Feature, Request
from ..core.mode import Mode
from ..core.options import DISPLAY_OPTIONS, Options
from ..core.protocol import Protocol
from ..core.session import Session
from . import lesson_session

_JOB = "practice"
_EXERCISES = 5


class Practice(Feature):
    """The Learn from my mistakes button, which looks for losing moves behind the board."""

    name = "practice"
    any_revision = frozenset({"practise"})

    def __init__(self, session: Session, log: Logbook) -> None:
        super().__init__(session)
        self._log = log

    def commands(self) -> Mapping[str, Command]:
        return {"practise": self._start}

    def section(self) -> Json:
        return {"searching": self.session.jobs.running(_JOB)}

    def shown(self) -> None:
        # The exercises must not take the table from a mode that the player has entered since.
        if self.session.previewing:
            self.session.jobs.cancel(_JOB)

    def _start(self, request: Request) -> None:
        session, present = self.session, self.session.game.copy()
        if session.mode.name == "practice" or session.jobs.running(_JOB):
            return
        session.leave_mode()
        if is_begun(present):
            session.record_help()
        work = mistakes_lesson(self._newest_first(present), _EXERCISES, self._log)
        session.jobs.start(
            _JOB, work, lambda lesson: session.enter(PracticeMode(session, lesson)), self._failed
        )

    def _failed(self, error: Exception) -> None:
        # Having no mistakes to learn from is news, and should not look like a fault.
        if isinstance(error, NoPuzzlesError):
            self.session.notify(str(error))
        else:
            self.session.report(error)

    def _newest_first(self, present: Game) -> Iterator[Game]:
        yield present
        yield from (entry.game() for entry in reversed(self._log.entries()))


class PracticeMode(Mode):
    """A lesson with a session of its own.

    Not every host lets a view show a second widget, so the lesson's snapshots and messages
    travel inside the board's.
    """

    name = "practice"
    any_revision = frozenset({"practice_message"})
    no_moves = "Exercises are open. Press Back to my game to move."
    outlasts_changes = True

    def __init__(self, session: Session, lesson: Lesson) -> None:
        super().__init__(session)
        looks = {name: getattr(session.options, name) for name in (*DISPLAY_OPTIONS, "height")}
        self._lesson = lesson_session(lesson, replace(Options(), **looks))
        self._snapshot: Json = {}
        self._protocol = Protocol(self._lesson, self._keep)
        self._lesson.on_change = self._protocol.changed
        self._protocol.settle()

    def commands(self) -> Mapping[str, Command]:
        return {
            "practice_message": lambda request: self._protocol.answer(request.unchecked("message"))
        }

    def section(self) -> Json:
        return {"snapshot": self._snapshot}

    def close(self) -> None:
        self._protocol.close()
        self._lesson.close()

    def _keep(self, snapshot: Json) -> None:
        self._snapshot = snapshot
