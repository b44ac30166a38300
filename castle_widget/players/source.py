"""A player's source text, for a teacher to read."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType
from typing import Any

MAX_SOURCE = 20_000
"""The most characters of a player's source text that are kept."""

_PACKAGE = __name__.partition(".")[0]


def source_of(player: object) -> str:
    """The text of a player and of the student's own functions and classes that it names.

    A player such as `lambda position: a_star(position, estimate)` shows a teacher nothing unless
    `a_star` and `estimate` come with it. Whatever Python has no text for is left out.
    """
    texts: list[str] = []
    for definition in _definitions(player):
        with suppress(OSError, TypeError, SyntaxError, ValueError):
            text = textwrap.dedent(inspect.getsource(definition)).strip()
            # A nested function is already part of the text of the function around it.
            if not any(_unindented(text) in _unindented(other) for other in texts):
                texts.append(text)
    source = "\n\n".join(texts).expandtabs(4)[:MAX_SOURCE]
    return "".join(c if c.isprintable() or c == "\n" else " " for c in source)


def _unindented(text: str) -> str:
    return " ".join(text.split())


def _definitions(player: object) -> list[Any]:
    """The player's own function or class, and then those from its module that it leads to."""
    found: list[Any] = [*_callables_in(player)] or [type(player)]
    modules = {each.__module__ for each in found if not str(each.__module__).startswith(_PACKAGE)}
    # The list grows as it is read, so the functions that a helper names are found too.
    for definition in found:
        for value in _named_by(definition):
            for each in _callables_in(value):
                if each.__module__ in modules and each not in found:
                    found.append(each)
    return found


def _callables_in(value: object) -> Iterator[Any]:
    """The functions and classes that a value is made of, looking through partials and caches."""
    if isinstance(value, partial):
        for part in value.func, *value.args, *value.keywords.values():
            yield from _callables_in(part)
    elif inspect.isfunction(value) or inspect.isclass(value):
        yield value
    elif inspect.ismethod(value):
        yield value.__func__
    elif callable(value):
        # Python has the text of a class's methods, but not of a class that a cell defined.
        function = getattr(value, "__wrapped__", type(value).__call__)
        if inspect.isfunction(function):
            yield function


def _named_by(definition: Any) -> Iterator[object]:
    """The values that a function's code refers to, or the members of a class."""
    if inspect.isclass(definition):
        yield from vars(definition).values()
        return
    yield from definition.__defaults__ or ()
    yield from (definition.__kwdefaults__ or {}).values()
    for cell in definition.__closure__ or ():
        with suppress(ValueError):  # The variable has not been given a value.
            yield cell.cell_contents
    for name in _global_names(definition.__code__):
        yield definition.__globals__.get(name)


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)
