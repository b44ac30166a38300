"""Small games that an unpruned search can settle, and a solver that can be watched or hobbled."""

import random

from castle_widget import Analysis, Game, Position, Variant, Verdict, solve
from castle_widget.coach import findings
from castle_widget.model.position import heights_of
from tests.oracle import can_win
from tests.positions import wander

SMALL_RULES = [
    Variant.named(name).replace(top_rank=top_rank, rows=rows, take_back=take_back)
    for name, top_rank, rows, take_back in [
        ("beleaguered castle", 5, 4, False),
        ("beleaguered castle", 4, 3, True),
        ("streets and alleys", 4, 4, False),
        ("streets and alleys", 3, 3, True),
        ("citadel", 6, 3, False),
        ("citadel", 5, 3, True),
        ("castle mount", 3, 3, False),
        ("castle mount", 3, 2, True),
    ]
]


def wandered_games(variant, count, moves=8):
    rng = random.Random(str(variant))
    return [wander(Game(variant, deal), rng, rng.randint(0, moves)) for deal in range(1, count + 1)]


def true_verdict(position):
    return Verdict.WINNABLE if can_win(position) else Verdict.UNWINNABLE


def shuffled(position, rng):
    """The same position with its rows, and each suit's foundations, in another order."""
    decks, heights = position.variant.decks, heights_of(position)
    suits = [heights[first : first + decks] for first in range(0, len(heights), decks)]
    rows = rng.sample(position.rows, len(position.rows))
    return Position(position.variant, rows, [n for suit in suits for n in rng.sample(suit, decks)])


def greedy_game(deal=488):
    """Follow a win, but play up whatever can go up, until the game is lost."""
    game = Game(deal=deal)
    line = []
    while (analysis := solve(game)).verdict == "winnable":
        ups = [move for move in game.legal_moves if move.target.kind == "foundation"]
        line = [] if ups else line or list(analysis.moves)
        game.play(ups[0] if ups else line.pop(0))
    return game


class WatchedSolver:
    """Lists the positions that the coach searches, and gives up on those that `too_hard` picks."""

    def __init__(self, monkeypatch):
        self.searched = []
        self.budgets = []
        self.too_hard = lambda position: False
        self._solving = findings.solving
        monkeypatch.setattr(findings, "solving", self)

    def __call__(self, position, **limits):
        self.searched.append(position)
        self.budgets.append(limits)
        if self.too_hard(position):
            return Analysis(position=position, verdict=Verdict.UNKNOWN, reason="Too hard.")
        return (yield from self._solving(position, **limits))
