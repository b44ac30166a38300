"""Small games that an unpruned search can settle, and a solver that can be watched or hobbled."""

import random

from castle_widget import Analysis, Game, Position, Variant, Verdict, solve
from castle_widget.coach import coach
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
        ("siegecraft", 5, 3, False),
        ("private lane", 3, 2, True),
    ]
]


def wandered_games(variant, count, moves=8):
    rng = random.Random(str(variant))
    # Taking back leaves an unpruned search far more to go through.
    count = count // 2 if variant.take_back else count
    return [wander(Game(variant, deal), rng, rng.randint(0, moves)) for deal in range(1, count + 1)]


def endings(variant, count, cards):
    """Games from the point in a won deal, played with some straying, when few cards are left."""
    rng, found = random.Random(str(variant)), []
    # Taking back leaves an unpruned search far more to go through.
    cards -= 2 * variant.take_back
    for deal in range(1, 400):
        game = Game(variant, deal)
        while (line := solve(game).moves) and sum(map(len, game.position.rows)) > cards:
            game.play(line[0] if rng.random() < 0.9 else rng.choice(game.legal_moves))
        if line and len(game.legal_moves) > 1:
            found.append(Game.from_position(game.position))
        if len(found) == count:
            break
    return found


_TRUE_VERDICTS = {}


def true_verdict(position):
    if (key := position.key()) not in _TRUE_VERDICTS:
        _TRUE_VERDICTS[key] = Verdict.WINNABLE if can_win(position) else Verdict.UNWINNABLE
    return _TRUE_VERDICTS[key]


def shuffled(position, rng):
    """The same position with its rows, and each suit's foundations, in another order."""
    decks, heights = position.variant.decks, position.heights
    suits = [heights[first : first + decks] for first in range(0, len(heights), decks)]
    rows = rng.sample(position.rows, len(position.rows))
    heights = [n for suit in suits for n in rng.sample(suit, decks)]
    return Position(position.variant, rows, heights, free_cells=position.free_cells)


def greedy_game():
    """Deal 488 after playing up three times. The third throws it away."""
    game = Game(deal=488)
    game.play("6-f 3-f 7-f")
    return game


class WatchedSolver:
    """Lists the positions that the coach searches, and gives up on those that `too_hard` picks."""

    def __init__(self, monkeypatch):
        self.searched = []
        self.budgets = []
        self.too_hard = lambda position: False
        self._solving = coach.solving
        monkeypatch.setattr(coach, "solving", self)

    def __call__(self, position, budget, **options):
        self.searched.append(position)
        self.budgets.append(budget.copy())
        if self.too_hard(position):
            return Analysis(position=position, verdict=Verdict.UNKNOWN, reason="Too hard.")
        return (yield from self._solving(position, budget, **options))
