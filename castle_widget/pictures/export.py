"""`picture`: a position with arrows and highlights, to show in a cell or to save."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from ..display.blocks import image
from ..display.palette import CARD_HIGHLIGHT, FELT
from ..display.svg.geometry import lay_out
from ..display.svg.position import position_svg
from ..formats.files import FilePath, as_path, write_atomically
from ..model.errors import CastleError, quoted
from ..model.game import Game, as_position
from ..model.lines import Line, replay
from ..model.overlays import Arrows, Highlights, read_arrows, read_highlights
from ..model.position import Position

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_GIF_MOVES = 1_000
"""Pillow keeps every frame in memory until it has written them all."""

_PNG_ZOOM = 2
"""A PNG has twice the drawing's size, so that it is sharp on a screen of high density."""
_FIRST_FRAME_MS, _FRAME_MS, _LAST_FRAME_MS = 1500, 500, 3000
_GIF_COLOURS = 63
"""These are enough for smooth edges, and more would only make the file larger."""


def picture(
    position_or_game: Position | Game,
    *,
    arrows: Arrows | None = None,
    highlights: Highlights | None = None,
) -> Picture:
    """Draw a position, with arrows and highlights, to show in a cell or to save.

    Args:
        position_or_game: A position, or a game, which is drawn at the position it has reached.
        arrows: Moves that are legal there, as objects or as text such as "7-4 4-f". A mapping
            gives each move a label of up to 24 characters, or a number.
        highlights: Cards and piles to light, as objects or as text such as "7H 3 f1".

    Returns:
        A picture, which draws itself in a cell, and which `save` writes as SVG, PNG or GIF.

    Raises:
        CastleError: If an arrow is no legal move, or a highlight is no card or pile of the game.
    """
    if isinstance(position_or_game, Game):
        game = position_or_game.copy()
        return Picture(replay(game.start, game.moves), arrows, highlights)
    return Picture(replay(as_position(position_or_game), ()), arrows, highlights)


class Picture:
    """What `picture` returns. It does not follow its game's later moves."""

    def __init__(self, line: Line, arrows: Arrows | None, highlights: Highlights | None) -> None:
        self._line = line
        self._arrows = read_arrows(arrows, line.end)
        self._highlights = read_highlights(highlights, line.end)

    def save(self, path: FilePath) -> None:
        """Write the position as SVG or PNG, or the game's moves as a GIF.

        Args:
            path: The file, whose name ends in .svg, .png or .gif. An earlier one is replaced.

        Raises:
            CastleError: If the name has another ending, or the file cannot be written. PNG and
                GIF need the `pictures` extra, and a GIF shows at most 1,000 moves.
        """
        path = as_path(path)
        writers: dict[str, Callable[[], str | bytes]]
        writers = {".svg": self._repr_svg_, ".png": self._png, ".gif": self._gif}
        if (writer := writers.get(path.suffix.lower())) is None:
            raise CastleError(
                f"A picture is saved as .svg, .png or .gif, not as {quoted(path.name)}."
            )
        if writer != self._repr_svg_:
            _check_extra(f"Saving {path.suffix}", " Saving .svg needs nothing.")
        write_atomically(path, writer())

    def __repr__(self) -> str:
        return f"<Picture of {self._line.end.variant}>"

    def _repr_svg_(self) -> str:
        return position_svg(self._line.end, arrows=self._arrows, highlights=self._highlights)

    def _repr_html_(self) -> str:
        return str(image(self._repr_svg_()))

    def _png(self) -> bytes:
        return self._rendered(self._repr_svg_(), zoom=_PNG_ZOOM)

    def _gif(self) -> bytes:
        """A frame for each move, with its arrow, and then the picture itself."""
        from PIL import Image

        count = len(self._line.moves)
        if count > MAX_GIF_MOVES:
            raise CastleError(
                f"A GIF shows at most {MAX_GIF_MOVES:,} moves, and this game has {count:,}."
            )
        frames = self._frames()
        opening = next(frames)
        # With one palette and no dithering, a frame stores only the pixels that its move changed.
        palette = _palette(opening)
        first, *rest = (
            frame.quantize(palette=palette, dither=Image.Dither.NONE)
            for frame in chain([opening], frames)
        )
        durations = [_FRAME_MS] * (count + 1)
        durations[0], durations[-1] = _FIRST_FRAME_MS, _LAST_FRAME_MS
        file = io.BytesIO()
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
        return file.getvalue()

    def _frames(self) -> Iterator[Image]:
        from PIL import Image

        line = self._line
        layout = lay_out(*line.positions)
        last = position_svg(
            line.end, arrows=self._arrows, highlights=self._highlights, layout=layout
        )
        # Labelled arrows can make the last frame taller, and all must be of one size.
        *_, height = ElementTree.fromstring(last).attrib["viewBox"].split()
        layout = layout._replace(height=float(height))
        drawings = (
            position_svg(position, arrows=[move], layout=layout)
            for position, move in zip(line.positions, line.moves, strict=False)
        )
        for drawing in chain(drawings, [last]):
            # A GIF has no partial transparency for rounded corners, so the felt fills them.
            png = self._rendered(drawing, background=FELT.ground)
            yield Image.open(io.BytesIO(png)).convert("RGB")

    def _rendered(self, drawing: str, *, zoom: int = 1, background: str | None = None) -> bytes:
        """The drawing as PNG, in a font that every installation has."""
        import matplotlib
        import resvg_py

        fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
        return resvg_py.svg_to_bytes(
            drawing,
            zoom=zoom,
            background=background,
            font_files=[str(fonts / "DejaVuSans.ttf"), str(fonts / "DejaVuSans-Bold.ttf")],
            style_sheet='text { font-family: "DejaVu Sans" }',
            # The computer's own fonts are loaded only for a label in a script that DejaVu may lack.
            skip_system_fonts="".join(self._arrows.values()).isascii(),
        )


def video_frame(position: Position, like: Position) -> Image:
    """The position in RGB, shrunk or padded to the size at which `like` is drawn."""
    _check_extra("Drawing a frame")
    from PIL import Image, ImageOps

    drawn, layout = picture(position), lay_out(like)
    png = drawn._rendered(drawn._repr_svg_(), zoom=_PNG_ZOOM, background=FELT.ground)
    size = _PNG_ZOOM * round(layout.width), _PNG_ZOOM * round(layout.height)
    return ImageOps.pad(Image.open(io.BytesIO(png)).convert("RGB"), size, color=FELT.ground)


def _check_extra(task: str, alternative: str = "") -> None:
    if not all(map(find_spec, ["resvg_py", "PIL", "matplotlib"])):
        raise CastleError(
            f"{task} needs the pictures extra: in the project's folder, run "
            f'pip install ".[pictures]". JupyterLite cannot have it.{alternative}'
        )


def _palette(frame: Image) -> Image:
    """A palette of the frame's colours, and of the highlights that only the last frame has."""
    from PIL import Image

    sample = frame.copy()
    for index, colour in enumerate([CARD_HIGHLIGHT, FELT.accent, FELT.outline]):
        sample.paste(colour, (40 * index, 0, 40 * index + 40, 12))
    return sample.quantize(_GIF_COLOURS, Image.Quantize.MEDIANCUT)
