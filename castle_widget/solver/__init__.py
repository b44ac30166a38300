"""Finding wins and proving losses. docs/solver.md explains the method."""

from .analysis import Analysis, Stage, Verdict
from .budget import Budget
from .proof import Proof
from .solve import answer, shortening, solve, solving
from .steps import Steps, finish

__all__ = [
    "Analysis",
    "Budget",
    "Proof",
    "Stage",
    "Steps",
    "Verdict",
    "answer",
    "finish",
    "shortening",
    "solve",
    "solving",
]
