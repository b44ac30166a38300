"""Keeping a loop in a cell from flooding the browser, or the disk."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from contextlib import suppress


class Allowance:
    """A store that holds at most `burst`, and refills by `per_second` each second."""

    def __init__(self, *, burst: float, per_second: float) -> None:
        self._burst = self._left = burst
        self._per_second = per_second
        self._counted = time.monotonic()

    def remains(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._per_second)
        self._counted = now
        return self._left > 0

    def spend(self, amount: float) -> None:
        self._left -= amount


class AfterCell:
    """Calls an action once when the running cell ends. Outside IPython it does nothing."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action
        self._unregister: Callable[[], None] | None = None

    def request(self) -> None:
        ipython = sys.modules.get("IPython")
        if self._unregister is None and ipython and (shell := ipython.get_ipython()):
            shell.events.register("post_execute", self._run)
            self._unregister = lambda: shell.events.unregister("post_execute", self._run)

    def cancel(self) -> None:
        # It is cleared last, so that another thread cannot register in between and be undone.
        if unregister := self._unregister:
            with suppress(ValueError):
                unregister()
            self._unregister = None

    def _run(self) -> None:
        self.cancel()
        self._action()
