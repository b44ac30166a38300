"""Whose each file in a download is, so that no student is missed and none is listed twice."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ...coach.narration import listed
from ...model.errors import quoted
from ..results.names import name_key
from ..results.results_file import Saved
from .downloads import Download, Found

_MOODLE = re.compile(r"(.+?)_([0-9]+)_assignsubmission_")
_CANVAS = re.compile(r"([^_]+)_(?:(?i:late)_)?([0-9]+)_[1-9][0-9]{2,}_.")
_ENDINGS = re.compile(r"(?: ?\([0-9]+\)|-[0-9]| - Copy| copy|\.json)+$")
"""What a browser, a platform or an editor adds to a file's name."""
_MOST_FILES_NAMED = 3


class HandIn(NamedTuple):
    """A file or a folder that stands for a student. It has `saved` results, or else a `problem`."""

    student: str
    path: Path
    saved: Saved | None = None
    problem: str = ""

    @property
    def file(self) -> str:
        return printable(str(self.path))


class _Account(NamedTuple):
    """A student as Canvas or Moodle names them in the paths of a download."""

    name: str
    number: str


def sort_out(download: Download, roster: Sequence[str]) -> tuple[list[HandIn], list[Path]]:
    """The hand-ins, and the loose files that are neither results nor any known student's."""
    files = [each for each in download.found if each.is_hand_in]
    class_folders = _class_folders(files, download.roots)
    names = _Names(download.found, roster, class_folders)
    hand_ins = [HandIn(names.of(each), each.path, each.saved, each.problem) for each in files]

    accounted = {_account(each.path) for each in files}
    holding = class_folders | {folder for each in files for folder in each.path.parents}
    # What is left, by the account, or else the folder or loose file, that it belongs to.
    rest: dict[object, list[Found]] = defaultdict(list)
    for each in download.found:
        if account := _account(each.path):
            if account not in accounted:
                rest[account].append(each)
        elif not each.is_hand_in and each.path not in holding:
            outwards = each.path, *each.path.parents
            top = next((path for path in outwards if path.parent in holding), None)
            if top and top.parent in class_folders:
                rest[top].append(each)

    present = {name_key(each.student) for each in hand_ins}
    passed_over = []
    for first, *inside in rest.values():
        name = names.of(first)
        if name_key(name) in present:
            continue
        if first.is_folder or _account(first.path) or names.is_known(name):
            hand_ins.append(HandIn(name, first.path, problem=_no_results([first, *inside])))
        else:
            passed_over.append(first.path)
    return [*hand_ins, *names.borrowers(files)], passed_over


def printable(text: str) -> str:
    """Python holds the bytes of a name that is not UTF-8 as characters that cannot be written."""
    return re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff]", "\ufffd", text)


