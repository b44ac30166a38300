"""Bytes and text as editors, spreadsheets and chat programs leave them, made plain."""

import codecs
import re
import sys
import warnings

from ..model.errors import CastleError, NotationError, quoted

MAX_BYTES = 16_000_000
MAX_BOARD_CHARACTERS = 100_000
MAX_MOVES = 1_000_000
MAX_LINES = 2_000_000

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]{0,20}m")
_INVISIBLE = re.compile("[\x1a\xad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff]")
_LINE_END = re.compile("\r{1,2}\n|[\r\x85\u2028\u2029]")
_COMMENT = re.compile("#|//")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOOK_ALIKES = _FULL_WIDTH | dict.fromkeys([*range(0x2010, 0x2016), 0x2212], ord("-"))
_PUNCTUATION = re.compile(r"""[\s,;|"'`‘’“”\[\]*•]+""")


def as_text(source: object, *, prose: bool = False) -> str:
    """The text itself, or what the bytes spell, with "\\n" for line ends and nothing invisible.

    Prose keeps its joiners and direction marks, which some scripts need.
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
    if prose:
        return re.sub("\r{1,2}\n|\r", "\n", text.removeprefix("\ufeff"))
    return _LINE_END.sub("\n", _INVISIBLE.sub("", _COLOUR_CODE.sub("", text)))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows' Western code page, whichever the bytes are in."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, errors="replace")
    if data.count(0) > len(data) // 8:
        # UTF-16 with no mark: the empty half of each ASCII letter gives the byte order.
        big_endian = data[0::2].count(0) > data[1::2].count(0)
        return data.decode("utf-16-be" if big_endian else "utf-16-le", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def plain_line(line: str) -> str | None:
    """A line without its comment, and with single spaces for whatever separates its words.

    A line that is only a comment gives None, since a blank line can mean something.
    """
    line, *comment = _COMMENT.split(line, maxsplit=1)
    line = _PUNCTUATION.sub(" ", line.translate(_LOOK_ALIKES)).strip()
    return None if comment and not line else line


def check_move_count(count: int) -> None:
    if count > MAX_MOVES:
        raise CastleError(f"There are too many moves for a file: the limit is {MAX_MOVES:,}.")


def warn(message: str) -> None:
    """Issue a warning that points at the user's call, however deep in the package it arises."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("castle_widget."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
