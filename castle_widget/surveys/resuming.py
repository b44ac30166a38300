"""Telling whether a file's games are this player's: by its code, and by playing some again."""

from __future__ import annotations

import hashlib
import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from types import CodeType

from ..model.deals import Deal, random_deal
from ..model.errors import CastleError
from ..model.wording import counted
from ..players.referee import checked_player
from .records import PlayerRecord, Record

_FEW_DEALS = 3


def check_same_games(
    records: Iterable[Record], play: Callable[[list[Deal]], Mapping[Deal, PlayerRecord]]
) -> None:
    """Refuse a file whose games this player would not play, as after a change to a setting."""
    stored = [r for r in records if isinstance(r, PlayerRecord) and r.outcome != "crashed"]
    # A limit on depth or effort may show only in the games that took the most.
    hardest = {r.outcome: r for r in sorted(stored, key=lambda r: (r.tried or 0, r.played))}
    sample = {record.deal: record for record in (*stored[:_FEW_DEALS], *hardest.values())}
    again = play(list(sample)) if sample else {}
    if not (changed := [deal for deal in sample if _differ(sample[deal], again[deal])]):
        return
    # Nothing can be concluded of a player that does not even repeat itself. It gets new deals too,
    # since one that keeps a cache repeats itself on those that it has seen before.
    deals = list({changed[0], *(random_deal() for _ in range(_FEW_DEALS))})
    first, second = play(deals), play(deals)
    if not any(_differ(first[deal], second[deal]) for deal in deals):
        raise CastleError(
            f"This is a survey of another player: on deal {changed[0]} that one "
            f"{_in_words(sample[changed[0]])}, and this one {_in_words(again[changed[0]])}. "
            "A setting has changed, or a function that it calls. Choose another file."
        )


def _differ(old: PlayerRecord, new: PlayerRecord) -> bool:
    # An earlier version's file has no counts, and a player that ran out of time has tried as many
    # moves as the computer's speed allowed.
    has_counts = old.tried is not None and old.outcome != "looped"
    fields = ("outcome", "played", "home", "tried") if has_counts else ("outcome", "played")
    return any(getattr(old, name) != getattr(new, name) for name in fields)


def _in_words(record: PlayerRecord) -> str:
    tried = "" if record.tried is None else f" and {record.tried:,} tried"
    return f'ended "{record.outcome}" with {counted(record.played, "move")} played{tried}'


def player_label(player: object) -> str:
    """Its name and a digest of its code, as in "my_player 3fa1b2c4".

    The digest stops a survey from being resumed with an edited player of the same name.
    """
    checked_player(player)
    function = player.func if isinstance(player, partial) else player
    name = re.sub(r"\W", "", str(getattr(function, "__name__", type(function).__name__)))
    digest = hashlib.sha256(repr(list(_code_and_constants(player))).encode()).hexdigest()
    return f"{name[:60] or 'player'} {digest[:8]}"


def _code_and_constants(value: object, depth: int = 0) -> Iterator[object]:
    """The parts of a player that its digest is made from: its code and its immutable settings.

    Anything that may change as it plays, such as a list that it keeps, is left out.
    """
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
    # The depth is limited because a function may refer to itself.
    if depth < 6:
        for part in parts:
            yield from _code_and_constants(part, depth + 1)
