"""The verdict after each legal move, and how far off the win is."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from ..model.drawing import html_of
from ..model.errors import CastleError, true_or_false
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


class Distance(NamedTuple):
    """The length of the shortest win known that starts with a move, and whether it is proved."""

    length: int
    optimal: bool

    def __str__(self) -> str:
        return f"wins in {self.length}{'' if self.optimal else ' or fewer'}"


class Ratings(Mapping[Move, Verdict]):
    """A read-only mapping from each legal move to the verdict after it. A cell draws it.

    The moves are in the order of `legal_moves`. Move text works as a key too.
    """

    def __init__(
        self, position: Position, verdicts: dict[Move, Verdict], distances: dict[Move, Distance]
    ) -> None:
        self.position = position
        """The position whose moves were rated."""
        self._verdicts, self._distances = verdicts, distances

    @property
    def records(self) -> list[dict[str, str | int | None]]:
        """A dict for each move, for `pandas.DataFrame`.

        It has "move", "words", "verdict", "length" and "optimal". The length counts the moves of
        the shortest win known that starts with this move, and is None if no win is known. It is
        optimal if no such win can be shorter.
        """
        return [
            {"move": str(move), "words": describe_move(self.position, move), "verdict": each.value}
            | dict(zip(Distance._fields, self._distances.get(move, (None, False)), strict=True))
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
        # Moves that differ only in the order in which they leave the piles have one verdict.
        for legal, verdict in self._verdicts.items():
            if self.position.after(legal).key() == after.key():
                return verdict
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
    position_or_game: Position | Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    shortest: bool = False,
) -> Ratings:
    """Say of every legal move whether the game can be won after it, and in how many moves.

    Args:
        position_or_game: A position, or a game, whose present position is used.
        seconds: The most time for the whole call. With neither limit there are ten seconds.
        nodes: The most positions to search in each search. Given alone, it makes the answer the
            same on every machine.
        shortest: Whether to spend the rest of the budget on shortening the wins, and on proving
            them shortest. Otherwise each length is that of the first win found.

    Returns:
        A mapping from each `Move` to its `Verdict`, which is unknown if the limits did not settle
            it. Its `records` have the lengths.
    """
    current, budget = coached(position_or_game), Budget(seconds, nodes)
    true_or_false("shortest", shortest)
    verdicts = finish(rating(current, budget))
    distances = finish(measuring(current, verdicts, budget, shortest=shortest))
    return Ratings(current.position, verdicts, distances)


def rating(
    current: CoachedPosition,
    budget: Budget,
    on_rated: Callable[[Move, Verdict], object] | None = None,
) -> Work[dict[Move, Verdict]]:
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
    return verdicts


def measuring(
    current: CoachedPosition,
    verdicts: Mapping[Move, Verdict],
    budget: Budget,
    on_measured: Callable[[dict[Move, Distance]], object] = lambda distances: None,
    shortest: bool = True,
) -> Work[dict[Move, Distance]]:
    """Find how far off the win is after each winning move, with a search if `shortest` is set."""
    coach, position = current.coach, current.position
    children = {m: position.after(m) for m, each in verdicts.items() if each is Verdict.WINNABLE}
    distances: dict[Move, Distance] = {}

    def reading(moves: Iterable[Move]) -> Work[None]:
        for move in moves:
            yield
            # A full memory forgets its lines, and then the win has to be found again.
            if (yield from coach.judging(child := children[move], budget)) is Verdict.WINNABLE:
                length = 1 + len(coach.lines.line(child))
                if move not in distances or length <= distances[move].length:
                    distances[move] = Distance(length, coach.is_shortest(child, length - 1))
        on_measured(distances.copy())

    if shortest and children:
        glance = budget.share(_GLANCE / 2)
        for index, child in enumerate(children.values()):
            share = glance.share(len(children) - index)
            yield from coach.seeking_shortest(child, share, near=position)
        yield from reading(children)
        # The shortest win of all settles the best moves at one go.
        yield from coach.seeking_shortest(position, budget.share(2))
        # Even shares shorten every line. A proof needs more, so then the best moves get the most.
        for part, most_shares in (budget.share(4), len(children)), (budget, 2):
            yield from reading(children)
            unproved = [move for move, each in distances.items() if not each.optimal]
            for index, move in enumerate(sorted(unproved, key=distances.__getitem__)):
                share = part.share(min(len(unproved) - index, most_shares))
                yield from coach.seeking_shortest(children[move], share, near=position)
                yield from reading([move])
    yield from reading(children)
    return distances
