"""One learner's work on a lesson as it stands in memory, and its marks."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable, Iterable, Sequence

from ...solver import Work, finish
from ..exercise import Mark, Mistake
from ..step import Step, exercise_of
from .changes import changes_at, removed, retitled
from .editions import Edition, edition_of
from .matching import Match, Origin, match_work
from .merging import AllWork, without_last
from .results_file import Slot, StepWork
from .scoring import Done, Score, best_of, marking_each, points_for


class LessonWork:
    """Steps are given by their index. Work on other steps and other lessons is kept too.

    New attempts are always filed under the lesson as it stands today. Those that were made on an
    earlier edition stay where they are, and `match_work` finds them.
    """

    def __init__(self, title: str, steps: Sequence[Step]) -> None:
        self.title, self.steps = title, steps
        self.seed = ""
        """The seed, such as a student's name, that `puzzles` made the lesson from, if it did."""
        self._today = edition_of(title, steps)
        self._lock = threading.RLock()
        """A board takes this under its game's lock, so it is never held while a file is used."""
        self._editions: tuple[Edition, ...] = ()
        self._match = Match([[] for _ in steps], [])
        self._work: dict[Slot, StepWork] = {}

    def __getitem__(self, index: int) -> StepWork:
        """The work that a board takes up when it opens the step."""
        with self._lock:
            return self._work.get(self._open_slot(index), StepWork())

    def total(self, index: int) -> StepWork:
        """The work on a step, in every edition of the lesson."""
        works = [work for _, work in self._filed(index)]
        attempts: tuple[str, ...] = ()
        for work in works:
            # An attempt that was made again or carried on after a correction is still one attempt.
            if attempts and work.attempts and f"{work.attempts[0]} ".startswith(f"{attempts[-1]} "):
                attempts = attempts[:-1]
            attempts += work.attempts
        return StepWork(
            attempts,
            sum(work.hints for work in works),
            sum(work.undos for work in works),
            any(work.read for work in works),
        )

    def done(self, index: int) -> Done:
        """The attempts at a step, by the edition that they were made on."""
        return [(origin, work.attempts) for origin, work in self._filed(index) if work.attempts]

    def marking(self, index: int) -> Work[Mark | None]:
        """The best mark of any attempt at a step, or None if there is no attempt to mark."""
        marked = yield from marking_each(self.steps[index], self.done(index), every_answer=True)
        return best.mark if (best := best_of(marked)) else None

    def score(self, index: int) -> Score:
        """The points at a step. Both the gradebook and a student's own results show these."""
        step, done, work = self.steps[index], self.done(index), self.total(index)
        best, name, notes = best_of(finish(marking_each(step, done))), f"Step {index + 1}", []
        if best:
            notes = [f"{name}: {note}" for note in best.mark.notes]
            if best.mark.outcome == "unknown":
                notes.append(f"{name} could not be marked. {best.mark.reason}")
        elif done:
            notes = [f"{name} has changed, and the work on it is not counted."]
        remarks = _each_once(change.for_student for change in changes_at(step, done))
        points = points_for(step, None if best is None else best.mark)
        return Score(points, best, work.attempts, work.hints, tuple(notes), tuple(remarks), done)

    def mistakes(self, index: int) -> dict[Hashable, Mistake]:
        """What went wrong in the attempts that today's step failed, each mistake once."""
        step = self.steps[index]
        found: dict[Hashable, Mistake] = {}
        for each in finish(marking_each(step, self.done(index), until_passed=False)):
            if (
                each.step is step
                and each.mark.outcome == "failed"
                and (exercise := exercise_of(step))
            ):
                for key, mistake in exercise.mistakes_in(each.attempt, each.mark).items():
                    found[step.position, key] = mistake._replace(
                        position=mistake.position or step.position
                    )
        return found

    def changes(self) -> list[str]:
        """For the teacher: how the lesson differs from the one that the work was done on."""
        with self._lock:
            match, tried = self._match, {slot for slot, work in self._work.items() if work.attempts}
        titles = (each.other_title for origins in match.origins for each in origins)
        notes = [retitled(title) for title in titles if title is not None]
        for index, step in enumerate(self.steps):
            notes += (change.for_teacher for change in changes_at(step, self.done(index)))
        return _each_once(
            [*notes, *(removed(old) for slot, old in match.unmatched if slot in tried)]
        )

    @property
    def misfits(self) -> int:
        """How many steps were worked on with other cards than today's, or are not in the lesson."""
        with self._lock:
            gone = sum(slot in self._work for slot, _ in self._match.unmatched)
        origins = (origin for index in range(len(self.steps)) for origin, _ in self.done(index))
        return gone + sum(origin.seen.table != origin.today.table for origin in origins)

    def change(self, index: int, change: Callable[[StepWork], StepWork]) -> None:
        """Change anything but the attempts of the work that a board has open at a step."""
        with self._lock:
            self._add_todays_edition()
            self._work[self._open_slot(index)] = change(self[index])

    def add_attempt(self, index: int, attempt: str, *, replacing: str | None = None) -> None:
        """Record an attempt, in place of what was last recorded of it if it is still under way."""
        with self._lock:
            self._add_todays_edition()
            work = self._work.get(slot := self._todays_slot(index), StepWork())
            attempts = (*without_last(work.attempts, replacing), attempt)
            self._work[slot] = work._replace(attempts=attempts, ply=None)

    def add_answer(self, index: int, attempt: str) -> None:
        """Record a whole attempt. Running a cell again, or a second click, is no new one."""
        with self._lock:
            repeated = self[index].attempts[-1:] == (attempt,)
            self.add_attempt(index, attempt, replacing=attempt if repeated else None)

    def _filed(self, index: int) -> list[tuple[Origin, StepWork]]:
        """The work that belongs to a step. That under another title gives way to this lesson's."""
        with self._lock:
            origins = self._match.origins[index]
            filed = [(each, self._work[each.slot]) for each in origins if each.slot in self._work]
        own = [(origin, work) for origin, work in filed if origin.other_title is None]
        return own if any(work.attempts for _, work in own) else filed

    def _todays_slot(self, index: int) -> Slot:
        return self._today.key, self._today.labels[index].key

    def _open_slot(self, index: int) -> Slot:
        """Today's slot, unless the learner has so far done this task only in an earlier edition."""
        today = self._todays_slot(index)
        if today in self._work and self._work[today].attempts:
            return today
        earlier = (
            each.slot
            for each, _ in reversed(self._filed(index))
            if each.seen.task == each.today.task and each.slot != today
            if not each.formerly and each.other_title is None
        )
        return next(earlier, today)

    def _add_todays_edition(self) -> None:
        if all(edition.key != self._today.key for edition in self._editions):
            self._use((*self._editions, self._today), self._work)

    def _match_of(self, editions: Sequence[Edition], work: AllWork) -> Match:
        return match_work(self.steps, self._today, editions, work, from_seed=bool(self.seed))

    def _use(self, editions: tuple[Edition, ...], work: dict[Slot, StepWork]) -> None:
        """Take this as all the work that there is. The lock must be held."""
        if [each.key for each in editions] != [each.key for each in self._editions]:
            self._match = self._match_of(editions, work)
        self._editions, self._work = editions, work


def _each_once(sentences: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, sentences)))
