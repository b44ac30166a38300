"""A survey's CSV format. Each line names its version and rules, so any CSV reader will do."""

import csv
import io
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import cast, get_args

from ..formats.json_text import check_version
from ..formats.text import as_text
from ..model.deals import check_deal
from ..model.errors import CastleError, NotationError, quoted
from ..model.variants import rules_from_data, rules_to_data
from ..players.referee import Ending
from ..solver import Verdict
from .records import Entry, Limits, Record, Subject, with_play

VERSION = 4
"""Version 2 added the column free_cells, and version 3 a player's home and tried.

Version 4 has the same columns, and says that the game was played with `numpy.random` seeded.
"""
_UNSEEDED_VERSION = 3

_RECORD = ("deal", "verdict", "length", "nodes", "seconds")
_PLAY = ("outcome", "played", "problem")
_COUNTS = ("home", "tried")
_LIMITS = ("max_seconds", "max_nodes", "memory_mb")
_RULES = ("game", "rows", "top_rank", "take_back", "free_cells")
_PLAYER = ("player", "seed")
_SPREADSHEET_DIGITS = 15


def header(subject: Subject) -> str:
    """The first line of a file."""
    return ",".join(_columns(bool(subject.player))) + "\n"


def check_opening(data: bytes) -> None:
    """Refuse a stranger's file by its first bytes, so that a huge one is never read whole."""
    with suppress(NotationError):  # It is not text.
        first_line = as_text(data).lstrip(" \n,;\t").partition("\n")[0]
        if {"deal", "verdict", "version"} <= set(re.findall(r"\w+", first_line.lower())):
            return
    raise CastleError(
        "This is not a survey's file: its first line does not name the columns deal, verdict "
        "and version. It is left alone. Choose another."
    )


def without_cut_line(data: bytes) -> bytes:
    """The file without its last line, if we wrote it and a crash left that line unfinished.

    A line is whole once it has its last cell, the version, even if its line end is missing.
    """
    if not data.startswith(",".join(_RECORD).encode()) or b"version\n" not in data[:500]:
        return data
    end = data.rfind(b"\n") + 1
    last_line = data[end : end + 10_000].decode(errors="replace").splitlines()
    cells = next(csv.reader(last_line), [])
    is_whole = len(cells) > data.count(b",", 0, data.find(b"\n")) and cells[-1]
    return data if is_whole else data[:end]


def entries_text(subject: Subject, entries: Iterable[Entry]) -> str:
    """A line for each entry, to go under the `header` of the same subject."""
    # No cell can start a formula: a player's name is word characters, and a problem starts with
    # our own words.
    rules = rules_to_data(subject.variant) | {"free_cells": subject.variant.free_cells}
    player = [subject.player, subject.seed] if subject.player else []
    ending = [*(rules[name] for name in _RULES), *player]
    fields = _RECORD + _PLAY + _COUNTS if subject.player else _RECORD
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for record, limits, numpy_seeded in entries:
        version = VERSION if numpy_seeded else _UNSEEDED_VERSION
        writer.writerow([*(getattr(record, name) for name in fields), *limits, *ending, version])
    return text.getvalue()


def read_entries(text: str, subject: Subject) -> list[Entry]:
    """Every line. A file about another subject, or with a damaged line, is refused."""
    first_line = text.lstrip()[:1000].partition("\n")[0]
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=max(",;\t", key=first_line.count))
    lines = ([cell.strip() for cell in line] for line in reader if "".join(line).strip())
    entries = []
    try:
        names = tuple(name.lower() for name in next(lines, []))
        # A spreadsheet may end each line with separators for cells that were once used.
        names = names[: max((n for n, name in enumerate(names, 1) if name), default=0)]
        for line in lines:
            cells = dict(zip(names, line, strict=False))
            if "version" in cells:
                check_version(_whole(cells["version"]), VERSION, "survey")
            _check_columns(names)
            if len(line) < len(names) or any(line[len(names) :]):
                raise ValueError(f"it has {len(line)} cells, not {len(names)}")
            _check_not_spoilt(cells, reader.line_num)
            entries.append(_read_entry(cells, subject))
        _check_columns(names)
    except CastleError:
        raise
    except (ValueError, csv.Error) as error:
        raise NotationError(
            f"Line {reader.line_num} is damaged ({str(error)[:150]}). "
            "Delete that line, and its deal will be run again."
        ) from None
    return entries


def _columns(has_player: bool) -> tuple[str, ...]:
    play, player = (_PLAY + _COUNTS, _PLAYER) if has_player else ((), ())
    return (*_RECORD, *play, *_LIMITS, *_RULES, *player, "version")


