"""Saved games: versioned JSON with the rules, the starting cards and the whole tree of moves."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..model.deals import check_deal, deal_position
from ..model.errors import CastleError, NotationError, prefixed, quoted, whole_number
from ..model.facts import Facts
from ..model.game import Game, game_with, history_of
from ..model.history import Branch, History
from ..model.variants import Variant, as_variant, rules_from_data, rules_to_data
from .boards import SAVED_GAME_FORMAT, BoardLayout, board_readings, check_layout, read_board
from .files import FilePath, as_path, read_file, refuse_other_kind, write_atomically
from .json_text import check_version, looks_like_json, read_json_object
from .text import MAX_BYTES, check_move_count, warn

VERSION = 3
_MOVES_A_LINE = 16
_PICTURE_SUFFIXES = (".svg", ".png", ".gif", ".jpg", ".jpeg")
_PAGE_SUFFIXES = (".html", ".htm")


class SavedGame(NamedTuple):
    """The contents of a saved game's file."""

    game: Game
    board: dict[str, Any]
    """What a board stored beside the game, such as its options. Nothing in it is checked."""


def save(game: Game, path: FilePath) -> None:
    """Write a game to a JSON file, with its rules, side lines, notes and undone moves.

    If that fails, an earlier file of that name is left as it was. The file is JSON whatever its
    name. A name that suggests a picture or a web page gets a warning that says how to make one.

    Args:
        game: The game. For a board, pass `board.game`.
        path: The file to write. Its folder must exist.

    Raises:
        CastleError: If the game is too large, or the file cannot be written. In the second case
            the error is an `OSError` too. A file that holds anything but a saved game is refused.
    """
    if not isinstance(game, Game):
        raise CastleError(
            f"save(game, path) needs a Game, not {quoted(game)}. For a board, pass board.game; "
            "for a position, Game.from_position(position)."
        )
    path = as_path(path)
    if path.suffix.lower() in _PICTURE_SUFFIXES:
        warn(
            f"save writes a saved game as JSON, so {path.name} is no picture. For one, use "
            "picture(game).save(path), which writes .svg, .png or .gif."
        )
    elif path.suffix.lower() in _PAGE_SUFFIXES:
        warn(
            f"save writes a saved game as JSON, so {path.name} is no web page. For a page that "
            "anyone can step through, use replay(game).save(path)."
        )
    refuse_other_kind(
        path, "a saved game", lambda text: read_json_object(text).get("format") == SAVED_GAME_FORMAT
    )
    # A game that has been on a board goes on with its entry in the log when it is opened again.
    facts = history_of(game).facts
    write_game(game, path, board=facts.to_data() if facts.key else None)


def load(
    path: FilePath, variant: Variant | str | None = None, *, layout: BoardLayout | None = None
) -> Game:
    """Read a saved game, or start a game from any board file that `read_board` takes.

    Args:
        path: The file to read.
        variant: The rules for a board file, which names none. A saved game has its own rules, and
            is refused if these differ.
        layout: How a board file is laid out, as for `read_board`.

    Returns:
        The game, at the move where it was saved. Every move has been checked by playing it again.

    Raises:
        CastleError: If the file cannot be read, is damaged, or comes from a newer release.
    """
    rules = None if variant is None else as_variant(variant)
    check_layout(layout)
    text = read_file(path)
    with prefixed(path):
        return read_game(text, rules, layout)


def write_game(game: Game, path: FilePath, *, board: Mapping[str, object] | None = None) -> None:
    """As `save`, with what a board keeps beside the game."""
    write_atomically(path, game_text(game, board=board))


def read_saved_game(path: FilePath) -> SavedGame:
    """As `load`, with what a board stored too. A file that holds only a position is refused."""
    text = read_file(path)
    with prefixed(path):
        if not holds_saved_game(text):
            # If the text is not a board either, reading it as one raises the more helpful error.
            board_readings(text)
            raise NotationError("This is a board, not a saved game. load(path) reads it.")
        board = read_json_object(text, exact_keys=True).get("board")
        return SavedGame(read_game(text, None), board if isinstance(board, dict) else {})


def holds_saved_game(text: str) -> bool:
    """Whether the text is meant as a saved game, rather than as a board."""
    keys = read_json_object(text).keys() if looks_like_json(text) else set()
    return "tableau piles" not in keys and bool({"format", "rules", "start"} & keys)


def read_game(text: str, variant: Variant | None, layout: BoardLayout | None = None) -> Game:
    """As `load`, from text that `as_text` has made plain."""
    if not holds_saved_game(text):
        return Game.from_position(read_board(text, variant, layout=layout))
    game = game_from_data(read_json_object(text))
    if variant not in (None, game.variant):
        raise CastleError(f"This is a saved game of {game.variant}, not of {variant}.")
    return game


def game_text(game: Game, *, board: Mapping[str, object] | None = None) -> str:
    """The contents of a saved game's file."""
    text = json.dumps(game_to_data(game, board=board), indent=2)
    if len(text) >= MAX_BYTES:
        raise CastleError(f"This game is too large to save: the limit is {MAX_BYTES // 10**6} MB.")
    return text + "\n"


