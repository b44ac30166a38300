"""Checks on what teachers pass, with the limits that keep every lesson quick to show."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from ..model.errors import CastleError, quoted

MAX_STEPS = 1_000
MAX_TEXT = 10_000
MAX_TITLE = 200
MAX_ITEMS = 100
"""The most hints, arrows, choices, mistakes or remarks in one step."""

_UNPRINTABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


def checked_characters(name: str, value: object, most: int) -> str:
    """Text exactly as it was given, if it is not too long and all of it can be shown."""
    if not isinstance(value, str):
        raise CastleError(f"{name} must be text, not {quoted(value)}.")
    if len(value) > most:
        raise CastleError(f"{name} has {len(value):,} characters, and the most is {most:,}.")
    if match := _UNPRINTABLE.search(value):
        raise CastleError(f"{name} holds a character that cannot be shown, {match[0]!a}.")
    return value


def checked_text(name: str, value: object, most: int = MAX_TEXT) -> str:
    """Text with one kind of line end, and without the indentation of a Python literal.

    Lines that are set off from the first by an empty line keep their indentation, which makes them
    code in Markdown. That is not so if the literal's closing quotes are indented along with them.
    """
    text = checked_characters(name, value, most).replace("\r\n", "\n").replace("\r", "\n")
    first, *rest = text.split("\n")
    if first.strip() and rest and not rest[0].strip() and not rest[-1].isspace():
        return text.strip()
    indent = min((len(line) - len(line.lstrip()) for line in rest if line.strip()), default=0)
    return "\n".join([first, *(line[indent:] for line in rest)]).strip()


def checked_items(name: str, value: object, most: int = MAX_ITEMS) -> tuple[object, ...]:
    """The items of a list. Anything else is taken as a list of one."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        return (value,)
    items = tuple(item for item, _ in zip(value, range(most + 1), strict=False))
    if len(items) > most:
        raise CastleError(f"There are too many {name}: the most is {most:,}.")
    return items


def step_name(number: int, title: object) -> str:
    return f"Step {number}" + (f" ({quoted(title)})" if title else "")
