import re
from itertools import pairwise

import pytest

from castle_widget import Game, Variant, solve
from castle_widget.coach.narration import chapters, describe_line, positions_along
from castle_widget.model.cards import rank_name
from tests.positions import layout


def test_every_kind_of_move_in_words():
    game = Game.from_position(layout("castle mount", "4C 3C", "5H", "5C", "", top_rank=5))
    game.play("1-2x2 2-f f4-1")
    assert describe_line(game.start, game.moves) == [
        "4♣–3♣ run from column 1 onto 5♥ in column 2",
        "3♣ from column 2 to a foundation",
        "5♠ back from foundation 4 into empty column 1",
    ]


@pytest.mark.parametrize(
    "variant",
    ["beleaguered castle", "streets and alleys", Variant.named("castle mount").replace(top_rank=7)],
    ids=str,
)
def test_chapters_cover_the_line_and_their_titles_are_true(variant):
    titles = []
    for deal in range(1, 11):
        start = Game(variant, deal).position
        if (moves := solve(start).moves) is None:
            continue
        positions, found = positions_along(start, moves), chapters(start, moves)
        assert (found[0].start, found[-1].stop) == (0, len(moves))
        assert all(one.start < one.stop == other.start for one, other in pairwise(found))
        for title, first, stop, after in found:
            assert after == positions[stop]
            for numbers in re.findall(r"Empty \w+ ([^;]+)", title):
                for row in map(int, re.findall(r"\d+", numbers)):
                    assert positions[first].rows[row - 1] and not after.rows[row - 1]
            tops = {
                (p[-1].suit.name.lower(), rank_name(p[-1].rank)) for p in after.foundations if p
            }
            assert set(re.findall(r"(\w+s) to (\w+)", title)) <= tops
            titles.append(title)
    assert any(title.startswith("Empty") for title in titles)


def test_no_moves_make_no_chapters():
    assert chapters(Game(deal=99).position, ()) == ()
