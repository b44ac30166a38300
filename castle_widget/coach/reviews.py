"""Where a game was lost, and what would have saved it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from ..model.game import Game, timeline_of
from ..model.moves import Move
from ..model.position import Position
from ..model.wording import counted
from ..solver import Steps, Verdict
from .effort import Effort, answer
from .findings import Bearings, Findings, as_game, bearings_of
from .narration import describe_move
from .ratings import Ratings, rating

_MOST_UNDECIDED = 32
"""A node limit has no clock, so something else must stop the searching of a very long game."""


class Outcome(StrEnum):
    WON = "won"
    STILL_WINNABLE = "still winnable"
    THROWN_AWAY = "thrown away"
    NEVER_WINNABLE = "never winnable"
    UNCERTAIN = "uncertain"


class History(NamedTuple):
    """The moves played in a game, copied so that the game may go on."""

    findings: Findings
    positions: tuple[Position, ...]
    moves: tuple[Move, ...]


class Turn(NamedTuple):
    """Where the verdict turns. The plies between these two are unknown."""

    last_winnable: int
    """-1 if there is none."""
    first_lost: int
    """One past the end if there is none."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Review:
    outcome: Outcome
    text: str
    """The outcome in a sentence or two."""
    verdicts: tuple[Verdict, ...]
    """`verdicts[n]` is the verdict after n moves."""
    moves: tuple[Move, ...]
    positions: tuple[Position, ...]
    """`positions[n]` is the position after n moves."""
    losing_move: int | None = None
    """The number, from 1, of the move that threw the win away, if that is certain."""
    saving_moves: tuple[Move, ...] = ()
    """The moves that are known to keep the win, in place of the losing move."""
    undecided_moves: tuple[Move, ...] = ()
    """Those that might keep it too, for all that the solver could tell."""

    def __repr__(self) -> str:
        return f"<Review: {self.text}>"

    def _repr_html_(self) -> str:
        from ..pictures.coaching import review_html

        return review_html(self)


def review(game: Game, *, seconds: float | None = None, nodes: int | None = None) -> Review:
    """Find the move that threw the win away, if one did, and the moves that would have kept it.

    `seconds` is for the whole review, and `nodes` for each position. With neither there are ten
    seconds.
    """
    history = history_of(as_game(game, "for its moves to be reviewed"))
    return answer(reviewing(history, Effort(seconds, nodes)))


def turn_of(review: Review) -> Turn:
    count = review.verdicts.count
    return Turn(count(Verdict.WINNABLE) - 1, len(review.verdicts) - count(Verdict.UNWINNABLE))


def history_of(game: Game) -> History:
    timeline = timeline_of(game)
    with timeline.lock:
        positions = tuple(timeline.positions[: timeline.ply + 1])
        return History(bearings_of(game).findings, positions, game.moves)


def reviewing(history: History, effort: Effort) -> Steps[Review]:
    findings, positions, moves = history
    turn = yield from locating(history, effort.share(1.25))
    won, lost = turn
    outcome = _outcome(turn, positions)
    ratings = Ratings(positions[0], {})
    if outcome is Outcome.THROWN_AWAY:
        ratings = yield from rating(Bearings(findings, positions[won]), effort)
    return Review(
        outcome=outcome,
        text=_in_words(outcome, turn, history),
        verdicts=(Verdict.WINNABLE,) * (won + 1)
        + (Verdict.UNKNOWN,) * (lost - won - 1)
        + (Verdict.UNWINNABLE,) * (len(positions) - lost),
        moves=moves,
        positions=positions,
        losing_move=lost if outcome is Outcome.THROWN_AWAY else None,
        saving_moves=tuple(move for move in ratings if ratings[move] is Verdict.WINNABLE),
        undecided_moves=tuple(move for move in ratings if ratings[move] is Verdict.UNKNOWN),
    )


def locating(history: History, effort: Effort) -> Steps[Turn]:
    """Bisect the game. That is sound because it can turn only once, with taking back too.

    The moves played lead from each position to all later ones. So a win from a later position is a
    win from every earlier one, and a proof for an earlier one covers every later one.
    """
    findings, positions, _ = history
    won, lost = -1, len(positions)
    # The second round gives the time that the first left over to the positions that outlasted it.
    for _round in range(2):
        undecided: list[int] = []
        while len(undecided) < _MOST_UNDECIDED:
            ply = _next_to_ask(Turn(won, lost), undecided, len(positions))
            if ply is None:
                break
            share = effort.share((lost - won - 1).bit_length())
            near = positions[won] if won >= 0 and ply == won + 1 else None
            verdict = yield from findings.settling(positions[ply], share, near=near)
            if verdict is Verdict.WINNABLE:
                won = ply
            elif verdict is Verdict.UNWINNABLE:
                lost = ply
                findings.earliest_loss = ply, positions[ply]
            else:
                undecided.append(ply)
    return Turn(won, lost)


def _next_to_ask(turn: Turn, undecided: list[int], plies: int) -> int | None:
    """The end, then the start, since either may settle all. Then the middle of the widest gap."""
    won, lost = turn
    for ply in plies - 1, 0:
        if won < ply < lost and ply not in undecided:
            return ply
    asked = sorted([won, lost, *(ply for ply in undecided if won < ply < lost)])
    low, high = max(pairwise(asked), key=lambda gap: gap[1] - gap[0])
    return (low + high) // 2 if high - low > 1 else None


def _outcome(turn: Turn, positions: tuple[Position, ...]) -> Outcome:
    if turn.last_winnable == len(positions) - 1:
        return Outcome.WON if positions[-1].status == "won" else Outcome.STILL_WINNABLE
    if turn.first_lost == 0:
        return Outcome.NEVER_WINNABLE
    return Outcome.THROWN_AWAY if turn.first_lost == turn.last_winnable + 1 else Outcome.UNCERTAIN


def _in_words(outcome: Outcome, turn: Turn, history: History) -> str:
    (won, lost), played = turn, len(history.moves)
    if outcome is Outcome.WON:
        return f"Won in {counted(played, 'move')}."
    if outcome is Outcome.STILL_WINNABLE:
        return "The game can still be won."
    if outcome is Outcome.NEVER_WINNABLE:
        return "This game could never be won, so no move was to blame."
    if outcome is Outcome.THROWN_AWAY:
        move = describe_move(history.positions[won], history.moves[won])
        return f"Move {lost} threw the win away: {move}."
    if won >= 0 and lost <= played:
        return (
            f"One of moves {won + 1} to {lost} threw the win away. "
            "Which one is uncertain: the solver could not settle the positions between them."
        )
    if won >= 0:
        when = f"after move {won}" if won else "at the start"
        return f"The game could be won {when}. Whether it still can is uncertain."
    if lost <= played:
        return f"The game was lost by move {lost}. Whether it could ever be won is uncertain."
    return "Whether this game can be won is uncertain: the solver settled none of its positions."
