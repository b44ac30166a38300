"""One learner's work on a lesson, kept in step with files that other views may write too."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from ...formats.files import FilePath, as_path, explaining_failure, locked
from ...model.errors import CastleError, prefixed, quoted
from ..checks import MAX_TITLE, checked_text
from ..exercise import Mark
from ..step import Step
from .matching import Match
from .merging import AllWork, merged, merged_work
from .names import same_name
from .results_file import Saved, read_saved, write_saved
from .work import LessonWork

Listener = Callable[[Mark | None], None]


class Progress(LessonWork):
    """Work with its student's name and its files. Every write merges, so none loses any work."""

    def __init__(self, title: str, steps: Sequence[Step]) -> None:
        super().__init__(title, steps)
        self.student = ""
        self.place = 0
        """The index of the step on show."""
        self.path: Path | None = None
        """The file that was resumed."""
        self.listeners: list[Listener] = []
        """Each is called with the mark when an answer is submitted for the step on show, and with
        None when results are read from a file."""
        self._spellings: tuple[str, ...] = ()
        self._shared: dict[Path, AllWork] = {}
        """For each file, the work that it and this view last had in common."""
        self._has_read_work = False
        """Whether some of the work came from a file, of which any other may be a copy."""
        self._file_lock = threading.RLock()

    def rename(self, name: str) -> None:
        """Give the work this name. An earlier one stays on record, as it may have been a seed."""
        checked = checked_text("student", name, MAX_TITLE)
        self._spellings += self.student, name
        self.student = checked
        self.sync()

    def announce(self, mark: Mark | None = None) -> None:
        """Tell the boards. No lock may be held, since each takes its own."""
        for listener in tuple(self.listeners):
            listener(mark)

    def restore(self, saved: Saved, *, even_if_empty: bool = True) -> None:
        """Replace the work. It may be someone else's, so it is saved to no file from now on."""
        match = self._match_of(saved.editions, saved.work)
        if not any(match.origins) and (saved.work or not even_if_empty):
            raise CastleError(self._mismatch(saved))
        with self._file_lock, self._lock:
            self._editions, self._match, self._work = saved.editions, match, dict(saved.work)
            self.student, self._spellings = saved.student, saved.spellings
            self.place, self.path = _place_in(saved, match, 0), None
            self._shared, self._has_read_work = {}, True
        self.announce()

    def resume(self, path: FilePath, student: str | None) -> None:
        """Take up a file's work, as `Lesson.resume` describes. If that fails, nothing changes."""
        path = _real(path)
        name = "" if student is None else checked_text("student", student, MAX_TITLE)
        with self._file_lock, locked(path):
            theirs = read_if_there(path)
            if theirs:
                with prefixed(path):
                    _check_student(theirs, name)
                    self._check_steps(theirs, student)
            name = name or (theirs.student if theirs else "")
            mine = self._as_saved()
            if not (carried := self._is_work_of(name, path, theirs)):
                mine = mine._replace(student="", spellings=(), work={})
            typed = filter(None, [student, *mine.spellings])
            mine = mine._replace(student=name or mine.student, spellings=tuple(typed))
            place = self.place if carried else 0
            if theirs:
                place = _place_in(theirs, self._match_of(theirs.editions, theirs.work), place)
            mine = mine._replace(place=self._today.labels[place].key)
            saved = merged(self._base(path), mine, theirs)
            write_saved(saved, path)
            with self._lock:
                if not carried:
                    self._work, self._shared = {}, {}
                self.student, self._spellings, self.place = saved.student, saved.spellings, place
                self.path, self._shared[path] = path, saved.work
                self._take(saved, mine)
        self.announce()

    def sync(self, *, write: bool = True) -> bool:
        """Merge with the file that was resumed, if any, and say whether it had news."""
        with self._file_lock:
            return self.path is not None and self.exchange(self.path, take=True, give=write)

    def save(self, path: FilePath) -> None:
        """Add the work to a file. What only the file has stays there, and is not taken up."""
        with self._file_lock:
            self.exchange(path := _real(path), take=path == self.path, give=True)

    def exchange(self, path: Path, *, take: bool, give: bool) -> bool:
        """Take a file's work, or give it this view's, or both. Say whether it had more."""
        with self._file_lock, locked(path := _real(path)):
            theirs, mine = read_if_there(path), self._as_saved()
            # The file may still bear a name that has just been corrected here.
            if theirs and theirs.student not in self._spellings:
                with prefixed(path):
                    _check_student(theirs, self.student)
            saved = merged(self._base(path), mine, theirs)
            if give:
                write_saved(saved, path)
            if take:
                self._take(saved, mine)
            in_file = saved.work if give else theirs.work if theirs else {}
            self._shared[path] = in_file if take else mine.work
            return saved.work != mine.work

    def place_to_carry_on(self, saved: Saved) -> int | None:
        """The step at which a file left off, or None if it has no work that this view lacks."""
        match, mine = self._match_of(saved.editions, saved.work), self._as_saved().work
        origins = (each for origins in match.origins for each in origins)
        slots = (each.slot for each in origins if each.seen.table == each.today.table)
        has_more = any(saved.work[slot] != mine.get(slot) for slot in slots if slot in saved.work)
        return _place_in(saved, match, 0) if has_more else None

    def _base(self, path: Path) -> AllWork | None:
        return self._shared.get(path, None if self._has_read_work else {})

    def _take(self, saved: Saved, before: Saved) -> None:
        """Take up what `before` has become, along with whatever a board has done meanwhile."""
        with self._lock:
            self._use(saved.editions, merged_work(before.work, self._work, saved.work))
            self.student = self.student or saved.student
            self._has_read_work |= saved.work != before.work

    def _as_saved(self) -> Saved:
        """This view's results. Today's edition comes last, even if it is listed already."""
        with self._lock:
            spellings = tuple(filter(None, [*self._spellings, self.seed]))
            place, editions = self._today.labels[self.place].key, (*self._editions, self._today)
            return Saved(self.student, spellings, self.title, place, editions, dict(self._work))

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
        namesakes = {each.key for each in saved.editions if each.title == self.title}
        has_work = any(key in namesakes for key, _ in saved.work)
        if has_work and not any(self._match_of(saved.editions, saved.work).origins):
            advice = "Keep this lesson's results in another file."
            if spellings := [each for each in saved.spellings if typed not in (None, each)]:
                advice = f"If the lesson is made from your name, use {quoted(spellings[0])}."
            raise CastleError(f"{self._mismatch(saved)} {advice}")

    def _mismatch(self, saved: Saved) -> str:
        if any(edition.title == self.title for edition in saved.editions):
            return f"These results are for other steps, in a lesson called {quoted(self.title)}."
        called = quoted(saved.lesson)
        return f"These results are for other steps, from another lesson, called {called}."


def read_if_there(path: Path) -> Saved | None:
    """The results in a file, or None if it is missing or empty."""
    with explaining_failure("read", path):
        is_empty = not path.exists() or (path.is_file() and not path.stat().st_size)
    return None if is_empty else read_saved(path)


def _real(path: FilePath) -> Path:
    return Path(os.path.realpath(as_path(path)))


def _place_in(saved: Saved, match: Match, default: int) -> int:
    last_open = {(each.key, saved.place) for each in saved.editions if each.title == saved.lesson}
    origins = (each for origins in match.origins for each in origins)
    return next((each.today.number - 1 for each in origins if each.slot in last_open), default)


def _check_student(saved: Saved, name: str) -> None:
    if name and saved.student and not same_name(saved.student, name):
        raise CastleError(
            f"These are the results of {quoted(saved.student)}, not {quoted(name)}. If they are "
            "someone else's, use another file. If the name in the file is mistyped, correct it "
            f"once with .resume(path).results.student = {quoted(name)}."
        )
