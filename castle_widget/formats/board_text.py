"""Boards in the text form of Freecell Solver and PySolFC, however loosely it is kept to."""

from itertools import takewhile

from ..model.errors import InvalidPositionError, NotationError
from ..model.position import Position
from ..model.variants import Variant, row_word
from .board_lines import BoardLine, board_lines
from .piles import ListedPile, build_position, listing, usual_variant, wrong_row_count


def read_board_text(text: str, variant: Variant | None) -> Position:
    lines = board_lines(text)
    headings = [line for line in lines if line.foundations]
    if len(headings) > 1:
        raise NotationError(
            f"Line {headings[0].number} and line {headings[1].number} both give the foundations. "
            "Only one board can be read at a time."
        )
    foundations = headings[0].foundations if headings else ()
    rows = [line for line in lines if line.kind == "row"]
    if not foundations and not any(row.cards for row in rows):
        raise NotationError(
            'This holds no cards. A board has a line of cards for each row, as in "KD 3D JS".'
        )
    variant = variant or usual_variant(_piles(rows), foundations)
    cells = [cell for line in lines for cell in line.free_cells]
    return build_position(variant, _piles(_rows_in_order(lines, variant)), foundations, cells)


def _piles(rows: list[BoardLine]) -> list[ListedPile]:
    return [ListedPile(row.cards, f"line {row.number}") for row in rows]


def _rows_in_order(lines: list[BoardLine], variant: Variant) -> list[BoardLine]:
    rows = [line for line in lines if line.kind == "row"]
    filled = [row for row in rows if row.cards]
    if not filled:
        return [BoardLine(0, "row")] * variant.rows
    if all(row.label is not None for row in filled):
        return _by_label(rows, variant)
    # Among rows with no numbers, a number alone is a title or a heading.
    rows = [row for row in rows if row.cards or row.label is None]
    if len(rows) < variant.rows:
        rows = sorted(rows + _blank_rows(lines, rows, variant))
    for place, row in enumerate(rows, 1):
        if row.label not in (None, place):
            word = row_word(variant)
            raise NotationError(
                f"Line {row.number} starts with {row.label}, but it is {word} {place}. "
                f"Number every {word} or none, and give every card its suit."
            )
    return rows


def _by_label(rows: list[BoardLine], variant: Variant) -> list[BoardLine]:
    """Numbered rows go where their numbers say, and one that is left out is empty."""
    word = row_word(variant)
    labelled: dict[int, BoardLine] = {}
    for row in rows:
        if row.label is None or (not row.cards and row.label > variant.rows):
            continue
        if (earlier := labelled.setdefault(row.label, row)) is not row:
            raise NotationError(
                f"Line {earlier.number} and line {row.number} are both {word} {row.label}."
            )
    first = min(1, *labelled)
    if (needed := max(labelled) + 1 - first) > variant.rows:
        raise wrong_row_count(variant, needed)
    return [labelled.get(first + index, BoardLine(0, "row")) for index in range(variant.rows)]


def _blank_rows(lines: list[BoardLine], rows: list[BoardLine], variant: Variant) -> list[BoardLine]:
    """The blank lines that stand for empty rows, as PySolFC writes them.

    Strays gather at the top and bottom of a file, so the lines between rows are counted first.
    """
    needed = variant.rows - len(rows)
    first, last = lines.index(rows[0]), lines.index(rows[-1])
    between = [line for line in lines[first:last] if line.kind == "blank"]
    if len(between) >= needed:
        sure, doubtful = [], between
    else:
        sure = between
        doubtful = _leading_blanks(lines[:first][::-1]) + _leading_blanks(lines[last + 1 :])
    wanted = needed - len(sure)
    if len(doubtful) < wanted:
        raise wrong_row_count(variant, len(rows) + len(sure) + len(doubtful))
    gaps = {sum(row.number < blank.number for row in rows) for blank in doubtful}
    if len(doubtful) > wanted and len(gaps) > 1:
        word = row_word(variant)
        numbers = listing(sorted(blank.number for blank in doubtful), ", ")
        raise InvalidPositionError(
            f"This board is ambiguous: lines {numbers} are blank, and only {wanted} of them can "
            f'be an empty {word}. Write each empty {word} as a bare ":".'
        )
    return sure + doubtful[:wanted]


def _leading_blanks(lines: list[BoardLine]) -> list[BoardLine]:
    return list(takewhile(lambda line: line.kind == "blank", lines))
