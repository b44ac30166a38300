"""Reading, replacing and locking files, with the system's failures put as sentences."""

import errno
import os
import secrets
import shutil
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..model.errors import CastleError, prefixed, quoted
from .text import MAX_BYTES, as_text

FilePath = str | os.PathLike[str]

_RETRY_PAUSES = (0.01, 0.03, 0.1, 0.3)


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


def read_file(path: FilePath, *, prose: bool = False) -> str:
    """A file's text, whatever its encoding. A file over the size limit is not read to its end."""
    path = as_path(path)
    with explaining_failure("read", path), path.open("rb") as file, prefixed(path):
        return as_text(file.read(MAX_BYTES + 1), prose=prose)


def refuse_other_kind(path: FilePath, kind: str, is_kind: Callable[[str], object]) -> None:
    """Refuse to write a `kind` of file, such as "a lesson", over a file that holds something else.

    `is_kind` is given the text that is there. It gives something false, or raises `CastleError`,
    if that is of another kind. A file that is missing or empty holds no work, and so it passes.
    """
    path = as_path(path)
    with explaining_failure("write", path):
        if not path.is_file() or not path.stat().st_size:
            return
    try:
        if is_kind(read_file(path)):
            return
    except FileError:
        raise
    except CastleError:
        pass
    raise FileError(
        f"Cannot write {path}: the file that is there is not {kind}, and would be lost. "
        "Choose another name, or delete it first."
    )


def write_atomically(path: FilePath, text: str | bytes) -> None:
    """Write bytes, or text as UTF-8 with its line ends unchanged. It is all or nothing."""
    path = as_path(path)
    try:
        data = text.encode() if isinstance(text, str) else text
    except UnicodeEncodeError as error:
        raise CastleError(f"Cannot write {path}: {text[error.start]!r} is no character.") from None
    with explaining_failure("write", path):
        # If the path is a symbolic link, the file that it points to is replaced, and not the link.
        target = Path(os.path.realpath(path))
        _check_replaceable(target)
        draft = _hidden_beside(target, f"{secrets.token_hex(6)}.tmp")
        try:
            _write_to_disk(draft, data, like=target)
            _replace(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def locked(path: FilePath, *, seconds: float = 10) -> Iterator[None]:
    """Keep other threads and processes from locking this file, which need not exist yet.

    The lock is a hidden file beside it. Locking a file again inside the block times out. Where no
    lock can be had at all the block runs without one, since work that cannot be saved is worse
    than the small chance of two writers meeting.
    """
    path = as_path(path)
    with ExitStack() as held:
        # Pyodide is one thread of one process, and has no file locks.
        if sys.platform != "emscripten":
            from filelock import FileLock, Timeout

            with explaining_failure("write", path):
                target = Path(os.path.realpath(path))
                # filelock would create a folder whose name was mistyped.
                target.parent.stat()
                name = _hidden_beside(
                    target, f"{zlib.crc32(os.fsencode(target.name.lower())):08x}.lock"
                )
                try:
                    # The hidden file stays behind, so other accounts must be able to lock it too.
                    # A soft lock is only a marker file, which a dead process would hold for good.
                    lock = FileLock(name, timeout=seconds, mode=0o666, fallback_to_soft=False)
                    held.enter_context(lock)
                except Timeout:
                    raise OSError(errno.EBUSY, "another cell or program is writing it") from None
                except (OSError, NotImplementedError):
                    # The file system has no locks, or the hidden file is closed to this account.
                    # If the file itself cannot be written either, writing it will say why.
                    pass
        yield


def _hidden_beside(target: Path, ending: str) -> Path:
    # The name is cut short so that the ending fits within any file system's limit.
    return target.with_name(f".{target.name[:40]}.{ending}")


def _replace(draft: Path, target: Path) -> None:
    """Rename the draft, with retries, since Windows refuses while any program has the file open."""
    for pause in _RETRY_PAUSES:
        try:
            draft.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    draft.replace(target)


def _check_replaceable(target: Path) -> None:
    """Refuse a device or a read-only file, which renaming a draft over it would destroy."""
    if target.exists():
        if not target.is_file():
            raise OSError(errno.EINVAL, "it is a folder or a device, not a file")
        if not os.access(target, os.W_OK):
            raise OSError(errno.EACCES, "it is read-only")


def _write_to_disk(draft: Path, data: bytes, *, like: Path) -> None:
    with draft.open("xb") as file:
        # There may be no earlier file, and some file systems have no permissions.
        with suppress(OSError):
            shutil.copymode(like, draft)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
