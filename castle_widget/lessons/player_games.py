"""Exercises that are done by writing a player.

The player runs once, for its author. What is recorded is the moves that it made, a line for each
deal, and marking replays those. So no student's code ever runs on the teacher's machine.
"""

from __future__ import annotations

import re
import time

from ..coach.narration import listed
from ..coach.referee import MOVE_SECONDS, Referee, checked_player, game_seed
from ..model.deals import deal_position
from ..model.errors import CastleError
from ..model.history import replay
from ..model.notation import split_moves
from ..model.variants import Variant
from ..model.wording import counted
from ..solver import Budget, Steps, Verdict, finish, solving
from .exercise import Exercise, Mark
from .goals import MAX_MOVES, WinDeals
from .plays import move_text

_GAME = re.compile(r"^([0-9]{1,20}):([^#\n]*)(?:# (.{0,300}))?", re.MULTILINE)
"""A deal, its moves, and any fault of the player's: "3: 4-f 7-4 # Move 3 raised KeyError"."""
_MOST_FAULTS_NAMED = 5
_MOST_HANGS = 2


class PlayerGames(Exercise):
    kind = "player"

    def __init__(self, goal: WinDeals, variant: Variant) -> None:
        self.goal, self.variant = goal, variant
        self.words, self.signature = goal.words(variant), goal.signature

    def attempt(self, answer: object) -> str:
        if isinstance(answer, str) and _GAME.match(answer):
            return answer
        player = checked_player(answer)
        games, hangs = [], 0
        for deal in self.goal.deals:
            start = deal_position(self.variant, deal)
            referee = Referee(player, start, seed=game_seed(deal), move_seconds=MOVE_SECONDS)
            began = time.monotonic()
            hung = referee.play_out() == "looped" and time.monotonic() - began >= MOVE_SECONDS
            fault = referee.problem and f"# {referee.problem}"
            games.append(move_text([f"{deal}:", *referee.moves, fault]).strip())
            # Stop a player that keeps hanging, or its author waits out the limit on every deal.
            hangs = hangs + 1 if hung else 0
            if hangs == _MOST_HANGS:
                break
        return "\n".join(games)

    def marking(self, attempt: str, seconds: float) -> Steps[Mark]:
        games = {int(deal): (moves, fault) for deal, moves, fault in _GAME.findall(attempt)}
        wins, faults = 0, {}
        for deal in filter(games.__contains__, self.goal.deals):
            moves, fault = games[deal]
            try:
                start = deal_position(self.variant, deal)
                wins += replay(start, split_moves(moves)[:MAX_MOVES]).end.won
            except CastleError:
                fault = "The moves recorded for it cannot be played."
            if fault:
                faults[deal] = fault
            yield
        reason = f"The player won {wins} of {self.goal.deal_words}. The goal is {self.goal.wins}."
        if faults:
            (first, fault), *others = faults.items()
            reason += f" It went wrong on deal {first}: {fault.removesuffix('.')}."
            if others:
                named = [str(deal) for deal, _ in others[:_MOST_FAULTS_NAMED]]
                named += [f"{len(others) - len(named)} more"] * (len(others) > len(named))
                reason += f" It also went wrong on deal{'s' * (len(others) > 1)} {listed(named)}."
        if unplayed := sum(deal not in games for deal in self.goal.deals):
            reason += f" It left {counted(unplayed, 'deal')} unplayed."
        return Mark("passed" if wins >= self.goal.wins else "failed", reason)

    def solution(self, seconds: float) -> str:
        """The solver's wins on as many deals as are needed."""
        games, unsettled = [], 0
        for deal in self.goal.deals:
            analysis = finish(solving(deal_position(self.variant, deal), Budget(seconds)))
            unsettled += analysis.verdict is Verdict.UNKNOWN
            if analysis.moves is not None:
                games.append(move_text([f"{deal}:", *analysis.moves]))
            if len(games) == self.goal.wins:
                return "\n".join(games)
        if len(games) + unsettled >= self.goal.wins:
            raise CastleError(self.unsettled(seconds))
        raise CastleError(
            f'The goal "{self.words}" cannot be met: '
            f"{'at most' if unsettled else 'only'} {len(games) + unsettled} of them can be won."
        )
