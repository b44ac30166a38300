"""What the player can choose on a board. Each option is also a keyword and a trait."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from ...coach.grades import check_difficulty
from ...model.errors import CastleError, quoted, true_or_false, whole_number

DISPLAY_OPTIONS = ("four_colour", "large_indices", "animation")
"""Every board offers these, even a lesson's."""
SHORTCUT_OPTIONS = ("auto_play", "drag_sequences", "one_tap")
"""These save the player some moves, so a board can leave them out."""
SOLVER_OPTIONS = ("live_verdict", "rate_moves")
"""These need the solver."""
MENU_OPTIONS = (*DISPLAY_OPTIONS, *SHORTCUT_OPTIONS, *SOLVER_OPTIONS, "winnable_only", "difficulty")
"""All that the player can choose, which autosave keeps."""

ANIMATIONS = ("slow", "normal", "fast", "off")
LEAST_HEIGHT, MOST_HEIGHT = 300, 4000


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of one board. `CastleWidget`'s traits of the same names say what each does."""

    four_colour: bool = False
    large_indices: bool = False
    animation: str = "normal"
    auto_play: bool = False
    drag_sequences: bool = False
    one_tap: bool = False
    live_verdict: bool = False
    rate_moves: bool = False
    winnable_only: bool = True
    difficulty: str | None = None
    height: int | None = None

    def choosing(self, **choices: object) -> Options:
        """A copy with the given options changed. A value that an option cannot have is refused."""
        values: dict[str, Any] = {name: _checked(name, each) for name, each in choices.items()}
        # Only winnable deals have a difficulty, so choosing one of the two can change the other.
        if values.get("difficulty"):
            values["winnable_only"] = True
        elif values.get("winnable_only") is False:
            values["difficulty"] = None
        return replace(self, **values)


def _checked(name: str, value: object) -> object:
    if name == "difficulty":
        return check_difficulty(value)
    if name == "height":
        pixels = "height, in pixels,"
        return None if value is None else whole_number(pixels, value, LEAST_HEIGHT, MOST_HEIGHT)
    if name != "animation":
        return true_or_false(name, value)
    if not isinstance(value, str) or value not in ANIMATIONS:
        raise CastleError(f'animation is "slow", "normal", "fast" or "off", not {quoted(value)}.')
    return value
