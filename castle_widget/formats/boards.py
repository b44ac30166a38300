"""`read_board`, which tells the board formats apart and works out how a text is laid out."""

from collections.abc import Iterable, Sequence
from typing import Literal

from ..model.cards import KING, SUITS, Card
from ..model.errors import CastleError, NotationError, quoted
from ..model.position import Position
from ..model.variants import Variant, as_variant, pack_of, row_word
from .board_lines import BoardLine, board_lines
from .json_text import looks_like_json, read_json_object
from .layouts import READERS, column_heading, listed_pile
from .piles import FREE_CELL_ADVICE, Reading, build_reading, usual_variant
from .solvitaire import read_solvitaire
from .text import MAX_BOARD_CHARACTERS, card_text, plain_line, warn

SAVED_GAME_FORMAT = "castle-widget game"
LAYOUTS = tuple(READERS)

BoardLayout = Literal["rows", "columns", "wings"]
Board = str | bytes | Sequence[str | Iterable[Card | str]]

_LOOKS = {"columns": "columns that hang downwards", "wings": "the table's two wings"}


def read_board(
    text: Board, variant: Variant | str | None = None, *, layout: BoardLayout | None = None
) -> Position:
    """Read a position from board text, from Solvitaire's JSON, or from a list of rows.

    Args:
        text: The board itself, as text, as the bytes of a file, or as a list with the cards of each
            row. To read a file by its name, use `load`.
        variant: The game, since a board carries no rules. By default three decks mean Castle Mount,
            and one deck means Beleaguered Castle.
        layout: "rows" if each line is a pile, "columns" if the piles hang downwards, or "wings" if
            the text looks like the table. By default it is worked out, and an error or a warning
            says so if the text could be in two of them.

    Returns:
        The position.

    Raises:
        NotationError: The text cannot be read. The message names the line.
        InvalidPositionError: The cards are not those of the game.
    """
    readings, refusal = _readings(text, variant, check_layout(layout))
    if refusal:
        raise refusal
    chosen, *others = readings
    for other in others:
        warn(
            "This board was read with one pile on each line, but "
            f'it could be {_LOOKS[other.layout]}. Give layout="rows" or layout="{other.layout}".'
        )
    for doubt in chosen.doubts:
        warn(doubt)
    return chosen.position


def board_readings(text: Board, variant: Variant | str | None = None) -> list[Reading]:
    """What the text may mean, likeliest first, for someone who can be asked to choose."""
    return _readings(text, variant, None)[0]


def check_layout(layout: object) -> str | None:
    """The layout that was asked for, or None. Anything else is refused."""
    if layout is None or (isinstance(layout, str) and layout in LAYOUTS):
        return layout
    raise CastleError(f'A layout is "rows", "columns" or "wings", not {quoted(layout)}.')


def _readings(
    board: Board, variant: Variant | str | None, layout: str | None
) -> tuple[list[Reading], CastleError | None]:
    """The possible readings, and why the first may not simply be taken, if it may not."""
    rules = None if variant is None else as_variant(variant)
    if isinstance(board, list | tuple):
        board, layout = "".join(map(_line_of, board)), layout or "rows"
    text = card_text(board)
    if len(text) > MAX_BOARD_CHARACTERS:
        raise NotationError(
            f"This is too long for a board: the limit is {MAX_BOARD_CHARACTERS:,} characters."
        )
    if looks_like_json(text):
        document = read_json_object(text)
        if document.get("format") == SAVED_GAME_FORMAT:
            raise NotationError("This is a saved game, not a board: read it with load(path).")
        return [read_solvitaire(document, rules)], None
    lines = board_lines(text)
    _check_is_one_board(lines)
    game = rules or _usual_variant(lines)
    found: dict[Position, Reading] = {}
    errors: dict[str, CastleError] = {}
    for name in [layout] if layout else LAYOUTS:
        try:
            reading = _read_as(name, lines, game, guessed=rules is None)
            found.setdefault(reading.position, reading)
        except CastleError as error:
            errors[name] = error
    if not found:
        fault = errors[layout or _apparent_layout(lines, game)]
        raise type(fault)(f"{fault}{_unread_line(lines) if _lacks_cards(lines, game) else ''}")
    return (list(found.values()), None) if layout else _weigh(list(found.values()), lines, errors)


def _line_of(row: object) -> str:
    """One row of a board that was given as a list, as a line of board text."""
    if isinstance(row, str):
        return (row.rstrip() or ":") + "\n"
    if isinstance(row, list | tuple) and all(isinstance(card, Card | str) for card in row):
        return " ".join([":", *(str(card) or "-" for card in row)]) + "\n"
    raise NotationError(f"A row is text or a list of cards, not {quoted(row)}.")


def _check_is_one_board(lines: list[BoardLine]) -> None:
    for what, given in (
        ("foundations", [line.number for line in lines if line.foundations]),
        ("free cells", [line.number for line in lines if line.free_cells]),
    ):
        if len(given) > 1:
            raise NotationError(
                f"Line {given[0]} and line {given[1]} both give the {what}. "
                "Only one board can be read at a time."
            )
    if not any(line.cards or line.foundations for line in lines):
        raise NotationError(
            f"This holds no cards.{_unread_line(lines)} A board has a line of cards for each "
            'row, as in "KD 3D JS".'
        )


