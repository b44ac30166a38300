"""What is public, and its docstrings. The API reference lists it, and a test checks it."""

from __future__ import annotations

import ast
import inspect
import re
from collections.abc import Iterator
from enum import EnumType
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

import traitlets

import castle_widget

_OUTSIDE_ALL = {
    "coach.only_moves": ["OnlyMove"],
    "coach.parts": ["Part"],
    "coach.plans": ["Plan"],
    "coach.ratings": ["Ratings"],
    "env": ["CastleEnv"],
    "game_log": ["LogEntry"],
    "lessons.exercise": ["Mark"],
    "lessons.gradebook": ["Gradebook"],
    "lessons.results": ["Results"],
    "pictures.export": ["Picture"],
    "pictures.replay": ["Replay"],
    "pictures.trace": ["Trace", "Traces"],
    "solver.analysis": ["Stage"],
    "surveys.players": ["greedy_player", "look_ahead_player", "random_player"],
    "surveys.records": ["Record", "PlayerRecord"],
}
"""By module: the classes of what public functions return, and what the manual says to import."""


def public_objects() -> dict[str, Any]:
    """Each public function and class, under the full name by which it is imported."""
    found = {
        f"castle_widget.{name}": getattr(castle_widget, name) for name in castle_widget.__all__
    }
    for module, names in _OUTSIDE_ALL.items():
        path = f"castle_widget.{module}"
        found |= {f"{path}.{name}": getattr(import_module(path), name) for name in names}
    return found


def public_members(kind: type) -> dict[str, str]:
    """The docstring of each public member, or "". Other libraries' members are left out.

    So is an override of one of those, unless it has a docstring of its own.
    """
    members: dict[str, str] = {}
    for owner in reversed(kind.__mro__):
        if owner.__module__.startswith("castle_widget."):
            for name, text in _members_in_source(owner):
                members[name] = text or members.get(name, "")
    foreign = [owner for owner in kind.__mro__ if not owner.__module__.startswith("castle_widget.")]
    return {
        name: text
        for name, text in members.items()
        if name[0] != "_" and (text or not any(name in vars(owner) for owner in foreign))
    }


def docstring(thing: Any) -> str:
    """Its own docstring, and not one that it inherits or that `dataclass` makes up."""
    if isinstance(thing, type):
        return ast.get_docstring(_definition(thing)) or ""
    return thing.__doc__ or ""


def undocumented() -> Iterator[tuple[str, str]]:
    """The module and the name of everything public that has no docstring."""
    for thing in public_objects().values():
        if not docstring(thing):
            yield thing.__module__, thing.__name__
        # The values of an enumeration are words that say what they are.
        if isinstance(thing, type):
            values = thing.__members__ if isinstance(thing, EnumType) else ()
            for name, text in public_members(thing).items():
                if not text and name not in values:
                    yield thing.__module__, f"{thing.__name__}.{name}"


def _members_in_source(kind: type) -> Iterator[tuple[str, str]]:
    """The source is read because Python forgets the string under an attribute."""
    body = _definition(kind).body
    # A field that the constructor takes may be described once, under the class's "Args:".
    arguments = docstring(kind).partition("\nArgs:\n")[2].partition("\n\n")[0]
    entries = dict(re.findall(r"^ {4}(\w+): (.*(?:\n {5,}.*)*)", arguments, re.M))
    for name, text in _attributes(body):
        yield name, text or " ".join(entries.get(name, "").split())
    for name, value in vars(kind).items():
        if isinstance(value, traitlets.TraitType):
            yield name, value.help
    for node in body:
        if isinstance(node, ast.FunctionDef):
            yield node.name, ast.get_docstring(node) or ""
            if node.name == "__init__":
                yield from _attributes(node.body, of_self=True)


def _attributes(body: list[ast.stmt], *, of_self: bool = False) -> Iterator[tuple[str, str]]:
    """The names that these statements assign to, each with the string under it."""
    for statement, following in pairwise([*body, None]):
        if not isinstance(statement, ast.Assign | ast.AnnAssign):
            continue
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        match following:
            case ast.Expr(ast.Constant(str(text))):
                pass
            case _:
                text = ""
        for node in (node for target in targets for node in ast.walk(target)):
            match node:
                case ast.Attribute(ast.Name("self"), name, ast.Store()) if of_self:
                    yield name, text
                case ast.Name(name) if not of_self:
                    yield name, text


@cache
def _definition(kind: type) -> ast.ClassDef:
    module = ast.parse(Path(inspect.getfile(kind)).read_text("utf-8"))
    classes = (node for node in module.body if isinstance(node, ast.ClassDef))
    return next(node for node in classes if node.name == kind.__name__)


if __name__ == "__main__":
    for module, name in undocumented():
        print(f"{module}: {name}")
