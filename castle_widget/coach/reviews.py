"""Where a game was lost, and what would have saved it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from ..model.cards import Card
from ..model.drawing import html_of
from ..model.game import Game, history_of
from ..model.moves import Move
from ..model.position import Position
from ..model.wording import counted
from ..solver import Budget, Verdict, Work, finish
from .bisection import TurningPoint, bisecting
from .coach import Coach, CoachedPosition, as_game, coached
from .explanations import Explanation, explaining
from .narration import describe_move
from .only_moves import OnlyMove, finding_only_moves
from .plans import Plan, planning_along
from .ratings import rating

_NO_LOSS = Explanation(text="", saving_line=())
_UNSETTLED = TurningPoint(-1, 1)


class Outcome(StrEnum):
    """How a reviewed game stands. Each member is equal to its text, such as "thrown away"."""

    WON = "won"
    """Every card is home."""
    STILL_WINNABLE = "still winnable"
    """The game is not over, and can be won."""
    THROWN_AWAY = "thrown away"
    """The game could be won until one known move lost it."""
    NEVER_WINNABLE = "never winnable"
    """The game was lost from its start."""
    UNCERTAIN = "uncertain"
    """The solver could not settle enough of the positions to say."""


class PlayedGame(NamedTuple):
    """The moves played in a game, copied so that the game may go on."""

    coach: Coach
    positions: tuple[Position, ...]
    moves: tuple[Move, ...]

    @staticmethod
    def of(game: Game) -> PlayedGame:
        """The moves played so far in the game, with its coach."""
        with history_of(game).lock:
            return PlayedGame(coached(game).coach, game.positions, game.moves)


@dataclass(frozen=True, kw_only=True, repr=False)
class Review:
    """Where a game was lost, why, and what would have won. A cell draws it."""

    outcome: Outcome
    """One of "won", "still winnable", "thrown away", "never winnable" and "uncertain"."""
    text: str
    """The outcome in a sentence or two. If it is uncertain, this says what is known."""
    verdicts: tuple[Verdict, ...]
    """`verdicts[n]` is the verdict after n moves."""
    moves: tuple[Move, ...]
    """The moves that were reviewed, which leave out any that were undone."""
    positions: tuple[Position, ...]
    """`positions[n]` is the position after n moves."""
    losing_move: int | None = None
    """The number, from 1, of the move that threw the win away, if that is certain."""
    saving_moves: tuple[Move, ...] = ()
    """The moves that are known to keep the win, in place of the losing move."""
    undecided_moves: tuple[Move, ...] = ()
    """The other moves in its place whose verdict the solver could not settle."""
    only_moves: tuple[OnlyMove, ...] = ()
    """A `(number, move, found)` for each moment at which only one move kept the win.

    Every other move is proved to lose. Moves that differ only in which empty pile they use count as
    one, and a position with no choice does not count.
    """
    shortest_line: tuple[Move, ...] | None = None
    """For a game that was won, the shortest win known from its start. Otherwise None."""
    optimal: bool = False
    """Whether it was proved that no win is shorter than `shortest_line`."""
    moments_in_doubt: int = 0
    """How many more moments may have had an only move, for all that the solver could tell."""
    _turn: TurningPoint = field(default=_UNSETTLED, compare=False)
    _explanation: Explanation = field(default=_NO_LOSS, compare=False)
    """What `why`, `blocker` and `saving_line` are read from."""
    _shorter_win: Plan | None = field(default=None, compare=False)
    """`shortest_line` as a plan to watch, if it is shorter than the player's win."""
    _game: Game | None = field(default=None, compare=False)
    """A copy of the game that was reviewed, so that a replay has its deal number and notes."""

    @property
    def blocker(self) -> Card | None:
        """The card that can never move after the losing move, if the proof shows one."""
        return self._explanation.blocker

    @property
    def why(self) -> str:
        """Why the losing move lost, in at most three sentences. It is empty if no move did."""
        return self._explanation.text

    @property
    def saving_line(self) -> tuple[Move, ...]:
        """A whole win from just before the losing move, which begins by freeing the blocker.

        It is empty if no move lost the game.
        """
        return self._explanation.saving_line

    def __repr__(self) -> str:
        return f"<Review: {self.text}>"

    def _repr_html_(self) -> str:
        return html_of(self)


def review(game: Game, *, seconds: float | None = None, nodes: int | None = None) -> Review:
    """Find the move that threw the win away, if one did, why it lost, and what would have won.

    For a game that was won, look for the shortest win.

    Args:
        game: The game, whose moves up to its present position are reviewed. For a board, pass
            `board.game`.
        seconds: The most time for the whole call. With neither limit there are ten seconds.
        nodes: The most positions to search for each position. Given alone, it makes the answer the
            same on every machine.

    Returns:
        A `Review`. Its `outcome` is "uncertain" if the limits did not settle enough positions.
    """
    with history_of(as_game(game, "for its moves to be reviewed")).lock:
        played, copy = PlayedGame.of(game), game.copy()
    return replace(finish(reviewing(played, Budget(seconds, nodes))), _game=copy)


