"""What tracing costs a search, and how quickly its tree is drawn.

    python -m benchmarks.tracing [--beside OTHER_CHECKOUT]

Times are CPU time, and the best of several rounds that take turns. A trace's time includes making
its `records`. Each run has a process of its own, and a trace's memory is how much higher that
process peaks than with the search alone. That figure needs Linux.
"""

from __future__ import annotations

import argparse
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path

from castle_widget import Game, Position, trace

TRIES = 200_000
ROUNDS = 3

_UNTRACED = """
import timeit
from castle_widget import Game
game = Game(deal=99)
position, move = game.position, game.legal_moves[0]
for code in "position.after(move)", "game.play(move); game.undo()":
    print(min(timeit.repeat(code, timer=__import__("time").process_time, globals=globals(),
                            number=3000, repeat=15)))
"""
_PAINTING = """({viewer}, zoom) => {
  const [plot] = viewer.plots;
  viewer.camera.zoomBy(zoom / viewer.camera.zoom, plot, {x: plot.width / 2, y: plot.height * 0.8});
  const times = Array.from({length: 15}, () => {
    const began = performance.now();
    viewer.paint();
    plot.pen.getImageData(0, 0, 1, 1);  // This waits until the canvas has really been painted.
    return performance.now() - began;
  });
  return times.sort((one, other) => one - other)[7];
}"""


def breadth_first(start: Position, tries: int = TRIES) -> None:
    frontier, seen = deque([start]), {start.key()}
    while tries > 0:
        position = frontier.popleft()
        for move in position.legal_moves:
            child, tries = position.after(move), tries - 1
            if (key := child.key()) not in seen:
                seen.add(key)
                frontier.append(child)


def rollouts(start: Position) -> None:
    """Random games, which keep nothing and ask for no key."""
    choose, position = random.Random(1).choice, start
    for tried in range(TRIES):
        if tried % 100 == 0 or not position.legal_moves:
            position = start
        position = position.after(choose(position.legal_moves))


def _traced(player: Callable[[Position], None], start: Position) -> int:
    return len(trace(start, player, seconds=600).records)


def _measured(run: Callable[[], object]) -> tuple[float, float]:
    """The seconds that it takes, and the most megabytes that this process has held."""
    began = time.process_time()
    run()
    return time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def print_costs() -> None:
    print("| Search | Game | Alone | Traced | Ratio | Memory added |\n|---|---|--:|--:|--:|--:|")
    for player in breadth_first, rollouts:
        for game in Game(deal=99), Game("castle mount", deal=1):
            runs = partial(player, game.position), partial(_traced, player, game.position)
            with ProcessPoolExecutor(1, max_tasks_per_child=1) as processes:
                results = list(processes.map(_measured, runs * ROUNDS))
            (alone, alone_mb), (traced, traced_mb) = min(results[::2]), min(results[1::2])
            added = traced_mb - alone_mb
            print(
                f"| {player.__name__} | {game.variant} | {alone:.2f} s | {traced:.2f} s "
                f"| {traced / alone:.2f} | {added:.0f} MB |",
                flush=True,
            )


def print_untraced(other: Path) -> None:
    def timed(folder: Path) -> list[float]:
        printed = subprocess.check_output([sys.executable, "-c", _UNTRACED], cwd=folder, text=True)
        return [float(word) for word in printed.split()]

    rounds = [timed(Path(__file__).parents[1]) + timed(other) for _ in range(2 * ROUNDS)]
    after, play, their_after, their_play = map(min, *rounds)
    print(f"Untraced, `after` takes {after / their_after:.2f} times as long as in the other")
    print(f"checkout, and `play` with `undo` {play / their_play:.2f} times.")


def print_painting() -> None:
    launch = import_module("tests.browser.chromium").launch_chromium
    with (
        tempfile.TemporaryDirectory() as folder,
        import_module("playwright.sync_api").sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        path = Path(folder, "trace.html")
        trace(Game(deal=99), partial(breadth_first, tries=100_000)).save(path)
        page = browser.new_page(viewport={"width": 1366, "height": 650})
        page.goto(path.as_uri())
        for zoom in 1, 10, 100, 1000:
            milliseconds = page.locator("[data-story]").evaluate(_PAINTING, zoom)
            print(f"Painting 100,000 nodes at a zoom of {zoom} takes {milliseconds:.0f} ms.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="a checkout to compare untraced code with")
    other = parser.parse_args().beside
    print_costs()
    if other:
        print_untraced(other)
    print_painting()


if __name__ == "__main__":
    main()
