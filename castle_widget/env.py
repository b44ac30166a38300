"""A Gymnasium environment: `gymnasium.make("castle_widget.env:Castle-v0", variant=...)`."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import permutations
from operator import attrgetter
from typing import Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    advice = 'The environment needs Gymnasium: pip install "castle-widget[gym]".'
    raise ModuleNotFoundError(advice, name=error.name) from error

import numpy as np
from numpy.typing import NDArray

from .model.cards import SUIT_CARDS
from .model.errors import CastleError, quoted, whole_number
from .model.game import Game, as_position, history_of
from .model.moves import FOUNDATION, ROW, Move
from .model.position import Position
from .model.variants import Variant
from .pictures.export import video_frame
from .players.referee import LONGEST_GAME, MAX_VISITS

__all__ = ["CastleEnv"]

_LAST_RANDOM_DEAL = 2**31 - 1
_MOST_DRAWS = 100
"""How many deals `reset` draws in search of one with a legal move. A tiny game may have none."""

_PARTS = attrgetter("source", "target", "count")
"""A move as a plain tuple, which is several times quicker to look up than the `Move`."""

_Array = NDArray[np.int8]


class _DealNumber(int):
    """Gymnasium would gather plain ints into an array of int64, which cannot hold every deal."""


@dataclass(slots=True)
class _Place:
    """What is known of one position. Agents come back to positions, so an episode keeps these."""

    observation: _Array
    mask: _Array
    home: int
    won: bool
    is_over: bool
    visits: int = 0


class CastleEnv(gymnasium.Env[_Array, np.int64]):
    """One game of the family, a deal an episode.

    The reward is the number of cards that the step added to the foundations: 1, 0, or -1 for a
    card taken back. The observation is `numpy.asarray(position)`, and action `n` is `moves[n]`. An
    action that the mask rules out changes nothing.

    An episode terminates when the game is won or stuck. It is truncated when moves have led to one
    position 20 times, or after 2,000 steps, including those that changed nothing.

    Args:
        variant: The name of a game, or a `Variant` with house rules.
        render_mode: What `render` returns: board text for "ansi", or a picture for "rgb_array".
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 2}  # noqa: RUF012
    """The ways in which it can be rendered, for Gymnasium."""

    def __init__(
        self, variant: Variant | str = "beleaguered castle", *, render_mode: str | None = None
    ) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise CastleError(
                f'render_mode is "ansi", "rgb_array" or None, not {quoted(render_mode)}.'
            )
        self.render_mode = render_mode
        """One of "ansi", "rgb_array" and None."""
        self.game = Game(variant, 1)
        """The game being played. It is one object in every episode, so a board can follow it."""
        start = self.game.start
        self.moves = _possible_moves(start)
        """The move that each action stands for. It depends only on the rules."""
        self._variant, self._first_deal = start.variant, start
        self._actions = {_PARTS(move): action for action, move in enumerate(self.moves)}
        self._places: dict[object, _Place] = {}
        self._latest: tuple[Position, _Place] | None = None
        self._steps = 0
        highest = max(cards[start.variant.top_rank - 1].code for cards in SUIT_CARDS.values())
        self.observation_space = gymnasium.spaces.Box(0, highest, np.asarray(start).shape, np.int8)
        """A `Box` of int8, with a row for each pile. A card is its `code`, and no card is 0."""
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        """A `Discrete` space, with an action for each of `moves`."""

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Array, dict[str, Any]]:
        """Deal, and return the observation and the info.

        Args:
            seed: Fixes the deals of this episode and of those after it. They are drawn at random,
                winnable or not, from the deals that have a legal move.
            options: `{"deal": n}` plays that deal, and `{"position": p}` plays on from a position
                of the same rules.
        """
        if list(options := options or {}) not in ([], ["deal"], ["position"]):
            raise CastleError(
                f'The option of reset is "deal" or "position", not {quoted([*options])}.'
            )
        super().reset(seed=seed)
        if "position" in options:
            position = as_position(options["position"])
            if position.variant != self._variant:
                raise CastleError(f"The environment plays {self._variant}, not {position.variant}.")
            history_of(self.game).reset(position, None)
        else:
            deal = options.get("deal")
            self.game.new_deal(self._random_deal() if deal is None else deal, self._variant)
        self._places, self._latest, self._steps = {}, None, 0
        place = self._place()
        place.visits = 1
        return place.observation.copy(), self._info(place)

    def step(self, action: Any) -> tuple[_Array, float, bool, bool, dict[str, Any]]:
        """Play the action's move if it is legal.

        Returns:
            The observation, the reward, whether the episode terminated, whether it was truncated,
            and the info: `action_mask`, `deal` and `won`.

        Raises:
            CastleError: If the action is not a number in the action space.
        """
        # A policy may give an array of one action, and `whole_number` is far quicker with an int.
        if isinstance(action, (np.integer, np.ndarray)):
            action = action.item() if action.size == 1 else action.tolist()
        action = whole_number("An action", action, 0, len(self.moves) - 1)
        place = before = self._place()
        self._steps += 1
        if before.mask[action]:
            self.game.play(self.moves[action])
            place = self._place()
            place.visits += 1
        reward = float(place.home - before.home)
        loops = place.visits >= MAX_VISITS or self._steps >= LONGEST_GAME
        truncated = loops and not place.is_over
        return place.observation.copy(), reward, place.is_over, truncated, self._info(place)

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal now. `info["action_mask"]` is the same as int8."""
        return self._place().mask.astype(np.bool_)

    def render(self) -> Any:
        """The position as `render_mode` asks for it, or None if there is no mode.

        "rgb_array" gives uint8 of shape (height, width, 3), which depends only on the rules.

        Raises:
            CastleError: If the mode is "rgb_array", and the `pictures` extra is not installed.
        """
        if self.render_mode == "rgb_array":
            return np.array(video_frame(self.game.position, like=self._first_deal))
        return str(self.game.position) if self.render_mode else None

    def _place(self) -> _Place:
        """The game's present position. A person may have changed it, on a board that shows it."""
        position = self.game.position
        # A step begins where the last one ended, so this usually spares hashing the position.
        if self._latest and self._latest[0] is position:
            return self._latest[1]
        if position.variant is not self._variant and position.variant != self._variant:
            raise CastleError(f"The game is no longer {self._variant}: call reset.")
        key = position.rows, position.free_cells, position.heights
        if (place := self._places.get(key)) is None:
            legal_moves, mask = position.legal_moves, bytearray(len(self.moves))
            for move in map(_PARTS, legal_moves):
                mask[self._actions[move]] = 1
            won = position.won
            # The mask is int8 because Gymnasium's `action_space.sample(mask)` takes nothing else.
            place = self._places[key] = _Place(
                position.__array__(),
                np.frombuffer(mask, np.int8),
                sum(position.heights),
                won,
                is_over=won or not legal_moves,
            )
        self._latest = position, place
        return place

    def _info(self, place: _Place) -> dict[str, Any]:
        deal = self.game.deal
        deal = _DealNumber(deal) if isinstance(deal, int) else deal
        return {"action_mask": place.mask.copy(), "deal": deal, "won": place.won}

    def _random_deal(self) -> int:
        for _ in range(_MOST_DRAWS):
            deal = int(self.np_random.integers(1, _LAST_RANDOM_DEAL, endpoint=True))
            if Game(self._variant, deal).legal_moves:
                break
        return deal


def _possible_moves(position: Position) -> tuple[Move, ...]:
    """Every move that `legal_moves` could list in some position of these rules.

    A trained policy knows actions only by their numbers, so this order must never change.
    """
    variant, moves = position.variant, []
    for source, target in permutations(position.piles(), 2):
        if source.kind is ROW and target.kind is ROW:
            longest_run = variant.top_rank if variant.moves_runs else 1
            moves += [Move(source, target, count) for count in range(1, longest_run + 1)]
        elif source.kind != target.kind and (source.kind is not FOUNDATION or variant.take_back):
            moves.append(Move(source, target))
    return tuple(moves)


gymnasium.register("Castle-v0", entry_point=f"{__name__}:CastleEnv")
