"""Exercises that are done by writing a player.

The player runs once, for its author. What is recorded is the moves that it made on each deal, and
marking replays those. So no student's code runs when a teacher marks a results file.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...coach.narration import listed
from ...model.deals import deal_position
from ...model.errors import CastleError
from ...model.lines import replay
from ...model.moves import Move
from ...model.notation import split_moves
from ...model.position import Position
from ...model.variants import Variant
from ...model.wording import counted
from ...players.referee import FORGOT_RETURN, MOVE_SECONDS, Referee, checked_player, game_seed
from ...players.source import source_of
from ...solver import Budget, Verdict, Work, finish, solving
from ...solver.budget import DEFAULT_SECONDS
from ..exercise import UNSETTLED, AnswerKey, Exercise, Mark, Mistake
from ..parts import Folded, Part, Table, Words
from .goals import MAX_ANSWER_MOVES, Win, WinDeals
from .player_attempt import PlayerAttempt, SavedGame
from .plays import move_text

PLAYER = "my_player"
"""What a line of code that is shown to the learner calls their player."""

_MOST_DEALS_NAMED = 5
_MOST_WINS_EXPLAINED = 3
_MOST_HANGS = 2
_CAUSES = {
    "raised": "raised an error",
    "illegal": "made an illegal move",
    "out of time": "took too long",
    "repeated": "went round in circles",
    "too many moves": "went round in circles",
    "too many tries": "tried too many moves",
    "long line": "won by lines that were too long",
    "gave up": "gave up",
    "stuck": "played until no move was left",
}
"""Why a deal does not count. Even a sound search gives up on some deals, so faults come first."""


class GameMark(NamedTuple):
    """How one of a player's games fared."""

    deal: int
    moves: int
    """The number of moves that the player made."""
    tried: int | None
    """The number of moves that it tried, or None if they were not counted."""
    home: int
    """The number of cards on the foundations when the game ended."""
    counts: bool | None
    """Whether the deal counts towards the goal, or None if that could not be settled."""
    remark: str
    """Why a win does not count, or else the player's fault, in a sentence. It may be empty."""
    won: bool = False
    cause: str = ""
    """Why the deal does not count, as one of `_CAUSES`, if that is known."""


class _Shortest(NamedTuple):
    """The best that the solver found for a deal when it was given `seconds`."""

    line: tuple[Move, ...] | None
    is_proved: bool
    """Whether no line is shorter or, if there is no line, whether the deal cannot be won."""
    seconds: float