def _check_not_spoilt(cells: dict[str, str], line: int) -> None:
    """Name the two ways in which a spreadsheet changes what a line says."""
    deal, take_back = cells["deal"], cells["take_back"]
    # A spreadsheet writes TRUE and FALSE in capitals, and keeps only a number's first digits.
    padded = take_back.isupper() and re.fullmatch(f"[0-9]{{{_SPREADSHEET_DIGITS}}}0+", deal)
    if padded or re.fullmatch("[0-9.,]+[Ee][+][0-9]+", deal):
        raise NotationError(
            f"Line {line}: a spreadsheet has rounded the deal number to {quoted(deal)}. "
            "Delete each such line, and its deal will be run again."
        )
    if take_back.isupper() and take_back not in ("TRUE", "FALSE"):
        raise NotationError(
            f"Line {line}: a spreadsheet has changed take_back to {quoted(take_back)}. "
            "Write True or False throughout that column."
        )


@lru_cache(maxsize=4)
def _check_columns(names: tuple[str, ...]) -> None:
    expected = _columns("player" in names)
    # A file of an earlier version lacks the columns that were added after it.
    for added in _COUNTS, ("free_cells",):
        if set(added).isdisjoint(names):
            expected = tuple(name for name in expected if name not in added)
    if sorted(names) != sorted(expected):
        odd = sorted(set(names) ^ set(expected)) or ["a repeated name"]
        raise NotationError(
            f"The columns of this survey have been changed ({', '.join(map(quoted, odd[:5]))}). "
            f"They should be {', '.join(expected)}."
        )


def _read_entry(cells: dict[str, str], subject: Subject) -> Entry:
    try:
        found = _read_subject(*(cells.get(name) for name in _RULES + _PLAYER))
        limits = _read_limits(*(cells[name] for name in _LIMITS))
        is_unseeded = found.player and _whole(cells["version"]) <= _UNSEEDED_VERSION
        entry = Entry(_read_record(cells), limits, numpy_seeded=not is_unseeded)
    except CastleError as error:
        raise ValueError(str(error).removesuffix(".")) from None
    if found != subject:
        same_name = (found.player or "").split()[:1] == (subject.player or "").split()[:1]
        edited = " The player's code has changed." * (same_name and found.player != subject.player)
        raise CastleError(
            f"This is a survey of {found}, not of {subject}.{edited} Choose another file."
        )
    return entry


@lru_cache(maxsize=4)
def _read_subject(
    game: str,
    rows: str,
    top_rank: str,
    take_back: str,
    free_cells: str | None,
    player: str | None,
    seed: str | None,
) -> Subject:
    if take_back.lower() not in ("true", "false"):
        raise ValueError(f"take_back is {quoted(take_back)}")
    values = game, _whole(rows), _whole(top_rank), take_back.lower() == "true"
    variant = rules_from_data(dict(zip(_RULES, (*values, _whole(free_cells or "0")), strict=True)))
    return Subject(variant, player and player[:80], _whole(seed or "0"))


@lru_cache(maxsize=16)
def _read_limits(seconds: str, nodes: str, memory_mb: str) -> Limits:
    limits = Limits(
        _number(seconds) if seconds else None, _whole(nodes) if nodes else None, _number(memory_mb)
    )
    limits.budget()
    return limits


def _read_record(cells: dict[str, str]) -> Record:
    record = Record(
        deal=check_deal(cells["deal"].removesuffix(".0")),
        verdict=Verdict(cells["verdict"].lower()).value,
        length=_whole(cells["length"]) if cells["length"] else None,
        nodes=_whole(cells["nodes"]),
        seconds=_number(cells["seconds"]),
    )
    if (record.verdict == "winnable") != (record.length is not None):
        raise ValueError("its verdict and its length disagree")
    if not 0 <= record.seconds < math.inf:
        raise ValueError(f"seconds is {record.seconds}")
    if "outcome" not in cells:
        return record
    if cells["outcome"] not in get_args(Ending):
        raise ValueError(f"{quoted(cells['outcome'])} is not an outcome")
    outcome = cast(Ending, cells["outcome"])
    home, tried = (_whole(cells[name]) if cells.get(name) else None for name in _COUNTS)
    return with_play(record, outcome, _whole(cells["played"]), cells["problem"], home, tried)


def _whole(text: str) -> int:
    # pandas writes 92.0 in a column that has gaps.
    digits = text.removesuffix(".0")
    if not (digits.isascii() and digits.isdigit()):
        raise ValueError(f"{quoted(text)} is not a whole number")
    return int(digits)


def _number(text: str) -> float:
    # Where cells are parted by semicolons, the decimal mark is a comma.
    return float(text.replace(",", "."))
