import random
import re
from base64 import b64decode
from itertools import pairwise

import pytest

from castle_widget import CastleError, Game, review, solve
from castle_widget.coach import reviews
from castle_widget.coach.coach import Coach
from castle_widget.display.svg.arrows import LOSING_ARROW, SAVING_ARROW
from castle_widget.model.lines import replay
from castle_widget.solver import Budget, finish
from tests.coach.small_games import SMALL_RULES, endings, greedy_game, true_verdict, wandered_games
from tests.oracle import fewest_moves
from tests.positions import layout, wander


@pytest.mark.parametrize("variant", SMALL_RULES, ids=str)
def test_reviews_agree_with_unpruned_search(variant):
    outcomes = set()
    for game in wandered_games(variant, 40, moves=14):
        positions = replay(game.start, game.moves).positions
        verdicts = tuple(map(true_verdict, positions))
        found = review(game)
        assert found.verdicts == verdicts
        outcomes.add(found.outcome)
        if verdicts[0] == verdicts[-1]:
            winnable = "won" if game.status == "won" else "still winnable"
            assert found.outcome == (winnable if verdicts[0] == "winnable" else "never winnable")
            assert (found.losing_move, found.saving_moves) == (None, ())
        else:
            assert found.outcome == "thrown away"
            assert found.losing_move == verdicts.index("unwinnable")
            before = positions[found.losing_move - 1]
            assert found.saving_moves == tuple(
                move
                for move in before.legal_moves
                if true_verdict(before.after(move)) == "winnable"
            )
    assert len(outcomes) > 1


def test_only_moves_agree_with_unpruned_search():
    rules, met = SMALL_RULES[0].replace(top_rank=6), []
    for deal in range(1, 16):
        game = Game(rules, deal)
        game.play((solve(game).moves or ())[: deal % 5])
        wander(game, random.Random(deal), 4)
        expected, seen = [], set()
        positions = replay(game.start, game.moves).positions
        for number, (before, after) in enumerate(pairwise(positions), 1):
            choices = {before.after(move).key(): before.after(move) for move in before.legal_moves}
            winning = [key for key, each in choices.items() if true_verdict(each) == "winnable"]
            if len(winning) == 1 < len(choices) and before.key() not in seen:
                expected.append((number, winning[0], after.key() == winning[0]))
                met.append((before, [each for key, each in choices.items() if key != winning[0]]))
            seen.add(before.key())
        assert expected == [
            (number, positions[number - 1].after(move).key(), found)
            for number, move, found in review(game).only_moves
        ]
    before, losing = met[0]
    game = Game.from_position(before)
    game.play(next(move for move in before.legal_moves if before.after(move) in losing))
    assert [each.found for each in review(game).only_moves] == [False]
    assert "you missed it" in review(game)._repr_html_()


def test_a_win_is_set_beside_the_shortest():
    game = Game.from_position(layout("citadel", "3C 4C", "5C", "", top_rank=5))
    game.play("1-3 3-2 1-f 2-f 2-f")
    found = review(game)
    assert replay(game.start, found.shortest_line).end.won
    assert "The shortest possible win takes 4." in found._repr_html_()
    assert "Watch the shorter win" in found._repr_html_()
    game.undo()
    assert (review(game).shortest_line, review(game).optimal) == (None, False)
    game.restart()
    game.play(found.shortest_line)
    assert review(game).shortest_line == game.moves
    assert "That is the shortest possible." in (html := review(game)._repr_html_())
    assert "Watch" not in html and "winnable" not in html.lower()


@pytest.mark.parametrize("variant", SMALL_RULES, ids=str)
def test_the_shortest_win_agrees_with_unpruned_search(variant):
    games = endings(variant, 3, cards=6)
    assert games
    for game in games:
        if not solve(wander(game, random.Random(1), 2)).moves:
            game.restart()
        game.play(solve(game).moves)
        found = review(game)
        assert replay(game.start, found.shortest_line).end.won
        assert (len(found.shortest_line), found.optimal) == (fewest_moves(game.start), True)


