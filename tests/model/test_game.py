import pickle

import pytest

from castle_widget import (
    Card,
    CastleError,
    Game,
    IllegalMoveError,
    InvalidPositionError,
    Position,
    Suit,
)
from castle_widget.model.game import history_of


@pytest.fixture
def game():
    game = Game("beleaguered castle", 99)
    game.play("4-f 7-4")
    return game


def test_play_takes_moves_text_and_iterables_of_either():
    game = Game(deal=99)
    game.play(each for each in [game.legal_moves[0], "7-4, 3-2"])
    assert " ".join(map(str, game.moves)) == "4-f 7-4 3-2"


def test_a_list_with_a_bad_move_names_it_and_changes_nothing(game):
    game.undo()
    before = game.position
    with pytest.raises(IllegalMoveError, match=r"Move 2 of 3 \(1-2\): 6♣ cannot go on 9♠"):
        game.play("3-2 1-2 7-4")
    assert game.position == before
    game.redo()
    assert str(game.moves[-1]) == "7-4"


def test_play_none_says_why(game):
    with pytest.raises(CastleError, match='only when its verdict is "winnable"'):
        game.play(None)


@pytest.mark.parametrize("moves", [7, b"7-4", [None], [["3-2"]]])
def test_play_refuses_what_is_no_move(game, moves):
    with pytest.raises(CastleError, match="A move is a Move or text"):
        game.play(moves)


@pytest.mark.parametrize("n", [3, -1, 1.5, True])
def test_undoing_too_much_is_refused_whole(game, n):
    with pytest.raises(CastleError):
        game.undo(n)
    assert len(game.moves) == 2


def test_restart_can_be_redone_until_another_move_is_played(game):
    game.restart()
    assert game.position == game.start
    game.redo(2)
    game.undo()
    game.play("3-2")
    with pytest.raises(CastleError, match="There is no move to redo"):
        game.redo()


def test_new_deal_keeps_the_rules_unless_told_and_a_bad_one_keeps_the_game(game):
    with pytest.raises(CastleError):
        game.new_deal(0, "citadel")
    assert (game.variant.name, game.deal, len(game.moves)) == ("Beleaguered Castle", 99, 2)
    game.new_deal(5, "citadel")
    game.new_deal("ms6")
    assert (game.start, game.deal, game.moves) == (Game("citadel", 6).start, "ms6", ())


def test_a_game_from_a_position_has_no_deal(game):
    other = Game.from_position(game.position)
    assert (other.deal, other.start, other.moves) == (None, game.position, ())


def test_listeners_hear_each_change_once_and_stay_behind(game):
    heard = []
    unsubscribe = history_of(game).observe(lambda _: heard.append(len(game.moves)))
    game.play("3-2 7-3")
    game.copy().undo()
    pickle.loads(pickle.dumps(game)).undo()
    game.undo(3)
    unsubscribe()
    game.redo()
    assert heard == [4, 1]


def test_a_listener_that_raises_does_not_silence_the_others(game):
    heard = []
    history_of(game).observe(lambda _: 1 / 0)
    history_of(game).observe(lambda _: heard.append(len(game.moves)))
    with pytest.raises(ZeroDivisionError):
        game.undo()
    assert heard == [1]


def test_cards_are_frozen_values():
    card = Card(10, Suit.DIAMONDS)
    assert (card, str(card), card.label) == (pickle.loads(pickle.dumps(card)), "TD", "10♦")
    with pytest.raises(AttributeError):
        card.rank = 3
    with pytest.raises(CastleError, match="from 1 to 13"):
        Card(14, "D")


def test_cards_sort_by_rank_and_then_suit():
    cards = [Card(13, "C"), Card(2, "D"), Card(10, "H"), Card(2, "S")]
    assert [*map(str, sorted(cards))] == ["2S", "2D", "TH", "KC"]
    assert Card(2, "S") >= Card(2, "S") > Card(1, "D")
    with pytest.raises(TypeError):
        sorted([Card(2, "S"), 3])


def test_a_position_as_an_array():
    np = pytest.importorskip("numpy")
    start = Game("siegecraft", 99).start
    before, after = np.asarray(start), np.asarray(start.after("1-c"))
    assert (before.shape, after.shape, before.dtype) == ((13, 52), (13, 52), np.int8)
    assert before[0, :7].tolist() == [55, 15, 45, 32, 44, 24, 0]
    assert (after[8:, 0].tolist(), after[0, 5], np.count_nonzero(after)) == (
        [4, 5, 6, 7, 24],
        0,
        52,
    )
    assert np.asarray([start, start], dtype=float).shape == (2, 13, 52)


def test_a_position_is_always_valid(game):
    rows = [list(row) for row in game.start.rows]
    rows[0][0] = Card(4, "S")
    with pytest.raises(InvalidPositionError, match=r"Too many: 4S\. Missing: KD"):
        Position(game.variant, rows, [1] * 4)
    with pytest.raises(AttributeError):
        game.start.rows = ()
