"""A lesson's work in the user's folder, where it is kept if the lesson has no file of its own."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ...keeping.folder import kept_path, make_folders
from ...lessons.results.editions import digest
from ...lessons.results.progress import Progress, read_if_there
from ...model.errors import CastleError

_MOST_LESSONS = 200


class KeptWork:
    """Work is added to the folder, and is taken from it only when the learner asks.

    Args:
        progress: The learner's work.
        name: What tells the lesson from others, which is usually its title.
    """

    def __init__(self, progress: Progress, name: str) -> None:
        self._progress, self._name = progress, name
        self._folder = kept_path("lessons", "")
        self.left_off: int | None = None
        """The index of the step at which to carry on, while there is earlier work to offer."""
        # If the file cannot be read there is nothing to offer, and the first save will say why.
        with suppress(CastleError):
            if (path := self._path()) and (saved := read_if_there(path)):
                self.left_off = progress.place_to_carry_on(saved)

    def keep(self) -> None:
        """Add the learner's work to what is kept."""
        if path := self._path():
            make_folders(path)
            is_new = not path.exists()
            self._progress.save(path)
            if is_new:
                _forget_oldest(path.parent)

    def carry_on(self) -> None:
        """Take up what is kept, along with any work that was done before asking for it."""
        if (path := self._path()) and self.left_off is not None:
            self._progress.exchange(path, take=True, give=False)
            self._progress.place = self.left_off
            self._progress.announce()

    def _path(self) -> Path | None:
        progress = self._progress
        if self._folder is None or progress.path is not None:
            return None
        return self._folder / f"{digest(self._name, progress.student, progress.seed)}.json"


def _forget_oldest(folder: Path) -> None:
    # Another kernel may be deleting the same files.
    with suppress(OSError):
        newest_first = sorted(folder.glob("*.json"), key=lambda path: -path.stat().st_mtime)
        for path in newest_first[_MOST_LESSONS:]:
            for file in path, *folder.glob(f".{path.name}.*"):
                file.unlink()
