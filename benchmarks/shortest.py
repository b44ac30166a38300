"""Shortest lines beside another checkout: python -m benchmarks.shortest PATH [--share F]

Each tree solves in a process of its own. They take turns at the same deals, so both meet the same
load. It stops with an error if their verdicts or their proved lengths disagree.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

_PROJECT = Path(__file__).parents[1]
_NODES = 5_000_000
_WINNABLE_DEALS = {
    "Beleaguered Castle": 70,
    "Streets and Alleys": 20,
    "Citadel": 30,
    "Siegecraft": 12,
}
_PLAIN_DEALS = 1000

_WORKER = """
import json, pathlib, sys, time
import castle_widget
from castle_widget import Game, solve

assert pathlib.Path(castle_widget.__file__).parents[1] == pathlib.Path.cwd(), "Not a checkout."
solve(Game(deal=1))  # The first solve loads the engine.
for request in sys.stdin:
    game, deal, nodes, shortest = json.loads(request)
    position = Game(game, deal).start
    began = time.process_time()
    found = solve(position, nodes=nodes, shortest=shortest)
    seconds = time.process_time() - began
    line = [str(move) for move in found.moves or ()]
    print(json.dumps([found.verdict, line, found.optimal, found.nodes, seconds]), flush=True)
"""


class Result(NamedTuple):
    verdict: str
    line: list[str]
    optimal: bool
    nodes: int
    seconds: float


class Solver:
    """A process that solves deals with the castle-widget in a folder."""

    def __init__(self, tree: Path) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-B", "-E", "-c", _WORKER],
            cwd=tree,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def solve(self, game: str, deal: int, shortest: bool) -> Result:
        assert self.process.stdin and self.process.stdout
        print(json.dumps([game, deal, _NODES, shortest]), file=self.process.stdin, flush=True)
        return Result(*json.loads(self.process.stdout.readline()))


def solve_with_both(
    solvers: Sequence[Solver], game: str, deal: int, *, shortest: bool
) -> list[Result]:
    """Their results, in the order of `solvers`. Each goes first on every other deal."""
    step = 1 if deal % 2 else -1
    results = [solver.solve(game, deal, shortest) for solver in solvers[::step]][::step]
    for one, other in results, results[::-1]:
        is_beaten = one.optimal and 0 < len(other.line) < len(one.line)
        if is_beaten or (one.verdict, other.verdict) == ("winnable", "unwinnable"):
            raise SystemExit(f"The two trees disagree on deal {deal} of {game}.")
    return results


def print_row(title: str, pairs: list[list[Result]], *, shortest: bool) -> None:
    cells, seconds = [], []
    for results in zip(*pairs, strict=True):
        seconds.append(sum(each.seconds for each in results))
        cell = f"{seconds[-1]:.2f} s, {sum(each.nodes for each in results):,} positions"
        if shortest:
            proved = sum(each.optimal for each in results)
            moves = sum(len(each.line) for each in results) / len(pairs)
            cell = f"{proved} proved ({proved / len(pairs):.0%}), {cell}, mean line {moves:.2f}"
        cells.append(cell)
    if shortest:
        agreed = f"{sum(ours.optimal and theirs.optimal for ours, theirs in pairs)} proved lengths"
    else:
        agreed = f"{sum(ours[:-1] == theirs[:-1] for ours, theirs in pairs):,} lines and counts"
    ratio = f"{seconds[0] / seconds[1]:.2f}"
    print(f"| {' | '.join([title, *cells, ratio, agreed])} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="the folder of the other checkout")
    parser.add_argument("--first-deal", type=int, default=2_000_001)
    parser.add_argument("--share", type=float, default=1.0, help="the share of the deals to run")
    parser.add_argument("--game", action="append", choices=_WINNABLE_DEALS, help="only this game")
    options = parser.parse_args()
    solvers = Solver(_PROJECT), Solver(options.tree)
    print("| Deals | This tree | The other | Ratio of CPU time | The same |\n|---|---|---|--:|---|")
    with solvers[0].process, solvers[1].process:
        for game in options.game or _WINNABLE_DEALS:
            first, count = options.first_deal, max(1, round(_PLAIN_DEALS * options.share))
            deals = range(first, first + count)
            plain = [solve_with_both(solvers, game, deal, shortest=False) for deal in deals]
            print_row(f"{count:,} of {game}, plain", plain, shortest=False)
            won = [deal for deal, (ours, _) in zip(deals, plain, strict=True) if ours.line]
            won = won[: max(1, round(_WINNABLE_DEALS[game] * options.share))]
            pairs = [solve_with_both(solvers, game, deal, shortest=True) for deal in won]
            if pairs:
                print_row(f"{len(won)} winnable, shortest", pairs, shortest=True)


if __name__ == "__main__":
    main()
