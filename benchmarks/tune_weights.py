"""Look for better search weights by CMA-ES: python -m benchmarks.tune_weights GAME [GAME ...]

It needs the `cma` package. It counts positions, not seconds, so a busy machine does not mislead it.
"""

import argparse
import random
from statistics import mean

import cma

from castle_widget import Game, Position, Variant
from castle_widget.solver.engine import LOADER
from castle_widget.solver.kernels.space import WON, Weights
from castle_widget.solver.search import Search, method
from castle_widget.solver.steps import finish
from castle_widget.solver.weights import first_weights

TUNING_DEALS = range(500_001, 501_001)


def cost(position: Position, weights: Weights, nodes: int, move_cost: float) -> float:
    """A root of the effort, so that one slow deal does not decide all, and the line's length."""
    how = method(tries_swaps=False, takes_back=False)
    search = Search(finish(LOADER.loading()), position, how, weights, 1 << 29)
    if finish(search.run(nodes)) != WON:
        return float((2.5 * search.nodes / 1000) ** 0.6 + move_cost * 100)
    return float((search.nodes / 1000) ** 0.6 + move_cost * len(search.winning_path()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", type=Variant.named)
    parser.add_argument("--nodes", type=int, default=12_000, help="the limit on one search")
    parser.add_argument("--deals", type=int, default=100, help="deals drawn for each generation")
    parser.add_argument("--move-cost", type=float, default=0.035)
    parser.add_argument("--generations", type=int, default=90)
    arguments = parser.parse_args()

    pool = [Game(game, deal).start for game in arguments.games for deal in TUNING_DEALS]
    options = {"popsize": 16, "CMA_diagonal": True, "seed": 1, "verbose": -9}
    strategy = cma.CMAEvolutionStrategy(list(first_weights(arguments.games[0])), 4, options)
    for generation in range(arguments.generations):
        deals = random.Random(generation).sample(pool, arguments.deals)
        points = strategy.ask()
        costs = [
            mean(cost(deal, weights, arguments.nodes, arguments.move_cost) for deal in deals)
            for weights in (Weights(*map(round, point)) for point in points)
        ]
        strategy.tell(points, costs)
        print(f"{mean(costs):.2f}", Weights(*map(round, strategy.mean)), flush=True)


if __name__ == "__main__":
    main()
