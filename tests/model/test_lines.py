"""Listing moves as users give them."""

from itertools import cycle

import pytest

from castle_widget import CastleError, Game


def test_an_endless_line_is_refused_and_nothing_is_played():
    game = Game(deal=99)
    with pytest.raises(CastleError, match="the most is 1,000,000"):
        game.play(cycle(game.legal_moves))
    assert not game.moves
