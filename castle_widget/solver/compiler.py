"""Compiling the kernels with Numba, and caching the result between processes."""

from __future__ import annotations

import hashlib
import importlib
import inspect
import pkgutil
import types
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.core import event

from ..model.game import Game
from . import kernels, numba_extensions
from .engine import INTERPRETED, Engine
from .kernels.space import shared
from .search import method, new_space
from .weights import first_weights


def compiled_engine(on_compile: Callable[[], None]) -> Engine:
    """The engine, from the cache if it is there. If not, each pass calls `on_compile`."""
    if numba.config.DISABLE_JIT:
        return INTERPRETED
    with event.install_listener("numba:run_pass", _CompileListener(on_compile)):
        try:
            return _warm_engine(cached=True)
        except Exception:  # No folder can hold a cache, or a file in it is damaged.
            return _warm_engine(cached=False)


def _warm_engine(cached: bool) -> Engine:
    """The engine, with each entry point called once so that it is compiled."""
    arrays: Any = np  # They act as the mutable sequences that the kernels are annotated with.
    engine = Engine(
        advance=_entry_point(INTERPRETED.advance, cached),
        write_line=_entry_point(INTERPRETED.write_line, cached),
        copy_entries=_entry_point(INTERPRETED.copy_entries, cached),
        zeros=arrays.zeros,
        blank=arrays.empty,
        filled=arrays.array,
        slice_effort=25_000,
    )
    position = Game(deal=1).start
    space = new_space(engine, position, method(), first_weights(position.variant), 1024, 1 << 20)
    engine.advance(space, 1, 1024)
    engine.write_line(space, engine.zeros(0, "i"), engine.zeros(64, "i"))
    engine.copy_entries(space.seen, space.seen, 0, 0)
    return engine


class _CompileListener(event.Listener):
    def __init__(self, on_compile: Callable[[], None]) -> None:
        self._on_compile = on_compile

    def on_start(self, event: object) -> None:
        self._on_compile()

    def on_end(self, event: object) -> None:
        pass


@cache
def _register_kernels() -> str:
    """Let compiled code call every kernel, and return a digest of all their sources."""
    digest = hashlib.sha256()
    digest.update(inspect.getsource(numba_extensions).encode())
    for found in pkgutil.iter_modules(kernels.__path__):
        module = importlib.import_module(f"{kernels.__name__}.{found.name}")
        digest.update(inspect.getsource(module).encode())
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not shared:
                numba_extensions.register_kernel(function)
    return digest.hexdigest()[:16]


def _entry_point(kernel: Any, cached: bool) -> Any:
    """The kernel, compiled to be called from Python.

    Numba's cache notices changes only to the kernel's own file. It names cache files after the
    function, so a digest in the name makes it notice a change to any of them.
    """
    named = types.FunctionType(kernel.__code__, kernel.__globals__)
    named.__qualname__ = f"{kernel.__name__}_{_register_kernels()}"
    # The kernels allocate nothing, so Numba's reference counting would only slow them.
    return numba.njit(cache=cached, nogil=True, _nrt=False, no_cfunc_wrapper=True)(named)
