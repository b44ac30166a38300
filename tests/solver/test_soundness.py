"""A loss cannot be replayed, so verdicts are compared with searches that prune nothing."""

import random
from collections import Counter
from itertools import islice, product

import pytest

from castle_widget import Game, solve
from castle_widget.model.shortcuts import safe_moves
from castle_widget.solver.kernels.space import EXHAUSTED, FULL, WON
from castle_widget.solver.search import ALL_RANKS, method
from tests.oracle import can_win, reachable
from tests.positions import REFERENCE, layout, reference_table
from tests.solver.small_games import (
    ALL_CARDS,
    new_search,
    run_out,
    small_positions,
    solved,
    tight_positions,
)

UNPRUNED = method(known_ranks=ALL_RANKS, plays_safe_cards=False, one_empty_row=False)


@pytest.fixture(scope="module")
def truths():
    """Positions, each with whether the model's own plain search can win it."""
    judged = ((position, can_win(position, limit=250)) for position in small_positions(1, 4000))
    return [(position, wins) for position, wins in judged if wins is not None]


def test_the_sample_has_wins_and_losses_under_every_rule(truths):
    kinds = Counter(
        (position.variant.name, position.variant.take_back, position.variant.free_cells > 0, wins)
        for position, wins in truths
        if position.status == "playing"
    )
    assert kinds.total() >= 2000
    assert len(kinds) == 32
    assert min(kinds.values()) >= 10


def test_solve_agrees_with_plain_search(truths):
    for position, wins in truths:
        expected = "winnable" if wins else "unwinnable"
        assert solved(position).verdict == expected, (position.variant, str(position))


@pytest.mark.parametrize(("safe", "one_empty"), list(product([False, True], repeat=2)))
def test_each_pruning_rule_on_and_off(truths, safe, one_empty):
    rules = {"plays_safe_cards": safe, "one_empty_row": one_empty}
    exact = method(known_ranks=ALL_RANKS, **rules)
    relaxed = [method(**rules), method(witnessed_cards=ALL_CARDS, **rules)]
    for position, wins in truths:
        assert run_out(new_search(position, exact)) == (WON if wins else EXHAUSTED), str(position)
        if wins:
            for each in relaxed:
                assert run_out(new_search(position, each)) == WON, str(position)


def check_relaxations(positions):
    """No relaxation may lose a win. Returns how many wins were found only thanks to swaps."""
    rng, rescued = random.Random(0), 0
    for position in positions:
        truth = run_out(new_search(position, UNPRUNED), nodes=10_000)
        if truth == FULL:
            continue
        assert (solved(position).verdict == "winnable") == (truth == WON), str(position)
        if truth == WON:
            assert coarse_proof(position) is None, str(position)
            rescued += run_out(new_search(position, method(tries_swaps=False))) == EXHAUSTED
            for relaxed in (
                method(),
                method(witnessed_cards=ALL_CARDS),
                method(witnessed_cards=rng.getrandbits(56), known_ranks=rng.getrandbits(14)),
            ):
                assert run_out(new_search(position, relaxed)) == WON, str(position)
    return rescued


def test_no_relaxation_loses_a_win():
    assert check_relaxations(tight_positions(2, 5000)) >= 5


@pytest.mark.slow
def test_no_relaxation_loses_a_win_in_many_more_games():
    assert check_relaxations(tight_positions(3, 100_000)) >= 100


@pytest.mark.parametrize(
    ("name", "top_rank", "rows"),
    [
        ("streets and alleys", 5, "3H 2D AD 2S 5D, 3S 5H 3C 4D 4H, 5C AS AH 4S 5S, AC 2H 2C 3D 4C"),
        (
            "castle mount",
            7,
            "4C 6H 7S 6D 4D, 3D 3S 2S 5S 7H, 6S 5D 4S, 6S 5C, 5S 7S 6H 2D 6S 6C 7C 7D 7H 7S",
        ),
    ],
)
def test_wins_that_witnesses_alone_would_miss(name, top_rank, rows):
    position = layout(name, *rows.split(","), top_rank=top_rank)
    assert (
        run_out(new_search(position, method(witnessed_cards=ALL_CARDS, tries_swaps=False)))
        == EXHAUSTED
    )
    assert run_out(new_search(position, method(witnessed_cards=ALL_CARDS))) == WON
    assert solved(position).verdict == "winnable"


