"""JSON, read within limits."""

import json
import re
from itertools import accumulate

from ..model.errors import CastleError, NotationError, quoted

MAX_NESTING = 20

# Possessive, and content with an unclosed string, so that any text is scanned once.
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)
_OPENING = re.compile(r"""^[ \t]*+\{\s*+(?:["'}/]|\Z)""", re.MULTILINE)
_TELLTALE_KEY = re.compile('"(?:format|rules|start|moves|redo|tableau piles)" ?:')


def looks_like_json(text: str) -> bool:
    """True of damaged JSON too: the board inside a saved game must not be read in its place."""
    return bool(_OPENING.search(text) or _TELLTALE_KEY.search(text))


def read_json_object(text: str) -> dict[str, object]:
    """The object in text that `looks_like_json`. Keys are in lower case, with spaces for "_"."""
    text = _without_wrapping(text)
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


def _without_wrapping(text: str) -> str:
    """Without a title, comments or a code fence round it. Lines keep their numbers."""
    opening = _OPENING.search(text)
    if opening is None or _TELLTALE_KEY.search(text, 0, opening.start()):
        raise NotationError('This JSON is damaged: it should start with "{".')
    skipped = text.count("\n", 0, opening.start())
    return "\n" * skipped + text[opening.start() :].rstrip().removesuffix("```")


def _with_plain_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        plain = key.strip().lower().replace("_", " ")
        if plain in found:
            raise NotationError(f"This JSON gives {quoted(key)} twice.")
        found[plain] = value
    return found
