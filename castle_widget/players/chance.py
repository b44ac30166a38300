"""Seeding what a player draws at random, so that the same code plays the same games."""

import random
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

GAME_RANDOM: ContextVar[random.Random | None] = ContextVar("game_random", default=None)
"""A random generator that only the running game draws from.

Seeding the `random` module is not enough in a Dask worker, whose own threads draw from it too.
"""

_TURN = threading.Lock()


class Chance:
    """One game's state of `random`, and of `numpy.random` if NumPy has been imported."""

    def __init__(self, seed: str, *, with_numpy: bool = True) -> None:
        self._generator = random.Random(seed)
        self._states: list[tuple[Any, Any, Any]] = [
            (random.getstate, random.setstate, self._generator.getstate())
        ]
        if with_numpy and sys.modules.get("numpy"):
            import numpy as np

            state = np.random.RandomState(list(seed.encode())).get_state()
            self._states.append((np.random.get_state, np.random.set_state, state))

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Give the modules this game's states for the block, and then put back the user's."""
        with ExitStack() as stack:
            # All threads share the modules, so games take turns. A game that a player starts
            # inside its own game is part of that turn.
            if GAME_RANDOM.get() is None:
                stack.enter_context(_TURN)
            stack.callback(GAME_RANDOM.reset, GAME_RANDOM.set(self._generator))
            self._swap_states()
            stack.callback(self._swap_states)
            yield

    def _swap_states(self) -> None:
        for index, (get_state, set_state, state) in enumerate(self._states):
            self._states[index] = get_state, set_state, get_state()
            set_state(state)
