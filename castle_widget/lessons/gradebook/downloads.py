"""Finding results files in what a teacher has downloaded: folders, zips and zips within them."""

from __future__ import annotations

import glob
import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO, NamedTuple

from ...formats.files import FilePath, as_path
from ...formats.text import MAX_BYTES, as_text, decode
from ...model.errors import CastleError, quoted
from ..checks import checked_items
from ..results.results_file import FORMAT, Saved, parse_saved

Files = FilePath | Iterable[FilePath]

OWN_PAGE = "castle-widget marks"
"""The pages that a gradebook writes begin with this, so that they are not taken for hand-ins."""

MOST_FILES = 100_000
MOST_UNPACKED = 1_000_000_000
"""The most bytes that all the zips together may unpack to."""
MOST_IN_STUDENTS_ZIP = 100_000_000
MOST_NESTING = 3
MOST_DEPTH = 50
"""The most folders within one another in a zip."""

_RESULTS = re.compile(rf'"format"\s*:\s*"{FORMAT}')
_BEGINNING = 1024
_ZIP_ERRORS = zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError
Opener = Callable[[], IO[bytes]]


class Found(NamedTuple):
    """A file or an empty folder. One inside a zip has a path that leads through the zip."""

    path: Path
    saved: Saved | None = None
    problem: str = ""
    """Why it cannot be read, if it may be a student's results."""
    is_folder: bool = False
    is_missing: bool = False
    """Whether the problem is that there are no results here at all."""

    @property
    def student(self) -> str:
        return self.saved.student if self.saved else ""

    @property
    def is_hand_in(self) -> bool:
        return self.saved is not None or bool(self.problem)


class Download(NamedTuple):
    found: list[Found]
    roots: set[Path]
    """The folders and zips that were named as holding the class."""


class _TooMuchError(CastleError):
    """The download as a whole is past a limit, so none of it is marked."""


def read_download(files: Files) -> Download:
    """Everything in the places given. No one file, whatever its state, stops the others."""
    places = [as_path(each) for each in checked_items("files", files, MOST_FILES)]
    reader, roots = _Reader(), set()
    found: dict[str, Found] = {}
    for place in places:
        if not os.path.lexists(place) and _is_pattern(str(place)):
            roots.add(Path(*takewhile(lambda part: not _is_pattern(part), place.parts)))
            inside = list(reader.pattern(place))
        elif os.path.isdir(place):  # noqa: PTH112
            roots.add(place)
            inside = list(reader.folder(place))
        elif len(places) == 1 and _is_zip(place):
            roots.add(place)
            inside = reader.whole_zip(place)
        else:
            roots.add(place.parent)
            inside = list(reader.file(place, named=True))
        if len(places) > 1 and not any(each.is_hand_in for each in inside):
            inside = [Found(place, problem=f"There are no results in {place}.")]
        for each in inside:
            found.setdefault(os.path.realpath(each.path), each)
    return Download(sorted(found.values(), key=lambda each: each.path), roots)


