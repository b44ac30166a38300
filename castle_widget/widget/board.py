"""The board that people play on."""

from __future__ import annotations

import difflib
import inspect
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..formats.files import FilePath, as_path
from ..keeping.log import GameLog
from ..model.deals import Deal
from ..model.errors import CastleError, quoted, true_or_false
from ..model.game import Game
from ..model.lines import Moves
from ..model.overlays import Arrows, Highlights
from ..model.position import Position
from ..model.variants import Variant, as_variant
from ..players.referee import Player
from .assist import LiveVerdict, assist_features
from .base import BaseBoard, LiveTrait, option_trait
from .core.options import DEAL_OPTIONS, FIELDS, SHORTCUT_OPTIONS, SOLVER_OPTIONS, Options
from .core.session import Session
from .editor import Editor
from .lesson.practice import Practice
from .play.autosave import Autosave, open_autosave, saved_options
from .play.dealing import Dealing
from .play.drawing import Drawing, Finder
from .play.games import Games
from .play.move_tree import MoveTree
from .play.playing import Playing
from .play.recorder import Recorder
from .play.snippet import Snippet
from .play.watch import Watch

_CONTROLS = ("undo", "redo", "restart", "finish", *SHORTCUT_OPTIONS)
_FIRST_SEARCH_SECONDS = 0.5
"""How long a new board waits for a winnable deal, before it shows that it is still looking."""


class _Verdict(LiveTrait):
    def get(self, obj: Any, cls: Any = None) -> Any:
        # A cell that waits for the verdict must get it, though no view can poll while it runs.
        obj._session.collect()
        return super().get(obj, cls)


def _solver_trait(name: str) -> LiveTrait:
    def write(session: Session, value: object) -> None:
        _check_assist(name, value, any(isinstance(each, LiveVerdict) for each in session.features))
        session.choose(**{name: value})

    trait = option_trait(name)
    trait.write = write
    return trait


def _check_assist(name: str, value: object, assist: bool) -> None:
    if true_or_false(name, value) and not assist:
        raise CastleError(f"{name}=True needs the solver, which assist=False takes away.")


