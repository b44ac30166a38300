"""Seeded small positions under every rule option, and ways to run one search on them."""

import random
import weakref
from functools import cache

from castle_widget import Game, Position, Variant, solve
from castle_widget.solver import finish
from castle_widget.solver.engines import best_engine
from castle_widget.solver.kernels.space import EXHAUSTED
from castle_widget.solver.search import Search
from castle_widget.solver.weights import first_weights
from tests.positions import wander

ALL_CARDS = (1 << 56) - 1
GAMES = ["beleaguered castle", "streets and alleys", "citadel", "castle mount"]


def solved(position, **options):
    """With no clock, so that a busy machine cannot change the result."""
    return solve(position, nodes=5_000_000, **options)


def small_position(rng):
    """A deal, a position in mid-game, or an ending that no deal need lead to."""
    variant = Variant.named(rng.choice(GAMES)).replace(take_back=rng.random() < 0.5)
    if variant.decks == 1:
        variant = variant.replace(top_rank=rng.randint(4, 7), rows=rng.randint(2, 4))
    else:
        variant = variant.replace(top_rank=rng.randint(3, 6), rows=rng.randint(2, 4))
    if rng.random() < 0.4:
        variant = variant.replace(free_cells=rng.choice([1, 1, 2, 3]), rows=rng.randint(1, 3))
    if rng.random() < (0.3 if variant.decks == 1 else 0.8):
        game = Game.from_position(ending(variant, rng, rng.randint(8, 18)))
    else:
        game = Game(variant, rng.randint(1, 10**6))
    return wander(game, rng, rng.choice([0, 0, 3, 10])).position


def ending(variant, rng, cards):
    """That many cards taken down from complete foundations and scattered, often in sequence."""
    won = Position(variant, [()] * variant.rows, [variant.top_rank] * 4 * variant.decks)
    foundations, heights = won.foundations, list(won.heights)
    appetite = [rng.random() ** 2 + 0.01 for _ in heights]
    loose = []
    for index in rng.choices(range(len(heights)), appetite, k=cards):
        if heights[index]:
            heights[index] -= 1
            loose.append(foundations[index][heights[index]])
    rng.shuffle(loose)
    rows = [[] for _ in range(variant.rows)]
    for card in loose:
        fitting = [row for row in rows if row and row[-1].rank == card.rank + 1]
        rng.choice(fitting if fitting and rng.random() < 0.5 else rows).append(card)
    return Position(variant, rows, heights)


@cache
def small_positions(seed, count):
    rng = random.Random(seed)
    return [small_position(rng) for _ in range(count)]


def tight_positions(seed, count):
    """Games too large for plain Python, and close enough to lost that suits matter."""
    rng = random.Random(seed)
    for _ in range(count):
        name = rng.choice(["beleaguered castle", "streets and alleys", "castle mount"])
        top_rank = rng.randint(5, 9)
        rows = rng.randint(4, 5) + (top_rank > 7)
        cells = rng.choice([0, 0, 1, 2])
        variant = Variant.named(name).replace(
            top_rank=top_rank, rows=rows - cells, take_back=rng.random() < 0.4, free_cells=cells
        )
        if variant.decks > 1:
            yield ending(variant, rng, rng.randint(25, 45))
        else:
            yield Game(variant, rng.randint(1, 10**6)).start


def new_search(position, method, engine=None, memory=1 << 28, weights=None):
    engine, weights = engine or best_engine(), weights or first_weights(position.variant)
    instance = engine.borrow()
    search = Search(instance, engine.slice_effort, position, method, weights, memory)
    weakref.finalize(search, engine.give_back, instance)
    return search


def run_out(search, nodes=1 << 40):
    """The status with which a search ends, swaps included."""
    status = finish(search.run(nodes))
    while status == EXHAUSTED and search.allow_swaps():
        status = finish(search.run(nodes))
    return status
