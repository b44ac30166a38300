"""The work done on one position, which is kept in the user's folder until it is finished."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ...formats.board_lines import read_cards
from ...formats.saved_games import read_saved_game, write_game
from ...keeping.folder import kept_path, make_folders
from ...model.errors import CastleError
from ...model.game import Game
from ...model.moves import ROW, Pile
from ...model.position import Position
from .arranging import Typed


class Draft(NamedTuple):
    position: Position
    typed: Typed
    layouts: tuple[str, ...] = ()
    """The ways in which the pasted text can be read."""
    layout: str = ""


class SetUp:
    """It takes up its variant's file, which is a saved game with what was typed beside it."""

    def __init__(self, position: Position, *, helped: bool) -> None:
        self.drafts = [Draft(position, {})]
        """The position that it began from, and then one draft for each edit."""
        self.helped = helped
        """Whether the solver has been asked about a draft, which counts as help in its game."""
        self.unread = ""
        """Text for a whole board that is still being typed."""
        self.unfinished = self._has_warned = False
        self._path = kept_path("set-ups", f"{position.variant}.json")
        # With no file, or a damaged one, there is nothing to take up.
        with suppress(ValueError, LookupError):
            if self._path:
                game, kept = read_saved_game(self._path)
                typed = {Pile(ROW, row): tuple(read_cards(text)) for row, text in kept["typed"]}
                self.unread, self.helped, self.unfinished = kept["unread"], kept["helped"], True
                self.drafts.append(Draft(game.start, typed))

    def keep(self, playing: Position, warn: Callable[[str], object]) -> None:
        """Write the file, or delete it if the draft is no more than the position being played."""
        draft, was_unfinished = self.drafts[-1], self.unfinished
        is_edited = len(self.drafts) > 1 and draft != Draft(playing, {})
        self.unfinished = is_edited or bool(self.unread)
        typed = [(row.number, " ".join(map(str, cards))) for row, cards in draft.typed.items()]
        try:
            if self._path and self.unfinished:
                make_folders(self._path)
                kept = {"typed": typed, "unread": self.unread, "helped": self.helped}
                write_game(Game.from_position(draft.position), self._path, board=kept)
            elif self._path and was_unfinished:
                self._path.unlink(missing_ok=True)
        except (CastleError, OSError) as error:
            if not self._has_warned:
                warn(f"This set-up is not being kept. {error}")
            self._has_warned = True
