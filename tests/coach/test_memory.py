from castle_widget import Game
from castle_widget.coach.memory import KnownLines
from castle_widget.model.lines import replay
from tests.positions import layout

START = layout("citadel", "3C 4C", "5C", "", top_rank=5)


def moves(text):
    return replay(START, text).moves


def test_the_shorter_line_is_kept_and_circles_are_cut():
    lines = KnownLines()
    lines.add_line(START, moves("1-3 3-2 2-3 3-2 1-f 2-f 2-f"))
    assert len(lines.line(START)) == 5
    assert [lines.verdict(START, left) for left in (4, 5)] == ["unknown", "winnable"]
    lines.add_line(START, moves("1-2 1-f 2-f 2-f"))
    lines.add_line(START, moves("1-3 3-2 1-f 2-f 2-f"))
    assert lines.line(START) == moves("1-2 1-f 2-f 2-f")


def test_a_loss_within_a_limit_says_nothing_of_a_longer_one():
    lines = KnownLines()
    lines.add_loss(START, 3)
    assert [lines.verdict(START, left) for left in (2, 3, 4, None)] == [
        *["unwinnable"] * 2,
        *["unknown"] * 2,
    ]


def test_a_goal_that_names_a_row_tells_the_rows_apart():
    lines = KnownLines(lambda position: not position.rows[1], pile_order_matters=True)
    lines.add_line(START, moves("2-3"))
    assert lines.line(START) == moves("2-3")
    assert lines.verdict(layout("citadel", "5C", "3C 4C", "", top_rank=5)) == "unknown"


def test_a_stuck_position_is_lost():
    assert KnownLines().verdict(Game(deal=18).position) == "unwinnable"
