"""The verdict after each legal move."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from ..model.drawing import html_of
from ..model.errors import CastleError
from ..model.game import Game
from ..model.moves import Move
from ..model.position import Position
from ..solver import Budget, Verdict, Work, finish
from .coach import CoachedPosition, coached
from .narration import describe_move

_GLANCE = 20
"""The first pass gets the time divided by this, so that a hard move holds up no easy one."""


class UnratedMoveError(CastleError, KeyError):
    """A move has no rating. It is a `KeyError`, so that `in` and `get` work on ratings."""

    __str__ = CastleError.__str__


class Ratings(Mapping[Move, Verdict]):
    """A read-only mapping from each legal move to the verdict after it. A cell draws it.

    The moves are in the order of `legal_moves`. Move text works as a key too.
    """

    def __init__(self, position: Position, verdicts: Mapping[Move, Verdict]) -> None:
        self.position = position
        """The position whose moves were rated."""
        self._verdicts = dict(verdicts)

    @property
    def records(self) -> list[dict[str, str]]:
        """A dict for each move, with its "move", "words" and "verdict", for `pandas.DataFrame`."""
        return [
            {"move": str(move), "words": describe_move(self.position, move), "verdict": each.value}
            for move, each in self.items()
        ]

    def __getitem__(self, move: Move | str) -> Verdict:
        """The verdict after a move, in any spelling that `Game.play` takes."""
        if isinstance(move, Move) and move in self._verdicts:
            return self._verdicts[move]
        try:
            after = self.position.after(move)
        except CastleError as refusal:
            raise UnratedMoveError(str(refusal)) from None
        rated = {self.position.after(legal): verdict for legal, verdict in self._verdicts.items()}
        # A move to a twin foundation has the verdict of the listed move to the first that fits.
        alike = [each for each in rated if each.key() == after.key()]
        if alike:
            return rated[after if after in rated else alike[0]]
        raise UnratedMoveError(f"{move} changes nothing that matters, so it is not rated.")

    def __iter__(self) -> Iterator[Move]:
        return iter(self._verdicts)

    def __len__(self) -> int:
        return len(self._verdicts)

    def __repr__(self) -> str:
        ratings = ", ".join(f"{move} {verdict}" for move, verdict in self.items())
        return f"<Ratings: {ratings or 'no legal move'}>"

    def _repr_html_(self) -> str:
        return html_of(self)


def rate_moves(
    position_or_game: Position | Game, *, seconds: float | None = None, nodes: int | None = None
) -> Ratings:
    """Say of every legal move whether the game can be won after it.

    Args:
        position_or_game: A position, or a game, whose present position is used.
        seconds: The most time for the whole call. With neither limit there are ten seconds.
        nodes: The most positions to search for each move. Given alone, it makes the answer the same
            on every machine.

    Returns:
        A mapping from each `Move` to its `Verdict`, which is unknown if the limits did not settle
            it.
    """
    return finish(rating(coached(position_or_game), Budget(seconds, nodes)))


def rating(
    current: CoachedPosition,
    budget: Budget,
    on_rated: Callable[[Move, Verdict], object] | None = None,
) -> Work[Ratings]:
    """Rate every legal move. `on_rated` is called for each as soon as its verdict is known."""
    coach, position = current.coach, current.position
    verdicts = dict.fromkeys(position.legal_moves, Verdict.UNKNOWN)
    # The position itself is judged first. If it is lost then so is every move, and if it can be
    # won then its winning line shows that some of the moves win too.
    lost = (yield from current.judging(budget.share(4))) is Verdict.UNWINNABLE
    for fraction in _GLANCE, 1:
        round_budget = budget.share(fraction)
        open_moves = [move for move, verdict in verdicts.items() if verdict is Verdict.UNKNOWN]
        for index, move in enumerate(open_moves):
            child = position.after(move)
            if lost:
                coach.lines.add_loss(child)
            share = round_budget.share(len(open_moves) - index)
            verdicts[move] = yield from coach.judging(child, share, near=position)
            if on_rated and verdicts[move] is not Verdict.UNKNOWN:
                on_rated(move, verdicts[move])
    return Ratings(position, verdicts)
