"""What can be chosen on a board. A field here is also a keyword and a trait of `CastleWidget`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any

from ...coach.grades import check_difficulty
from ...model.errors import CastleError, quoted, true_or_false, whole_number


def _option(
    default: object, group: str, help: str, check: Callable[[str, object], object] = true_or_false
) -> Any:
    return field(default=default, metadata={"group": group, "help": help, "check": check})


def _check_animation(name: str, value: object) -> object:
    if not isinstance(value, str) or value not in ("slow", "normal", "fast", "off"):
        raise CastleError(f'{name} is "slow", "normal", "fast" or "off", not {quoted(value)}.')
    return value


def _check_height(name: str, value: object) -> object:
    return None if value is None else whole_number(f"{name}, in pixels,", value, 300, 4000)


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of one board, each with its default, its group and the help of its trait."""

    four_colour: bool = _option(False, "display", "Whether clubs are green and diamonds blue.")
    large_indices: bool = _option(
        False, "display", "Whether cards have larger ranks and suits, with one large pip."
    )
    animation: str = _option(
        "normal",
        "display",
        'How fast the cards move: "slow", "normal", "fast" or "off".',
        _check_animation,
    )
    auto_play: bool = _option(
        False,
        "shortcut",
        "Whether safe cards are played up after a move by hand. Undo on the board takes them "
        "back with that move.",
    )
    drag_sequences: bool = _option(
        False,
        "shortcut",
        "Whether descending cards drag together, where the free cells and empty rows allow the "
        "single moves that this stands for. Those moves are what is played and counted.",
    )
    one_tap: bool = _option(
        False,
        "shortcut",
        "Whether one tap makes a card's obvious move: up, or else its only move onto a card (in "
        "Castle Mount, its own suit first). With no move onto a card, it goes to the first empty "
        "row or free cell. Where there is a choice, the tap picks the card up.",
    )
    live_verdict: bool = _option(
        False, "solver", "Whether to say after each move if the game can still be won."
    )
    rate_moves: bool = _option(
        False, "solver", "Whether to mark each legal move as winning, losing or unknown."
    )
    winnable_only: bool = _option(
        True,
        "deal",
        "Whether random deals are ones that can be won. Setting it to False clears `difficulty`.",
    )
    difficulty: str | None = _option(
        None,
        "deal",
        'The grade of random deals: "easy", "medium", "hard", or None for any. Setting it also '
        "sets `winnable_only`.",
        lambda name, value: check_difficulty(value),
    )
    height: int | None = _option(
        None,
        "size",
        "The whole board's height, from 300 to 4000 pixels, or None to fit the pane.",
        _check_height,
    )

    def choosing(self, **choices: object) -> Options:
        """A copy with the given options changed. A value that an option cannot have is refused."""
        values = {name: FIELDS[name].metadata["check"](name, choices[name]) for name in choices}
        # Only winnable deals have a difficulty, so choosing one of the two can change the other.
        if values.get("difficulty"):
            values["winnable_only"] = True
        elif values.get("winnable_only") is False:
            values["difficulty"] = None
        return replace(self, **values)


FIELDS = {each.name: each for each in fields(Options)}


def _named(*groups: str) -> tuple[str, ...]:
    return tuple(name for name, each in FIELDS.items() if each.metadata["group"] in groups)


DISPLAY_OPTIONS = _named("display")
"""Every board offers these, even a lesson's."""
SHORTCUT_OPTIONS = _named("shortcut")
"""These save the player some moves, so a board can leave them out."""
SOLVER_OPTIONS = _named("solver")
"""These need the solver."""
DEAL_OPTIONS = _named("deal")
"""Choosing one of these can change the other, so they are saved as a pair."""
MENU_OPTIONS = _named("display", "shortcut", "solver", "deal")
"""All that the player can choose, which autosave keeps."""
