"""A game in progress."""

from __future__ import annotations

from .checks import whole_number
from .deals import Deal, check_deal, deal_position, random_deal
from .errors import CastleError, quoted
from .moves import Move
from .position import Position, Status
from .timeline import Moves, Timeline, follow
from .variants import Variant, as_variant


class Game:
    """A deal and the moves played on it, with undo and redo.

    With no deal number it gets a random one, winnable or not.
    """

    def __init__(
        self, variant: Variant | str = "beleaguered castle", deal: Deal | None = None
    ) -> None:
        self._timeline = Timeline(*_dealt(as_variant(variant), deal))

    @staticmethod
    def from_position(position: Position) -> Game:
        """A game that starts from the position, and so has no deal number."""
        if not isinstance(position, Position):
            raise CastleError(
                f"A Position is needed, not {quoted(position)}. read_board makes one from text."
            )
        return restore_game(position, None, [], 0)

    @property
    def variant(self) -> Variant:
        return self.start.variant

    @property
    def deal(self) -> Deal | None:
        return self._timeline.deal

    @property
    def start(self) -> Position:
        return self._timeline.positions[0]

    @property
    def position(self) -> Position:
        with self._timeline.lock:
            return self._timeline.positions[self._timeline.ply]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played, without those that were undone."""
        with self._timeline.lock:
            return tuple(self._timeline.moves[: self._timeline.ply])

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self.position.legal_moves

    @property
    def status(self) -> Status:
        return self.position.status

    def play(self, moves: Moves | None) -> None:
        """Play a `Move`, text with any number of moves, or an iterable of either: all or none."""
        self._timeline.play(moves)

    def undo(self, n: int = 1) -> None:
        """Go back n moves. They can be redone until another move is played."""
        timeline = self._timeline
        with timeline.lock:
            timeline.seek(timeline.ply - _steps("undo", n, timeline.ply))

    def redo(self, n: int = 1) -> None:
        """Play again n moves that were undone."""
        timeline = self._timeline
        with timeline.lock:
            timeline.seek(timeline.ply + _steps("redo", n, len(timeline.moves) - timeline.ply))

    def restart(self) -> None:
        """Undo every move."""
        self._timeline.seek(0)

    def new_deal(self, deal: Deal | None = None, variant: Variant | str | None = None) -> None:
        """Start afresh, with a random deal and the same rules unless others are given."""
        rules = self.variant if variant is None else as_variant(variant)
        self._timeline.reset(*_dealt(rules, deal))

    def copy(self) -> Game:
        """An independent game with the same history, shown on no board."""
        with self._timeline.lock:
            twin = restore_game(self.start, self.deal, [], 0)
            twin._timeline.moves = self._timeline.moves.copy()
            twin._timeline.positions = self._timeline.positions.copy()
            twin._timeline.ply = self._timeline.ply
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        timeline = self._timeline
        with timeline.lock:
            moves = [str(move) for move in timeline.moves]
            return restore_game, (self.start, self.deal, moves, timeline.ply)

    def __repr__(self) -> str:
        deal = "" if self.deal is None else f", deal {self.deal}"
        ply = self._timeline.ply
        return f"<Game of {self.variant}{deal}: {ply} move{'s' * (ply != 1)}, {self.status}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()

    def _repr_html_(self) -> str:
        return self.position._repr_html_()


def restore_game(start: Position, deal: Deal | None, moves: list[Move | str], ply: int) -> Game:
    """A game from its parts. `moves` includes the redo tail, which starts after `ply` of them."""
    # Pickles call this by name, so it keeps its name and arguments.
    game = object.__new__(Game)
    game._timeline = timeline = Timeline(start, deal)
    timeline.moves, positions = follow(start, moves)
    timeline.positions += positions
    timeline.seek(ply)
    return game


def timeline_of(game: Game) -> Timeline:
    """The history behind a game, for the parts of this package that show or store it."""
    return game._timeline


def as_position(position_or_game: Position | Game) -> Position:
    """The position itself, or the one that a game has reached."""
    if isinstance(position_or_game, Game):
        return position_or_game.position
    if isinstance(position_or_game, Position):
        return position_or_game
    raise CastleError(
        f"A Game or a Position is needed, not {quoted(position_or_game)}. For a board, pass "
        "board.game; for board text, read_board(text)."
    )


def _dealt(variant: Variant, deal: Deal | None) -> tuple[Position, Deal]:
    deal = random_deal() if deal is None else check_deal(deal)
    return deal_position(variant, deal), deal


def _steps(action: str, n: int, available: int) -> int:
    n = whole_number(f"The number of moves to {action}", n, 0)
    if n > available:
        if not available:
            raise CastleError(f"There is no move to {action}.")
        raise CastleError(f"Cannot {action} {quoted(n)} moves: the most is {available}.")
    return n
