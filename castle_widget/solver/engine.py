"""What runs the kernels: Numba where it is installed, and otherwise the interpreter."""

from __future__ import annotations

import atexit
import importlib.util
import os
import threading
import warnings
from array import array
from collections.abc import Callable
from typing import Literal, NamedTuple

from .kernels import best_first, seen
from .kernels.space import Integers, Space
from .steps import Steps

Width = Literal["i", "q"]
"""The `array` type codes of 32-bit and 64-bit integers."""


class Engine(NamedTuple):
    advance: Callable[[Space, int, int], int]
    write_line: Callable[[Space, Integers, Integers], int]
    copy_entries: Callable[[Integers, Integers, int, int], None]
    zeros: Callable[[int, Width], Integers]
    blank: Callable[[int, Width], Integers]
    """Like `zeros`, for an array that is written before it is read."""
    filled: Callable[[list[int], Width], Integers]
    slice_effort: int
    """How many moves can be tried in about ten milliseconds."""


def _zeros(length: int, width: Width) -> Integers:
    return array(width, [0]) * length


INTERPRETED = Engine(
    advance=best_first.advance,
    write_line=best_first.write_line,
    copy_entries=seen.copy_entries,
    zeros=_zeros,
    blank=_zeros,
    filled=lambda values, width: array(width, values),
    slice_effort=150,
)


class _Loader:
    """Loads the compiled engine once, on a thread, since the compiler cannot be interrupted."""

    def __init__(self) -> None:
        self.engine: Engine | None = None
        self.compiling = False
        # An interrupted Thread.join can mark a live thread as ended, so waiting is on an event.
        self._loaded = threading.Event()
        self._thread: threading.Thread | None = None
        self._process = 0
        """The process that has the thread. A forked child must start its own."""
        self._lock = threading.Lock()
        self._exiting = False
        atexit.register(self._abandon)

    def loading(self) -> Steps[Engine]:
        if self.engine is None and not _has_numba():
            self.engine = INTERPRETED
        while self.engine is None:
            self._start_once()
            self._loaded.wait(0.02)
            yield
        return self.engine

    def _start_once(self) -> None:
        with self._lock:
            if self._process != os.getpid():
                self._loaded.clear()
                self._thread = threading.Thread(target=self._load, name="castle-jit", daemon=True)
                self._thread.start()
                self._process = os.getpid()

    def _load(self) -> None:
        try:
            from .compiler import compiled_engine

            self.engine = compiled_engine(on_compile=self._note_compiling)
        except Exception as failure:
            self.engine = INTERPRETED
            warnings.warn(
                f"Numba could not compile the solver, so it will be much slower: {failure!r}",
                RuntimeWarning,
                stacklevel=1,
            )
        finally:
            self.compiling = False
            self._loaded.set()

    def _note_compiling(self) -> None:
        if self._exiting and threading.current_thread() is self._thread:
            raise SystemExit
        self.compiling = True

    def _abandon(self) -> None:
        """LLVM crashes if the process exits under it, so end the thread after its present pass."""
        self._exiting = True
        if self._process == os.getpid():
            self._loaded.wait()


def _has_numba() -> bool:
    try:
        return importlib.util.find_spec("numba") is not None
    except ImportError:
        return False


LOADER = _Loader()
