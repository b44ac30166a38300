from castle_widget import Game
from castle_widget.coach.narration import describe_line
from tests.positions import layout


def test_every_kind_of_move_in_words():
    game = Game.from_position(layout("castle mount", "4C 3C", "5H", "5C", "", top_rank=5))
    game.play("1-2x2 2-f f4-1")
    assert describe_line(game.start, game.moves) == [
        "4♣–3♣ run from column 1 onto 5♥ in column 2",
        "3♣ from column 2 to a foundation",
        "5♠ back from foundation 4 into empty column 1",
    ]


def test_moves_to_and_from_a_free_cell_in_words():
    game = Game.from_position(layout("siegecraft", "3C 4C", top_rank=4))
    game.play("1-c 1-f c1-f")
    assert describe_line(game.start, game.moves)[::2] == [
        "4♣ from row 1 into free cell 1",
        "4♣ from free cell 1 to its foundation",
    ]