class _Names:
    """Gives each file the name in it or, failing that, the best name that its path offers."""

    def __init__(
        self, found: Sequence[Found], roster: Sequence[str], class_folders: set[Path]
    ) -> None:
        self._class_folders = class_folders
        self._hand_ins_in = Counter(
            folder for each in found if each.is_hand_in for folder in each.path.parents
        )
        self._known = {name_key(name): name for name in roster}
        self._accounts: dict[str, set[_Account]] = defaultdict(set)
        """The accounts that handed in a file with each name."""
        self._names_in: dict[_Account, set[str]] = defaultdict(set)
        for each in found:
            if each.saved and each.saved.student:
                self._known.setdefault(key := name_key(each.saved.student), each.saved.student)
                if account := _account(each.path):
                    self._accounts[key].add(account)
                    self._names_in[account].add(key)
        accounts = {account for each in found if (account := _account(each.path))}
        self._namesakes = Counter(name_key(account.name) for account in accounts)
        self._labels = Counter(
            name_key(label) for each in found if each.is_hand_in for label in _labels(each)
        )

    def is_known(self, name: str) -> bool:
        return name_key(name) in self._known

    def of(self, found: Found) -> str:
        if found.saved and found.saved.student:
            return found.saved.student
        path, account = found.path, _account(found.path)
        if account and len(own := self._own_names(account)) == 1:
            return self._known[own[0]]
        stem = _ENDINGS.sub("", path.stem)
        folders = list(takewhile(lambda each: each not in self._class_folders, path.parents))
        guesses = [path.name, path.stem, stem, *map(_folder_name, [path.parent, *folders])]
        if account:
            guesses.insert(0, self._account_name(account))
        for key in map(name_key, guesses):
            # A file from one account never goes to a student who is known to have another.
            if key in self._known and not (account and self._accounts[key] - {account}):
                return self._known[key]
        if account:
            return self._account_name(account)
        in_class = folders and folders[-1].parent in self._class_folders
        if found.problem and in_class and self._hand_ins_in[folders[-1]] == 1:
            return printable(_folder_name(folders[-1]))
        labels = _labels(found)
        most = 1 if found.is_hand_in else 0
        return next((each for each in labels if self._labels[name_key(each)] <= most), labels[-1])

    def borrowers(self, files: Sequence[Found]) -> Iterator[HandIn]:
        """A row for each account that handed in only results with a name that another used too."""
        paths: Mapping[_Account | None, Found] = {
            _account(each.path): each for each in files if each.saved and each.saved.student
        }
        for account, found in paths.items():
            if account and found.saved and not self._own_names(account):
                problem = (
                    f"The results have the name {quoted(found.saved.student)}, as do those that "
                    "another student handed in. They are listed under that name."
                )
                yield HandIn(self._account_name(account), found.path, problem=problem)

    def _own_names(self, account: _Account) -> list[str]:
        return [
            key
            for key in self._names_in.get(account, ())
            if self._accounts[key] == {account} or key == name_key(account.name)
        ]

    def _account_name(self, account: _Account) -> str:
        shared = self._namesakes[name_key(account.name)] > 1
        return printable(f"{account.name} ({account.number})" if shared else account.name)


def _account(path: Path) -> _Account | None:
    """Moodle names a folder or a file after the student, and Canvas a file, which may be a zip."""
    for index, part in enumerate(path.parts, 1):
        is_file = index == len(path.parts) or part.lower().endswith(".zip")
        if match := _MOODLE.match(part) or (is_file and _CANVAS.match(part)):
            return _Account(*match.groups())
    return None


def _labels(found: Found) -> list[str]:
    """Names for a file that has no student's, from the shortest to one that no other file has."""
    path = found.path
    stem = _folder_name(path) if found.is_folder else path.stem
    return [printable(each) for each in (stem, f"{path.parent.name}/{stem}", str(path))]


def _folder_name(folder: Path) -> str:
    return folder.stem if folder.suffix.lower() == ".zip" else folder.name


def _class_folders(files: Sequence[Found], roots: set[Path]) -> set[Path]:
    """The folders whose subfolders are taken to be students', and not parts of one hand-in."""
    students: dict[Path, set[object]] = defaultdict(set)
    counts: Counter[Path] = Counter()
    for each in files:
        name = name_key(each.saved.student) if each.saved else ""
        counts.update(each.path.parents)
        for folder in each.path.parents:
            students[folder].add(name or each.path.parent)
    direct = {each.path.parent for each in files}
    wrappers = {folder for folder, count in counts.items() if count == len(files)} - direct
    return roots | wrappers | {folder for folder, names in students.items() if len(names) > 1}


def _no_results(found: Sequence[Found]) -> str:
    names = [printable(each.path.name) for each in found if not each.is_folder]
    if not names:
        return "The folder is empty."
    if len(names) > _MOST_FILES_NAMED:
        names[_MOST_FILES_NAMED:] = [f"{len(names) - _MOST_FILES_NAMED} more"]
    return f"No results file was handed in, only {listed(names)}."
