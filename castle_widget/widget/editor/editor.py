"""The editing mode. Its draft is only on show, so the game is kept until the draft is accepted."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from ...display.view_data import Json
from ...formats.board_lines import read_cards
from ...formats.boards import board_readings
from ...formats.text import MAX_BOARD_CHARACTERS
from ...model.errors import CastleError, prefixed
from ...model.game import history_of
from ...model.lock import after_release
from ...model.moves import ROW
from ...model.position import Position
from ...model.variants import Variant
from ..core.feature import Command, Feature, Request
from ..core.mode import Mode
from ..core.session import Session
from .arranging import fill_rows, left_over, move_card, surplus
from .set_up import Draft, SetUp

_LONGEST_ROW_TEXT = 1000


class Editor(Feature):
    """The way into the editor. It keeps each variant's edits, so that a slip loses no work."""

    any_revision = unlocked = frozenset({"edit"})

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._setups: dict[Variant, SetUp] = {}

    def commands(self) -> Mapping[str, Command]:
        return {"edit": self._open}

    def _open(self, request: Request) -> None:
        session, position = self.session, self.session.position
        setup = self._setups.get(position.variant)
        if setup is None or not setup.unfinished:
            # A position from a solution or a review was reached with the solver's help.
            helped = session.mode.name in ("solution", "review")
            setup = self._setups[position.variant] = SetUp(position, helped=helped)
        session.enter(EditingMode(session, setup))
        if setup.unfinished:
            session.notify("This is the position that you were setting up before.")


class EditingMode(Mode):
    """A draft whose cards may be put anywhere. Taking over makes it the start of a new game."""

    name = "editing"
    no_moves = "This position is being set up. Press Play this position to move."
    is_draft = True
    any_revision = frozenset({"edit_text"})

    def __init__(self, session: Session, setup: SetUp) -> None:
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
            "edit_text": self._hold_text,
            "edit_paste": self._paste,
            "edit_undo": self._undo,
            "edit_reset": lambda request: self._start_over(),
            "edit_accept": lambda request: self._start_game(),
        }

    def section(self) -> Json:
        draft = self._draft
        return {
            "edits": len(self._setup.drafts) - 1,
            "typed": {str(row): list(map(str, cards)) for row, cards in draft.typed.items()},
            "flaw": self._flaw,
            "unread": self._setup.unread,
            "layouts": list(draft.layouts),
            "layout": draft.layout,
        }

    def take_over(self) -> None:
        # If the draft is still the game's own position, the game can go on with its deal number.
        if self.position != self.session.game.position:
            self._start_game()

    def record_help(self) -> None:
        # This comes before each question, whose answer would be about cards that nobody typed.
        _refuse(self._flaw)
        self._setup.helped = True
        self._keep()
        if self.position == self.session.game.position:
            self.session.record_help()

    @property
    def _draft(self) -> Draft:
        return self._setup.drafts[-1]

    @property
    def _flaw(self) -> str:
        """Why the cards on show are not those that were typed. It is empty if they are."""
        position, typed = self.position, self._draft.typed
        return surplus(position, typed) or left_over(position, typed)

    def _start_game(self) -> None:
        _refuse(self._flaw)
        history = history_of(self.session.game)
        history.reset(self.position, None)
        history.facts.set_up = history.facts.by_hand = True
        self._start_over()
        if self._setup.helped:
            self.session.record_help()

    def _start_over(self) -> None:
        self._setup.unread = ""
        self._edit(Draft(self.session.game.position, {}))

    def _move(self, request: Request) -> None:
        before, typed = self.position, self._draft.typed
        _refuse(surplus(before, typed))
        piles = {str(pile): pile for pile in before.piles()}
        source, target = (piles[request.choice(end, piles)] for end in ("from", "to"))
        index, place = (request.integer(name, 0, 999) for name in ("index", "place"))
        after = move_card(before, source, index, target, place)
        changed = (row for row in typed if after.cards_in(row) != before.cards_in(row))
        self._edit(Draft(after, {**typed, **{row: after.cards_in(row) for row in changed}}))

    def _type_row(self, request: Request) -> None:
        rows = {str(pile): pile for pile in self.position.piles() if pile.kind is ROW}
        row = rows[request.choice("row", rows)]
        # The player may be typing the next row by the time that a refusal arrives.
        with prefixed(self.position.pile_name(row).capitalize()):
            cards = read_cards(request.text("cards", _LONGEST_ROW_TEXT))
        typed = {**self._draft.typed, row: tuple(cards)}
        self._edit(Draft(fill_rows(self.position, typed), typed))

    def _hold_text(self, request: Request) -> None:
        self._setup.unread = request.text("text", MAX_BOARD_CHARACTERS)
        self._keep()

    def _paste(self, request: Request) -> Json:
        """Read a whole board, and reply whether the player should check how it was read."""
        self._hold_text(request)
        found = board_readings(self._setup.unread, self.position.variant)
        readings = {reading.layout: reading for reading in found}
        chosen = readings.get(request.text("layout"), found[0])
        typed = dict(zip(chosen.position.piles(), chosen.position.rows, strict=False))
        self._setup.unread = ""
        self._edit(Draft(chosen.position, typed, tuple(readings), chosen.layout))
        if chosen.doubts:
            self.session.notify(" ".join(chosen.doubts))
        return {"doubtful": bool(chosen.doubts) or len(readings) > 1}

    def _undo(self, request: Request) -> None:
        if len(self._setup.drafts) < 2:
            raise CastleError("There is no edit to undo.")
        self._setup.drafts.pop()
        self._edit(self._draft)

    def _edit(self, draft: Draft) -> None:
        if draft != self._draft:
            self._setup.drafts.append(draft)
        self._keep()
        self.session.show()

    def _keep(self) -> None:
        warn = partial(self.session.notify, bad=True)
        after_release(partial(self._setup.keep, self.session.game.position, warn))


def _refuse(reason: str) -> None:
    if reason:
        raise CastleError(reason)
