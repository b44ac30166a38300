"""JSON, read within limits."""

import json
import re
from itertools import accumulate

from ..model.errors import CastleError, NotationError, quoted

MAX_NESTING = 20

# Possessive, and content with an unclosed string, so that any text is scanned once.
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


def looks_like_json(text: str) -> bool:
    return re.match(r'\s*\{\s*+(?:["\'}/]|$)', text) is not None


def read_json_object(text: str) -> dict[str, object]:
    """The object in text that `looks_like_json`. Keys are in lower case, with spaces for "_"."""
    brackets = _ALL_BUT_BRACKETS.sub("", text)
    if any(depth > MAX_NESTING for depth in accumulate(1 if b in "[{" else -1 for b in brackets)):
        raise NotationError(f"This JSON is nested too deeply: the limit is {MAX_NESTING} levels.")
    try:
        found: dict[str, object] = json.loads(text, object_pairs_hook=_with_plain_keys)
    except json.JSONDecodeError as error:
        raise NotationError(
            f"This JSON is damaged or cut short at line {error.lineno}, column {error.colno} "
            f"({error.msg.removesuffix(' at').removesuffix(' starting')})."
        ) from None
    except CastleError:
        raise
    except ValueError:
        raise NotationError("This JSON is damaged: it holds a number too long to read.") from None
    return found


def _with_plain_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        plain = key.strip().lower().replace("_", " ")
        if plain in found:
            raise NotationError(f"This JSON gives {quoted(key)} twice.")
        found[plain] = value
    return found
