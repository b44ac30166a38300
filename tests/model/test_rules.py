import re

import pytest

from castle_widget import CastleError, Game, IllegalMoveError, Move, NotationError
from tests.positions import layout

CASTLE = layout("beleaguered castle", "KC 9C", "JC QH", "QC KH TC", "")
MOUNT = layout("castle mount", "KH QC JC", "KC", "KC QC", "QH", "KH", "")


def texts(moves):
    return sorted(map(str, moves))


def test_legal_moves_list_each_choice_that_matters():
    assert texts(CASTLE.legal_moves) == ["1-3", "1-4", "1-f", "2-4", "2-f", "3-4"]


def test_castle_mount_lists_runs_and_taking_back_but_no_move_between_foundations():
    moves = texts(MOUNT.legal_moves)
    assert {"1-2x2", "1-5x2", "1-6x2", "1-3", "3-6x2", "f2-3", "f4-6", "f5-6"} <= set(moves)
    assert "1-6x3" not in moves
    assert not [move for move in moves if re.fullmatch(r"f\d+-f\d*|\d+-f\d+", move)]


@pytest.mark.parametrize(
    ("position", "move", "message"),
    [
        (CASTLE, "1-2", "9♣ cannot go on Q♥ in row 2: it needs a 10 or an empty row."),
        (CASTLE, "3-f", "10♣ cannot go to a foundation: they build up by suit, and clubs need 9♣"),
        (CASTLE, "1-f2", "9♣ cannot go on foundation 2: it is for spades."),
        (CASTLE, "1-1", "9♣ is already in row 1."),
        (CASTLE, "4-1", "There is no card to move: row 4 is empty."),
        (CASTLE, "1-5", "There is no row 5: the last is row 4."),
        (CASTLE, "0-1", "There is no row 0"),
        (CASTLE, "1-f5", "There is no foundation 5: the last is foundation 4."),
        (CASTLE, "1-4x2", "Only one card moves at a time"),
        (CASTLE, "f1-1", "8♣ cannot leave its foundation: these rules do not allow taking back."),
        (CASTLE, "KC-4", "K♣ is not a free card: it is covered in row 1."),
        (CASTLE, "9C-KH", "K♥ is not a free card: it is covered in row 3."),
        (MOUNT, "2-1", "a King goes only into an empty column or onto its foundation."),
        (MOUNT, "1-6x3", "K♥ and Q♣ cannot move together: only a descending run in one suit"),
        (MOUNT, "1-6x4", "4 cards cannot move: column 1 holds only 3."),
        (MOUNT, "1-fx2", "Only single cards go to a foundation."),
        (MOUNT, "1-2", "The run from Q♣ can: 1-2x2."),
    ],
)
def test_a_refusal_names_the_rule(position, move, message):
    with pytest.raises(IllegalMoveError, match=re.escape(message)):
        position.after(move)


@pytest.mark.parametrize(
    ("position", "spelling", "move"),
    [
        (CASTLE, "9C-TC", "1-3"),
        (CASTLE, "9♣\ufe0f-10♣", "1-3"),
        (CASTLE, "9c-F", "1-f"),
        (CASTLE, "9c-8c", "1-f"),
        (CASTLE, "1-f1", "1-f"),
        (CASTLE, " 1 -> 3 ", "1-3"),
        (CASTLE, "1-3x1", "1-3"),
        (MOUNT, "QC-2x2", "1-2x2"),
        (MOUNT, "1-QH", "1-4"),
    ],
)
def test_other_spellings(position, spelling, move):
    game = Game.from_position(position)
    game.play(spelling)
    assert [str(each) for each in game.moves] == [move]


def test_a_card_that_could_mean_two_moves_lists_them():
    with pytest.raises(NotationError, match="could mean 1-2x2 or 3-2"):
        MOUNT.after("QC-2")


def test_a_later_foundation_can_be_named_and_cards_can_cross_between_foundations():
    game = Game.from_position(layout("castle mount", "KC", "KC", "KC"))
    game.play("1-f2 f2-f")
    assert [str(move) for move in game.moves] == ["1-f2", "f2-f1"]
    assert [len(pile) for pile in game.position.foundations[:3]] == [13, 12, 12]


def test_a_move_between_foundations_does_not_keep_a_game_going():
    # No foundation shows a 3 to go on the free 4, and the 4's own foundation lacks its 3.
    position = layout("castle mount", "5C 3H 5H 4H", top_rank=5)
    assert position.status == "stuck"
    assert position.after("f2-f3").key() == position.key()


@pytest.mark.parametrize("text", ["74", "7-", "-4", "f-4", "7-4x0", "7-4-3", "1X-3", "７-４"])
def test_text_that_is_no_move_is_refused(text):
    with pytest.raises(NotationError):
        CASTLE.after(text)


def test_moves_are_values():
    assert Move(("row", 1), ("foundation", 1)) in CASTLE.legal_moves
    with pytest.raises(CastleError, match="A pile is a kind and a number"):
        Move(1, 2)


def test_deal_18_is_stuck_and_deal_3_is_not():
    assert (Game(deal=18).status, Game(deal=3).status) == ("stuck", "playing")