class CastleWidget(BaseBoard):
    """A game to play by mouse, touch or keyboard, and from Python through `game`.

    Put it at the end of a cell to show it. The keywords from `arrows` onwards are also traits:
    they can be set, observed and linked, and they follow the board's menus. Each is described under
    its own name.

    Args:
        game: A variant or its name, a `Position` to start from, or a `Game`, which the board then
            shares. Beleaguered Castle is the default.
        deal: The deal's number, which is dealt whether or not it can be won. Without one, a
            variant gets a random winnable deal, which is an easy one while the log has no games.
        variant: The variant or its name, in place of the first argument.
        assist: `False` takes the solver's help, the card finder, the deal's grade and the choice
            of difficulty off the board, and Python refuses that board's requests for them.
        autosave: A file that follows the game and the options. If it exists, the board resumes
            it, whatever the other arguments name. An option passed here overrides a saved one.
        game_log: A `GameLog`, or a file for one, which takes the games that are finished or left.
            By default the log is the user's own, and keeps whatever is played by hand.
        **widget_traits: `layout` and `tooltip`, as for any ipywidgets widget.

    Raises:
        CastleError: If a value is wrong, two arguments conflict, or a file cannot be used.
        TypeError: If a keyword is misspelt.
    """

    verdict = _Verdict(
        lambda session: session.trait("verdict", "off"),
        help='Whether `game` can be won: "winnable", "unwinnable", "unknown" or "thinking". It '
        'is "off" unless `live_verdict` is on. Read-only.',
    )
    vars().update({name: option_trait(name) for name in (*DEAL_OPTIONS, *SHORTCUT_OPTIONS)})
    vars().update({name: _solver_trait(name) for name in SOLVER_OPTIONS})
    arrows = LiveTrait(
        lambda session: session.trait("arrows", {}),
        lambda session, arrows: session.feature(Drawing).set_arrows(arrows),
        help="Legal moves to draw, or a mapping from them to labels of up to 24 characters. They "
        "are cleared when the position changes.",
    )
    highlights = LiveTrait(
        lambda session: session.trait("highlights", ()),
        lambda session, highlights: session.feature(Drawing).set_highlights(highlights),
        help="Cards and piles to light. They are cleared when the position changes.",
    )

    def __init__(
        self,
        game: Variant | str | Game | Position | None = None,
        deal: Deal | None = None,
        *,
        variant: Variant | str | None = None,
        assist: bool = True,
        autosave: FilePath | None = None,
        game_log: GameLog | FilePath | None = None,
        arrows: Arrows | None = None,
        highlights: Highlights | None = None,
        **widget_traits: Any,
    ) -> None:
        given = {name: widget_traits.pop(name) for name in FIELDS if name in widget_traits}
        _refuse_unknown(widget_traits.keys() - {"layout", "tooltip"})
        if game is None:
            game = as_variant("beleaguered castle" if variant is None else variant)
        elif variant is not None:
            raise CastleError("Give the game as the first argument or as variant=, not as both.")
        options, assist = Options().choosing(**given), true_or_false("assist", assist)
        for name in SOLVER_OPTIONS:
            _check_assist(name, getattr(options, name), assist)
        deals = deal is None and not isinstance(game, Game | Position)
        if options.difficulty and not (deals and given.get("winnable_only", True)):
            raise CastleError(
                "difficulty chooses among winnable deals, so it cannot go with a deal, a Game, "
                "a Position or winnable_only=False."
            )
        live = _as_game(game, deal)
        path = None if autosave is None else as_path(autosave).absolute()
        self._log = _as_log(game_log, path)
        log, file, resumes = self._log._book, None, path and os.path.exists(path)  # noqa: PTH110
        if path:
            file, live = open_autosave(path, live, options, log, shared=live is game)
            withheld = () if assist else (*SOLVER_OPTIONS, "difficulty")
            options = saved_options(file, options, keep={*given, *withheld})

        session = Session(live, _CONTROLS, options)
        recorder, dealing = Recorder(session, log), Dealing(session, offers_difficulty=assist)
        with session.changing():
            # Autosave comes before Recorder, which must know if another kernel has the game.
            if file:
                session.add(Autosave(session, file))
            session.add(Playing(session), recorder, dealing)
            session.add(Games(session, recorder, tells_winnable=assist))
            session.add(drawing := Drawing(session), Watch(session, drawing))
            session.add(Editor(session), MoveTree(session), Snippet(session))
            if file and resumes:
                session.notify(f"Resumed the game saved in {file.path.name}.")
            if deals and not resumes:
                dealing.new_deal(live.variant)
            else:
                dealing.find_grade()
        if dealing.searching:
            session.jobs.work(_FIRST_SEARCH_SECONDS)
            session.collect()
        if assist:
            with session.changing():
                session.add(Finder(session), *assist_features(session), Practice(session, log))
        try:
            drawing.set_arrows(arrows)
            drawing.set_highlights(highlights)
            super().__init__(session, **widget_traits)
        except BaseException:
            session.close()
            raise

    @property
    def game(self) -> Game:
        """The live game. Set it to a `Game`, which the board then shares, or to a `Position`."""
        return self._session.game

    @game.setter
    def game(self, game: Game | Position) -> None:
        if not isinstance(game, Game | Position):
            raise CastleError(
                f"board.game takes a Game or a Position, not {quoted(game)}. "
                "For another deal, call board.game.new_deal(number, variant)."
            )
        if self.comm is None:
            raise CastleError("This board has been closed.")
        if game is not self.game:
            self._session.use_game(_as_game(game, None))

    @property
    def game_log(self) -> GameLog:
        """The games of the Games tab. By default they are the user's own, from every kernel."""
        return self._log

    def watch(self, moves_or_player: Moves | Player, *, pace: float = 0.5) -> None:
        """Return at once, and play a move in `game` every `pace` seconds.

        A player is a function from a position to a move or to a line of moves, as for `survey`. A
        generator is asked for one move at a time, so it can set `arrows` before each. Any other
        change to the game ends the watch, as do another `watch` and `close`.

        Args:
            moves_or_player: Moves as `Game.play` takes them, or a player.
            pace: The seconds between moves, from 0 to 3600.

        Raises:
            CastleError: If one of the moves is illegal, in which case none is played.
        """
        self._session.feature(Watch).start(moves_or_player, pace)

    def _static_overlay(self) -> dict[str, Any]:
        drawing = self._session.feature(Drawing)
        return {"arrows": drawing.arrows, "highlights": drawing.highlights}


def _list_options_as_keywords(function: Any) -> None:
    """Show the options in a signature, for help, completion and the manual."""
    signature, keyword = inspect.signature(function), inspect.Parameter.KEYWORD_ONLY
    *named, rest = signature.parameters.values()
    named += (
        inspect.Parameter(name, keyword, default=each.default, annotation=each.type)
        for name, each in FIELDS.items()
    )
    function.__signature__ = signature.replace(parameters=[*named, rest])


_list_options_as_keywords(CastleWidget.__init__)


def _as_log(given: GameLog | FilePath | None, autosave: Path | None) -> GameLog:
    if given is None:
        log = GameLog(autosave and autosave.parent / f"{autosave.stem}.games.jsonl")
        log._book.join_users_folder()
        return log
    log = given if isinstance(given, GameLog) else GameLog(given)
    if autosave and log.path == autosave:
        raise CastleError("autosave and game_log each need a file of their own.")
    return log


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
