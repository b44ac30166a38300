"""Compiling the kernels with Numba, and loading what it has compiled."""

from __future__ import annotations

import importlib
import inspect
import pkgutil
import threading
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable

from ..model.game import Game
from . import kernels
from .engine import INTERPRETED, Engine
from .kernels.space import shared
from .search import method, new_space
from .weights import first_weights


def compile_into(folder: Path, *, extended: bool) -> None:
    """Fill the folder. `extended` uses Numba's private interfaces too, for faster code."""
    # The kernels' loops are too short to repay vector instructions.
    numba.config.LOOP_VECTORIZE = 0
    if extended:
        from .numba_extensions import register_kernel
    else:
        register_kernel = register_jitable
        register_kernel(shared)
    for found in pkgutil.iter_modules(kernels.__path__):
        module = importlib.import_module(f"{kernels.__name__}.{found.name}")
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not shared:
                register_kernel(function)
    # The kernels allocate nothing, so Numba's reference counting would only slow them.
    options = {"_nrt": False, "no_cfunc_wrapper": True} if extended else {}
    if _trial(_engine(folder, options)) != _trial(INTERPRETED):
        raise RuntimeError("The compiled search differs from the interpreted one.")


def cached_engine(folder: Path) -> Engine | None:
    """The engine, or None if Numba would have to compile it."""
    engine = _engine(folder, {})
    try:
        with event.install_listener("numba:compile", _Refusal()):
            _trial(engine)
    except _NotCachedError:
        return None
    return engine


def _engine(folder: Path, options: dict[str, bool]) -> Engine:
    arrays: Any = np  # They act as the mutable sequences that the kernels are annotated with.
    entry_point = numba.njit(cache=True, nogil=True, **options)
    # Numba reads this setting as it wraps a function, so the user's own are not affected.
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return Engine(
            advance=entry_point(INTERPRETED.advance),
            write_line=entry_point(INTERPRETED.write_line),
            copy_entries=entry_point(INTERPRETED.copy_entries),
            zeros=arrays.zeros,
            blank=arrays.empty,
            filled=arrays.array,
            adopt=arrays.asarray,
            slice_effort=25_000,
        )
    finally:
        numba.config.CACHE_DIR = users_folder


def _trial(engine: Engine) -> list[int]:
    """Call each entry point, so that it is compiled or loaded, and return what a search counted."""
    position = Game(deal=1).start
    space = new_space(engine, position, method(), first_weights(position.variant), 1024, 1 << 20)
    engine.advance(space, 200, 1024)
    engine.write_line(space, engine.zeros(0, "i"), engine.zeros(64, "i"))
    engine.copy_entries(space.seen, space.seen, 0, 0)
    return list(space.counters)


class _NotCachedError(Exception):
    pass


class _Refusal(event.Listener):
    """Stops Numba from compiling on this thread. Others may be compiling the user's own code."""

    def __init__(self) -> None:
        self._thread = threading.current_thread()

    def on_start(self, event: object) -> None:
        if threading.current_thread() is self._thread:
            raise _NotCachedError

    def on_end(self, event: object) -> None:
        pass
