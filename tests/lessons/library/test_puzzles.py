import pytest

from castle_widget import CastleError, Variant, puzzles, solve
from castle_widget.lessons.library import puzzles as puzzles_module
from castle_widget.model.variants import VARIANTS, as_variant
from castle_widget.solver import Budget
from tests.oracle import can_win, reachable

SMALL = Variant.named("streets and alleys").replace(rows=4, top_rank=5, take_back=True)
QUICK = [(SMALL, 1), ("siegecraft", 1), ("citadel", 2), ("castle mount", 3), ("stronghold", 3)]
MOVES = {1: range(3, 5), 2: range(4, 6), 3: range(6, 10)}


def cases():
    yield from ((*case, 1) for case in QUICK)
    for variant in VARIANTS:
        yield from (pytest.param(variant, level, 4, marks=pytest.mark.slow) for level in MOVES)


def looks_natural(position, move):
    """It plays up, empties its pile, or uncovers a card that can be played up next."""
    after = position.after(move)
    uncovered = [each for each in after.legal_moves if each.source == move.source]
    return not after.cards_in(move.source) or any(
        each.target.kind == "foundation" for each in (move, *uncovered)
    )


@pytest.mark.parametrize(("variant", "level", "n"), list(cases()), ids=str)
def test_exactly_one_move_wins_and_a_trap_fails_late(variant, level, n):
    lesson = puzzles(variant, n, seed=7, level=level)
    assert len({step.position for step in lesson.steps}) == n
    for step in lesson.steps:
        position = step.position
        assert position.variant == as_variant(variant)
        assert len(position.legal_moves) in MOVES[level]
        (right,) = (move for move in position.legal_moves if step.check(move))
        assert solve(position.after(right), nodes=1_000_000).verdict == "winnable"
        wrong = set(position.legal_moves) - {right}
        assert {can_win(position.after(move), limit=60) for move in wrong} == {False}
        if level > 1:
            (trap,) = (move for move in wrong if str(move) in step.mistakes)
            assert looks_natural(position, trap)
            farthest = max(moves for _, moves in reachable(position.after(trap)))
            assert farthest >= {2: 2, 3: 4}[level]
            assert "looks natural" in step.check(trap).reason


def test_a_seed_keeps_its_meaning():
    """Teachers mark by making each student's puzzles again, perhaps with a later release."""
    (step,) = puzzles("beleaguered castle", 1, seed="Ada").steps
    assert " ".join(map(str, step.position.rows[0])) == "8C 8S TC QC"
    assert puzzles("beleaguered castle", 2, seed="Ada", level=1).steps[0] == step
    assert puzzles("beleaguered castle", 1, seed="Bob").steps[0] != step


def test_a_solver_that_cannot_tell_never_changes_the_puzzles(monkeypatch):
    monkeypatch.setattr(puzzles_module, "Budget", lambda seconds: Budget(nodes=1))
    with pytest.raises(CastleError, match="ran out of memory"):
        puzzles("castle mount", 1, seed=1, level=3)


@pytest.mark.parametrize(
    ("variant", "n", "options", "words"),
    [
        ("citadel", 0, {}, "from 1 to 100"),
        ("citadel", 1, {"seed": 1.5}, "seed"),
        ("citadel", 1, {"level": 4}, "level .* from 1 to 3"),
        ("citadel", 1, {"level": "hard"}, "level .* from 1 to 3"),
        (Variant.named("citadel").replace(rows=16, top_rank=3), 1, {}, "Only 0 such puzzles"),
        (Variant.named("citadel").replace(rows=1, top_rank=2), 1, {"level": 3}, "a lower level"),
    ],
)
def test_what_cannot_be_made_is_refused(variant, n, options, words):
    with pytest.raises(CastleError, match=words):
        puzzles(variant, n, **{"seed": 1} | options)
