"""Saved games: versioned JSON with the rules, the starting cards, the moves and the redo tail."""

import json
from collections.abc import Sequence
from typing import Any

from ..model.deals import check_deal, deal_position
from ..model.errors import CastleError, NotationError, quoted
from ..model.game import Game, restore_game, timeline_of
from ..model.moves import Move
from ..model.variants import Variant, as_variant
from .atomic import write_atomically
from .boards import SAVED_GAME_FORMAT, read_board
from .disk import FilePath, naming_file, read_file
from .json_text import looks_like_json, read_json_object
from .text import check_move_count
from .versions import check_version

VERSION = 1
_MOVES_A_LINE = 16


def save(game: Game, path: FilePath) -> None:
    """Write the game to a file. If that fails, an earlier save is left as it was."""
    if not isinstance(game, Game):
        raise CastleError(
            f"save(game, path) needs a Game, not {quoted(game)}. For a board, pass board.game; "
            "for a position, Game.from_position(position)."
        )
    write_atomically(path, _game_text(game))


def load(path: FilePath, variant: Variant | str | None = None) -> Game:
    """The game in a saved file, or a new one from any board file that `read_board` takes.

    `variant` gives the rules for a board. A saved game has its own, and they must agree.
    """
    rules = None if variant is None else as_variant(variant)
    text = read_file(path)
    with naming_file(path):
        return read_game(text, rules)


def read_game(text: str, variant: Variant | None) -> Game:
    """As `load`, from text that `as_text` has made plain."""
    document = read_json_object(text) if looks_like_json(text) else {}
    if "tableau piles" in document or not {"format", "rules", "start"} & document.keys():
        return Game.from_position(read_board(text, variant))
    _check_format(document)
    try:
        game = _restore(document)
    except CastleError as error:
        raise type(error)(f"This saved game is damaged. {error}") from None
    if variant not in (None, game.variant):
        raise CastleError(f"This is a saved game of {game.variant}, not of {variant}.")
    return game


def rules_as_json(variant: Variant) -> dict[str, object]:
    """The rules under the names that every stored format gives them."""
    return {
        "game": variant.name,
        "rows": variant.rows,
        "top_rank": variant.top_rank,
        "take_back": variant.take_back,
    }


def _game_text(game: Game) -> str:
    timeline = timeline_of(game)
    with timeline.lock:
        start, deal, moves, ply = game.start, game.deal, timeline.moves.copy(), timeline.ply
    check_move_count(len(moves))
    document = {
        "format": SAVED_GAME_FORMAT,
        "version": VERSION,
        "rules": rules_as_json(start.variant),
        # As text, since many JSON readers round a 20-digit number.
        "deal": None if deal is None else str(deal),
        "start": str(start).splitlines(),
        "moves": _move_lines(moves[:ply]),
        "redo": _move_lines(moves[ply:]),
    }
    return json.dumps(document, indent=2) + "\n"


def _move_lines(moves: Sequence[Move]) -> list[str]:
    starts = range(0, len(moves), _MOVES_A_LINE)
    return [" ".join(map(str, moves[start : start + _MOVES_A_LINE])) for start in starts]


def _check_format(document: dict[str, object]) -> None:
    if (name := document.get("format")) != SAVED_GAME_FORMAT:
        raise NotationError(f'This is not a saved game: its "format" is {quoted(name)}.')
    check_version(document.get("version"), VERSION, "saved game")


def _restore(document: dict[str, object]) -> Game:
    rules = _field(document, "rules")
    if not isinstance(rules, dict):
        raise NotationError(f'"rules" should be an object, not {quoted(rules)}.')
    variant = Variant(
        name=_field(rules, "game"),
        rows=_field(rules, "rows"),
        top_rank=_field(rules, "top_rank"),
        take_back=_field(rules, "take_back"),
    )
    start = read_board(_text_field(document, "start"), variant)
    deal = None if document.get("deal") is None else check_deal(document["deal"])
    if deal is not None and deal_position(variant, deal) != start:
        raise NotationError(f"Its starting cards are not those of deal {deal}.")
    played, undone = (_text_field(document, name).split() for name in ("moves", "redo"))
    check_move_count(len(played) + len(undone))
    return restore_game(start, deal, [*played, *undone], len(played))


def _field(document: dict[str, Any], name: str) -> Any:
    key = name.replace("_", " ")
    if key not in document:
        raise NotationError(f'It has no "{name}".')
    return document[key]


def _text_field(document: dict[str, object], name: str) -> str:
    lines = _field(document, name)
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise NotationError(f'"{name}" should be a list of lines, not {quoted(lines)}.')
    return "\n".join(lines)
