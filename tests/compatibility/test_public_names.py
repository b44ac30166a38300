"""What the reference shows keeps its path, and takes what it took. Optional arguments may be added.

`python -m tests.compatibility.test_public_names` pins the names that it shows today.
"""

import inspect
import json
from enum import EnumType
from pathlib import Path

import pytest

from docs.builder.public_names import public_members, public_objects

SAMPLE = Path(__file__).parent / "samples" / "public_names.json"
PINNED = json.loads(SAMPLE.read_text("utf-8"))
REQUIRED = "required"


def documented():
    """The parameters of everything in the reference, by its full name."""
    found = {}
    for path, thing in public_objects().items():
        # Users are handed the classes outside `__all__`, and never call them.
        is_handed = isinstance(thing, type) and path.count(".") > 1
        found[path] = None if is_handed else parameters(thing)
        for name in public_members(thing) if isinstance(thing, type) else ():
            member = getattr(thing, name, None)
            found[f"{path}.{name}"] = parameters(getattr(member, "__func__", member))
    return found


def parameters(thing):
    """Each parameter's name, kind and default, or None for what is not called with arguments."""
    if isinstance(thing, type) and not isinstance(thing, EnumType):
        if issubclass(thing, Exception):
            return None
        thing = thing.__new__ if thing.__init__ is object.__init__ else thing.__init__
    if not inspect.isfunction(thing):
        return None
    return [
        [each.name, each.kind.name, REQUIRED if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(thing).parameters.values()
    ]


@pytest.fixture(scope="module")
def today():
    return documented()


@pytest.mark.parametrize("path", PINNED)
def test_a_public_name_takes_what_it_took(path, today):
    old, new = PINNED[path] or [], today[path] or []
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        new_place, new_kind, new_default = now.pop(name)
        assert new_kind in (kind, "POSITIONAL_OR_KEYWORD"), name
        assert new_place == place or kind in ("KEYWORD_ONLY", "VAR_KEYWORD"), name
        assert default in (new_default, REQUIRED), name
    for name, (_, kind, default) in now.items():
        assert default != REQUIRED or kind.startswith("VAR"), name


if __name__ == "__main__":
    lines = (f" {json.dumps(path)}: {json.dumps(taken)}" for path, taken in documented().items())
    SAMPLE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
