"""What the package's answers look like in a cell. Each module registers its own with `html_of`."""

from . import analysis, coaching, game_log, gradebook, marks, plans, survey

__all__ = ["analysis", "coaching", "game_log", "gradebook", "marks", "plans", "survey"]
