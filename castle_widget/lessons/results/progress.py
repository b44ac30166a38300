"""One learner's work on a lesson, kept in step with a file that other views may write too."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from ...coach.narration import listed
from ...formats.files import FilePath, as_path, locked
from ...model.errors import CastleError, prefixed, quoted
from ...solver import Work, finish
from ..checks import MAX_TITLE, checked_text
from ..exercise import Mark
from ..step import Step
from .editions import Edition, Label, edition_of
from .matching import Match, match_work, same_title
from .merging import merged_work, without_last
from .names import same_name
from .results_file import MAX_SPELLINGS, Saved, Slot, StepWork, read_saved, write_saved
from .scoring import Done, Score, best_of, marking_each, notes_on, points_for

Listener = Callable[[Mark | None], None]


class Progress:
    """Steps are given by their index. Work on other steps and other lessons is kept too.

    New attempts are always filed under the lesson as it stands today. Those that were made on an
    earlier edition stay where they are, and `match_work` finds them.
    """

    def __init__(self, title: str, steps: Sequence[Step]) -> None:
        self.title, self.steps = title, steps
        self.student = ""
        self.place = 0
        """The index of the step on show."""
        self.path: Path | None = None
        self.listeners: list[Listener] = []
        """Each is called with the mark when an answer is submitted for the step on show, and with
        None when results are read from a file."""
        self._today = edition_of(title, steps)
        self._spellings: tuple[str, ...] = ()
        """The student's name as it was typed. A personal lesson is made from exactly that text."""
        self._synced: Saved | None = None
        """The file as this view last left it, against which both sides' changes are found."""
        self._lock = threading.RLock()
        self._editions: tuple[Edition, ...] = ()
        self._match = Match([[] for _ in steps], [], [], [])
        self._work: dict[Slot, StepWork] = {}

    def __getitem__(self, index: int) -> StepWork:
        """The work that a board takes up when it opens the step."""
        return self._work.get(self._open_slot(index), StepWork())

    def total(self, index: int) -> StepWork:
        """The work on a step, in every edition of the lesson."""
        with self._lock:
            works = [self._work.get(each.slot, StepWork()) for each in self._match.origins[index]]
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
        with self._lock:
            works = ((each, self._work.get(each.slot)) for each in self._match.origins[index])
            return [(origin, work.attempts) for origin, work in works if work and work.attempts]

    def marking(self, index: int) -> Work[Mark | None]:
        """The best mark of any attempt at a step, or None if there is no attempt to mark."""
        marked = yield from marking_each(self.steps[index], self.done(index), first_answer=False)
        return best.mark if (best := best_of(marked)) else None

    def score(self, index: int) -> Score:
        """The points at a step. Both the gradebook and a student's own results show these."""
        step, done, work = self.steps[index], self.done(index), self.total(index)
        marked = finish(marking_each(step, done, first_answer=True))
        best = best_of(marked)
        notes = tuple(dict.fromkeys(notes_on(step, done, marked)))
        points = points_for(step, None if best is None else best.mark)
        return Score(points, best, work.attempts, work.hints, notes)

    def notes(self) -> list[str]:
        """What work is counted at no step, and whether the rest may be another lesson's."""
        with self._lock:
            match, tried = self._match, {slot for slot, work in self._work.items() if work.attempts}
        notes = list(match.doubts)
        if gone := [label for slot, label in match.unmatched if slot in tried]:
            names = listed(list(dict.fromkeys(map(_old_name, gone))))
            notes.append(
                f"Work on {names} is not counted, as it matches no exercise in this lesson."
            )
        counted = {origin.slot for origins in match.origins for origin in origins}
        editions = {edition for edition, _ in tried - counted}
        if titles := [quoted(each.title) for each in match.others if each.key in editions]:
            names = listed(list(dict.fromkeys(titles)))
            notes.append(f"The file also has work on other steps, from {names}. It is not counted.")
        return notes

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

    def note_spelling(self, typed: str) -> None:
        """Have this text saved as a spelling of the student's name, if it proves to be one."""
        self._spellings += (typed,)

    def announce(self, mark: Mark | None = None) -> None:
        """Tell the boards. No lock may be held, since each takes its own."""
        for listener in tuple(self.listeners):
            listener(mark)

    def restore(self, saved: Saved) -> None:
        """Replace the work. It may be someone else's, so it is saved to no file from now on."""
        match = match_work(self.steps, self._today, saved.editions, saved.work)
        if saved.work and not any(match.origins):
            raise CastleError(self._mismatch(saved))
        with self._lock:
            self._editions, self._match, self._work = saved.editions, match, dict(saved.work)
            self.student, self._spellings = saved.student, saved.spellings
            self.place = self._place_in(saved, match, 0)
            self.path = self._synced = None
        self.announce()

    def take_for_marking(self, saved: Saved) -> None:
        """As `restore`, but even a file with no work in it must be of this lesson."""
        self.restore(saved)
        if len(self._match.others) == len(saved.editions):
            raise CastleError(self._mismatch(saved))

    def resume(self, path: FilePath, student: str | None) -> None:
        path = as_path(path).absolute()
        name = "" if student is None else checked_text("student", student, MAX_TITLE)
        with self._lock, locked(path):
            theirs = _read_if_there(path)
            if theirs:
                with prefixed(path):
                    _check_student(theirs, name)
                    self._check_steps(theirs, student)
            name = name or (theirs.student if theirs else "")
            carried = self._is_work_of(name, path, theirs)
            base = self._synced if path == self.path else None
            work = merged_work(base, self._work if carried else {}, theirs)
            editions = self._editions_with(theirs, work)
            match = match_work(self.steps, self._today, editions, work)
            place = self.place if carried else 0
            place = self._place_in(theirs, match, place) if theirs else place
            name = name or (self.student if carried else "")
            typed = [*(theirs.spellings if theirs else ()), *self._spellings, student or ""]
            saved = self._saved(name, typed, place, editions, work)
            write_saved(saved, path)
            self._editions, self._match, self._work = editions, match, work
            self.student, self._spellings, self.place = name, saved.spellings, place
            self.path, self._synced = path, saved
        self.announce()

    def sync(self, *, write: bool = True) -> bool:
        """Merge with the file that was resumed, if any, and say whether it had news."""
        with self._lock:
            if self.path is None or self._synced is None:
                return False
            with locked(self.path):
                theirs = _read_if_there(self.path)
                if theirs and theirs.student != self._synced.student:
                    with prefixed(self.path):
                        _check_student(theirs, self.student)
                    self.student = self.student or theirs.student
                mine, self._work = self._work, merged_work(self._synced, self._work, theirs)
                self._use_editions(self._editions_with(theirs, self._work))
                # This is recorded before writing. Otherwise, if the write failed, the next merge
                # would add the file's work to ours a second time.
                self._synced = theirs or self._synced._replace(work={})
                if write:
                    saved = self._as_saved(self._synced.spellings)
                    write_saved(saved, self.path)
                    self._synced = saved
            return self._work != mine

    def save(self, path: FilePath) -> None:
        with self._lock:
            if self.path and os.path.realpath(as_path(path)) == os.path.realpath(self.path):
                self.sync()
                return
            with locked(as_path(path)):
                write_saved(self._as_saved(()), path)

    def _todays_slot(self, index: int) -> Slot:
        return self._today.key, self._today.labels[index].key

    def _open_slot(self, index: int) -> Slot:
        """Today's slot, unless the learner has so far worked only on an earlier wording."""
        today = self._todays_slot(index)
        if today in self._work and self._work[today].attempts:
            return today
        earlier = (
            each.slot
            for each in reversed(self._match.origins[index])
            if each.same_task and not each.guessed and not each.formerly and each.slot != today
        )
        return next((slot for slot in earlier if slot in self._work), today)

    def _add_todays_edition(self) -> None:
        if all(edition.key != self._today.key for edition in self._editions):
            self._use_editions((*self._editions, self._today))

    def _use_editions(self, editions: tuple[Edition, ...]) -> None:
        if [each.key for each in editions] != [each.key for each in self._editions]:
            self._match = match_work(self.steps, self._today, editions, self._work)
            self._editions = editions

    def _editions_with(
        self, theirs: Saved | None, work: Mapping[Slot, StepWork]
    ) -> tuple[Edition, ...]:
        """Every edition that has work in it, oldest first, and today's even if it has none."""
        worked_on = {edition for (edition, _), each in work.items() if each != StepWork()}
        known = (*(theirs.editions if theirs else ()), *self._editions)
        editions = {each.key: each for each in known if each.key in worked_on}
        return tuple((editions | {self._today.key: self._today}).values())

    def _is_work_of(self, name: str, path: Path, theirs: Saved | None) -> bool:
        """Whether the work done so far belongs in a file that is being resumed under that name."""
        if name and self.student and not same_name(name, self.student):
            return False
        if self.path in (None, path):
            return True
        # The work is safe in another file, and goes on to a new one only for the same learner.
        return theirs is None and (not name or same_name(name, self.student))

    def _check_steps(self, saved: Saved, typed: str | None) -> None:
        """Refuse a file whose lesson has this title but other steps, as when a seed is mistyped.

        A file of lessons with other titles is welcome, since a student may keep one for the term.
        """
        others = match_work(self.steps, self._today, saved.editions, saved.work).others
        worked_on = {edition for edition, _ in saved.work}
        namesakes = [each for each in saved.editions if same_title(each, self._today)]
        if all(each in others for each in namesakes) and worked_on & {e.key for e in namesakes}:
            advice = "Keep this lesson's results in another file."
            if spellings := [each for each in saved.spellings if typed not in (None, each)]:
                advice = f"If the lesson is made from your name, type it as {quoted(spellings[0])}."
            raise CastleError(f"{self._mismatch(saved)} {advice}")

    def _mismatch(self, saved: Saved) -> str:
        if any(same_title(edition, self._today) for edition in saved.editions):
            return f"These results are for other steps, in a lesson called {quoted(self.title)}."
        called = quoted(saved.lesson)
        return f"These results are for other steps, from another lesson, called {called}."

    def _place_in(self, saved: Saved, match: Match, default: int) -> int:
        last_open = {
            (each.key, saved.place) for each in saved.editions if each.title == saved.lesson
        }
        places = (
            n
            for n, origins in enumerate(match.origins)
            for each in origins
            if each.slot in last_open
        )
        in_today = (label.number - 1 for label in self._today.labels if label.key == saved.place)
        return next(places, next(in_today, default))

    def _as_saved(self, spellings: Iterable[str]) -> Saved:
        editions = self._editions_with(None, self._work)
        typed = [*spellings, *self._spellings]
        return self._saved(self.student, typed, self.place, editions, self._work)

    def _saved(
        self,
        student: str,
        typed: Iterable[str],
        place: int,
        editions: tuple[Edition, ...],
        work: Mapping[Slot, StepWork],
    ) -> Saved:
        spellings = [each for each in dict.fromkeys(typed) if student and same_name(each, student)]
        key = self._today.labels[place].key
        return Saved(
            student, tuple(spellings[:MAX_SPELLINGS]), self.title, key, editions, dict(work)
        )


def _old_name(label: Label) -> str:
    if not label.number:
        return "a step that the file does not name"
    called = label.title or label.id or label.words
    return f"what was step {label.number}" + (f" ({quoted(called)})" if called else "")


def _read_if_there(path: Path) -> Saved | None:
    try:
        return read_saved(path)
    except FileNotFoundError:
        return None


def _check_student(saved: Saved, name: str) -> None:
    if name and saved.student and not same_name(saved.student, name):
        raise CastleError(
            f"These are the results of {quoted(saved.student)}, not {quoted(name)}. If they are "
            "someone else's, use another file. If the name in the file is mistyped, correct it "
            f"once with .resume(path).results.student = {quoted(name)}."
        )
