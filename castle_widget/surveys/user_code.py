"""A user's player as something that can be named in a file and sent to another process."""

import hashlib
import inspect
import re
import sys
from collections.abc import Iterator
from functools import partial
from importlib.machinery import PathFinder
from types import CodeType

from ..coach.referee import Player
from ..model.errors import CastleError, quoted


def player_label(player: object) -> str:
    """Its name and a digest of its code, as in "my_player 3fa1b2c4".

    The digest stops a survey from being resumed with an edited player of the same name.
    """
    if not callable(player):
        raise CastleError(
            f"A player is a function from a position to a move, not {quoted(player)}."
        )
    function = player.func if isinstance(player, partial) else player
    name = re.sub(r"\W", "", str(getattr(function, "__name__", type(function).__name__)))
    digest = hashlib.sha256(repr(list(_traits(player))).encode()).hexdigest()
    return f"{name[:60] or 'player'} {digest[:8]}"


def _traits(value: object, depth: int = 0) -> Iterator[object]:
    """Code and the constants bound to it. What may change as a player plays is left out."""
    parts: list[object] = []
    if value is None or isinstance(value, int | float | str | bytes):
        yield value
    elif isinstance(value, tuple):
        parts = list(value)
    elif isinstance(value, CodeType):
        parts = [value.co_code, value.co_names, *value.co_consts]
    elif isinstance(value, partial):
        parts = [value.func, *value.args, *value.keywords.items()]
    elif inspect.isfunction(value):
        bound = {**inspect.getclosurevars(value).nonlocals, **(value.__kwdefaults__ or {})}
        parts = [value.__code__, value.__defaults__, *bound.values()]
    elif inspect.ismethod(value):
        parts = [value.__func__]
    elif callable(value) and not depth:
        parts = [type(value).__call__]
    # A function may refer to itself.
    if depth < 6:
        for part in parts:
            yield from _traits(part, depth + 1)


def packed_player(player: Player) -> bytes:
    """The player as a pickle, with its code inside wherever a worker could not import it."""
    import cloudpickle

    name = getattr(player, "__module__", None) or "__main__"
    module = sys.modules.get(name)
    by_value = (
        module is not None
        and name != "__main__"
        and not name.startswith("castle_widget.")
        and name not in cloudpickle.list_registry_pickle_by_value()
        and PathFinder.find_spec(name.partition(".")[0]) is None
    )
    if by_value:
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(player))
    except Exception as error:
        raise CastleError(
            f"The player cannot be sent to other processes ({error}). "
            "With workers=1 it runs in this one."
        ) from error
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)
