"""Long work in short slices, so that its caller owns the clock, interrupts and cancelling."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")

Steps = Generator[None, None, T]
"""Each `next` does a few tens of milliseconds of work. `close` cancels it and frees its memory."""


def finish(steps: Steps[T], between: Callable[[], None] = lambda: None) -> T:
    """Do all of the work, and return its result."""
    try:
        while True:
            next(steps)
            between()
    except StopIteration as end:
        result: T = end.value
        return result
    except KeyboardInterrupt as interrupt:
        # A notebook keeps the last traceback, and the search's frames would keep its memory.
        raise interrupt.with_traceback(None) from None
    finally:
        steps.close()
