"""The editing mode. Its draft is only on show, so the game is kept until the draft is accepted."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ...formats.board_lines import read_cards
from ...formats.boards import board_readings
from ...formats.text import MAX_BOARD_CHARACTERS
from ...model.errors import CastleError, prefixed
from ...model.moves import ROW, Pile
from ...model.position import Position
from ...model.variants import Variant
from ..core.feature import Command, Feature, Request
from ..core.mode import Mode
from ..core.session import Session
from ..core.snapshot import Json
from ..play.recorder import facts_of
from .arranging import fill_row, move_card

_LONGEST_ROW_TEXT = 1000


class _Draft(NamedTuple):
    position: Position
    typed: frozenset[Pile] = frozenset()
    """The rows that the player has typed. Typing another row takes cards from these last."""
    layouts: tuple[str, ...] = ()
    """The ways in which the pasted text can be read."""
    layout: str = ""


@dataclass
class _Setup:
    """The work done on one position."""

    drafts: list[_Draft]
    """The position that it began from, and then one draft for each edit."""
    helped: bool = False
    """Whether the solver has been asked about a draft, which then counts as help in its game."""


class Editor(Feature):
    """The way into the editor. It keeps each variant's edits, so that a slip loses no work."""

    any_revision = frozenset({"edit"})

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._setups: dict[Variant, _Setup] = {}

    def commands(self) -> Mapping[str, Command]:
        return {"edit": self._open}

    def _open(self, request: Request) -> None:
        session, position = self.session, self.session.position
        setup = self._setups.get(position.variant)
        if setup is None or len(setup.drafts) < 2:
            # A position from a solution or a review was reached with the solver's help.
            helped = session.mode.name in ("solution", "review")
            setup = self._setups[position.variant] = _Setup([_Draft(position)], helped)
        session.enter(EditingMode(session, setup))
        if len(setup.drafts) > 1:
            session.notify("This is the position that you were setting up before.")


class EditingMode(Mode):
    """A draft whose cards may be put anywhere. Taking over makes it the start of a new game."""

    name = "editing"
    no_moves = "This position is being set up. Press Play this position to move."
    is_draft = True

    def __init__(self, session: Session, setup: _Setup) -> None:
        super().__init__(session)
        self._setup = setup

    @property
    def position(self) -> Position:
        return self._draft.position

    @property
    def ply(self) -> None:
        return None

    @property
    def last_move(self) -> None:
        return None

    def commands(self) -> Mapping[str, Command]:
        return {
            "edit_move": self._move,
            "edit_row": self._type_row,
            "edit_paste": self._paste,
            "edit_undo": self._undo,
            "edit_reset": lambda request: self._edit(_Draft(self.session.game.position)),
            "edit_accept": lambda request: self._start_game(),
        }

    def section(self) -> Json:
        draft, edits = self._draft, len(self._setup.drafts) - 1
        return {"edits": edits, "layouts": list(draft.layouts), "layout": draft.layout}

    def take_over(self) -> None:
        # If the draft is still the game's own position, the game can go on with its deal number.
        if self.position != self.session.game.position:
            self._start_game()

    def record_help(self) -> None:
        self._setup.helped = True
        if self.position == self.session.game.position:
            self.session.record_help()

    @property
    def _draft(self) -> _Draft:
        return self._setup.drafts[-1]

    def _start_game(self) -> None:
        self.session.game.history.reset(self.position, None)
        facts_of(self.session.game).set_up = True
        del self._setup.drafts[:-1]
        if self._setup.helped:
            self.session.record_help()

    def _move(self, request: Request) -> None:
        draft = self._draft
        piles = {str(pile): pile for pile in draft.position.piles()}
        source, target = (piles[request.choice(end, piles)] for end in ("from", "to"))
        index, place = (request.integer(name, 0, 999) for name in ("index", "place"))
        self._edit(_Draft(move_card(draft.position, source, index, target, place), draft.typed))

    def _type_row(self, request: Request) -> None:
        draft = self._draft
        rows = {str(pile): pile for pile in draft.position.piles() if pile.kind is ROW}
        row = rows[request.choice("row", rows)]
        # The player may be typing the next row by the time that a refusal arrives.
        with prefixed(draft.position.pile_name(row).capitalize()):
            cards = read_cards(request.text("cards", _LONGEST_ROW_TEXT))
            position, note = fill_row(draft.position, row, cards, draft.typed)
        self._edit(_Draft(position, draft.typed | {row}), note)

    def _paste(self, request: Request) -> Json:
        """Read a whole board, and reply whether the player should check how it was read."""
        found = board_readings(request.text("text", MAX_BOARD_CHARACTERS), self.position.variant)
        readings = {reading.layout: reading for reading in found}
        chosen = readings.get(request.text("layout"), found[0])
        draft = _Draft(chosen.position, layouts=tuple(readings), layout=chosen.layout)
        self._edit(draft, " ".join(chosen.doubts))
        return {"doubtful": bool(chosen.doubts) or len(readings) > 1}

    def _undo(self, request: Request) -> None:
        if len(self._setup.drafts) < 2:
            raise CastleError("There is no edit to undo.")
        self._setup.drafts.pop()
        self.session.show()

    def _edit(self, draft: _Draft, note: str = "") -> None:
        if draft != self._draft:
            self._setup.drafts.append(draft)
        self.session.show()
        if note:
            self.session.notify(note)
