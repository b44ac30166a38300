"""A learner's stay at one step: the attempt under way, its mark, and the hints on show."""

from __future__ import annotations

from contextlib import suppress

from ...lessons.exercise import Mark
from ...lessons.goals import MAX_MOVES, Question
from ...lessons.hints import Clue
from ...lessons.logbook import Work
from ...lessons.step import Step, exercise_of, move_text
from ...model.errors import CastleError
from ...model.game import Game
from ...model.moves import Move


class Visit:
    """An attempt begins with a move, and ends when it passes, fails or is restarted."""

    def __init__(self, step: Step, work: Work) -> None:
        self.step = step
        self.work = work
        self.exercise = exercise_of(step)
        self.asks = self.exercise is not None and isinstance(self.exercise.goal, Question)
        self.game = Game.from_position(step.position)
        if work.attempts and not self.asks:
            # A file that has been edited may hold moves that cannot be played.
            with suppress(CastleError):
                self.game.play(work.attempts[-1].split()[:MAX_MOVES])
        self.line = self.game.moves
        self.mark: Mark | None = None
        self.hints_shown = 0
        """How many of the teacher's own."""
        self.clues: list[Clue] = []
        """The one on show, then those still to come, for this position."""
        self._logged: tuple[Move, ...] | None = self.line or None
        """The moves in the last attempt of the logbook, while that attempt is under way."""
        self._decided: tuple[Move, ...] | None = None

    @property
    def outcome(self) -> str | None:
        return None if self.mark is None else self.mark.outcome

    def follow(self) -> bool:
        """Take note of a change in the game, and say whether the play must be marked again."""
        before, line = self.line, self.game.moves[:MAX_MOVES]
        self.line, self.clues = line, []
        if self.exercise is None or self.asks:
            return False
        # Playing on after a pass or a mistake, to see what comes of it, changes nothing.
        if self._decided is not None and _begins(line, self._decided):
            return False
        self._decided = self.mark = None
        if not _begins(before, line):
            self._log(line)
        return True

    def take_mark(self, mark: Mark) -> None:
        self.mark = mark
        if mark.outcome in ("passed", "failed") and not self.asks:
            self._decided = self.line[: mark.bad_move]
            self.end_attempt()

    def end_attempt(self) -> None:
        self._logged = None

    def _log(self, line: tuple[Move, ...]) -> None:
        attempts = self.work.attempts
        if self._logged is None or not attempts:
            attempts.append(move_text(line))
        elif _begins(line, self._logged):
            attempts[-1] = f"{attempts[-1]} {move_text(line[len(self._logged) :])}".strip()
        else:
            attempts[-1] = move_text(line)
        self._logged = line


def _begins(line: tuple[Move, ...], beginning: tuple[Move, ...]) -> bool:
    return line[: len(beginning)] == beginning
