"""Whose each file in a download is: the account's, or else the student's who is named in it."""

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
from .downloads import Download, Found
from .roster import Enrolled, Roster

_MOODLE = re.compile(r"(?P<name>.+?)_(?P<number>[0-9]+)_assignsubmission_")
_CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anonymous>[^_]+)|(?P<name>.+?)(?:_(?i:late))?_(?P<number>[0-9]+))_"
    r"(?:(?P<file>[1-9][0-9]{2,})_|(?=(?:text|link)\.html$))"
)
_MOST_FILES_NAMED = 5


class Account(NamedTuple):
    """A student as Canvas or Moodle names them in the paths of a download."""

    platform: str
    number: str
    name: str
    """Where marking is anonymous this is empty, and the number is not the student's own."""


class HandIn(NamedTuple):
    """A file or a folder that stands for a student. No two students have one name."""

    student: str
    found: Found
    account: Account | None = None
    prefix: str = ""
    """How the name of a file must begin if the account's platform is to take it back."""
    notes: tuple[str, ...] = ()

    @property
    def file(self) -> str:
        return "" if self.found.path == Path() else printable(str(self.found.path))


def sort_out(download: Download, roster: Roster) -> tuple[list[HandIn], list[str]]:
    """At least one hand-in for each student, and a note of any loose files that are no one's."""
    of_account: dict[Account, list[tuple[Found, str]]] = defaultdict(list)
    others = []
    for found, account, prefix in _accounts(download):
        if account:
            of_account[account].append((found, prefix))
        else:
            others.append(found)
    names_in = {
        account: {name_key(found.student): found.student for found, _ in files if found.student}
        for account, files in of_account.items()
    }
    hand_ins, loose = _without_accounts(others, download.roots, roster)
    users = Counter(key for names in names_in.values() for key in names)
    labels = _labels(names_in, users, roster)
    for account, files in of_account.items():
        label = labels[account]
        notes = tuple(
            f"A file from this account has the name {quoted(name)}, which another student has too."
            for key, name in names_in[account].items()
            if (row.student != label if (row := roster.find(name)) else users[key] > 1)
            and key != name_key(label)
        )
        counted = [each for each in files if each[0].is_hand_in]
        for found, prefix in counted or [(_no_results([each for each, _ in files]), files[0][1])]:
            hand_ins.append(HandIn(label, found, account, prefix, notes))
    present = {each.student for each in hand_ins}
    nothing = Found(Path(), problem="Nothing was handed in under this name.", is_missing=True)
    absent = (row.student for row in roster.students.values() if row.student not in present)
    hand_ins += (HandIn(name, nothing) for name in absent)
    note = f"These files hold no results, and were passed over: {_file_names(loose)}."
    return hand_ins, [note] if loose else []


def printable(text: str) -> str:
    """Python holds the bytes of a name that is not UTF-8 as characters that cannot be written."""
    return re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff]", "\ufffd", text)


def shortened(paths: Sequence[Path]) -> list[Path]:
    """The paths without the folder that they are all in."""
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return [Path(*path.parts[shared:]) for path in paths]


def _accounts(download: Download) -> Iterator[tuple[Found, Account | None, str]]:
    """Each file with its account. The platform wrote the outermost name, and the student the rest.

    Moodle's mark is looked for first, because the name of its zip can look like one of Canvas's.
    """

    def named(found: Found) -> re.Match[str] | None:
        *folders, last = parts = found.path.parts
        zips = [
            Path(*parts[:n]) for n, part in enumerate(folders, 1) if part[-4:].lower() == ".zip"
        ]
        files = [path.name for path in zips if path not in download.roots]
        files += [last] * (not found.is_folder or last[-4:].lower() == ".zip")
        return next(filter(None, [*map(_MOODLE.match, parts), *map(_CANVAS.match, files)]), None)

    matches = [(found, named(found)) for found in download.found]
    # Canvas gives each file a number of its own, so names that share one, as a year, are not its.
    numbered = {m.string: m["file"] for _, m in matches if m and m.re is _CANVAS and m["file"]}
    uses = Counter(numbered.values())
    for found, match in matches:
        if match and match.re is _MOODLE:
            yield found, Account("Moodle", match["number"], match["name"]), f"{match[0]}file_"
        elif match and uses[match["file"]] < 2:
            number = match["number"] or match["anonymous"]
            yield found, Account("Canvas", number, match["name"] or ""), match[0]
        else:
            yield found, None, ""


