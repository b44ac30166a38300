"""Telling the user why a solve is taking a while."""

from __future__ import annotations

import sys
import threading
from typing import Any

from .engine import LOADER
from .inquiry import Inquiry

_COMPILING = "Compiling the solver. This takes a few seconds, and happens once."
_QUIET_SECONDS = 1.0
_UPDATE_SECONDS = 0.25


class Notices:
    """One line in a notebook, rewritten and then removed. Elsewhere only compiling is said."""

    def __init__(self) -> None:
        self._handle: Any = None
        self._said_compiling = False
        self._next_update = _QUIET_SECONDS

    def compiling(self) -> None:
        """Say so, once, if the solver is being compiled."""
        if LOADER.compiling and not self._said_compiling:
            self._said_compiling = True
            if not self._show(_COMPILING):
                print(_COMPILING, file=sys.stderr, flush=True)

    def progress(self, inquiry: Inquiry) -> None:
        if inquiry.seconds >= self._next_update:
            self._next_update = inquiry.seconds + _UPDATE_SECONDS
            best = f", best line {len(inquiry.moves)} moves" if inquiry.moves else ""
            self._show(f"Solving: {inquiry.seconds:.1f} s, {inquiry.nodes:,} positions{best}")

    def clear(self) -> None:
        if self._handle is not None:
            self._handle.update({"text/plain": ""}, raw=True)

    def _show(self, text: str) -> bool:
        """False where there is no cell to show it in."""
        ipython = sys.modules.get("IPython")
        in_cell = threading.current_thread() is threading.main_thread()
        if not (in_cell and ipython and hasattr(ipython.get_ipython(), "kernel")):
            return False
        if self._handle is None:
            self._handle = ipython.display.DisplayHandle()
            self._handle.display({"text/plain": text}, raw=True)
        else:
            self._handle.update({"text/plain": text}, raw=True)
        return True
