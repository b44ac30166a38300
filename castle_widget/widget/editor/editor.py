"""The editor's commands. Its draft is only on show, so the game is kept until it is accepted."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ...formats.board_lines import read_cards
from ...formats.boards import board_readings
from ...formats.text import MAX_BOARD_CHARACTERS
from ...model.errors import CastleError
from ...model.moves import ROW, Pile
from ...model.position import Position
from ..feature import Command, Feature, Request
from ..session import Preview, Session
from .arranging import fill_row, move_card

_LONGEST_ROW_TEXT = 1000


class _Draft(NamedTuple):
    position: Position
    typed: frozenset[Pile] = frozenset()
    """The rows that the player has typed, which typing another leaves alone if it can."""
    layouts: tuple[str, ...] = ()
    """The ways in which the pasted text can be read."""
    layout: str = ""


class Editor(Feature):
    name = "editor"
    any_revision = frozenset({"edit", "edit_close"})

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._drafts: list[_Draft] = []
        """One for each edit, the newest last. They outlast closing, so a slip loses no work."""
        self._preview: Preview | None = None

    def commands(self) -> Mapping[str, Command]:
        return {
            "edit": self._open,
            "edit_close": self._close,
            "edit_move": self._move,
            "edit_row": self._type_row,
            "edit_paste": self._paste,
            "edit_undo": self._undo,
            "edit_reset": self._reset,
            "edit_accept": self._accept,
        }

    def section(self) -> dict[str, object] | None:
        if not self._is_open:
            return None
        draft, edits = self._drafts[-1], len(self._drafts) - 1
        return {"edits": edits, "layouts": list(draft.layouts), "layout": draft.layout}

    @property
    def _is_open(self) -> bool:
        """Anything that takes the draft off the table closes the editor."""
        return self._preview is not None and self.session.previewed is self._preview

    @property
    def _draft(self) -> _Draft:
        if not self._is_open:
            raise CastleError("No position is being set up.")
        return self._drafts[-1]

    def _open(self, request: Request) -> None:
        position = self.session.position
        if len(self._drafts) > 1 and self._drafts[-1].position.variant == position.variant:
            self._show("This is the position that you were setting up before.")
        else:
            self._drafts = [_Draft(position)]
            self._show()

    def _close(self, request: Request) -> None:
        if self._is_open:
            self.session.end_preview()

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
        cards = read_cards(request.text("cards", _LONGEST_ROW_TEXT))
        position, note = fill_row(draft.position, row, cards, draft.typed)
        self._edit(_Draft(position, draft.typed | {row}), note)

    def _paste(self, request: Request) -> None:
        variant = self._draft.position.variant
        found = board_readings(request.text("text", MAX_BOARD_CHARACTERS), variant)
        readings = {reading.layout: reading for reading in found}
        chosen = readings.get(request.text("layout"), found[0])
        draft = _Draft(chosen.position, layouts=tuple(readings), layout=chosen.layout)
        self._edit(draft, " ".join(chosen.doubts))

    def _undo(self, request: Request) -> None:
        if self._draft is self._drafts[0]:
            raise CastleError("There is no edit to undo.")
        self._drafts.pop()
        self._show()

    def _reset(self, request: Request) -> None:
        self._edit(_Draft(self.session.game.position))

    def _accept(self, request: Request) -> None:
        self.session.game.history.reset(self._draft.position, None)
        self._drafts = []

    def _edit(self, draft: _Draft, note: str = "") -> None:
        if draft != self._draft:
            self._drafts.append(draft)
        self._show(note)

    def _show(self, note: str = "") -> None:
        self.session.preview(self._drafts[-1].position)
        self._preview = self.session.previewed
        if note:
            self.session.notify(note)
