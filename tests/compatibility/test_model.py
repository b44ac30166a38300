"""Games and positions pickled by release 0.1.0 open whole."""

import pickle
from pathlib import Path

from castle_widget import Card, Game, Variant

STORED = pickle.loads((Path(__file__).parent / "samples/model_0.1.0.pickle").read_bytes())


def test_a_pickled_game_keeps_its_rules_moves_and_redo_tail():
    game = STORED["game"].copy()
    rules = Variant.named("castle mount").replace(top_rank=6, rows=9)
    assert (game.variant, game.deal, game.start) == (rules, 2, Game(rules, 2).start)
    assert len(game.moves) == 8
    game.redo(4)
    assert (
        " ".join(map(str, game.moves)) == "6-3 f10-7 f12-4 1-3 3-8 1-2 f1-2 8-9x2 f2-8 6-5 6-3 8-f"
    )


def test_pickled_values_equal_and_hash_like_new_ones():
    game = Game(deal=99)
    game.play("4-f 7-4")
    new = {
        "position": game.position,
        "moves": game.moves,
        "variant": Variant.named("citadel").replace(take_back=True),
        "card": Card(10, "D"),
    }
    for name, value in new.items():
        assert (STORED[name], hash(STORED[name]), repr(STORED[name])) == (
            value,
            hash(value),
            repr(value),
        )
    assert STORED["position"].legal_moves == game.legal_moves
    assert (STORED["variant"].free_cells, STORED["position"].free_cells) == (0, ())