class _Reader:
    """Reads files, and keeps count of them against the limits."""

    def __init__(self) -> None:
        self._files = self._unpacked = 0

    def pattern(self, pattern: Path) -> Iterator[Found]:
        matches = [Path(name) for name in _matching(pattern)]
        for path in matches:
            yield from self.folder(path) if os.path.isdir(path) else self.file(path)  # noqa: PTH112
        if not matches or "**" in pattern.parts:
            return
        # A pattern passes over the folders in which it finds nothing, and their students with them.
        folders = set(filter(os.path.isdir, map(Path, _matching(pattern.parent))))
        for folder in folders - {path.parent for path in matches}:
            try:
                os.scandir(folder).close()
            except OSError as error:
                yield _unreadable_folder(error)
            else:
                yield Found(folder, problem=f"Nothing here matches {quoted(pattern.name)}.")

    def folder(self, place: Path) -> Iterator[Found]:
        errors: list[OSError] = []
        for folder, folders, names in os.walk(place, onerror=errors.append):
            folders[:] = [name for name in folders if not _is_hidden(name)]
            self._count(len(names) + 1, 0)
            names = [name for name in names if not _is_hidden(name)]
            if not names and not folders:
                yield Found(Path(folder), is_folder=True)
            for name in names:
                yield from self.file(Path(folder, name))
            for link in filter(os.path.islink, (Path(folder, name) for name in folders)):
                yield Found(link, problem="This is a link to a folder, which is not followed.")
        yield from map(_unreadable_folder, errors)

    def file(self, path: Path, *, named: bool = False) -> Iterator[Found]:
        # Reading a pipe would wait for ever.
        if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
            yield Found(path, problem="This is a device, not a file.")
        else:
            yield from self._contents(path, lambda: path.open("rb"), 0, named=named)

    def whole_zip(self, path: Path) -> list[Found]:
        """The zip that holds the class. If that cannot be opened there is nothing to mark."""
        try:
            with path.open("rb") as file:
                return self._members(path, file, 1, MOST_UNPACKED)
        except (CastleError, OSError, *_ZIP_ERRORS) as error:
            raise CastleError(f"{path}: {_cause(error)}") from None

    def _contents(
        self, path: Path, opener: Opener, depth: int, *, named: bool = False
    ) -> list[Found]:
        """What one file is or holds. A results file is known by how it begins, under any name."""
        try:
            with opener() as file:
                beginning = file.read(_BEGINNING)
                if path.suffix.lower() == ".zip":
                    packed = beginning + file.read(MOST_IN_STUDENTS_ZIP)
                    if len(packed) > MOST_IN_STUDENTS_ZIP:
                        raise _too_large(MOST_IN_STUDENTS_ZIP)
                    return self._members(path, io.BytesIO(packed), depth + 1, MOST_IN_STUDENTS_ZIP)
                if named or ".json" in path.name.lower() or _RESULTS.search(decode(beginning)):
                    return [Found(path, parse_saved(as_text(beginning + file.read(MAX_BYTES))))]
        except _TooMuchError:
            raise
        except (CastleError, OSError, *_ZIP_ERRORS) as error:
            return [Found(path, problem=_cause(error))]
        return [] if OWN_PAGE.encode() in beginning else [Found(path)]

    def _members(self, path: Path, file: IO[bytes], depth: int, most: int) -> list[Found]:
        """Sizes are checked before anything is unpacked, and nothing is written to disk."""
        if depth > MOST_NESTING:
            raise CastleError(f"Zips are opened only {MOST_NESTING} deep. Unzip this one first.")
        with zipfile.ZipFile(file) as archive:
            members = archive.infolist()
            if (size := sum(member.file_size for member in members)) > most:
                raise _too_large(most)
            self._count(len(members), size)
            found = [] if members else [Found(path, is_folder=True)]
            for member in members:
                # Some Windows programs part folders with backslashes.
                name = member.filename.replace("\\", "/")
                parts = [part for part in name.split("/") if part not in ("", ".", "..")]
                if not parts or any(map(_is_hidden, parts)):
                    continue
                place = Path(path, *parts[: MOST_DEPTH + 1])
                if len(parts) > MOST_DEPTH + 1:
                    found.append(Found(place, problem=f"This is over {MOST_DEPTH} folders deep."))
                elif name.endswith("/"):
                    found.append(Found(place, is_folder=True))
                else:
                    found += self._contents(place, partial(_open_member, archive, member), depth)
        return found

    def _count(self, files: int, unpacked: int) -> None:
        self._files += files
        self._unpacked += unpacked
        if self._files > MOST_FILES or self._unpacked > MOST_UNPACKED:
            raise _TooMuchError(
                f"There is too much to look through: the limits are {MOST_FILES:,} files, and "
                f"{MOST_UNPACKED // 10**6:,} MB unpacked from zips. Give a folder or a pattern "
                "that holds just the results."
            )


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise CastleError("The zip is locked with a password. Unzip it first.")
    # zipfile cannot stop part of the way through the other kinds, however much they unpack to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise CastleError("The zip is compressed in an unusual way. Unzip it first.")
    return archive.open(member)


def _unreadable_folder(error: OSError) -> Found:
    return Found(Path(error.filename), problem=f"This folder cannot be read: {error.strerror}.")


def _too_large(most: int) -> CastleError:
    return CastleError(f"This zip holds more than {most // 10**6:,} MB. Unzip it first.")


def _cause(error: Exception) -> str:
    if isinstance(error, CastleError):
        return str(error)
    if isinstance(error, OSError):
        return f"This file cannot be read: {error.strerror or error}."
    return "This zip is damaged or cut short."


def _is_zip(path: Path) -> bool:
    return os.path.isfile(path) and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))  # noqa: PTH113


def _is_hidden(name: str) -> bool:
    """Jupyter's checkpoints and the extra files that macOS makes would count a student twice."""
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


def _is_pattern(text: str) -> bool:
    return bool(set("*?[") & set(text))


def _matching(pattern: Path) -> list[str]:
    return glob.glob(str(pattern), recursive=True)  # noqa: PTH207