def test_a_win_is_called_shortest_only_once_that_is_proved():
    game = Game(deal=99)
    game.play(solve(game).moves)
    for nodes, words in [
        (1, "No shorter win was found, but there may be one."),
        (30_000, "or fewer."),
        (5_000_000, "The shortest possible win takes 77."),
    ]:
        found = review(game, nodes=nodes)
        assert reviews.beside_the_shortest(found).endswith(words)
        assert found.optimal == ("possible" in words)


def test_a_cell_draws_the_losing_and_the_saving_move_in_their_own_colours():
    pictures = re.findall('base64,([^"]+)', review(greedy_game())._repr_html_())
    colours = [
        [colour for colour in (LOSING_ARROW, SAVING_ARROW) if colour in b64decode(each).decode()]
        for each in pictures
    ]
    assert colours == [[LOSING_ARROW], [SAVING_ARROW]]


def test_the_losing_move_can_be_asked_for_alone():
    assert finish(reviews.finding_losing_move(reviews.PlayedGame.of(greedy_game()), Budget())) == 3
    assert (
        finish(reviews.finding_losing_move(reviews.PlayedGame.of(Game(deal=3)), Budget())) is None
    )


def test_playing_up_greedily_throws_deal_488_away():
    game = greedy_game()
    found = review(game)
    assert (found.outcome, found.losing_move) == ("thrown away", len(game.moves))
    assert found.text.endswith("to its foundation.")
    assert "What would have kept the win" in found._repr_html_()
    game.undo()
    assert review(game).outcome == "still winnable"
    game.play(found.saving_moves[0])
    game.play(solve(game).moves)
    assert review(game, nodes=2000).text == f"Won in {len(game.moves)} moves."


def thrown_away_in_the_middle():
    for seed in range(1000):
        game = wander(Game(deal=99), random.Random(seed), 12)
        positions = replay(game.start, game.moves).positions
        losing_move = review(game).losing_move or 0
        if (
            3 <= losing_move <= 9
            and len({each.key() for each in positions[: losing_move + 3]}) == losing_move + 3
        ):
            return game.copy(), positions, losing_move
    raise AssertionError("No such game.")


@pytest.fixture
def no_deductions(monkeypatch):
    monkeypatch.setattr(Coach, "_deducing", lambda *arguments: iter(()))


def test_an_unknown_at_the_turn_leaves_the_losing_move_uncertain(solver, no_deductions):
    game, positions, losing_move = thrown_away_in_the_middle()
    solver.too_hard = lambda position: position == positions[losing_move]
    found = review(game)
    assert (found.outcome, found.losing_move, found.saving_moves) == ("uncertain", None, ())
    assert found.verdicts[losing_move - 1 : losing_move + 2] == (
        "winnable",
        "unknown",
        "unwinnable",
    )
    assert f"One of moves {losing_move} to {losing_move + 1} threw" in found.text
    assert found.text in found._repr_html_()


def test_unknowns_elsewhere_do_not_matter(solver, no_deductions):
    game, positions, losing_move = thrown_away_in_the_middle()
    solver.too_hard = lambda position: position not in positions[losing_move - 1 : losing_move + 1]
    found = review(game)
    assert found.losing_move == losing_move
    assert "unknown" not in found.verdicts
    assert found.undecided_moves


def test_with_nothing_settled_nothing_is_claimed():
    game = Game(deal=99)
    game.play("4-f")
    found = review(game, nodes=1)
    assert (found.outcome, found.verdicts) == ("uncertain", ("unknown", "unknown"))


def test_a_long_game_takes_few_searches(solver):
    game = wander(Game(deal=3), random.Random(1), 3000)
    assert review(game).outcome == "never winnable"
    assert len(solver.searched) <= 2


def test_a_position_is_refused():
    with pytest.raises(CastleError, match="A Game is needed"):
        review(Game(deal=99).position)
