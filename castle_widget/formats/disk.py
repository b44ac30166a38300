"""Paths and reading, with the system's failures put as sentences."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..model.errors import CastleError, quoted
from .text import MAX_BYTES, as_text

FilePath = str | os.PathLike[str]


class FileError(CastleError, OSError):
    """A file cannot be read or written. `except OSError` catches it too."""


class MissingFileError(FileError, FileNotFoundError):
    """A file or its folder does not exist."""


def as_path(path: object) -> Path:
    """The path, with "~" standing for the home folder."""
    if isinstance(path, str | os.PathLike):
        name = os.fsdecode(path)
        if name and not {"\0", "\n"} & set(name):
            # Path.expanduser raises for a name such as "~draft.json".
            return Path(os.path.expanduser(name))  # noqa: PTH111
    raise CastleError(f"The path of a file is needed, not {quoted(path)}.")


@contextmanager
def explaining_failure(action: str, path: Path) -> Iterator[None]:
    """Turn an OSError into "Cannot <action> <path>: <cause>."."""
    try:
        yield
    except FileError:
        raise
    except OSError as error:
        kind = MissingFileError if isinstance(error, FileNotFoundError) else FileError
        cause = error.strerror or str(error)
        explained = kind(f"Cannot {action} {path}: {cause[:1].lower()}{cause[1:]}.")
        explained.errno = error.errno
        raise explained from None


@contextmanager
def naming_file(name: object) -> Iterator[None]:
    """Put a file's name in front of any complaint about its contents."""
    try:
        yield
    except FileError:
        raise
    except CastleError as error:
        raise type(error)(f"{name}: {error}") from None


def read_file(path: FilePath, *, prose: bool = False) -> str:
    """A file's text, whatever its encoding. A file over the size limit is not read to its end."""
    path = as_path(path)
    with explaining_failure("read", path), path.open("rb") as file, naming_file(path):
        return as_text(file.read(MAX_BYTES + 1), prose=prose)