class PlayerGames(Exercise):
    """A player must win some of a range of deals, each within any limits on moves and on effort."""

    kind = control = "player"

    def __init__(
        self,
        goal: WinDeals,
        variant: Variant,
        *,
        max_moves: int | None = None,
        max_tried: int | None = None,
    ) -> None:
        self.goal, self.variant, self.signature = goal, variant, goal.signature
        self.deals = f"{goal.deals[0]}-{goal.deals[-1]}"
        self._max_moves, self._max_tried = max_moves, max_tried
        self._shortest: dict[int, _Shortest] = {}
        self.words = goal.words(variant)
        if max_moves is not None:
            self.words += f", each in at most {counted(max_moves, 'move')}"
        if max_tried is not None:
            self.words += f", trying at most {counted(max_tried, 'move')} a deal"

    def attempt(self, answer: object) -> str:
        """Run a player on each deal, or take games that are given as text."""
        if PlayerAttempt.is_games(answer):
            return str(replace(PlayerAttempt.read(str(answer)), as_text=True))
        player = checked_player(answer)
        games, hangs, called_solver = {}, 0, False
        for deal in self.goal.deals:
            # The player is not stopped at the step's limits, so that its games can be marked
            # again if the teacher relaxes them.
            start = deal_position(self.variant, deal)
            referee = Referee(player, start, seed=game_seed(deal), move_seconds=MOVE_SECONDS)
            referee.play_out()
            games[deal] = SavedGame(
                move_text(referee.moves), referee.problem, referee.effort.tried, referee.cause or ""
            )
            called_solver |= referee.effort.called_solver
            # Stop a player that keeps hanging, or its author waits out the limit on every deal.
            hangs = hangs + 1 if referee.cause == "out of time" else 0
            if hangs == _MOST_HANGS:
                break
        return str(PlayerAttempt(games, source_of(player), called_solver))

    def shown(self, attempt: str) -> str:
        return str(replace(PlayerAttempt.read(attempt), source=""))

    def _notes(self, attempt: str) -> list[str]:
        """What a teacher should know about how an attempt was made, in sentences."""
        saved, notes = PlayerAttempt.read(attempt), []
        if saved.called_solver:
            notes.append("The player called castle-widget's solver.")
        if saved.as_text:
            notes.append("The games were handed in as text, not played by a player.")
        return notes

    def can_replay(self, attempt: str) -> bool:
        """Whether the attempt has legal moves on one of this step's deals, under its rules."""
        return any(
            game.moves and self._replayed(deal, game) is not None
            for deal, game in PlayerAttempt.read(attempt).games.items()
            if deal in self.goal.deals
        )

    def marking_games(self, attempt: str, seconds: float) -> Work[list[GameMark]]:
        """A mark for each of this step's deals that the attempt has a game for."""
        games, marks = PlayerAttempt.read(attempt).games, []
        for deal in filter(games.__contains__, self.goal.deals):
            marks.append((yield from self._marking_game(deal, games[deal], seconds)))
            yield
        return marks

    def marking(self, attempt: str, seconds: float) -> Work[Mark]:
        games = yield from self.marking_games(attempt, seconds)
        wins, needed = sum(game.counts is True for game in games), self.goal.wins
        reason = " ".join(self._reasons(games, wins))
        notes = tuple(self._notes(attempt))
        if wins >= needed:
            return Mark("passed", reason, notes=notes)
        might_pass = wins + sum(game.counts is None for game in games) >= needed
        return Mark("unknown" if might_pass else "failed", reason, score=wins / needed, notes=notes)

    def solution(self, seconds: float) -> str:
        """The solver's wins on as many deals as are needed, as games in text."""
        games, unsettled = {}, 0
        # The solver tries no move through `Position.after`, so it is within any limit on those.
        tried = None if self._max_tried is None else 0
        for deal in self.goal.deals:
            line, is_settled = self._line_that_counts(deal, seconds)
            unsettled += not is_settled
            if line is not None:
                games[deal] = SavedGame(move_text(line), tried=tried)
            if len(games) == self.goal.wins:
                return str(PlayerAttempt(games))
        if len(games) + unsettled >= self.goal.wins:
            raise CastleError(self.unsettled(seconds))
        within = "" if self._max_moves is None else f" in {counted(self._max_moves, 'move')}"
        raise CastleError(
            f'The goal "{self.words}" cannot be met: {"at most" if unsettled else "only"} '
            f"{len(games) + unsettled} of them can be won{within}."
        )

    def faults(self, seconds: float) -> Iterator[str]:
        if self.goal.fewest_moves:
            # A student may win any of the deals, so every one of them needs its proof.
            unproved = [
                deal
                for deal in self.goal.deals
                if not finish(self._finding_shortest(deal, seconds)).is_proved
            ]
            if unproved:
                yield (
                    f"The fewest moves for {_deals_in_words(unproved)} were not proved in "
                    f"{seconds:g} s: allow more seconds, or choose a smaller game."
                )
                return
        self.solution(seconds)

    def mistakes_in(self, attempt: str, mark: Mark) -> dict[Hashable, Mistake]:
        """The one cause that most needs mending."""
        causes = {game.cause for game in finish(self.marking_games(attempt, DEFAULT_SECONDS))}
        did = next((_CAUSES[each] for each in _CAUSES if each in causes), "won too few deals")
        return {did: Mistake(f"wrote a player that {did}")}

    def as_given(self, attempt: str) -> Iterator[Part]:
        if source := PlayerAttempt.read(attempt).source:
            yield Words(source, "Your player:", "listing")

    def details(self, attempt: str, mark: Mark) -> Iterator[Part]:
        games = finish(self.marking_games(attempt, DEFAULT_SECONDS))
        headers = "Deal", "Result", "Moves", "Tried", "Cards home", ""
        yield Folded("Each deal", [Table(headers, list(map(_row, games)), numeric=(0, 2, 3, 4))])

    def room(self, lesson_name: str, number: int) -> Iterator[Part]:
        yield Words(
            f"In a notebook, open this lesson under the name `{lesson_name}`. Write a function "
            f"`{PLAYER}`, and hand it in with `{lesson_name}.submit({number}, {PLAYER})`.",
            form="markdown",
        )

    def answer_key(self, explanation: str) -> AnswerKey:
        deals = [str(deal) for deal in PlayerAttempt.read(self.solution(DEFAULT_SECONDS)).games]
        words = f"Any player that does so passes. These can be won, for example: {listed(deals)}."
        return AnswerKey([Words(words), Words(explanation, form="markdown")])

    def _replayed(self, deal: int, game: SavedGame) -> Sequence[Position] | None:
        """The positions of a saved game, or None if its moves are not legal on that deal."""
        try:
            start = deal_position(self.variant, deal)
            return replay(start, split_moves(game.moves)[:MAX_ANSWER_MOVES]).positions
        except CastleError:
            return None

    def _marking_game(self, deal: int, game: SavedGame, seconds: float) -> Work[GameMark]:
        if (positions := self._replayed(deal, game)) is None:
            fault = "The moves recorded for it cannot be played."
            return GameMark(deal, 0, game.tried, 0, False, fault)
        end, length = positions[-1], len(positions) - 1
        mark = GameMark(deal, length, game.tried, sum(end.heights), False, game.fault, end.won)
        if not end.won:
            return mark._replace(cause=game.ending)
        has = f"On deal {deal} the line has {counted(length, 'move')}"
        if self._max_moves is not None and length > self._max_moves:
            remark = f"{has}, and the limit is {self._max_moves:,}."
            return mark._replace(remark=remark, cause="long line")
        doubt = ""
        if self.goal.fewest_moves and length > Win().least_moves(positions[0]):
            line, is_proved, _ = yield from self._finding_shortest(deal, seconds)
            if line is not None and len(line) < length:
                remark = f"{has}, and {len(line):,} are enough."
                return mark._replace(remark=remark, cause="long line")
            if not is_proved:
                doubt = f"{has}. {UNSETTLED} fewer are enough."
        if self._max_tried is not None:
            if game.tried is None:
                doubt = f"On deal {deal} the moves that were tried were not counted."
            elif game.tried > self._max_tried:
                tried = f"On deal {deal} the player tried {counted(game.tried, 'move')}"
                remark = f"{tried}, and the limit is {self._max_tried:,}."
                return mark._replace(remark=remark, cause="too many tries")
        return mark._replace(counts=None if doubt else True, remark=doubt)

    def _finding_shortest(self, deal: int, seconds: float) -> Work[_Shortest]:
        # A whole class is marked on the same deals, so each is searched only once.
        known = self._shortest.get(deal)
        if known is None or (not known.is_proved and known.seconds < seconds):
            start = deal_position(self.variant, deal)
            analysis = yield from solving(start, Budget(seconds), shortest=True)
            is_proved = analysis.optimal or analysis.verdict is Verdict.UNWINNABLE
            known = self._shortest[deal] = _Shortest(analysis.moves, is_proved, seconds)
        return known

    def _line_that_counts(self, deal: int, seconds: float) -> tuple[tuple[Move, ...] | None, bool]:
        """A win that meets the limits on its length, if one is found, and whether that is sure."""

        def fits(line: Sequence[Move]) -> bool:
            return self._max_moves is None or len(line) <= self._max_moves

        if not self.goal.fewest_moves:
            analysis = finish(solving(deal_position(self.variant, deal), Budget(seconds)))
            if analysis.moves is None or fits(analysis.moves):
                return analysis.moves, analysis.verdict is not Verdict.UNKNOWN
        line, is_proved, _ = finish(self._finding_shortest(deal, seconds))
        if line is not None and fits(line) and (is_proved or not self.goal.fewest_moves):
            return line, True
        return None, is_proved

    def _reasons(self, games: Sequence[GameMark], wins: int) -> Iterator[str]:
        """The sentences of a mark's reason: the figures first, and then what went wrong."""
        goal = self.goal
        uncounted = [game for game in games if game.won and not game.counts]
        if uncounted:
            count = {0: "no win counts", 1: "only 1 win counts"}.get(wins, f"{wins} wins count")
            won = f"The player won {wins + len(uncounted)} of {goal.deal_words}"
            yield f"{won}, but {count}. The goal is {goal.wins}."
        elif not goal.fewest_moves and self._max_moves is None and self._max_tried is None:
            yield f"The player won {wins} of {goal.deal_words}. The goal is {goal.wins}."
        elif wins <= goal.wins:
            yield f"Won {wins} of {goal.wins}."
        else:
            yield f"Won {wins}, and the goal is {goal.wins}."
        yield from (game.remark for game in uncounted[:_MOST_WINS_EXPLAINED])
        if others := [game.deal for game in uncounted[_MOST_WINS_EXPLAINED:]]:
            wins_do = "The wins on {} do" if len(others) > 1 else "The win on {} does"
            yield f"{wins_do.format(_deals_in_words(others))} not count either."
        if faulty := [game for game in games if game.remark and not game.won]:
            yield f"It went wrong on deal {faulty[0].deal}: {faulty[0].remark.removesuffix('.')}."
            if others := [game.deal for game in faulty[1:]]:
                yield f"It also went wrong on {_deals_in_words(others)}."
        elif games and not any(game.moves or game.won for game in games):
            yield f"It gave up on every deal without a move. {FORGOT_RETURN}"
        if unplayed := len(goal.deals) - len(games):
            yield f"It left {counted(unplayed, 'deal')} unplayed."


def _row(game: GameMark) -> tuple[str | int, ...]:
    won = {True: "won", False: "won, not counted", None: "won, not settled"}[game.counts]
    tried = "" if game.tried is None else f"{game.tried:,}"
    return game.deal, won if game.won else "not won", game.moves, tried, game.home, game.remark


def _deals_in_words(deals: Sequence[int]) -> str:
    """Such as "deal 3", or "deals 1, 2, 3, 4, 5 and 7 more"."""
    named = [str(deal) for deal in deals[:_MOST_DEALS_NAMED]]
    if len(deals) > len(named):
        named.append(f"{len(deals) - len(named)} more")
    return f"deal{'s' * (len(deals) > 1)} {listed(named)}"
