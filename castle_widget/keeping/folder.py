"""The user's folder, in which whatever is done by hand is kept without being asked for."""

import errno
import os
import sys
from pathlib import Path

import platformdirs

from ..formats.files import as_path, explaining_failure

_LITE_DRIVE = Path("/drive")
"""The only folder of JupyterLite's that outlives a reload. It needs a service worker."""


def kept_path(kind: str, name: str) -> Path | None:
    """Where a file of that kind, such as "games", is kept. It is None where nothing may be kept.

    Nothing is created, so that a program which only looks there leaves nothing behind.
    """
    if _strangers_share_the_account():
        return None
    if chosen := os.environ.get("CASTLE_WIDGET_HOME"):
        folder = as_path(chosen).absolute()
    elif sys.platform == "emscripten":
        folder = _LITE_DRIVE / ".castle-widget"
    else:
        folder = platformdirs.user_data_path("castle-widget", appauthor=False)
    return folder / kind / name


def make_folders(path: Path) -> None:
    """Get ready to write a `kept_path`, by making its folders so that only this account can enter.

    Call it before each write, since the user may have deleted the folder in order to empty it.
    """
    folder = path.parent.parent
    with explaining_failure("write", folder):
        if folder.parent == _LITE_DRIVE and not _LITE_DRIVE.is_dir():
            raise OSError(errno.EROFS, "this browser gives the page no place to keep files")
        # A folder that the user made may be open to others, so the one inside it is closed too.
        for each in folder, path.parent:
            each.mkdir(mode=0o700, parents=True, exist_ok=True)


def _strangers_share_the_account() -> bool:
    """Whether this is a web app, whose every visitor gets a kernel under the server's account."""
    # Voila sets this in each of its kernels, even in one that it starts ahead of a visitor.
    if "VOILA_PREHEAT" in os.environ:
        return True
    marimo = sys.modules.get("marimo")
    return marimo is not None and marimo.app_meta().mode == "run"
