"""The feature that takes a learner through a lesson. Marking runs as jobs, behind the board."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

from ...lessons.exercise import Exercise, Mark
from ...lessons.hints import Clue, finding_clues
from ...lessons.lesson import Lesson
from ...lessons.results import logbook_of, marking_attempts
from ...lessons.step import exercise_of
from ...model.errors import CastleError
from ...model.moves import Move
from ...model.shortcuts import finishing_moves
from ...solver import Steps
from ...solver.budget import DEFAULT_SECONDS
from ..feature import Action, Command, Feature
from ..request import Request
from ..table import Table
from .display import step_data
from .visit import Visit

_PREPARING_SECONDS = 1.0


class Teaching(Feature):
    name = "lesson"

    def __init__(self, table: Table, lesson: Lesson) -> None:
        super().__init__(table)
        self._lesson = lesson
        self._logbook = logbook_of(lesson.results)
        self._index = 0
        self._visit = Visit(lesson.steps[0], self._logbook[0])
        self._passed: set[int] = set()
        self._unsaved = False
        self._logbook.listeners.append(self.take_up_results)

    def commands(self) -> Mapping[str, Command]:
        return {"go": self._go, "hint": self._hint, "retry": self._retry, "answer": self._answer}

    def section(self) -> object:
        return {
            "title": self._lesson.title,
            "index": self._index,
            "contents": [
                [step.chapter, step.title, index in self._passed or self._logbook[index].read]
                for index, step in enumerate(self._lesson.steps)
            ],
            "busy": self.table.jobs.running("mark") or self.table.jobs.running("hint"),
            **step_data(self._visit),
        }

    def take_up_results(self) -> None:
        """Start where the logbook left off."""
        with self.table.changing():
            self._passed = set()
            self._open(self._logbook.place)

    def changed(self) -> None:
        visit = self._visit
        if self.table.game is visit.game and visit.game.start != visit.step.position:
            # A cell has dealt another game on the lesson's board.
            self._open(self._index)
            return
        self.table.jobs.cancel("hint")
        if visit.follow():
            self._unsaved = True
            self._mark(visit.line)

    def acted(self, action: Action) -> None:
        if self._visit.exercise is not None and action.kind == "undo":
            self._visit.work.undos += 1
            self._unsaved = True
        elif action.kind == "restart":
            self._visit.end_attempt()
            self._mark_the_rest()

    def settled(self) -> None:
        if self._unsaved:
            self._unsaved = False
            try:
                self._logbook.autosave()
            except CastleError as error:
                self.table.report(error)

    def close(self) -> None:
        self._logbook.listeners.remove(self.take_up_results)
        self.settled()

    def _open(self, index: int) -> None:
        step = self._lesson.steps[index]
        self._index = self._logbook.place = index
        self._visit = visit = Visit(step, self._logbook[index])
        # The last step has no Next, by which to say that it has been read.
        if visit.exercise is None and index == len(self._lesson.steps) - 1:
            visit.work.read = True
        # Where playing up is all that there is to learn, a button must not do it.
        finish = () if finishing_moves(step.position) else ("finish",)
        self.table.controls = ("undo", "restart", *finish)
        self.table.jobs.cancel("mark")
        self.table.use_game(visit.game)
        if visit.asks:
            self._mark(visit.work.attempts[-1:])
        self._mark_the_rest()
        self._unsaved = True
        self.table.jobs.cancel("prepare")
        if visit.exercise is not None:
            # While the learner reads, so that the first mark need not wait for the compiler.
            outlook = visit.exercise.outlook(step.position, 0, _PREPARING_SECONDS)
            self.table.jobs.start("prepare", outlook, lambda _: None)

    def _go(self, request: Request) -> None:
        index = request.integer("step", 0, len(self._lesson.steps) - 1)
        if self._visit.exercise is None and index > self._index:
            self._visit.work.read = True
        self._open(index)

    def _answer(self, request: Request) -> None:
        reply, visit = request.choice("reply", ("yes", "no")), self._visit
        if not visit.asks:
            raise CastleError("This step asks no question.")
        # A second click on the same button is no new attempt.
        if visit.outcome != "passed" and visit.work.attempts[-1:] != [reply]:
            visit.work.attempts.append(reply)
            visit.mark, self._unsaved = None, True
            self._mark([reply])

    def _retry(self, request: Request) -> None:
        mark = self._visit.mark
        if mark is None or mark.outcome != "failed" or self._visit.asks:
            raise CastleError("There is no wrong move to take back.")
        self.table.seek((mark.bad_move or 1) - 1)

    def _hint(self, request: Request) -> None:
        visit = self._visit
        if visit.exercise is None or visit.outcome in ("passed", "failed"):
            raise CastleError("There is nothing to give a hint for.")
        if visit.hints_shown < len(visit.step.hints):
            visit.hints_shown += 1
            self._count_hint()
        elif visit.clues[1:]:
            self._show_clues(visit.clues[1:])
        elif not visit.clues and not self.table.jobs.running("hint"):
            position, ply = visit.game.position, len(visit.line)
            clues = finding_clues(visit.exercise, position, ply, DEFAULT_SECONDS)
            self.table.jobs.start("hint", clues, self._show_clues)

    def _show_clues(self, clues: list[Clue]) -> None:
        self._visit.clues = clues
        self._count_hint()

    def _count_hint(self) -> None:
        self._visit.work.hints += 1
        self._unsaved = True

    def _mark(self, answer: Sequence[Move | str]) -> None:
        self.table.jobs.cancel("mark")
        if answer and (exercise := self._visit.exercise):
            self.table.jobs.start("mark", exercise.marking(answer, DEFAULT_SECONDS), self._marked)

    def _marked(self, mark: Mark) -> None:
        self._visit.take_mark(mark)
        if mark.passed:
            self._passed.add(self._index)

    def _mark_the_rest(self) -> None:
        """Tick the steps that were passed in an earlier sitting, or left before the mark came."""
        waiting = [
            (index, exercise, tuple(self._logbook[index].attempts))
            for index, step in enumerate(self._lesson.steps)
            if index not in self._passed
            and self._logbook[index].attempts
            and (exercise := exercise_of(step))
        ]
        self.table.jobs.cancel("progress")
        if waiting:
            self.table.jobs.start("progress", self._marking_all(waiting), lambda _: None)

    def _marking_all(self, waiting: list[tuple[int, Exercise, tuple[str, ...]]]) -> Steps[None]:
        for index, exercise, attempts in waiting:
            if (yield from marking_attempts(exercise, attempts, DEFAULT_SECONDS)):
                self.table.jobs.post("progress", partial(self._passed.add, index))
