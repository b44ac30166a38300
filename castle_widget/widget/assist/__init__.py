"""The solver behind the board: verdict, hints, move ratings, the solution player and review."""

from ..core.feature import Feature
from ..core.session import Session
from .hints import Hints
from .planner import Planner
from .ratings import RatingOverlay
from .review import Reviews
from .thinking import Patience
from .verdict import LiveVerdict

__all__ = ["LiveVerdict", "assist_features"]


def assist_features(session: Session) -> list[Feature]:
    """The features that `assist=False` takes off a board."""
    # Patience comes first, because the others ask it for a budget as soon as the game changes.
    patience = Patience(session)
    verdict = LiveVerdict(session, patience)
    planner = Planner(session, patience, verdict)
    return [
        patience,
        verdict,
        planner,
        Hints(session, planner),
        RatingOverlay(session, patience),
        Reviews(session, patience),
    ]
