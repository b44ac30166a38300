"""What a step can ask of the learner, and the few words in which a teacher writes it.

Results files name a step's work after its goal's `signature`, so a signature never changes.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from ...model.cards import SUIT_CARDS, Card, parse_card
from ...model.deals import check_deal
from ...model.errors import CastleError, quoted, whole_number
from ...model.position import Position
from ...model.variants import Variant, row_word

Condition = Callable[[Position], object]

MAX_ANSWER_MOVES = 10_000
"""The most moves in an answer, and so in any goal."""
MAX_DEALS = 1_000
"""The most deals in a player's goal."""


class PositionGoal:
    """A goal that is met by reaching a certain kind of position."""

    met_by_winning = True
    """Whether a won game meets it, so that any winning line is also a way to the goal."""
    names_piles = False
    """Whether positions that differ only in the order of their piles must be told apart."""

    @property
    def signature(self) -> str:
        """The text that stands for this goal in the name under which a step's work is filed."""
        raise NotImplementedError

    def met(self, position: Position) -> bool:
        """Whether the position is of the kind that the goal asks for."""
        raise NotImplementedError

    def least_moves(self, position: Position) -> int:
        """A lower bound on the moves still needed.

        It must never be too high, because it is used to prove that a limit on moves cannot be met.
        """
        return 0

    def words(self, variant: Variant) -> str:
        """The goal as the learner reads it."""
        raise NotImplementedError


@dataclass(frozen=True)
class Win(PositionGoal):
    """Met when every card is home."""

    signature = "Win()"

    def met(self, position: Position) -> bool:
        return position.won

    def least_moves(self, position: Position) -> int:
        cards = sum(map(len, position.rows + position.free_cells))
        if position.variant.decks > 1:
            return cards
        # A card that lies on a lower one of its suit must step aside before it can go up.
        for row in position.rows:
            lowest: dict[str, int] = {}
            for card in row:
                if card.rank > lowest.setdefault(card.suit, card.rank):
                    cards += 1
                else:
                    lowest[card.suit] = card.rank
        return cards

    def words(self, variant: Variant) -> str:
        return "Win the game"


@dataclass(frozen=True)
class Home(PositionGoal):
    """Met when a certain card is on a foundation."""

    card: Card
    copies: int
    """With several decks the goal is one more copy than was home at the start."""

    @property
    def signature(self) -> str:
        return f"Home(card=Card({self.card.rank}, '{self.card.suit}'), copies={self.copies})"

    def met(self, position: Position) -> bool:
        return _copies_home(self.card, position) >= self.copies

    def least_moves(self, position: Position) -> int:
        if position.variant.decks > 1:
            return 0
        # The card and the lower ones of its suit must move, and so must all that covers them.
        needed = SUIT_CARDS[self.card.suit][: self.card.rank]
        return sum(
            next((len(row) - depth for depth, card in enumerate(row) if card in needed), 0)
            for row in position.rows + position.free_cells
        )

    def words(self, variant: Variant) -> str:
        return f"Get {'the' if variant.decks == 1 else 'a'} {self.card.label} home"


@dataclass(frozen=True)
class EmptyRows(PositionGoal):
    """Met when that many rows are empty at once."""

    count: int

    @property
    def signature(self) -> str:
        return f"EmptyRows(count={self.count})"

    def met(self, position: Position) -> bool:
        return position.rows.count(()) >= self.count

    def least_moves(self, position: Position) -> int:
        if position.variant.moves_runs:
            return max(0, self.count - position.rows.count(()))
        return sum(sorted(map(len, position.rows))[: self.count])

    def words(self, variant: Variant) -> str:
        row = row_word(variant)
        return f"Empty a {row}" if self.count == 1 else f"Have {self.count} empty {row}s at once"


@dataclass(frozen=True)
class EmptyRow(PositionGoal):
    """Met when the row with that number is empty."""

    number: int
    names_piles = True

    @property
    def signature(self) -> str:
        return f"EmptyRow(number={self.number})"

    def met(self, position: Position) -> bool:
        return not position.rows[self.number - 1]

    def least_moves(self, position: Position) -> int:
        cards = len(position.rows[self.number - 1])
        return min(cards, 1) if position.variant.moves_runs else cards

    def words(self, variant: Variant) -> str:
        return f"Empty {row_word(variant)} {self.number}"


@dataclass(frozen=True)
class Stuck(PositionGoal):
    """Met when the game is not won and no move is legal."""

    signature = "Stuck()"
    met_by_winning = False

    def met(self, position: Position) -> bool:
        return position.status == "stuck"

    def words(self, variant: Variant) -> str:
        return "Play until no move is left"


@dataclass(frozen=True)
class Predicate(PositionGoal):
    """Met when a teacher's own function is true of the position."""

    test: Condition
    signature = "Predicate"
    met_by_winning = False
    names_piles = True

    def met(self, position: Position) -> bool:
        try:
            return bool(self.test(position))
        except Exception as error:
            raise CastleError(
                f"The goal's function raised {type(error).__name__}: {error}"
            ) from error

    def words(self, variant: Variant) -> str:
        return "Reach the position described"


