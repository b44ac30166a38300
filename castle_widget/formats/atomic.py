"""Replacing a file so that a crash or a full disk leaves the old one whole."""

import errno
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from ..model.errors import CastleError
from .disk import FilePath, as_path, explaining_failure


def write_atomically(path: FilePath, text: str) -> None:
    """Write the text as UTF-8, line ends unchanged. The file ends up all old or all new."""
    path = as_path(path)
    try:
        data = text.encode()
    except UnicodeEncodeError as error:
        raise CastleError(f"Cannot write {path}: {text[error.start]!r} is no character.") from None
    with explaining_failure("write", path):
        # A link keeps pointing at its file.
        target = Path(os.path.realpath(path))
        _check_replaceable(target)
        draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(6)}.tmp")
        try:
            _write_to_disk(draft, data, like=target)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def _check_replaceable(target: Path) -> None:
    """Renaming would succeed over things that writing must leave alone."""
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