def _labels(
    names_in: Mapping[Account, Mapping[str, str]],
    users: Counter[str],
    roster: Roster,
) -> dict[Account, str]:
    """A name for each account that no other account has."""
    labels = {account: row.student for account, row in _enrolled(names_in, roster).items()}
    wanted = {}
    for account in names_in.keys() - labels.keys():
        own = [n for key, n in names_in[account].items() if users[key] == 1 and not roster.find(n)]
        wanted[account] = own[0] if len(own) == 1 else printable(account.name) or account.number
    taken = Counter(map(name_key, [*wanted.values(), *roster.students]))
    for account, name in wanted.items():
        labels[account] = f"{name} ({account.number})" if taken[name_key(name)] > 1 else name
    return labels


def _enrolled(
    names_in: Mapping[Account, Mapping[str, str]], roster: Roster
) -> dict[Account, Enrolled]:
    """Each account's row on the roster: by its number, its name, or else the name in its files."""
    linked, by_name = {}, []
    for account in names_in:
        if not account.name or account.platform not in roster.accounts:
            by_name.append(account)
        elif row := roster.accounts[account.platform].get(account.number):
            linked[account] = row
    for clues in {account: [account.name] for account in by_name}, names_in:
        taken, claims = set(linked.values()), defaultdict(list)
        for account in by_name:
            rows = {row for name in clues[account] if (row := roster.find(name))} - taken
            if account not in linked and len(rows) == 1:
                claims[rows.pop()].append(account)
        linked |= {accounts[0]: row for row, accounts in claims.items() if len(accounts) == 1}
    return linked


def _without_accounts(
    files: Sequence[Found], roots: set[Path], roster: Roster
) -> tuple[list[HandIn], list[Found]]:
    """Files by the name in them. Those with none go by the name of their entry in the class.

    A folder is the class's if it was given as that, or if it leads to several students' results.
    An entry is a file or any other folder that lies directly in one of those.
    """
    students: dict[Path, set[object]] = defaultdict(set)
    for each in files:
        for folder in each.path.parents if each.saved else ():
            students[folder].add(name_key(each.student) or each.path)
    shared = {folder for folder, names in students.items() if len(names) > 1}
    shared |= {folder for root in roots for folder in (root, *root.parents)}
    # Unzipping may also have put a folder round all the hand-ins.
    handed_in = [set(each.path.parents) for each in files if each.is_hand_in]
    shared |= set.intersection(*handed_in) if len(handed_in) > 1 else set()
    entries: dict[Path, list[Found]] = defaultdict(list)
    for each in files:
        inwards = (path for path in reversed(each.path.parents) if path not in shared)
        if each.path not in shared:
            entries[next(inwards, each.path)].append(each)

    hand_ins, loose = [], []
    for (entry, inside), path in zip(entries.items(), shortened(list(entries)), strict=True):
        is_file = inside[0].path == entry and not inside[0].is_folder
        label = path.with_name(path.stem) if is_file or path.suffix.lower() == ".zip" else path
        if not (counted := [each for each in inside if each.is_hand_in]):
            if is_file and not roster.find(label.as_posix()):
                loose += inside
                continue
            counted = [_no_results(inside)._replace(path=entry)]
        for each in counted:
            name = each.student or printable(label.as_posix())
            hand_ins.append(HandIn(row.student if (row := roster.find(name)) else name, each))
    # A student who handed in results is not flagged for the notebook that lies beside them.
    present = {name_key(each.student) for each in hand_ins if not each.found.is_missing}
    kept = [h for h in hand_ins if not (h.found.is_missing and name_key(h.student) in present)]
    return kept, loose


def _no_results(found: Sequence[Found]) -> Found:
    names = _file_names([each for each in found if not each.is_folder])
    problem = f"No results file was handed in, only {names}." if names else "The folder is empty."
    return Found(found[0].path, problem=problem, is_missing=True)


def _file_names(files: Sequence[Found]) -> str:
    names = [printable(each.path.name) for each in files]
    if len(names) > _MOST_FILES_NAMED:
        names[_MOST_FILES_NAMED:] = [f"{len(names) - _MOST_FILES_NAMED} more"]
    return listed(names) if names else ""