def _unread_line(lines: list[BoardLine]) -> str:
    """A sentence that names the line that was most likely passed over by mistake, if any was.

    That is a line with a card that is found nowhere else. Failing that it is the one with the most
    words, since a title has few.
    """
    read = set(_cards_in_play(lines))

    def words(line: BoardLine) -> list[str]:
        return (plain_line(line.text) or "").split()

    def likelihood(line: BoardLine) -> tuple[bool, int]:
        return any(slot.card and slot.card not in read for slot in line.slots()), len(words(line))

    unread = [line for line in lines if line.kind == "other" and any(map(str.isalpha, line.text))]
    if not unread:
        return ""
    line = max(unread, key=likelihood)
    sentence = (
        f" Line {line.number}, which starts with {quoted(words(line)[0])}, was not read as cards."
    )
    if "cell" in line.text.lower() and any(slot.card for slot in line.slots()):
        sentence += (
            ' Write the free cells on one line, with "-" for an empty one: "Freecells: - 6D".'
        )
    return sentence


def _cards_in_play(lines: list[BoardLine]) -> list[Card]:
    """The cards that were read in the rows and the free cells."""
    in_cells = [card for line in lines for cell in line.free_cells for card in cell.cards]
    return [card for line in lines for card in line.cards] + in_cells


def _usual_variant(lines: list[BoardLine]) -> Variant:
    foundations = [each for line in lines for each in line.foundations]
    return usual_variant([*map(listed_pile, lines)], foundations)


def _lacks_cards(lines: list[BoardLine], variant: Variant) -> bool:
    """Whether fewer cards were read than the game has."""
    home = sum(each.height for line in lines for each in line.foundations)
    aces = len(SUITS) * variant.decks if variant.aces_start_up else 0
    return len(_cards_in_play(lines)) + (home or aces) < pack_of(variant).total()


def _read_as(layout: str, lines: list[BoardLine], variant: Variant, *, guessed: bool) -> Reading:
    rows, among_rows = READERS[layout](lines, variant)
    foundations = [each for line in lines for each in line.foundations] or among_rows
    cells = [cell for line in lines for cell in line.free_cells]
    reading = build_reading(layout, variant, rows, foundations, cells)
    if cells and guessed:
        doubt = f"This board shows free cells, but was read as {variant}, which has none."
        return reading._replace(doubts=(*reading.doubts, f"{doubt} {FREE_CELL_ADVICE}"))
    return reading


def _apparent_layout(lines: list[BoardLine], variant: Variant) -> str:
    """The layout whose complaint is most likely to help, for a text that none can read."""
    filled = [line for line in lines if line.cards]
    as_wide_as_the_table = len(filled) < variant.rows == len(filled[0].cards) if filled else False
    if _is_headed(lines, variant) or (as_wide_as_the_table and _is_full_size(variant)):
        return "columns"
    return "rows"


def _weigh(
    readings: list[Reading], lines: list[BoardLine], errors: dict[str, CastleError]
) -> tuple[list[Reading], CastleError | None]:
    """Choose among the layouts in which a text can be read, when the user has named none.

    The result is the readings that remain possible, likeliest first, and an error if it would be a
    guess to take the first. Rows are the usual layout, so they are preferred unless the text has a
    heading of columns, or makes a fresh deal only in another layout.
    """
    first, variant = readings[0], readings[0].position.variant
    rivals = [reading for reading in readings if reading.layout != "rows"]
    dealt = [reading for reading in rivals if _looks_dealt(reading.position)]
    if _is_headed(lines, variant):
        if rivals and rivals[0].layout == "columns":
            return rivals[:1], None
        if first.layout == "rows" and "columns" in errors:
            doubt = f"This board is headed like columns, but was read as rows. {errors['columns']}"
            return [first._replace(doubts=(*first.doubts, doubt))], None
    if first.layout != "rows":
        if first in dealt and first.layout == "columns" and _is_full_size(variant):
            return [first], None
        otherwise = "" if first in dealt else f" Otherwise: {errors['rows']}"
        return rivals, type(errors["rows"])(_advice(first) + otherwise)
    rows = [line for line in lines if line.kind == "row"]
    if dealt and not _looks_dealt(first.position):
        if len(rows) < variant.rows and _is_full_size(variant):
            return [dealt[0], first], NotationError(
                f"{_advice(dealt[0])} If each line is one {row_word(variant)} and the rest are "
                'empty, give layout="rows".'
            )
        return [first, dealt[0]], None
    if len(rows) >= variant.rows and all(line.marked for line in rows if line.cards):
        return [first], None
    if _looks_dealt(first.position):
        return [first, *dealt], None
    # Another layout may fit the text's shape, and fail only for want of marks in its gaps.
    filled = [line for line in rows if line.cards]
    fits = {
        "columns": bool(filled) and len(filled[0].cards) == variant.rows,
        "wings": 2 * sum(len(line.cards) for line in filled) > pack_of(variant).total(),
    }
    doubts = (
        f'This board was read as rows. If it shows {_LOOKS[name]}, give layout="{name}". {error}'
        for name, error in errors.items()
        if fits[name] and isinstance(error, NotationError)
    )
    return [first._replace(doubts=(*first.doubts, *doubts)), *rivals], None


def _advice(reading: Reading) -> str:
    return f'This board looks like {_LOOKS[reading.layout]}: if so, give layout="{reading.layout}".'


def _is_headed(lines: list[BoardLine], variant: Variant) -> bool:
    """Whether a heading shows columns. A spreadsheet of rows has one too, but numbers its rows."""
    numbered = sum(line.label is not None for line in lines if line.cards)
    return numbered != variant.rows and column_heading(lines, variant) is not None


def _looks_dealt(position: Position) -> bool:
    """Whether the rows are as even as dealing leaves them, with nothing but Aces home."""
    lengths = [len(row) for row in position.rows]
    even = lengths == sorted(lengths, reverse=True) and lengths[0] - lengths[-1] <= 1
    return even and set(position.heights) in ({0}, {1})


def _is_full_size(variant: Variant) -> bool:
    """In a small game, rows can take the shape of another layout by chance."""
    return variant.top_rank == KING and variant.rows == Variant.named(variant.name).rows
