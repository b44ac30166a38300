"""The folder that holds the compiled kernels, and the process that fills it.

Numba loads whatever bytes it finds there, and damaged machine code crashes Python. So the folder
is sealed with a checksum, and is loaded only while that matches. Otherwise it is filled afresh.
Nothing here imports Numba until there is something to load.
"""

from __future__ import annotations

import atexit
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .engine import Engine

_SOLVER = Path(__file__).parent
_WAYS = ("extended", "plain")
"""How to compile: with `numba_extensions`, or failing that, with Numba's public interfaces."""


class Cache(NamedTuple):
    folder: Path

    @staticmethod
    def find() -> Cache:
        """The cache for this source and this Python, in the first place that can be written."""
        name = f"solver-{_source_digest()}"
        chosen = os.environ.get("NUMBA_CACHE_DIR")
        users = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
        for place in chosen, _SOLVER / "__pycache__", Path(users, "castle-widget"):
            if place:
                with suppress(OSError):
                    folder = Path(place, name).absolute()
                    folder.mkdir(parents=True, exist_ok=True)
                    tempfile.TemporaryFile(dir=folder).close()
                    return Cache(folder)
        temporary, process = tempfile.mkdtemp(prefix="castle-widget-"), os.getpid()

        @atexit.register
        def remove() -> None:
            if os.getpid() == process:  # A forked child leaves it to its parent.
                shutil.rmtree(temporary, ignore_errors=True)

        return Cache(Path(temporary))

    def load(self) -> Engine | None:
        """None if the code is missing, damaged, or compiled for another Numba or processor."""
        if not self._is_intact():
            return None
        from .compiler import cached_engine

        return cached_engine(self._code)

    def fill(self) -> None:
        """Wait while another process compiles. It goes on to the end, even if this one exits."""
        if failure := self._in_new_process("fill_under_lock()"):
            raise RuntimeError(failure)

    def fill_under_lock(self) -> None:
        """Many processes may find the cache empty at once. One compiles, and the rest wait."""
        from filelock import FileLock

        with FileLock(self.folder / "lock"):
            for way in _WAYS:
                if not self._is_intact():
                    shutil.rmtree(self._code, ignore_errors=True)
                # Each way has a process, since one that fails may crash or leave Numba changed.
                if not (failure := self._in_new_process(f"compile({way!r})")):
                    checksum = self._checksum()
                    # Writing an unchanged seal would break it, for a moment, under its readers.
                    if not self._is_intact():
                        self._seal.write_text(checksum)
                    return
        sys.exit(failure)

    def compile(self, way: str) -> None:
        from .compiler import compile_into

        compile_into(self._code, extended=way == "extended")

    @property
    def _code(self) -> Path:
        return self.folder / "code"

    @property
    def _seal(self) -> Path:
        return self.folder / "checksum"

    def _is_intact(self) -> bool:
        try:
            return self._seal.read_bytes() == self._checksum().encode()
        except OSError:
            return False

    def _checksum(self) -> str:
        files = sorted(self._code.rglob("*.nb[ic]"))
        return "".join(f"{zlib.crc32(file.read_bytes())} " for file in files) + f"of {len(files)}"

    def _in_new_process(self, call: str) -> str:
        """Call one of this cache's methods there. Returns the last words of a failure, or ""."""
        code = (
            "import sys; sys.path[:] = sys.argv[2:]; from pathlib import Path; "
            f"from {__name__} import Cache; Cache(Path(sys.argv[1])).{call}"
        )
        # The process shares no stream or terminal, so nobody waits for it or interrupts it.
        with tempfile.TemporaryFile(dir=self.folder) as errors:
            status = subprocess.Popen(
                [sys.executable, "-c", code, self.folder, _SOLVER.parents[1], *map(str, sys.path)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            ).wait()
            errors.seek(0)
            words = errors.read().decode(errors="replace").strip()[-500:]
        return (words or f"the compiler ended with status {status}") if status else ""


def _source_digest() -> str:
    """Numba notices a change only to an entry point's own file, and this notices any."""
    digest = hashlib.sha256(f"{sys.version} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    sources = [_SOLVER / "compiler.py", _SOLVER / "numba_extensions.py"]
    for source in sources + sorted(_SOLVER.glob("kernels/*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]