def reviewing(played: PlayedGame, budget: Budget) -> Work[Review]:
    """Do the work of `review`."""
    coach, positions, moves = played
    turn = yield from locating(played, budget.share(1.25))
    won, lost = turn
    outcome = _outcome(turn, positions)
    explanation, shortest_line, shorter_win = None, None, None
    ratings: dict[Move, Verdict] = {}
    if won >= 0:
        coach.lines.add_line(positions[0], moves[:won])
    if outcome is Outcome.THROWN_AWAY:
        before = positions[won]
        explanation = yield from explaining(coach, before, moves[won], budget.share(2))
        ratings = yield from rating(CoachedPosition(coach, before), budget.share(1.25))
    share = budget.share(1.5 if outcome is Outcome.WON else 1)
    only_moves, in_doubt = yield from finding_only_moves(coach, positions, won, share)
    if outcome is Outcome.WON:
        yield from coach.seeking_shortest(positions[0], budget)
        shortest_line = min(moves, coach.lines.line(positions[0]) or moves, key=len)
        if shortest_line != moves:
            shorter_win = yield from planning_along(coach, positions[0], shortest_line)
    return Review(
        outcome=outcome,
        text=_in_words(outcome, turn, played),
        verdicts=(Verdict.WINNABLE,) * (won + 1)
        + (Verdict.UNKNOWN,) * (lost - won - 1)
        + (Verdict.UNWINNABLE,) * (len(positions) - lost),
        moves=moves,
        positions=positions,
        losing_move=lost if outcome is Outcome.THROWN_AWAY else None,
        saving_moves=tuple(move for move in ratings if ratings[move] is Verdict.WINNABLE),
        undecided_moves=tuple(move for move in ratings if ratings[move] is Verdict.UNKNOWN),
        only_moves=only_moves,
        shortest_line=shortest_line,
        optimal=shortest_line is not None and coach.is_shortest(positions[0], len(shortest_line)),
        moments_in_doubt=in_doubt,
        _turn=turn,
        _explanation=explanation or _NO_LOSS,
        _shorter_win=shorter_win,
    )


def beside_the_shortest(review: Review) -> str:
    """For a game that was won, how its length compares with the shortest win known."""
    if (length := len(review.shortest_line or review.moves)) < len(review.moves):
        if review.optimal:
            return f"The shortest possible win takes {length}."
        return f"It can be won in {length} or fewer."
    if review.optimal:
        return "That is the shortest possible."
    return "No shorter win was found, but there may be one." if review.shortest_line else ""


def only_moves_in_words(review: Review) -> str:
    """How the player did when only one move kept the win, or "" if there is nothing to say."""
    moments, found = len(review.only_moves), sum(each.found for each in review.only_moves)
    sentences = []
    if moments == 1:
        tally = "found it" if found else "missed it"
        sentences.append(f"At one moment only one move kept the win, and you {tally}.")
    elif moments:
        tally = "found it each time" if found == moments else f"found {found} of them"
        sentences.append(f"At {moments} moments only one move kept the win, and you {tally}.")
    if review.moments_in_doubt:
        doubt = counted(review.moments_in_doubt, "position")
        sentences.append(f"The solver could not tell whether {doubt} had only one winning move.")
    return " ".join(sentences)


def locating(played: PlayedGame, budget: Budget) -> Work[TurningPoint]:
    """Find the plies between which the game was lost."""
    coach, positions, _ = played

    def judging(ply: int, share: Budget) -> Work[Verdict]:
        previous = positions[ply - 1] if ply else None
        verdict = yield from coach.judging(positions[ply], share, near=previous)
        if verdict is Verdict.UNWINNABLE:
            coach.watched_ply = ply
        return verdict

    return (yield from bisecting(len(positions), judging, budget))


def finding_losing_move(played: PlayedGame, budget: Budget) -> Work[int | None]:
    """`Review.losing_move`, without the work that the rest of a review takes."""
    turn = yield from locating(played, budget)
    return turn.first_lost if _outcome(turn, played.positions) is Outcome.THROWN_AWAY else None


def _outcome(turn: TurningPoint, positions: tuple[Position, ...]) -> Outcome:
    if turn.last_winnable == len(positions) - 1:
        return Outcome.WON if positions[-1].status == "won" else Outcome.STILL_WINNABLE
    if turn.first_lost == 0:
        return Outcome.NEVER_WINNABLE
    return Outcome.THROWN_AWAY if turn.first_lost == turn.last_winnable + 1 else Outcome.UNCERTAIN


def _in_words(outcome: Outcome, turn: TurningPoint, played: PlayedGame) -> str:
    (won, lost), length = turn, len(played.moves)
    if outcome is Outcome.WON:
        return f"Won in {counted(length, 'move')}."
    if outcome is Outcome.STILL_WINNABLE:
        return "The game can still be won."
    if outcome is Outcome.NEVER_WINNABLE:
        return "This game could never be won, so no move was to blame."
    if outcome is Outcome.THROWN_AWAY:
        move = describe_move(played.positions[won], played.moves[won])
        return f"Move {lost} threw the win away: {move}."
    if won >= 0 and lost <= length:
        return (
            f"One of moves {won + 1} to {lost} threw the win away. "
            "Which one is uncertain: the solver could not settle the positions between them."
        )
    if won >= 0:
        when = f"after move {won}" if won else "at the start"
        return f"The game could be won {when}. Whether it still can is uncertain."
    if lost <= length:
        return f"The game was lost by move {lost}. Whether it could ever be won is uncertain."
    return "Whether this game can be won is uncertain: the solver settled none of its positions."
