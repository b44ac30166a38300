"""A survey's CSV format. Each line names its version and rules, so any CSV reader will do."""

import csv
import io
import math
from collections.abc import Iterable
from functools import lru_cache
from typing import cast, get_args

from ..coach.referee import Ending
from ..formats.saved_games import rules_as_json
from ..formats.versions import check_version
from ..model.deals import check_deal
from ..model.errors import CastleError, NotationError, quoted
from ..model.variants import Variant
from ..solver import Verdict
from .records import Entry, Limits, PlayerRecord, Record, Subject, with_play

VERSION = 1

_RECORD = ("deal", "verdict", "length", "nodes", "seconds")
_PLAY = ("outcome", "played", "problem")
_LIMITS = ("max_seconds", "max_nodes", "memory_mb")
_RULES = ("game", "rows", "top_rank", "take_back")
_PLAYER = ("player", "seed")


def header(subject: Subject) -> str:
    return ",".join(_columns(bool(subject.player))) + "\n"


def entries_text(subject: Subject, entries: Iterable[Entry]) -> str:
    # No cell can start a formula: a player's name is word characters, and a problem starts with
    # our own words.
    rules = rules_as_json(subject.variant).values()
    ending = [*rules, *([subject.player, subject.seed] if subject.player else []), VERSION]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for record, limits in entries:
        fields = _RECORD + _PLAY if isinstance(record, PlayerRecord) else _RECORD
        writer.writerow([*(getattr(record, name) for name in fields), *limits, *ending])
    return text.getvalue()


def read_entries(text: str, subject: Subject) -> list[Entry]:
    """Every row. A file about another subject, or with a damaged row, is refused."""
    first_line = text.lstrip()[:1000].partition("\n")[0]
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=max(",;\t", key=first_line.count))
    rows = ([cell.strip() for cell in row] for row in reader if "".join(row).strip())
    entries = []
    try:
        names = [name.lower() for name in next(rows, _columns(bool(subject.player)))]
        if not {"deal", "verdict", "version"} <= set(names):
            raise CastleError("This is not a survey's file, so it is left alone. Choose another.")
        for row in rows:
            cells = dict(zip(names, row, strict=False))
            if "version" in cells:
                check_version(_whole(cells["version"]), VERSION, "survey")
            _check_columns(tuple(names))
            if len(row) != len(names):
                raise ValueError(f"it has {len(row)} cells, not {len(names)}")
            entries.append(_read_entry(cells, subject))
    except CastleError:
        raise
    except (ValueError, csv.Error) as error:
        raise NotationError(
            f"Line {reader.line_num} is damaged ({str(error)[:150]}). "
            "Delete that line, and its deal will be run again."
        ) from None
    return entries


def _columns(has_player: bool) -> tuple[str, ...]:
    if has_player:
        return (*_RECORD, *_PLAY, *_LIMITS, *_RULES, *_PLAYER, "version")
    return (*_RECORD, *_LIMITS, *_RULES, "version")


@lru_cache(maxsize=4)
def _check_columns(names: tuple[str, ...]) -> None:
    expected = _columns("player" in names)
    if sorted(names) != sorted(expected):
        odd = sorted(set(names) ^ set(expected)) or ["a repeated name"]
        raise NotationError(
            f"The columns of this survey have been changed ({', '.join(map(quoted, odd[:5]))}). "
            f"They should be {', '.join(expected)}."
        )


def _read_entry(cells: dict[str, str], subject: Subject) -> Entry:
    try:
        found = _read_subject(*(cells.get(name) for name in _RULES + _PLAYER))
        entry = Entry(_read_record(cells), _read_limits(*(cells[name] for name in _LIMITS)))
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
    game: str, rows: str, top_rank: str, take_back: str, player: str | None, seed: str | None
) -> Subject:
    if take_back.lower() not in ("true", "false"):
        raise ValueError(f"take_back is {quoted(take_back)}")
    variant = Variant(
        name=game,
        rows=_whole(rows),
        top_rank=_whole(top_rank),
        take_back=take_back.lower() == "true",
    )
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
    return with_play(record, outcome, _whole(cells["played"]), cells["problem"])


def _whole(text: str) -> int:
    # pandas writes 92.0 in a column that has gaps.
    digits = text.removesuffix(".0")
    if not (digits.isascii() and digits.isdigit()):
        raise ValueError(f"{quoted(text)} is not a whole number")
    return int(digits)


def _number(text: str) -> float:
    # Where cells are parted by semicolons, the decimal mark is a comma.
    return float(text.replace(",", "."))
