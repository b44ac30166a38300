"""`trace`: every move that a search tried, to read in Python or to see as a tree."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, overload

from ..display.replay.element import checked_title, save_page
from ..display.replay.story import game_name
from ..display.trace.page import output_html, page_html
from ..formats.files import FilePath
from ..model.errors import CastleError, whole_number
from ..model.game import Game, as_position
from ..model.lines import replay
from ..model.moves import Move
from ..model.position import Position
from ..model.search_tree import RELAXED, REPEATED, START, SearchTree
from ..model.wording import counted
from ..players.referee import Player, checked_player, game_seed
from ..players.tracing import players_tree
from ..solver import Budget
from ..solver.explored import solvers_tree


@overload
def trace(game: Game | Position, player: Player | None = None, *, seconds: float = 20) -> Trace: ...
@overload
def trace(
    game: Game | Position, player: Mapping[str, Player | None], *, seconds: float = 20
) -> Traces: ...
def trace(
    game: Game | Position,
    player: Player | Mapping[str, Player | None] | None = None,
    *,
    seconds: float = 20,
) -> Trace | Traces:
    """Run a player once, and record each move that it tries with `Position.after` or `Game.play`.

    A player that raises or runs out of time gives the trace so far, and its `reason` says why.

    Args:
        game: Where to start. A game is searched from where it stands, and is not changed.
        player: A function from a position to a move or a line, or None for the solver's own
            search. A mapping from names to those runs each, to be drawn side by side.
        seconds: The most time that each search may take.

    Returns:
        The trace, or a mapping from the names to their traces. Either draws itself in a cell.

    Raises:
        CastleError: If a player cannot be called, a name is not text, or `seconds` is not above 0.
    """
    start, budget = as_position(game), Budget(seconds)
    deal = game.deal if isinstance(game, Game) and game.ply == 0 else None
    title = game_name(start.variant, deal)

    def run(name: str, player: Player | None) -> Trace:
        if player is None:
            return Trace(title, name, solvers_tree(start, budget))
        return Trace(title, name, players_tree(player, start, budget.seconds, game_seed(deal)))

    if not isinstance(player, Mapping):
        name = "The solver" if player is None else getattr(player, "__name__", "The player")
        return run(str(name), player)
    if not player:
        raise CastleError('Name at least one player, as in {"BFS": breadth_first, "solver": None}.')
    for name, each in player.items():
        checked_title(name, "player's name")
        if each is not None:
            checked_player(each)
    return Traces(title, {name: run(name, each) for name, each in player.items()})


class Trace:
    """What `trace` returns for one player: the tree of the moves that it tried."""

    def __init__(self, title: str, name: str, tree: SearchTree) -> None:
        self._title, self._name, self._tree = title, name, tree

    @cached_property
    def records(self) -> list[dict[str, Any]]:
        """A dict for each move that was tried, in order, for `pandas.DataFrame`.

        Its "parent" is the index of the record that it went on from, or None at the start. Its
        "move" is move text, and its "depth" is 1 for a first move. It is "repeated" if the start
        or an earlier record has a position with the same `key()`.

        Every move is legal, so the swaps of a solver's proof are drawn but have no records.
        """
        tree = self._tree
        # A search makes the same few hundred Move objects over and over, so each is spelt once.
        moves = {id(move): move for move in tree.moves}
        texts = {number: str(move) for number, move in moves.items()}
        return [
            {
                "parent": None if parent == START else parent,
                "move": texts[id(move)],
                "depth": depth,
                "repeated": bool(mark & REPEATED),
            }
            for parent, move, mark, depth in zip(
                tree.parents, tree.moves, tree.marks, tree.depths(), strict=False
            )
            if not mark & RELAXED
        ]

    @property
    def moves(self) -> tuple[Move, ...] | None:
        """The winning line, or None if the search found none."""
        return None if self._tree.winner is None else self._moves_to(self._tree.winner)

    @property
    def reason(self) -> str:
        """How the search ended, in a sentence or two."""
        return self._tree.reason

    def position(self, n: int) -> Position:
        """The position that the move of `records[n]` led to.

        Raises:
            CastleError: If there is no such record.
        """
        if not (length := len(self.records)):
            raise CastleError("This trace has no records.")
        node = whole_number("A record's index", n, -length, length - 1) % length
        return replay(self._tree.start, self._moves_to(node)).end

    def save(self, path: FilePath) -> None:
        """Write the trace as one page, which opens from disk in any browser.

        Args:
            path: The file, whose name ends in .html or .htm. An earlier trace is replaced.

        Raises:
            CastleError: If the name has another ending, if the file holds something other than a
                trace, or if it cannot be written.
        """
        save_page(path, "trace", page_html(self._title, {self._name: self._tree}))

    def _moves_to(self, node: int) -> tuple[Move, ...]:
        return tuple(self._tree.moves[each] for each in self._tree.path(node))

    def __repr__(self) -> str:
        tried = counted(sum(not mark & RELAXED for mark in self._tree.marks), "move")
        return f"<Trace of {self._name}: {self._tree.outcome}, {tried} tried>"

    def _repr_html_(self) -> str:
        return output_html(self._title, {self._name: self._tree})


class Traces(Mapping[str, Trace]):
    """What `trace` returns for several players: their traces by name, drawn side by side."""

    def __init__(self, title: str, traces: dict[str, Trace]) -> None:
        self._title, self._traces = title, traces
        self._trees = {name: each._tree for name, each in traces.items()}

    def save(self, path: FilePath) -> None:
        """Write the traces as one page, as `Trace.save` does."""
        save_page(path, "trace", page_html(self._title, self._trees))

    def __getitem__(self, name: str) -> Trace:
        return self._traces[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._traces)

    def __len__(self) -> int:
        return len(self._traces)

    def __repr__(self) -> str:
        return repr(self._traces)

    def _repr_html_(self) -> str:
        return output_html(self._title, self._trees)
