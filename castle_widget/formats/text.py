"""Bytes and text as editors, spreadsheets and chat programs leave them, made plain."""

import re
import sys
import warnings

from ..model.errors import CastleError, NotationError, quoted
from ..model.lines import MAX_MOVES

MAX_BYTES = 16_000_000
MAX_BOARD_CHARACTERS = 100_000
MAX_TEXT_LINES = 2_000_000

# Windows-1252 stands for every code page. It garbles a title in another, but not the cards.
_ENCODINGS = ["utf-8", "utf-8-sig", "cp1252"] + [
    f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")
]
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")
_INVISIBLE = re.compile("[\x1a\xad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff]")
_LINE_END = re.compile("\r{1,2}\n|[\r\x85\u2028\u2029]")
_COMMENT = re.compile("#|//")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOOK_ALIKES = _FULL_WIDTH | dict.fromkeys([*range(0x2010, 0x2016), 0x2212], ord("-"))
_PUNCTUATION = re.compile(r"""[\s,;|"'`‘’“”\[\]*•]+""")


def as_text(source: object, *, prose: bool = False) -> str:
    """The text itself, or what the bytes spell, with "\\n" for its line ends.

    `prose` that is not in Unicode gets a warning, because its letters may have been misread.
    """
    if not isinstance(source, str | bytes | bytearray):
        raise CastleError(f"Text is needed, not {quoted(source)}. load(path) reads a file.")
    if len(source) > MAX_BYTES:
        raise NotationError(f"This is too large to read: the limit is {MAX_BYTES // 10**6} MB.")
    text = source if isinstance(source, str) else decode(bytes(source))
    if "\0" in text:
        raise NotationError(
            "This is not text: it holds a zero byte. Save it as plain text, CSV or JSON."
        )
    if prose and not isinstance(source, str):
        _warn_of_a_code_page(source, text)
    return re.sub("\r{1,2}\n|\r", "\n", text.removeprefix("\ufeff"))


def card_text(source: object) -> str:
    """Text that holds cards or moves, without the invisible characters that pasting brings along.

    Prose and JSON keep theirs, because some scripts need joiners and direction marks.
    """
    return _LINE_END.sub("\n", _INVISIBLE.sub("", _COLOUR_CODE.sub("", as_text(source))))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows' Western code page, whichever the bytes are in."""
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def _warn_of_a_code_page(data: bytes | bytearray, text: str) -> None:
    """Nothing in a file says which code page it is in, so only its author can check the result."""
    # In a code page each character has one byte. In Unicode, any character beyond ASCII has more.
    if len(text) == len(data) and not text.isascii():
        number, line = next(
            (number, line) for number, line in enumerate(text.split("\n"), 1) if not line.isascii()
        )
        warn(
            f"This file is not UTF-8, so its letters may be garbled: line {number} was read as "
            f"{quoted(line.strip())}. Save it as UTF-8."
        )


def plain_line(line: str) -> str | None:
    """A line without its comment, and with single spaces for whatever separates its words.

    A line that is only a comment gives None, since a blank line can mean something.
    """
    plain = _PUNCTUATION.sub(" ", uncommented(line)).strip()
    return plain if plain or not _COMMENT.search(line) else None


def uncommented(line: str) -> str:
    """A line without its comment, spaced as it was typed, with ASCII for look-alike signs."""
    return _COMMENT.split(line, maxsplit=1)[0].translate(_LOOK_ALIKES)


def check_move_count(count: int) -> None:
    """Refuse a number of moves that is too many for a file."""
    if count > MAX_MOVES:
        raise CastleError(f"There are too many moves for a file: the limit is {MAX_MOVES:,}.")


def warn(message: str) -> None:
    """Issue a warning that points at the user's call, however deep in the package it arises."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("castle_widget."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
