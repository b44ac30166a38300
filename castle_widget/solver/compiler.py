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
from numba.extending import register_jitable

from ..model.game import Game
from . import kernels
from .encoding import new_space
from .engine import INTERPRETED, Engine
from .methods import method
from .weights import ONE_DECK

# The kernels allocate nothing, so Numba's reference counting would only slow each call.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


def compiled_engine(on_compile: Callable[[], None]) -> Engine:
    """The engine, from the cache if it is there. If it is not, `on_compile` is called first."""
    if numba.config.DISABLE_JIT:
        return INTERPRETED
    digest = _register_kernels()
    engine = Engine(
        advance=_entry_point(INTERPRETED.advance, digest),
        write_line=_entry_point(INTERPRETED.write_line, digest),
        copy_entries=_entry_point(INTERPRETED.copy_entries, digest),
        zeros=np.zeros,
        blank=np.empty,
        filled=np.array,
        slice_effort=25_000,
    )
    with event.install_listener("numba:compile", _CompileListener(on_compile)):
        _call_each_kernel(engine)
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
    for found in pkgutil.iter_modules(kernels.__path__):
        module = importlib.import_module(f"{kernels.__name__}.{found.name}")
        digest.update(inspect.getsource(module).encode())
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(no_cfunc_wrapper=True, **_OPTIONS)(function)
    return digest.hexdigest()[:16]


def _entry_point(kernel: Any, digest: str) -> Any:
    """The kernel, compiled to be called from Python.

    Numba's cache notices changes only to the kernel's own file. It names cache files after the
    function, so a digest in the name makes it notice a change to any of them.
    """
    named = types.FunctionType(kernel.__code__, kernel.__globals__)
    named.__qualname__ = f"{kernel.__name__}_{digest}"
    options = {"nogil": True, "no_cfunc_wrapper": True, **_OPTIONS}
    try:
        return numba.njit(cache=True, **options)(named)
    except RuntimeError:  # No folder can be written to, so every process compiles.
        return numba.njit(**options)(named)


def _call_each_kernel(engine: Engine) -> None:
    space = new_space(engine, Game(deal=1).start, method(), ONE_DECK, capacity=1024)
    engine.advance(space, 1, 1024)
    engine.write_line(space, engine.zeros(0, "i"), engine.zeros(64, "i"))
    engine.copy_entries(space.seen, space.seen, 0, 0)
