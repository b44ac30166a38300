"""Setting up a position on the board."""

from .editor import Editor

__all__ = ["Editor"]
