"""How the board feels in a real JupyterLab: frames in a drag, idle drawing, and a drop's delay.

Run it from the repository's root: python -m benchmarks.board
"""

from __future__ import annotations

import argparse
import statistics
import time
from typing import Any

from castle_widget import CastleWidget, read_board
from tests.browser.lab import open_lab

DRAG_FRAMES = 300
IDLE_SECONDS = 3
DROPS = 40

_COUNT_PAINTS = """({board: {renderer}}) => {
  window.paints = [];
  const { paint } = renderer;
  renderer.paint = (now) => { paint.call(renderer, now); paints.push(now); };
}"""
# The events come from inside the page, one a frame, so that the test driver sets no pace.
_DRAG_IN_CIRCLES = """async (canvas, frames) => {
  const box = canvas.getBoundingClientRect();
  const times = [];
  for (let frame = 0; frame < frames; frame++) {
    canvas.dispatchEvent(new PointerEvent("pointermove", {
      clientX: box.left + box.width * (0.5 + 0.4 * Math.cos(frame / 20)),
      clientY: box.top + box.height * (0.5 + 0.3 * Math.sin(frame / 20)),
      pointerId: 1, pointerType: "mouse", isPrimary: true, buttons: 1,
    }));
    times.push(await new Promise(requestAnimationFrame));
  }
  return times;
}"""
_TIME_DROPS = """({board}) => {
  window.delays = [];
  let dropped;
  window.addEventListener("pointerup", () => { dropped = performance.now(); }, true);
  board.onSnapshot(() => delays.push(performance.now() - dropped));
}"""


def spread(milliseconds: list[float]) -> str:
    slow = statistics.quantiles(milliseconds, n=20)[-1]
    return f"median {statistics.median(milliseconds):.1f} ms, 95th percentile {slow:.1f} ms"


def measure_drawing(lab: Any, board: Any) -> dict[str, str]:
    board.root.evaluate(_COUNT_PAINTS)
    lab.page.wait_for_timeout(IDLE_SECONDS * 1000)
    idle = len(lab.page.evaluate("paints"))
    board.lift("1")
    board.rest()
    lab.page.evaluate("paints.length = 0")
    times = board.canvas.evaluate(_DRAG_IN_CIRCLES, DRAG_FRAMES)
    painted = sum(times[0] <= moment < times[-1] for moment in lab.page.evaluate("paints"))
    lab.page.mouse.move(0, 0)
    lab.page.mouse.up()
    board.rest()
    return {
        f"Frames drawn in {IDLE_SECONDS} idle seconds": str(idle),
        "Frames drawn a second in a drag": f"{1000 * painted / (times[-1] - times[0]):.1f}",
    }


def measure_drops(lab: Any, board: Any) -> dict[str, str]:
    board.root.evaluate(_TIME_DROPS)
    delays = []
    for _ in range(DROPS):
        board.play(board.snapshot()["legal"][0]["text"])
        delays.append(lab.page.evaluate("delays.at(-1)"))
        board.press("u")
    return {"From a drop to the confirmed move": spread(delays)}


def measure_long_games() -> dict[str, str]:
    start = read_board("Foundations: C-K S-J H-K D-Q\n: KS QS\n: KD\n" + ":\n" * 6)
    figures = {}
    for moves in 10_000, 100_000:
        board = CastleWidget(start)
        began = time.perf_counter()
        for move in ["1-2", "2-1"] * (moves // 2):
            board.game.play(move)
        figures[f"{moves:,} `play` calls on a board"] = f"{time.perf_counter() - began:.2f} s"
        board.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--density", type=float, default=2, help="device pixels to a CSS pixel")
    settings = parser.parse_args()
    with open_lab(device_scale_factor=settings.density) as lab:
        board = lab.show("CastleWidget('castle mount', deal=2)")
        figures = measure_drawing(lab, board) | measure_drops(lab, board)
    print(f"| Castle Mount, on a 1366x650 page at {settings.density:g}× | Measured |")
    print("|---|---|")
    for name, figure in (figures | measure_long_games()).items():
        print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
