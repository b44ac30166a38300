"""The board that people play on."""

from __future__ import annotations

import difflib
import inspect
import os
from collections.abc import Iterable
from typing import Any

from ..coach.grades import check_difficulty
from ..formats import save
from ..formats.disk import as_path
from ..model.checks import true_or_false
from ..model.deals import Deal
from ..model.errors import CastleError
from ..model.game import Game
from ..model.position import Position
from ..model.variants import Variant, as_variant
from .assist import Assist
from .autosave import Autosave, resume
from .dealing import Dealing
from .finder import Finder
from .playing import SHORTCUT_OPTIONS
from .snippet import Snippet
from .table import Options, Table
from .table_widget import LiveTrait, TableWidget

_CONTROLS = ("undo", "redo", "restart", "finish", *SHORTCUT_OPTIONS)
_FIRST_SEARCH_SECONDS = 0.5
"""How long a new board waits for a winnable deal, before it shows that it is still looking."""


def _verdict(table: Table) -> object:
    # A cell that waits for the verdict must get it, though no view can poll while the cell runs.
    table.collect()
    return table.trait("verdict", "off")


class CastleWidget(TableWidget):
    """A game to play by mouse, touch or keyboard, and from Python through `game`.

    Give it a variant or its name, a `Game` (which it shares) or a `Position`. With a variant and
    no `deal`, it deals a winnable game. docs/playing.md describes the options.
    """

    verdict = LiveTrait(_verdict, help='"winnable", "unwinnable", "unknown", "thinking" or "off".')

    def __init__(
        self,
        game: Variant | str | Game | Position | None = None,
        deal: Deal | None = None,
        *,
        variant: Variant | str | None = None,
        winnable_only: bool = True,
        difficulty: str | None = None,
        assist: bool = True,
        live_verdict: bool = False,
        autosave: str | os.PathLike[str] | None = None,
        auto_play: bool = False,
        drag_sequences: bool = False,
        four_colour: bool = False,
        large_indices: bool = False,
        **widget_traits: Any,
    ) -> None:
        _refuse_unknown(widget_traits.keys() - {"layout", "tooltip"})
        if game is None:
            game = as_variant("beleaguered castle" if variant is None else variant)
        elif variant is not None:
            raise CastleError("Give the game as the first argument or as variant=, not as both.")
        options = Options(
            auto_play=true_or_false("auto_play", auto_play),
            drag_sequences=true_or_false("drag_sequences", drag_sequences),
            four_colour=true_or_false("four_colour", four_colour),
            large_indices=true_or_false("large_indices", large_indices),
        )
        true_or_false("winnable_only", winnable_only)
        if true_or_false("live_verdict", live_verdict) > true_or_false("assist", assist):
            raise CastleError("live_verdict=True needs the solver, which assist=False takes away.")
        deals = deal is None and not isinstance(game, Game | Position)
        if check_difficulty(difficulty) and not (deals and winnable_only):
            raise CastleError(
                "difficulty chooses among winnable deals, so it cannot go with a deal, a Game, "
                "a Position or winnable_only=False."
            )
        live = _as_game(game, deal)
        path = None if autosave is None else as_path(autosave).absolute()
        resumed = path is not None and resume(live, path)
        if path and not resumed:
            save(live, path)

        super().__init__(live, controls=_CONTROLS, options=options, **widget_traits)
        table = self._table
        dealing = Dealing(
            table,
            winnable_only=winnable_only,
            difficulty=check_difficulty(difficulty),
            offers_difficulty=assist,
        )
        with table.changing():
            table.add(dealing)
            table.add(Snippet(table))
            if path:
                table.add(Autosave(table, path))
            if path and resumed:
                table.notify(f"Resumed the game saved in {path.name}.")
            elif deals:
                dealing.new_deal(live.variant)
        table.jobs.work(_FIRST_SEARCH_SECONDS)
        table.collect()
        if assist:
            table.add(Finder(table))
            table.add(Assist(table, live=live_verdict))


def _as_game(source: Variant | str | Game | Position, deal: Deal | None) -> Game:
    if not isinstance(source, Game | Position):
        return Game(source, deal)
    if deal is not None:
        raise CastleError(f"A {type(source).__name__} has its cards already, so it takes no deal.")
    return source if isinstance(source, Game) else Game.from_position(source)


def _refuse_unknown(keywords: Iterable[str]) -> None:
    """traitlets would only warn of a misspelt keyword, and then ignore it."""
    for keyword in keywords:
        known = [*inspect.signature(CastleWidget.__init__).parameters][1:-1]
        nearest = "".join(difflib.get_close_matches(keyword, known, n=1))
        advice = f"Did you mean {nearest}?" if nearest else f"The options are {', '.join(known)}."
        raise TypeError(f"CastleWidget has no option {keyword}. {advice}")