def test_cards_said_never_to_be_freed_never_are(truths):
    claims = 0
    for position, wins in truths[:1000]:
        if not wins and (never_freed := set(solved(position).never_freed)):
            claims += 1
            for reached, _ in reachable(position):
                assert not never_freed & {row[-1] for row in reached.rows if row}
    assert claims > 100


def test_the_models_safe_cards_never_cost_a_win(truths):
    played = 0
    for position, wins in truths:
        if wins and (moves := safe_moves(position)):
            played += 1
            assert run_out(new_search(position.after(moves[0]), UNPRUNED)) == WON
    assert played > 100


def test_a_card_may_not_take_the_place_that_its_twin_needs():
    position = layout("castle mount", "3C 4C 4C", "3C 4C", top_rank=4, take_back=False)
    assert solved(position.after("1-f")).verdict == "unwinnable"
    assert solved(position).verdict == "winnable"


@pytest.mark.parametrize(
    "name", sorted(path.stem for path in (REFERENCE / "verdicts").glob("*.tsv"))
)
def test_reference_verdicts(name):
    nodes, share = (100_000, 0.6) if name == "castle_mount" else (2_000_000, 1)
    settled = [row for row in reference_table(f"verdicts/{name}.tsv") if row["verdict"] != "open"]
    verdicts = [solve(Game(name, int(row["deal"])), nodes=nodes).verdict for row in settled]
    for row, verdict in zip(settled, verdicts, strict=True):
        assert verdict in (row["verdict"], "unknown"), row
    assert len(settled) - verdicts.count("unknown") >= share * len(settled)


@pytest.mark.parametrize(("deal", "verdict"), [(1240, "unwinnable"), (1591, "winnable")])
def test_hard_streets_and_alleys_deals_are_settled(deal, verdict):
    assert solve(Game("streets and alleys", deal), nodes=5_000_000).verdict == verdict


def coarse_proof(position):
    if position.variant.free_cells:
        return None
    search = new_search(position, method(coarse=True))
    return search.proof() if run_out(search, nodes=1000) == EXHAUSTED else None


def test_the_coarse_search_proves_most_losses_and_never_a_false_one(truths):
    cellless = [(position, wins) for position, wins in truths if not position.variant.free_cells]
    proved = Counter((wins, coarse_proof(position) is not None) for position, wins in cellless)
    assert proved[True, True] == 0
    assert proved[False, True] > 5 * proved[False, False]


@pytest.mark.parametrize("deal", [600_167, 600_300])
def test_castle_mount_losses_with_millions_of_positions_are_proved(deal):
    analysis = solved(Game("castle mount", deal))
    assert (analysis.verdict, analysis.stages[-1].name) == ("unwinnable", "coarse proof")


@pytest.mark.parametrize("prove", [lambda position: solved(position).proof, coarse_proof])
def test_nothing_that_a_proof_rules_out_can_happen(truths, prove):
    claims = Counter()
    for position in [position for position, wins in truths if not wins][:900]:
        if (proof := prove(position)) is None:
            continue
        claims.update(
            unmoved=any(proof.unmoved) and position.status == "playing",
            no_empty_row=not proof.empty_row,
            no_place=len(proof.free_ranks) < position.variant.top_rank,
        )
        for reached in reachable_in_place(position):
            for row, start, unmoved in zip(reached.rows, position.rows, proof.unmoved, strict=True):
                assert row[:unmoved] == start[:unmoved], str(position)
            free = {row[-1] for row in reached.rows if row}
            assert {card.rank for card in free} <= proof.free_ranks, str(position)
            assert all(reached.free_cells) or proof.open_free_cell, str(position)
            assert all(reached.rows) or proof.empty_row, str(position)
            for pile in filter(None, reached.foundations):
                assert len(pile) <= proof.heights[pile[0].suit], str(position)
    assert min(claims.values()) > 150


def reachable_in_place(position, most=400):
    """Positions that can follow, with those that differ in the order of their piles told apart."""
    found, seen = [position], {position}
    for current in islice(found, most):
        children = {current.after(move): None for move in current.legal_moves}
        found += [child for child in children if child not in seen]
        seen.update(children)
    return found
