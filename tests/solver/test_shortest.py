"""Replaying a line cannot show that it is shortest, so lengths are compared with plain searches."""

import random
from collections import Counter
from itertools import islice

import pytest

from castle_widget import Game, Variant, solve
from castle_widget.solver import Budget, finish, solving
from castle_widget.solver.engines import INTERPRETED
from castle_widget.solver.kernels.space import EXHAUSTED, WON
from castle_widget.solver.search import ALL_RANKS, method
from castle_widget.solver.weights import NO_WEIGHTS
from tests.oracle import fewest_moves, reachable
from tests.positions import wander
from tests.solver.small_games import GAMES, ending, new_search, small_positions, solved


def cards_out(position):
    return sum(map(len, position.rows + position.free_cells))


@pytest.mark.slow
def test_shortest_lines_match_breadth_first_search():
    playing = (each for each in small_positions(1, 4000) if each.status == "playing")
    wins = (each for each in playing if cards_out(each) <= 11 and solved(each).moves)
    small = (each for each in wins if next(islice(reachable(each), 250, None), None) is None)
    improved = 0
    for position in islice(small, 200):
        analysis = solved(position, shortest=True)
        assert (len(analysis.moves), analysis.optimal) == (fewest_moves(position), True)
        first = solved(position)
        assert not first.optimal or len(first.moves) == len(analysis.moves)
        improved += not first.optimal
    assert improved > 50


def one_deck_positions(seed, count):
    """Deals, positions in mid-game and endings, most with so little room that it costs moves."""
    rng = random.Random(seed)
    for _ in range(count):
        top_rank, cells = rng.randint(4, 8), rng.choice([0, 0, 0, 1, 2, 4])
        rows = max(1, rng.randint(3, 5) + (top_rank > 6) - cells)
        variant = Variant.named(rng.choice(GAMES[:3])).replace(
            top_rank=top_rank, rows=rows, free_cells=cells, take_back=rng.random() < 0.5
        )
        if rng.random() < 0.4:
            game = Game.from_position(
                ending(variant.replace(top_rank=rng.randint(top_rank, 13)), rng, 3 * top_rank)
            )
        else:
            game = Game(variant, rng.randint(1, 10**6))
        yield wander(game, rng, rng.choice([0, 0, 4, 12])).position


def unpruned_length(position, known_length, nodes):
    """The fewest moves, by a search that plays no safe card for itself and tries every move.

    Its only bound is the count of cards over a lower one of their suit, since it has too little
    memory for a cache. None if it needs more positions than that.
    """
    waste = known_length - cards_out(position)
    how = method(
        known_ranks=ALL_RANKS, plays_safe_cards=False, one_empty_row=False, waste_limit=waste
    )
    by_length = NO_WEIGHTS._replace(waste=64, waste_to_come=66)
    search = new_search(position, how, memory=7 << 20, weights=by_length)
    while (status := finish(search.run(nodes))) == WON:
        known_length = len(search.winning_line())
        search.limit_waste(known_length - cards_out(position))
    return known_length if status == EXHAUSTED else None


def a_star_status(position, length, memory):
    """How A* ends when it is left alone to find a win of at most that length."""
    limit = length - cards_out(position) + 1
    how = method(known_ranks=ALL_RANKS, a_star=True, waste_limit=limit)
    return finish(new_search(position, how, memory=memory, weights=NO_WEIGHTS).run(1 << 40))


def check_lengths(positions, nodes):
    """Returns how many positions were compared under each set of rule options."""
    compared = Counter()
    for index, position in enumerate(positions):
        line = solve(position, nodes=nodes).moves
        if line and len(line) > cards_out(position):
            length = unpruned_length(position, len(line), nodes)
            if length is not None:
                # Other searches often find the line first, which would hide a bound that is too
                # high. So A* must find it alone, now and then with no memory for its caches.
                memory = 1 << (26 if index % 8 else 22)
                where = position.variant, str(position)
                assert a_star_status(position, length, memory) == WON, where
                assert a_star_status(position, length - 1, memory) == EXHAUSTED, where
                variant = position.variant
                compared[variant.name, variant.take_back, variant.free_cells] += 1
    return compared


def test_a_star_finds_the_length_that_an_unpruned_search_does():
    compared = check_lengths(one_deck_positions(1, 800), nodes=5000)
    assert len(compared) == 24
    assert compared.total() > 250


@pytest.mark.slow
def test_a_star_finds_that_length_in_thousands_of_games():
    compared = check_lengths(one_deck_positions(2, 8000), nodes=30_000)
    assert compared.total() > 3000


@pytest.mark.parametrize(("deal", "length"), [(7, 79), (99, 77)])
def test_a_full_deal_is_proved_in_few_positions(deal, length):
    analysis = solve(Game(deal=deal), shortest=True, nodes=1_000_000)
    assert (len(analysis.moves), analysis.optimal) == (length, True)


def test_a_very_long_known_line_is_shortened_and_proved():
    game = Game(Variant.named("beleaguered castle").replace(top_rank=5, free_cells=1), 3)
    best = solved(game.position, shortest=True).moves
    there_and_back = next(
        (move, back)
        for move in game.position.legal_moves
        for back in game.position.after(move).legal_moves
        if game.position.after(move).after(back) == game.position
    )
    line = there_and_back * 300 + best
    found = finish(solving(game.position, Budget(nodes=10**6), shortest=True, line=line))
    assert (len(found.moves), found.optimal) == (len(best), True)


def test_a_star_is_the_same_interpreted():
    how = method(known_ranks=ALL_RANKS, a_star=True, waste_limit=40)
    for position in one_deck_positions(3, 12):
        searches = [
            new_search(position, how, engine, 1 << 23, NO_WEIGHTS) for engine in (None, INTERPRETED)
        ]
        assert len({(finish(each.run(200)), each.nodes) for each in searches}) == 1
