import pytest

from castle_widget import Game, IllegalMoveError
from castle_widget.model.shortcuts import finishing_moves, safe_moves, sequence_moves
from tests.positions import layout

CLUBS = ["QC", "JC", "TC", "9C", "8C", "7C", "6C", "5C", "4C"]


def after(position, moves):
    game = Game.from_position(position)
    game.play(moves)
    return game.position


def test_only_cards_within_two_of_the_lowest_foundation_are_safe():
    position = layout("citadel", "2C 3C 4C 5C", "5H 4H 3H", top_rank=5)
    assert [str(move) for move in safe_moves(position)] == ["2-f"]


def test_a_card_is_not_safe_while_a_twin_foundation_lags():
    assert safe_moves(layout("castle mount", "3C 4C 4C", "3C 4C", top_rank=4)) == ()


def test_the_finish_is_offered_only_when_playing_up_wins():
    position = layout("citadel", "KC QH", "KH QC")
    assert after(position, finishing_moves(position)).status == "won"
    assert finishing_moves(layout("citadel", "QC KC", "")) is None


@pytest.mark.parametrize(
    ("cards", "empty_rows", "moves"),
    [(1, 0, 1), (2, 1, 3), (3, 2, 5), (4, 2, 9), (4, 3, 7), (8, 3, 27)],
)
def test_a_sequence_moves_by_way_of_the_empty_rows(cards, empty_rows, moves):
    position = layout("citadel", " ".join(CLUBS[:cards]), "KC", *[""] * empty_rows)
    line = sequence_moves(position, 1, 2, cards)
    assert after(position, line).rows[1] == position.rows[1] + position.rows[0]
    assert len(line) == moves


@pytest.mark.parametrize(
    ("rows", "target", "message"),
    [
        (["QC JC TC", "KC", ""], 2, "takes 2 empty rows, and there is 1"),
        (["QC JC TC", "KC", ""], 3, "takes 2 other empty rows, and there are none"),
        (["JC QC TC", "KC", "", ""], 2, "not in sequence"),
        (["JC TC 9C", "QC KC", "", ""], 2, "J♣ cannot go on K♣"),
    ],
)
def test_a_sequence_that_cannot_move_says_why(rows, target, message):
    with pytest.raises(IllegalMoveError, match=message):
        sequence_moves(layout("citadel", *rows), 1, target, 3)


def test_runs_within_a_sequence_move_whole():
    position = layout("castle mount", "QC JC TH 9H", "KC", "", "JH QH KH")
    assert [str(move) for move in sequence_moves(position, 1, 2, 4)] == ["1-3x2", "1-2x2", "3-2x2"]
