"""The board that people play on."""

from __future__ import annotations

import difflib
import inspect
import os
from collections.abc import Iterable
from typing import Any

from ..formats import save
from ..formats.files import as_path
from ..model.deals import Deal
from ..model.errors import CastleError, true_or_false
from ..model.game import Game
from ..model.position import Position
from ..model.variants import Variant, as_variant
from .assist import Assist
from .autosave import Autosave, resume
from .base import BaseBoard, LiveTrait, option_trait
from .dealing import Dealing
from .editor import Editor
from .finder import Finder
from .options import SHORTCUT_OPTIONS, Options
from .session import Session
from .snippet import Snippet

_CONTROLS = ("undo", "redo", "restart", "finish", *SHORTCUT_OPTIONS)
_FIRST_SEARCH_SECONDS = 0.5
"""How long a new board waits for a winnable deal, before it shows that it is still looking."""


class _Verdict(LiveTrait):
    def get(self, obj: Any, cls: Any = None) -> Any:
        # A cell that waits for the verdict must get it, though no view can poll while it runs.
        obj._session.collect()
        return super().get(obj, cls)


def _solver_option(name: str, help: str) -> LiveTrait:
    def write(session: Session, value: object) -> None:
        _check_assist(name, value, any(isinstance(each, Assist) for each in session.features))
        session.choose(**{name: value})

    return LiveTrait(lambda session: getattr(session.options, name), write, help=help)


def _check_assist(name: str, value: object, assist: bool) -> None:
    if true_or_false(name, value) and not assist:
        raise CastleError(f"{name}=True needs the solver, which assist=False takes away.")


class CastleWidget(BaseBoard):
    """A game to play by mouse, touch or keyboard, and from Python through `game`.

    Give it a variant or its name, a `Game` (which it shares) or a `Position`. With a variant and
    no `deal`, it deals a winnable game. docs/playing.md describes the options.
    """

    verdict = _Verdict(
        lambda session: session.trait("verdict", "off"),
        help='"winnable", "unwinnable", "unknown", "thinking" or "off".',
    )
    live_verdict = _solver_option("live_verdict", "Say after each move whether it can be won.")
    rate_moves = _solver_option("rate_moves", "Mark each legal move as winning or losing.")
    winnable_only = option_trait("winnable_only", "New deals are ones that can be won.")
    difficulty = option_trait("difficulty", 'Of new deals: "easy", "medium", "hard" or None.')
    auto_play = option_trait("auto_play", "After a move by hand, play safe cards up.")
    drag_sequences = option_trait("drag_sequences", "Drag sequences through empty rows.")
    one_tap = option_trait("one_tap", "One tap on a card makes its obvious move.")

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
        rate_moves: bool = False,
        autosave: str | os.PathLike[str] | None = None,
        auto_play: bool = False,
        drag_sequences: bool = False,
        one_tap: bool = False,
        four_colour: bool = False,
        large_indices: bool = False,
        animation: str = "normal",
        height: int | None = None,
        **widget_traits: Any,
    ) -> None:
        _refuse_unknown(widget_traits.keys() - {"layout", "tooltip"})
        if game is None:
            game = as_variant("beleaguered castle" if variant is None else variant)
        elif variant is not None:
            raise CastleError("Give the game as the first argument or as variant=, not as both.")
        options = Options().choosing(
            winnable_only=winnable_only,
            difficulty=difficulty,
            live_verdict=live_verdict,
            rate_moves=rate_moves,
            auto_play=auto_play,
            drag_sequences=drag_sequences,
            one_tap=one_tap,
            four_colour=four_colour,
            large_indices=large_indices,
            animation=animation,
            height=height,
        )
        _check_assist("live_verdict", live_verdict, true_or_false("assist", assist))
        _check_assist("rate_moves", rate_moves, assist)
        deals = deal is None and not isinstance(game, Game | Position)
        if options.difficulty and not (deals and winnable_only):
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
        session = self._session
        dealing = Dealing(session, offers_difficulty=assist)
        with session.changing():
            session.add(dealing)
            session.add(Snippet(session))
            session.add(Editor(session))
            if path:
                session.add(Autosave(session, path))
            if path and resumed:
                session.notify(f"Resumed the game saved in {path.name}.")
            elif deals:
                dealing.new_deal(live.variant)
        session.jobs.work(_FIRST_SEARCH_SECONDS)
        session.collect()
        if assist:
            session.add(Finder(session))
            session.add(Assist(session))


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
