"""The verdict after each legal move."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping

from ..model.game import Game, as_position
from ..model.moves import Move
from ..model.position import Position
from ..solver import Steps, Verdict
from .effort import Effort, answer
from .findings import Bearings, Findings, bearings_of

_GLANCE = 20
"""The first pass takes this fraction of the time, so that a hard move holds up no easy one."""


class Ratings(Mapping[Move, Verdict]):
    """Each legal move, in the order of `legal_moves`, with the verdict after it."""

    def __init__(self, position: Position, verdicts: Mapping[Move, Verdict]) -> None:
        self.position = position
        self._verdicts = dict(verdicts)

    def __getitem__(self, move: Move) -> Verdict:
        return self._verdicts[move]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._verdicts)

    def __len__(self) -> int:
        return len(self._verdicts)

    def __repr__(self) -> str:
        ratings = ", ".join(f"{move} {verdict}" for move, verdict in self.items())
        return f"<Ratings: {ratings or 'no legal move'}>"

    def _repr_html_(self) -> str:
        from ..pictures.coaching import ratings_html

        return ratings_html(self)


def rate_moves(
    position_or_game: Position | Game, *, seconds: float | None = None, nodes: int | None = None
) -> Ratings:
    """Map every legal move to the verdict after it.

    `seconds` is for all of the moves together, and `nodes` for each. With neither there are ten
    seconds.
    """
    if isinstance(position_or_game, Game):
        bearings = bearings_of(position_or_game)
    else:
        bearings = Bearings(Findings(), as_position(position_or_game))
    return answer(rating(bearings, Effort(seconds, nodes)))


def rating(
    bearings: Bearings, effort: Effort, on_rated: Callable[[Move, Verdict], object] | None = None
) -> Steps[Ratings]:
    """`on_rated` hears of each move as soon as it is settled."""
    findings, position = bearings.findings, bearings.position
    verdicts = dict.fromkeys(position.legal_moves, Verdict.UNKNOWN)
    # One proof here settles every move, and a line from here settles some.
    lost = (yield from bearings.settling(effort.share(4))) is Verdict.UNWINNABLE
    for fraction in _GLANCE, 1:
        round_effort = effort.share(fraction)
        open_moves = [move for move, verdict in verdicts.items() if verdict is Verdict.UNKNOWN]
        for index, move in enumerate(open_moves):
            child = position.after(move)
            if lost:
                findings.learn_loss(child)
            share = round_effort.share(len(open_moves) - index)
            verdicts[move] = yield from findings.settling(child, share, near=position)
            if on_rated and verdicts[move] is not Verdict.UNKNOWN:
                on_rated(move, verdicts[move])
    return Ratings(position, verdicts)
