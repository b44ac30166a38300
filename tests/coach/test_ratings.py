import re

import pytest

from castle_widget import CastleError, Game, rate_moves
from castle_widget.coach import memory
from tests.coach.small_games import SMALL_RULES, endings, greedy_game, true_verdict, wandered_games
from tests.oracle import fewest_moves
from tests.positions import layout


@pytest.mark.parametrize("variant", SMALL_RULES, ids=str)
def test_ratings_agree_with_unpruned_search(variant):
    seen = set()
    for game in wandered_games(variant, 40, moves=4):
        expected = {move: true_verdict(game.position.after(move)) for move in game.legal_moves}
        ratings = rate_moves(game)
        assert ratings == expected
        assert tuple(ratings) == game.legal_moves
        seen.update(ratings.values())
    assert seen == {"winnable", "unwinnable"}


def check_lengths(variant, count, cards):
    """Follow winning moves through each game, so that what one position proves serves the next."""
    checked = 0
    for game in endings(variant, count, cards):
        for _ in range(2):
            fewest = [fewest_moves(game.position.after(move)) for move in game.legal_moves]
            lengths = [None if each is None else each + 1 for each in fewest]
            # A small limit leaves lengths unproved, which must then not be called shortest.
            for limits in {}, {"shortest": True, "nodes": 5}, {"shortest": True}:
                records = rate_moves(game, **limits).records
                for record, length in zip(records, lengths, strict=True):
                    assert (record["length"] is None) == (length is None)
                    assert (record["length"] or 0) >= (length or 0)
                    assert record["length"] == length or not record["optimal"]
            assert [each["optimal"] for each in records] == [bool(each) for each in lengths]
            if not (winning := [record["move"] for record in records if record["length"]]):
                break
            checked += len(winning)
            game.play(winning[-1])
    return checked


@pytest.mark.parametrize("variant", SMALL_RULES, ids=str)
def test_lengths_agree_with_unpruned_search(variant):
    assert check_lengths(variant, 2, cards=6)


@pytest.mark.slow
@pytest.mark.parametrize("variant", SMALL_RULES, ids=str)
def test_lengths_agree_with_unpruned_search_on_many_games(variant):
    assert check_lengths(variant, 4 if variant.take_back else 20, cards=8) > 4


def test_a_memory_that_keeps_filling_gives_no_wrong_length(monkeypatch):
    games = wandered_games(SMALL_RULES[0], 10)
    expected = [rate_moves(game.position, shortest=True).records for game in games]
    monkeypatch.setattr(memory, "MOST_POSITIONS", 30)
    for game, right in zip(games, expected, strict=True):
        for record, exact in zip(rate_moves(game, shortest=True).records, right, strict=True):
            assert (record["length"] is None) == (exact["length"] is None)
            assert record["length"] == exact["length"] or not record["optimal"]


def test_a_cell_lists_wins_shortest_first_and_says_which_are_proved():
    game = Game(deal=99)
    assert "wins in 77<" not in rate_moves(game)._repr_html_()
    ratings = rate_moves(game, shortest=True, nodes=300_000)
    shown = re.findall(r"wins in (\d+)( or fewer)?<", ratings._repr_html_())
    assert shown[0] == ("77", "")
    assert [int(length) for length, _ in shown] == sorted(
        record["length"] for record in ratings.records
    )
    assert sum(not doubt for _, doubt in shown) == sum(each["optimal"] for each in ratings.records)


def test_one_proof_rates_every_move_of_a_lost_position(solver):
    assert set(rate_moves(Game(deal=3).position).values()) == {"unwinnable"}
    assert len(solver.searched) == 1


def test_a_spent_budget_is_unknown():
    assert set(rate_moves(Game(deal=99), nodes=1).values()) == {"unknown"}


def test_no_search_is_given_more_than_the_whole_budget(solver):
    solver.too_hard = lambda position: True
    rate_moves(Game(deal=99), seconds=2)
    assert 1 < max(budget.seconds for budget in solver.budgets) <= 2


def test_a_cell_shows_a_table_with_the_winning_moves_first():
    game = greedy_game()
    game.undo()
    html = rate_moves(game)._repr_html_()
    assert html.count("<code>") == len(game.legal_moves)
    assert html.rindex("✓ wins in") < html.index("✗ unwinnable")
    assert "the game is stuck" in rate_moves(Game(deal=18))._repr_html_()


def test_a_rating_is_looked_up_by_any_spelling_of_its_move():
    ratings = rate_moves(Game(deal=488))
    move = next(move for move in ratings if str(move) == "6-f")
    assert ratings["6-f"] is ratings[f" 6-F{move.target.number}"] is ratings[move]
    assert "6-f" in ratings and "1-1" not in ratings and ratings.get(7) is None
    with pytest.raises(KeyError, match="There is no row 9"):
        ratings["9-1"]


def test_a_twin_foundation_has_the_rating_of_the_first():
    ratings = rate_moves(layout("castle mount", "3C", "3C", top_rank=3))
    assert ratings["1-f3"] is ratings["1-f"]


def test_records_have_each_move_with_its_verdict():
    game = greedy_game()
    game.undo()
    records = rate_moves(game).records
    assert [record["move"] for record in records] == list(map(str, game.legal_moves))
    assert {
        "move": "7-f",
        "words": "4♣ from row 7 to its foundation",
        "verdict": "unwinnable",
        "length": None,
        "optimal": False,
    } in records


def test_bad_arguments_are_refused():
    with pytest.raises(CastleError, match="A Game or a Position"):
        rate_moves("99")
    with pytest.raises(CastleError, match="nodes must be"):
        rate_moves(Game(deal=18), nodes=0)
    with pytest.raises(CastleError, match="shortest must be"):
        rate_moves(Game(deal=18), shortest="yes")
