"""Finding wins and proving losses. docs/solver.md explains the method."""

from .analysis import Analysis, Stage, Verdict
from .solve import solve, solving
from .steps import Steps, finish

__all__ = ["Analysis", "Stage", "Steps", "Verdict", "finish", "solve", "solving"]