@dataclass(frozen=True)
class KeepWin:
    """Met by that many moves, or a win in fewer, after which the game can still be won."""

    moves: int
    only_move: bool = False

    @property
    def signature(self) -> str:
        return f"KeepWin(moves={self.moves}, only_move={self.only_move})"

    def words(self, variant: Variant) -> str:
        if self.only_move:
            return "Find the only move that does not lose"
        if self.moves == 1:
            return "Play a move that does not lose"
        return f"Keep the game winnable for {self.moves} moves"


@dataclass(frozen=True)
class Winnable:
    """Answered with yes or no: can this be won?"""


@dataclass(frozen=True)
class WinDeals:
    """Met by a player that wins at least `wins` of the deals."""

    wins: int
    deals: range
    fewest_moves: bool = False
    """Whether a win counts only if no line is shorter."""

    @property
    def signature(self) -> str:
        # Only the deals are named, so that saved games are marked again when a teacher changes
        # how many must be won, or how well.
        return f"WinDeals({self.deals[0]}-{self.deals[-1]})"

    @property
    def deal_words(self) -> str:
        return f"deals {self.deals[0]}-{self.deals[-1]}"

    def words(self, variant: Variant) -> str:
        fewest = " in the fewest moves" if self.fewest_moves else ""
        return f"Win {self.wins} of {self.deal_words} of {variant}{fewest}"


Goal = PositionGoal | KeepWin | Winnable | WinDeals

_FORMS = (
    '"win", "get 3C home", "empty a row", "empty 2 rows", "empty row 5", '
    '"keep the win for 3 moves", "find the only move", "get stuck", "can this be won?", '
    '"win 10 of deals 1-20" and "win 10 of deals 1-20 in the fewest moves"'
)
_ROW = "(?:row|column)"
_NUMBER = "([0-9]{1,9})"
_DEAL = "([0-9]{1,20})"
_WIN_DEALS = (
    f"win {_NUMBER} of (?:the )?deals {_DEAL} ?(?:[-–—]|to) ?{_DEAL}(,? in (?:the )?fewest moves)?"
)


def read_goal(goal: object, start: Position | None) -> Goal:
    """The goal that a teacher's words, or function of a position, stand for."""
    words = " ".join(goal.lower().split()).rstrip(".?!") if isinstance(goal, str) else ""
    if match := re.fullmatch(_WIN_DEALS, words):
        return _win_deals(int(match[1]), int(match[2]), int(match[3]), bool(match[4]))
    not_a_goal = CastleError(f"{quoted(goal)} is not a goal. The goals are written {_FORMS}.")
    if "deal" in words:
        raise not_a_goal
    if start is None:
        raise CastleError(
            f"The goal {quoted(goal)} needs either a position or a deal. "
            'Only a player\'s goal, written as "win 10 of deals 1-20", needs neither.'
        )
    if callable(goal):
        return Predicate(goal)
    if re.fullmatch("win(?: the game)?", words):
        return Win()
    if match := re.fullmatch(r"get (?:the |a )?(\S+) home", words):
        card = _card_in_game(match[1].upper(), start.variant)
        return Home(card, min(_copies_home(card, start) + 1, start.variant.decks))
    if match := re.fullmatch(f"empty (?:a|{_NUMBER}) {_ROW}s?", words):
        rows = start.variant.rows
        return EmptyRows(whole_number("The number of rows to empty", int(match[1] or 1), 1, rows))
    if match := re.fullmatch(f"empty {_ROW} {_NUMBER}", words):
        return EmptyRow(whole_number("The row to empty", int(match[1]), 1, start.variant.rows))
    if match := re.fullmatch(f"keep the win(?: for {_NUMBER} moves?)?", words):
        moves = int(match[1] or 1)
        return KeepWin(whole_number("The number of moves", moves, 1, MAX_ANSWER_MOVES))
    if re.fullmatch("(?:find the )?only move", words):
        return KeepWin(1, only_move=True)
    if words == "get stuck":
        return Stuck()
    if re.fullmatch("can (?:this|it) be won", words):
        return Winnable()
    raise not_a_goal


def _win_deals(wins: int, first: int, last: int, fewest_moves: bool) -> WinDeals:
    check_deal(first)
    check_deal(last)
    if not 0 <= last - first < MAX_DEALS:
        raise CastleError(
            f"A player's goal takes 1 to {MAX_DEALS:,} deals, lowest first, not {first}-{last}."
        )
    deals = range(first, last + 1)
    wins = whole_number("The number of deals to win", wins, 1, len(deals))
    return WinDeals(wins, deals, fewest_moves)


def _card_in_game(text: str, variant: Variant) -> Card:
    card = parse_card(text)
    if card.rank > variant.top_rank:
        raise CastleError(f"{card.label} is not in {variant}.")
    return card


def _copies_home(card: Card, position: Position) -> int:
    return sum(card in foundation for foundation in position.foundations)
