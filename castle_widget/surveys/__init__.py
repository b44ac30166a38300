"""Many deals: running them on every core, resuming, and statistics."""

from .results import Survey, survey

__all__ = ["Survey", "survey"]
