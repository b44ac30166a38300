"""Hints, which follow a plan to the win."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..model.game import Game
from ..model.moves import FOUNDATION, Move
from ..model.position import Position
from ..solver import Budget, Verdict, Work
from .coach import Coach, as_game
from .narration import describe_move, moved_cards, name_cards
from .parts import Part, parts_of
from .plans import Plan, plan, planning


@dataclass(frozen=True, kw_only=True, repr=False)
class Hint:
    """A move that keeps the win, with the idea behind it. `hint` returns one."""

    move: Move | None
    """The next move of a winning line, or None if the game is over or no win is known."""
    text: str
    """The idea behind the move, or why there is none."""
    verdict: Verdict
    """Whether the position can be won."""

    def __repr__(self) -> str:
        return f"<Hint{'' if self.move is None else f' {self.move}'}: {self.text}>"


class HintStep(NamedTuple):
    """One of the stages in which a hint is given away."""

    text: str
    """The words, for a reader who can still see the earlier stages."""
    move: Move | None = None
    """The move whose cards are lit."""
    arrow: bool = False
    """Whether the move is drawn as an arrow too."""
    summary: str = ""
    """This stage together with the idea, for a reader who sees only one line."""


def hint(game: Game, *, seconds: float | None = None, nodes: int | None = None) -> Hint:
    """Suggest a move that keeps the win. Following a game's hints always ends in a win.

    The game remembers the plan that its hints follow, so a position on that plan needs no search.

    Args:
        game: The game, at the position for which a hint is wanted. For a board, pass `board.game`.
        seconds: The most time for the whole call. With neither limit there are ten seconds.
        nodes: The most positions to search in each search. Given alone, it makes the answer the
            same on every machine.

    Returns:
        A `Hint`. If the game is over or no win is known, its `move` is None and its `text` says
            why.
    """
    game = as_game(game, "to remember the plan that hints follow")
    return hint_from(plan(game, seconds=seconds, nodes=nodes))


def hinting(coach: Coach, position: Position, budget: Budget) -> Work[Hint]:
    """Find the hint for a position, using what its coach knows."""
    return hint_from((yield from planning(coach, position, budget)))


def hint_from(plan: Plan) -> Hint:
    """A plan's first move, with the aim of its first part."""
    if not plan.parts:
        return Hint(move=None, text=_why_no_move(plan.position, plan.verdict), verdict=plan.verdict)
    part = plan.parts[0]
    return Hint(move=part.moves[0], text=_idea(plan.position, part), verdict=plan.verdict)


def idea_of(position: Position, line: Sequence[Move]) -> str:
    """The idea behind a line's first move, or "" if the line's nearest aim does not need it."""
    part = next(parts_of(position, line))
    return _idea(position, part) if line[0] == part.moves[0] else ""


def _idea(position: Position, part: Part) -> str:
    move = part.moves[0]
    if move.target.kind is not FOUNDATION:
        return part._aim.as_hint(len(part.moves))
    (card,) = moved_cards(position, move)
    is_last = move.source.kind is not FOUNDATION and len(position.cards_in(move.source)) == 1
    also = f" and empties {position.pile_name(move.source)}" if is_last else ""
    return f"Builds up the {card.suit.name.lower()}{also}."


def hint_steps(position: Position, move: Move, idea: str = "") -> list[HintStep]:
    """A hint, a little at a time: the idea if there is one, then the card, then the move."""
    card = name_cards(moved_cards(position, move))
    twin = f" in {position.pile_name(move.source)}" if position.variant.decks > 1 else ""
    look = f"Look at the {card} in {position.pile_name(move.source)}."
    play = f"Move {describe_move(position, move)}."
    steps = [
        HintStep(look, move, summary=f"{idea} Move the {card}{twin}.".lstrip()),
        HintStep(play, move, arrow=True, summary=f"{idea} {play}".lstrip()),
    ]
    if idea:
        steps.insert(0, HintStep(f"There is a plan that {idea[0].lower()}{idea[1:]}", summary=idea))
    return steps


def _why_no_move(position: Position, verdict: Verdict) -> str:
    if position.status == "won":
        return "The game is won."
    if position.status == "stuck":
        return "There is no legal move, so the game cannot be won from here."
    if verdict is Verdict.UNWINNABLE:
        return "The game cannot be won from here, whatever is played."
    return "The solver found no win, and no proof that there is none. It may with more time."
