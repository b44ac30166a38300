"""Giving freed memory back to the system."""

import sys
from contextlib import suppress


def trim_heap() -> None:
    """glibc keeps freed blocks of up to 32 MB for reuse, unless it is asked not to."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):  # Other C libraries have no such call.
            import ctypes

            ctypes.CDLL(None).malloc_trim(0)