def game_to_data(game: Game, *, board: Mapping[str, object] | None = None) -> dict[str, Any]:
    """The game as JSON's values, which docs/reference/saved-games.md describes.

    If `board` is given, even empty, it is stored with the moves that Undo takes back together.
    """
    history = history_of(game)
    with history.lock:
        start, deal, ply, plies = game.start, game.deal, game.ply, history.plies
        present, *others = branches = history.branches()
        leaves, laid_out = history.leaves(), history.laid_out()
        if board is not None and any(groups := history.groups()):
            board = {**board, "groups": groups}
    check_move_count(sum(len(branch.moves) for branch in branches))
    return {
        "format": SAVED_GAME_FORMAT,
        "version": VERSION,
        "rules": rules_to_data(start.variant),
        # The number is stored as text, since many JSON readers round one of 20 digits.
        "deal": None if deal is None else str(deal),
        "start": str(start).splitlines(),
        "moves": _move_lines(present.moves[:ply]),
        "redo": _move_lines(present.moves[ply:plies]),
    } | _unless_empty(
        continuation=_move_lines(present.moves[plies:]),
        notes={str(ply): note for ply, note in present.notes.items()},
        side_lines=[
            {"line": line.parent, "ply": line.ply, "moves": _move_lines(line.moves)}
            | _unless_empty(notes={str(ply): note for ply, note in line.notes.items()})
            for line in others
        ],
        order=[] if laid_out == leaves else [leaves.index(leaf) for leaf in laid_out],
        board=dict(board or {}),
    )


def game_from_data(document: Mapping[str, Any]) -> Game:
    """The reverse of `game_to_data`, for any version. Every move is played again."""
    if (name := document.get("format")) != SAVED_GAME_FORMAT:
        raise NotationError(f'This is not a saved game: its "format" is {quoted(name)}.')
    check_version(document.get("version"), VERSION, "saved game")
    with prefixed("This saved game is damaged"):
        rules = _field(document, "rules", dict)
        required = ("game", "rows", "top_rank", "take_back")
        variant = rules_from_data(
            {name: _field(rules, name, object) for name in required}
            | {"free_cells": _field(rules, "free_cells", object, 0)}
        )
        start = read_board("\n".join(_lines(document, "start")), variant, layout="rows")
        deal = None if document.get("deal") is None else check_deal(document["deal"])
        if deal is not None and deal_position(variant, deal) != start:
            raise NotationError(f"Its starting cards are not those of deal {deal}.")
        played, undone = _moves(document, "moves"), _moves(document, "redo")
        further = _moves(document, "continuation") if "continuation" in document else []
        branches = [Branch(0, 0, played + undone + further, _notes(document))]
        for number, line in enumerate(_field(document, "side_lines", list, []), 1):
            with prefixed(f"Side line {number}"):
                branches.append(_side_line(line))
        check_move_count(sum(len(branch.moves) for branch in branches))
        ply = len(played)
        history = History.from_branches(start, deal, branches, ply, ply + len(undone))
    # The rest holds no move or note, so a file in which it is damaged still opens.
    leaves, order, board = history.leaves(), document.get("order"), document.get("board")
    if isinstance(order, list):
        lines = dict(enumerate(leaves))
        history.tree.order = [lines[n] for n in order if type(n) is int and n in lines]
    match board:
        case {"groups": list(groups)} if all(isinstance(each, list) for each in groups):
            history.regroup(groups)
    if isinstance(board, dict) and "key" in board:
        history.facts = Facts.from_data(board, history.tree.digest())
    return game_with(history)


def _unless_empty(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value}


def _move_lines(moves: Sequence[str]) -> list[str]:
    starts = range(0, len(moves), _MOVES_A_LINE)
    return [" ".join(moves[start : start + _MOVES_A_LINE]) for start in starts]


def _field(document: Mapping[str, Any], name: str, kind: type, default: object = None) -> Any:
    value = document.get(name, document.get(name.replace("_", " "), default))
    if value is None:
        raise NotationError(f'It has no "{name}".')
    if not isinstance(value, kind):
        wanted = "an object" if kind is dict else "a list"
        raise NotationError(f'"{name}" should be {wanted}, not {quoted(value)}.')
    return value


def _lines(document: Mapping[str, Any], name: str) -> list[str]:
    lines: list[str] = _field(document, name, list)
    if not all(isinstance(line, str) for line in lines):
        raise NotationError(f'"{name}" should be a list of lines, not {quoted(lines)}.')
    return lines


def _moves(document: Mapping[str, Any], name: str) -> list[str]:
    return " ".join(_lines(document, name)).split()


def _notes(document: Mapping[str, Any]) -> dict[int, str]:
    notes = _field(document, "notes", dict, {})
    for ply in notes:
        if not re.fullmatch("0|[1-9][0-9]{0,8}", ply):
            raise NotationError(f"A note goes under a number of moves, not under {quoted(ply)}.")
    return {int(ply): note for ply, note in notes.items()}


def _side_line(line: object) -> Branch:
    if not isinstance(line, dict):
        raise NotationError(f"It should be an object, not {quoted(line)}.")
    parent, ply = (whole_number(f'"{name}"', line.get(name), 0) for name in ("line", "ply"))
    return Branch(parent, ply, _moves(line, "moves"), _notes(line))
