"""A game in progress."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .deals import Deal, check_deal, deal_position, random_deal
from .errors import CastleError, quoted
from .history import Branch, History
from .lines import Moves
from .moves import Move
from .position import Position, Status
from .variants import Variant, as_variant


class Game:
    """A deal and the moves played on it, with undo, redo, side lines and notes.

    A game needs no notebook. On a board it is `board.game`, and whatever is done to it is shown
    there. It draws itself in a cell, can be pickled, and can be used from several threads.

    Args:
        variant: The rules, or the name of one of the games.
        deal: A deal number, or text such as "ms617". With none, the game gets a random deal, which
            may not be winnable.

    Raises:
        CastleError: If there is no such game or deal.
    """

    def __init__(
        self, variant: Variant | str = "beleaguered castle", deal: Deal | None = None
    ) -> None:
        self._history = History(*_dealt(as_variant(variant), deal))

    @staticmethod
    def from_position(position: Position) -> Game:
        """Make a game that starts from a position, and so has no deal number.

        Args:
            position: A position from another game, from `Position.after` or from `read_board`.
        """
        if not isinstance(position, Position):
            raise CastleError(
                f"A Position is needed, not {quoted(position)}. read_board makes one from text."
            )
        return game_with(History(position, None))

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self.start.variant

    @property
    def deal(self) -> Deal | None:
        """The deal number, or None if the game was started from a position."""
        return self._history.deal

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self._history.tree.root.position

    @property
    def position(self) -> Position:
        """The position that the game has reached."""
        return self._history.node.position

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played, without those that were undone."""
        with self._history.lock.reading:
            return tuple(self._history.moves[: self._history.ply])

    @property
    def ply(self) -> int:
        """How many moves have been played, which is `len(game.moves)`."""
        return self._history.ply

    @property
    def positions(self) -> tuple[Position, ...]:
        """The start, and then the position after each of `moves`."""
        with self._history.lock.reading:
            return tuple(self._history.positions[: self._history.ply + 1])

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that can be played now, as `Position.legal_moves` lists them."""
        return self.position.legal_moves

    @property
    def status(self) -> Status:
        """One of "playing", "won" and "stuck", which means that no move is legal."""
        return self.position.status

    def play(self, moves: Moves | None) -> None:
        """Play moves: all of them, or none if one is refused.

        Any moves that had been undone can no longer be redone, but stay in `lines`.

        Args:
            moves: A `Move`, text with any number of moves such as "4-f 7-4", or an iterable of
                either.

        Raises:
            IllegalMoveError: If a move breaks a rule.
            NotationError: If text cannot be read as a move, or could mean two.
        """
        self._history.play(moves)

    def undo(self, n: int = 1) -> None:
        """Go back n moves. They can be redone until another move is played.

        Raises:
            CastleError: If fewer than n moves have been played.
        """
        self._history.undo(n)

    def redo(self, n: int = 1) -> None:
        """Play again n moves that were undone.

        Raises:
            CastleError: If fewer than n moves can be redone.
        """
        self._history.redo(n)

    def restart(self) -> None:
        """Undo every move. They can be redone until another move is played."""
        self._history.seek(0)

    def new_deal(self, deal: Deal | None = None, variant: Variant | str | None = None) -> None:
        """Start afresh, with no moves, side lines or notes.

        Args:
            deal: The deal number. With none the deal is random, and may not be winnable.
            variant: Other rules, or their name. With none the rules stay as they are.
        """
        rules = self.variant if variant is None else as_variant(variant)
        self._history.reset(*_dealt(rules, deal))

    @property
    def lines(self) -> tuple[tuple[Move, ...], ...]:
        """Each line of moves from the start: the present one, then the side lines, newest first.

        The present line includes the moves that can be redone. No line is the beginning of another.
        The newest 100 are kept, and an older one only if a note would be lost with it.
        """
        return tuple(leaf.moves() for leaf in self._history.leaves())

    def switch(self, n: int) -> None:
        """Make `lines[n]` the present line, and go to its end.

        Raises:
            CastleError: If there is no such line.
        """
        self._history.switch(n)

    def discard(self, n: int) -> None:
        """Forget the side line `lines[n]`, with the notes that only it holds.

        The moves that it shares with another line stay, and the later lines move up by one.

        Raises:
            CastleError: If `n` is 0, which is the present line, or there is no such line.
        """
        self._history.discard(n)

    @property
    def note(self) -> str:
        """Text on the present position, of up to 10,000 characters. Set it to "" to remove it."""
        return self._history.note

    @note.setter
    def note(self, text: str) -> None:
        self._history.set_note(text)

    def copy(self) -> Game:
        """Make an independent game with the same moves, side lines and notes, on no board."""
        return game_with(self._history.copy())

    def __reduce__(self) -> tuple[object, ...]:
        with self._history.lock.reading:
            branches = self._history.branches()
            moves = branches[0].moves[: self._history.plies]
            plain = [tuple(branch) for branch in branches]
            return restore_game, (self.start, self.deal, moves, self._history.ply, plain)

    def __repr__(self) -> str:
        deal = "" if self.deal is None else f", deal {self.deal}"
        ply = self.ply
        return f"<Game of {self.variant}{deal}: {ply} move{'s' * (ply != 1)}, {self.status}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()

    def _repr_html_(self) -> str:
        return self.position._repr_html_()


def history_of(game: Game) -> History:
    """The game's tree of moves, with its lock and its listeners, for the package's own use."""
    return game._history


def game_with(history: History) -> Game:
    """A game around a history that no other game has."""
    game = object.__new__(Game)
    game._history = history
    return game


def restore_game(
    start: Position,
    deal: Deal | None,
    moves: list[str],
    ply: int,
    branches: Sequence[tuple[int, int, list[str], dict[int, str]]] = (),
) -> Game:
    """A game from its pickled parts. `moves` includes the redo tail, which starts after `ply`."""
    # Pickles call this by name, so it keeps its name and arguments.
    tree = [Branch(*branch) for branch in branches or [(0, 0, moves, {})]]
    return game_with(History.from_branches(start, deal, tree, ply, len(moves)))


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


def at_each_line(game: Game) -> Iterator[Game]:
    """A copy of the game at the end of each of its lines in turn, newest line first."""
    game = game.copy()
    for number in range(len(game._history.leaves())):
        twin = game.copy()
        twin.switch(number)
        yield twin


def is_begun(game: Game) -> bool:
    """Whether the game holds any of the player's work, even moves that have been undone."""
    tree = game._history.tree
    return bool(tree.children(tree.root) or tree.notes)


def _dealt(variant: Variant, deal: Deal | None) -> tuple[Position, Deal]:
    deal = random_deal() if deal is None else check_deal(deal)
    return deal_position(variant, deal), deal
