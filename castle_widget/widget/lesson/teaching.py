"""The feature that takes a learner through a lesson. Marking runs as jobs, behind the board."""

from __future__ import annotations

import atexit
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from ...coach.hints import HintStep
from ...display.view_data import Json
from ...lessons.checks import MAX_TEXT
from ...lessons.exercise import Mark
from ...lessons.exercises.questions import Question
from ...lessons.lesson import Lesson
from ...lessons.library.own_mistakes import MistakesLesson
from ...lessons.results import progress_of
from ...lessons.step import exercise_of, is_withheld
from ...model.errors import CastleError, quoted
from ...model.lock import after_release
from ...model.shortcuts import finishing_moves
from ...solver import Work
from ...solver.budget import DEFAULT_SECONDS
from ..core.feature import Action, Command, Feature, Request
from ..core.pacing import Allowance
from ..core.session import Session
from .display import step_data
from .kept_work import KeptWork
from .visit import Visit

_PREPARING_SECONDS = 1.0


class Teaching(Feature):
    """Opens steps, records the learner's moves and answers, and has them marked."""

    name = "lesson"
    unlocked = frozenset({"carry_on"})

    def __init__(
        self,
        session: Session,
        lesson: Lesson,
        hand_in: Callable[[int], Json],
        kept: KeptWork | None,
    ) -> None:
        """Prepare to teach the lesson. `open_place` then opens its first step.

        Args:
            session: The session whose table shows the steps.
            lesson: The lesson, whose results take the learner's work.
            hand_in: Gives the code that hands in a player for the step with a given index.
            kept: Where work is kept once some is done by hand, unless the lesson has a file.
        """
        super().__init__(session)
        self._lesson = lesson
        self._progress = progress = progress_of(lesson.results)
        self.visit = Visit(progress, 0)
        self._kept = kept
        self._by_hand = False
        """Whether a person has used the board. What only code did is not kept."""
        self._keeping_failed = False
        self._hand_in = hand_in
        self._hand_in_shown: Json | None = None
        self._passed: set[int] = set()
        self._unsaved = False
        self._save_error = ""
        self._saving_seconds = Allowance(burst=2, per_second=0.1)
        progress.listeners.append(self.take_up_results)
        atexit.register(self._save_what_is_left)

    def commands(self) -> Mapping[str, Command]:
        return {
            "go": self._go,
            "hint": self._hint,
            "retry": self._retry,
            "answer": self._answer,
            "carry_on": self._carry_on,
        }

    def section(self) -> object:
        progress, jobs = self._progress, self.session.jobs
        self._hand_in_shown = self._hand_in_now()
        return {
            "title": progress.title,
            "index": self.visit.index,
            "contents": [
                [step.chapter, step.title, self._is_done(index)]
                for index, step in enumerate(progress.steps)
            ],
            "busy": jobs.running("mark") or jobs.running("hint"),
            "unsaved": progress.path is None and self._keeping_failed,
            "canCarryOn": self._kept is not None and self._kept.left_off is not None,
            "saveError": self._save_error,
            "scored": bool(progress.student),
            "handIn": self._hand_in_shown,
            **step_data(self.visit),
        }

    def open_place(self) -> None:
        """Open the step at which the results stand."""
        with self.session.changing():
            self._open(self._progress.place)

    def take_up_results(self, submitted: Mark | None = None) -> None:
        """Go to where the results left off, or to the step at which a cell submitted an answer."""
        with self.session.changing():
            if submitted is None:
                self._passed, self._save_error = set(), ""
                if self._kept:
                    self._kept.left_off = None
            self.open_place()
            if submitted is not None and self.visit.exercise:
                self.session.jobs.cancel("mark")
                self._marked(submitted)

    def changed(self) -> None:
        visit = self.visit
        if self.session.game is not visit.game or visit.game.start != visit.start:
            # A cell has put another game on the lesson's board.
            self._open(visit.index)
        elif visit.game.moves != visit.line:
            self.session.jobs.cancel("hint")
            unmarked = visit.attempt if self.session.jobs.running("mark") else ""
            if visit.follow():
                self._unsaved = True
                self._mark()
                if not visit.attempt.startswith(unmarked):
                    self._mark_the_rest()
                # Save now, since a plain script has no end of a cell at which to do it. The time
                # spent on that is rationed, so that a fast loop of moves stays fast.
                if self._saving_seconds.remains():
                    self.settled()

    def acted(self, action: Action) -> None:
        visit = self.visit
        self._unsaved |= not self._by_hand
        self._by_hand = True
        if action.kind == "undo" and visit.play and visit.index not in self._passed:
            self._progress.change(visit.index, lambda work: work._replace(undos=work.undos + 1))
            self._unsaved = True
        elif action.kind == "restart":
            visit.end_attempt()

    def _hand_in_now(self) -> Json | None:
        exercise = self.visit.exercise
        is_player = exercise is not None and exercise.control == "player"
        return self._hand_in(self.visit.index) if is_player else None

    def settled(self) -> None:
        if self._hand_in_now() != self._hand_in_shown:
            # A cell's result gets its name only when the cell ends, so tell the views again.
            with self.session.changing():
                self._hand_in_shown = self._hand_in_now()
        if self._unsaved:
            self._unsaved = False
            after_release(self._save)

    def _save(self) -> None:
        """Merge the work with its file. This may be slow, so it runs with no game's lock held."""
        began = time.monotonic()
        try:
            has_news, error = self._progress.sync(), ""
        except CastleError as refusal:
            has_news, error = False, str(refusal)
        self._keep()
        self._saving_seconds.spend(time.monotonic() - began)
        if has_news or error != self._save_error:
            with self.session.changing():
                self._save_error = error
                self._mark_the_rest()

    def _keep(self) -> None:
        try:
            if self._kept and self._by_hand:
                self._kept.keep()
        except CastleError as error:
            if not self._keeping_failed:
                with self.session.changing():
                    self._keeping_failed = True
                    self.session.notify(f"Your progress is not being kept. {error}")

    def _carry_on(self, request: Request) -> None:
        if self._kept:
            self._by_hand = True
            self._kept.carry_on()

    def close(self) -> None:
        self._progress.listeners.remove(self.take_up_results)
        atexit.unregister(self._save_what_is_left)
        after_release(self._save_what_is_left)

    def _save_what_is_left(self) -> None:
        if self._unsaved or self._save_error:
            self._unsaved, self._save_error = False, ""
            # There is no board left on which to report a failure.
            with suppress(CastleError):
                self._progress.sync()
                if self._kept and self._by_hand:
                    self._kept.keep()

    def _is_done(self, index: int) -> bool:
        step = self._progress.steps[index]
        if is_withheld(step):
            return bool(self._progress[index].attempts)
        if exercise_of(step) is not None:
            return index in self._passed
        work = self._progress.total(index)
        return work.read or bool(work.attempts)

    def _open(self, index: int) -> None:
        session = self.session
        self._progress.place = index
        self.visit = visit = Visit(self._progress, index)
        # The last step has no Next, by which to say that it has been read.
        if index == len(self._progress.steps) - 1:
            self._note_read()
        # If the step can be won just by playing up, the Finish button would do the exercise.
        finish = () if finishing_moves(visit.start) else ("finish",)
        session.controls = ("undo", "restart", *finish)
        session.jobs.cancel("hint")
        session.jobs.cancel("prepare")
        session.use_game(visit.game)
        self._mark()
        self._mark_the_rest()
        self._unsaved = True
        if visit.play:
            # While the learner reads, so that the first mark need not wait for the solver.
            judging = visit.play.judging(visit.start, 0, _PREPARING_SECONDS)
            session.jobs.start("prepare", judging, lambda _: None)

    def _note_read(self) -> None:
        if self.visit.exercise is None:
            self._progress.change(self.visit.index, lambda work: work._replace(read=True))

    def _go(self, request: Request) -> None:
        index = request.integer("step", 0, len(self._progress.steps) - 1)
        self._by_hand = True
        if index > self.visit.index:
            self._note_read()
        self._open(index)
        self.settled()
        after_release(partial(self._reopen_if_changed, self.visit, self._progress[index]))

    def _reopen_if_changed(self, visit: Visit, work: object) -> None:
        """Show any work on the step that saving has just brought in from another view."""
        with self.session.changing():
            if self.visit is visit and self._progress[visit.index] != work:
                self._open(visit.index)

    def _answer(self, request: Request) -> None:
        typed, visit = request.text("reply", MAX_TEXT), self.visit
        if not isinstance(question := visit.exercise, Question):
            raise CastleError(f"This step offers no answer {quoted(typed)}.")
        if not question.counts(reply := question.attempt(typed)):
            raise CastleError(f"{question.offer}, not {quoted(typed)}.")
        self._by_hand = True
        if visit.outcome != "passed" and reply != visit.attempt:
            self._progress.add_answer(visit.index, reply)
            visit.attempt, visit.mark, self._unsaved = reply, None, True
            self._mark()
            self._mark_the_rest()

    def _retry(self, request: Request) -> None:
        visit = self.visit
        if visit.mark is None or visit.outcome != "failed" or visit.play is None:
            raise CastleError("There is no wrong move to take back.")
        self.session.seek((visit.mark.bad_move or 1) - 1)
        # An illegal move from a cell was never played, so the cards may have stayed as they were.
        visit.step_back()
        self._by_hand = self._unsaved = True

    def _hint(self, request: Request) -> None:
        visit, exercise = self.visit, self.visit.exercise
        if exercise is None or visit.decided:
            raise CastleError("There is nothing to give a hint for.")
        if number := visit.next_teachers_hint:
            visit.hints_read.add(number)
            self._show_hint([], number)
        elif visit.hint_steps[1:]:
            self._show_hint(visit.hint_steps[1:])
        elif visit.coach_gives_hints and not (
            visit.hint_steps or self.session.jobs.running("hint")
        ):
            hinting = exercise.hinting(visit.game.position, len(visit.line), DEFAULT_SECONDS)
            self.session.jobs.start("hint", hinting, self._show_hint)

    def _show_hint(self, hint_steps: list[HintStep], teachers: int | None = None) -> None:
        self.visit.hint_steps = hint_steps
        if self.visit.index not in self._passed:
            self.visit.count_hint(teachers)
            self._by_hand = self._unsaved = True

    def _mark(self) -> None:
        exercise, attempt = self.visit.exercise, self.visit.attempt
        self.session.jobs.cancel("mark")
        if exercise and attempt:
            self.session.jobs.start(
                "mark", exercise.marking(attempt, DEFAULT_SECONDS), self._marked
            )

    def _marked(self, mark: Mark) -> None:
        self.visit.take_mark(mark)
        if mark.passed:
            self._pass(self.visit.index)

    def _pass(self, index: int) -> None:
        self._passed.add(index)
        if isinstance(self._lesson, MistakesLesson):
            after_release(partial(self._note_solved, self._lesson, index))

    def _note_solved(self, lesson: MistakesLesson, index: int) -> None:
        try:
            lesson.note_passed(index)
        except CastleError as error:
            self.session.report(error)

    def _mark_the_rest(self) -> None:
        """Tick the steps that were passed elsewhere or earlier, or left before the mark came."""
        waiting = [
            index
            for index in range(len(self._progress.steps))
            if index not in self._passed and self._progress.total(index).attempts
        ]
        self.session.jobs.cancel("ticks")
        if waiting:
            self.session.jobs.start("ticks", self._marking_all(waiting), lambda _: None)

    def _marking_all(self, waiting: list[int]) -> Work[None]:
        for index in waiting:
            if (yield from self._progress.marking(index)):
                self.session.jobs.post("ticks", partial(self._pass, index))
