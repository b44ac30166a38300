"""What a few moves achieve, in a player's words, and whether each of them is needed for it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..model.errors import IllegalMoveError
from ..model.moves import FOUNDATION, FREE_CELL, Pile
from ..model.position import Position
from ..model.rules import MutablePosition
from .narration import listed, name_cards, spelt
from .transfers import Placement, Transfer, carried

_MOST_CARDS_NAMED = 4


class Aim(NamedTuple):
    """What a part of a plan achieves, in words that can be a heading or a hint."""

    verb: str
    rest: str
    """The words that follow the verb."""
    side_effect: str = ""
    """A closing clause, such as ", which frees the 3♣"."""

    def as_heading(self) -> str:
        """Such as "Free the 3♣"."""
        return f"{self.verb} {self.rest}{self.side_effect}"

    def as_hint(self, moves: int) -> str:
        """Such as "Frees the 3♣ in two moves."."""
        verb = f"{self.verb[:-1]}ies" if self.verb in ("Empty", "Carry") else f"{self.verb}s"
        within = "" if moves == 1 else f" in {spelt(moves)} moves"
        return f"{verb} {self.rest}{within}{self.side_effect}."


_Test = Callable[[MutablePosition], bool]


def playing_up(spell: Sequence[Transfer], *, wins: bool) -> Aim:
    """The aim of consecutive plays to the foundations. `wins` says that they end the game."""
    cards = [transfer.pieces[0].card.label for transfer in spell]
    if wins and len(cards) > 1:
        return Aim("Play", "every card up")
    if len(cards) <= _MOST_CARDS_NAMED:
        names = ["another " * (card in cards[:index]) + card for index, card in enumerate(cards)]
        return Aim("Play", f"up the {listed(names)}")
    return Aim("Play", f"up {len(cards)} cards, starting with the {cards[0]}")


def carrying(position: Position, group: Sequence[Transfer]) -> Aim:
    """The aim of moves that carry a sequence from one row to another, a card at a time."""
    head, sequence = carried(group)
    leaving = next(transfer for transfer in group if transfer.pieces[0] == sequence[0])
    source = leaving.move.source
    if leaving.left:
        side_effect = f", which frees the {leaving.left[-1].card.label}"
    else:
        side_effect = f", which empties {position.pile_name(source)}"
    cards = name_cards([piece.card for piece in sequence]).removesuffix(" run")
    what = _named(position, f"{cards} sequence", source)
    return Aim("Carry", f"{what} {_destination(position, head)}", side_effect)


def aim_of(
    position: Position, placement: Placement, part: Sequence[Transfer], *, joins: bool
) -> Aim | None:
    """What the part's last move achieves, if every move of the part is needed for that.

    `joins` says that the last move is to be told as making a longer run.
    """
    for aim, is_met in _achievements(position, placement, part, joins):
        if len(part) == 1 or not _has_idle_move(position, part, is_met):
            return aim
    return None


def _achievements(
    position: Position, placement: Placement, part: Sequence[Transfer], joins: bool
) -> Iterator[tuple[Aim, _Test]]:
    """Each aim that the part could be said to have, with a test of whether it has been met.

    The aim that tells a player most comes first. A part of a single move always has at least one.
    """
    last = part[-1]
    source, target = last.move.source, last.move.target
    held, staying = placement[source], len(last.left)
    # A card counts as uncovered when its pile has shrunk to its depth. Looking for the card itself
    # would not do, because with several decks a twin of it may lie higher up.
    uncovers = len(held) > staying and held[:staying] == last.left and source.kind is not FOUNDATION

    def is_uncovered(now: MutablePosition) -> bool:
        return len(now.cards_in(source)) <= staying

    def has_arrived(now: MutablePosition) -> bool:
        wanted = tuple(piece.card for piece in (last.onto, *last.pieces) if piece)
        return now.cards_in(target)[-len(wanted) :] == wanted

    if uncovers and not staying:
        only_cell = source.kind is FREE_CELL and position.variant.free_cells == 1
        yield (
            Aim("Empty", "the free cell" if only_cell else position.pile_name(source)),
            is_uncovered,
        )
    what = name_cards([piece.card for piece in last.pieces])
    if joins and last.onto:
        onto = _named(position, last.onto.card.label, target)
        yield Aim("Join", f"{_named(position, what, source)} to {onto}"), has_arrived
    if uncovers and staying:
        yield Aim("Free", _named(position, last.left[-1].card.label, source)), is_uncovered
    if source.kind is FOUNDATION:
        yield Aim("Take", f"the {what} back {_destination(position, last)}"), has_arrived


def _has_idle_move(position: Position, part: Sequence[Transfer], is_met: _Test) -> bool:
    """Whether the aim is met with a move left out, along with any that then cannot be made."""
    for dropped in range(len(part)):
        now = position.mutable()
        for transfer in (*part[:dropped], *part[dropped + 1 :]):
            try:
                now.play(transfer.move)
            except IllegalMoveError:
                continue
            if is_met(now):
                return True
    return False


def _named(position: Position, cards: str, pile: Pile) -> str:
    """Cards as "the 7♠". With several decks that could be a twin, so the pile is named too."""
    return f"the {cards}" + f" of {position.pile_name(pile)}" * (position.variant.decks > 1)


def _destination(position: Position, transfer: Transfer) -> str:
    """Where a move goes, such as "onto the 8♥" or "into row 3", unless that is a foundation."""
    if transfer.move.target.kind is FREE_CELL:
        return f"into {'the' if position.variant.free_cells == 1 else 'a'} free cell"
    if transfer.onto is None:
        return f"into {position.pile_name(transfer.move.target)}"
    return f"onto {_named(position, transfer.onto.card.label, transfer.move.target)}"
