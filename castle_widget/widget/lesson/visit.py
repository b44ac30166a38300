"""A learner's stay at one step: the attempt under way, its mark, and the hints on show."""

from __future__ import annotations

import hashlib
import re

from ...coach.hints import HintStep
from ...lessons.exercise import Mark
from ...lessons.exercises.goals import MAX_ANSWER_MOVES
from ...lessons.exercises.plays import Play, move_text
from ...lessons.results.progress import Progress
from ...lessons.results.results_file import StepWork
from ...lessons.step import exercise_of
from ...model.errors import CastleError
from ...model.game import Game
from ...model.moves import FOUNDATION, FREE_CELL, Move
from ...model.position import Position


class Visit:
    """What a learner has done since opening a step.

    An attempt begins with a move, and ends when it passes, fails or is restarted.
    """

    def __init__(self, progress: Progress, index: int) -> None:
        self.index = index
        self.step = step = progress.steps[index]
        self.exercise = exercise_of(step)
        self.play = self.exercise if isinstance(self.exercise, Play) else None
        """The exercise, if moves on the board are its answer."""
        # A board always has a game. On a step with no position it is not shown.
        self.game = Game(deal=1) if step.position is None else Game.from_position(step.position)
        self.start = self.game.start
        self.mark: Mark | None = None
        self.hints_read: set[int] = set()
        """The numbers, from 1, of the teacher's hints that have been shown."""
        self.hint_steps: list[HintStep] = []
        """The coach's hints for this position: the one on show, then those still to come."""
        self._progress = progress
        self._recorded: tuple[Move, ...] | None = None
        """The moves that are recorded of the attempt under way."""
        self._decisive: tuple[Move, ...] | None = None
        """The moves that settled the last attempt, for as long as they stay played."""

        work = progress[index]
        self.attempt = work.attempts[-1] if work.attempts else ""
        """What is to be marked."""
        if self.play:
            self.game.play(self.play.legal_part(self.attempt)[0][: work.ply])
        self.line = self.game.moves
        if self.play and work.ply is not None:
            self.attempt = move_text(self.line)
        elif self.play:
            self._decisive = self._ending(0)
            self._recorded = None if self._decisive else self.line or None

    @property
    def outcome(self) -> str | None:
        """The mark's outcome, or None until there is a mark."""
        return None if self.mark is None else self.mark.outcome

    @property
    def decided(self) -> bool:
        """Whether there is nothing left to do but go on, or go back."""
        return self.outcome == "passed" or (self.outcome == "failed" and self.play is not None)

    @property
    def teachers_hints(self) -> dict[int, str]:
        """The teacher's hints by number, without any that moves may have made untrue."""
        position = self.game.position if self.play else self.start
        hints = enumerate(self.step.hints, 1)
        return {number: hint for number, hint in hints if not _outdated(hint, self.start, position)}

    @property
    def next_teachers_hint(self) -> int | None:
        """The number of the first of those that has not been read, if there is one."""
        return min(self.teachers_hints.keys() - self.hints_read, default=None)

    @property
    def coach_gives_hints(self) -> bool:
        """Whether there are more hints to be had once the teacher's have run out."""
        return self.exercise is not None and self.exercise.gives_hints

    def follow(self) -> bool:
        """Take note of a change in the game, and say whether the play must be marked again."""
        before, line = self.line, self.game.moves[:MAX_ANSWER_MOVES]
        self.line, self.hint_steps = line, []
        # Playing on after a pass or a mistake, to see what comes of it, changes nothing.
        if self.play is None or (self._decisive is not None and _begins(line, self._decisive)):
            return False
        if _begins(before, line):
            self.step_back()
            if not line and len(before) > 1:
                self.end_attempt()
            return True
        # A cell may go on before the mark has come, so the end of an attempt cannot wait for it.
        self.mark, self._decisive = None, self._ending(len(before) if _begins(line, before) else 0)
        self.attempt = move_text(self._decisive or line)
        replacing = None if self._recorded is None else move_text(self._recorded)
        self._progress.add_attempt(self.index, self.attempt, replacing=replacing)
        self._recorded = None if self._decisive else line
        return True

    def step_back(self) -> None:
        """Note that moves were undone. The last attempt stays on record, with the ply reached."""
        self.mark = self._decisive = None
        self.attempt, ply = move_text(self.line), len(self.line)

        def noted(work: StepWork) -> StepWork:
            ours = work.attempts and work.attempts[-1].split()[:ply] == self.attempt.split()
            return work._replace(ply=ply) if ours else work

        self._progress.change(self.index, noted)

    def take_mark(self, mark: Mark) -> None:
        """Show a mark, which ends the attempt if it is a pass or a mistake."""
        self.mark = mark
        if self.play and self.decided:
            self._decisive = (self._decisive or self.line)[: mark.bad_move]
            self.end_attempt()

    def end_attempt(self) -> None:
        """Have the next move begin a new attempt, and not add to the one on record."""
        self._recorded = None

    def count_hint(self, teachers: int | None) -> None:
        """Count the teacher's hint of that number, or else the coach's, if it is new."""
        name = str(teachers)
        if teachers is None:
            where = self.game.position if self.play else ""
            name = hashlib.sha256(f"{where}{self.hint_steps[0].text}".encode()).hexdigest()[:8]

        def counted(work: StepWork) -> StepWork:
            hints = work.hints + (name not in work.seen)
            return work._replace(hints=hints, seen=work.seen | {name})

        self._progress.change(self.index, counted)

    def _ending(self, checked: int) -> tuple[Move, ...] | None:
        """The line as far as the move that ends the attempt, or None if none does.

        The first `checked` moves are known not to end it.
        """
        positions = self.game.positions
        for ply in range(checked + 1, len(self.line) + 1):
            try:
                if self.play and self.play.ends_at(positions[ply], ply):
                    return self.line[:ply]
            except CastleError:
                # The teacher's function failed, which marking will report.
                return None
        return None


def _outdated(hint: str, start: Position, now: Position) -> bool:
    """Whether the hint speaks of a row or free cell that has changed, or of a card that lay in one.

    A hint is written for the step's start. Its meaning cannot be checked, so it is withdrawn as
    soon as anything that it names is not as it was.
    """
    names: list[str] = []
    for pile in start.piles():
        before, after = start.cards_in(pile), now.cards_in(pile)
        if before == after or pile.kind is FOUNDATION:
            continue
        names += (name for card in before for name in (card.label, str(card)))
        names += f"{pile}-[0-9cf]+", f"[0-9cf]+-{pile}"
        if pile.kind is FREE_CELL:
            names += "(?i:(?:free ?)?cells?)", "[0-9]+-c"
        else:
            names.append(f"(?i:(?:row|column) {pile})")
            if not before:
                names.append("(?i:empty (?:row|column)s?|spaces?|gaps?)")
    return any(re.search(rf"(?<!\w){name}(?!\w)", hint) for name in names)


def _begins(line: tuple[Move, ...], beginning: tuple[Move, ...]) -> bool:
    return line[: len(beginning)] == beginning
