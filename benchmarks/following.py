"""What it costs a search to show each position on a board, beside drawing each as a picture.

Run with `python -m benchmarks.following`. There is no browser: this is the kernel's share.
"""

import time
from collections.abc import Callable

import ipywidgets

from castle_widget import CastleWidget, Game, Position

POSITIONS = 2000


def microseconds_each(show: Callable[[Position], object]) -> float:
    # Fresh positions, since each remembers its legal moves.
    positions = [Game(deal=deal).position for deal in range(1, POSITIONS + 1)]
    started = time.process_time()
    for position in positions:
        show(position)
    return (time.process_time() - started) / POSITIONS * 1e6


def main() -> None:
    board, page = CastleWidget(deal=1), ipywidgets.HTML()
    ours = microseconds_each(lambda position: setattr(board, "game", position))
    peer = microseconds_each(lambda position: setattr(page, "value", position._repr_svg_()))
    print(f"board.game = position: {ours:.0f} µs of CPU each")
    print(
        f"An HTML widget given the position's SVG: {peer:.0f} µs, {peer / ours:.1f} times as long"
    )


if __name__ == "__main__":
    main()
