import pytest

from castle_widget import CastleError, Variant, puzzles, solve
from castle_widget.model.variants import as_variant
from tests.oracle import can_win


@pytest.mark.parametrize(
    "variant",
    [
        "beleaguered castle",
        "castle mount",
        Variant.named("streets and alleys").replace(rows=4, top_rank=5, take_back=True),
    ],
    ids=str,
)
def test_exactly_one_move_wins(variant):
    lesson = puzzles(variant, 2, seed=1)
    assert len({step.position for step in lesson.steps}) == 2
    for step in lesson.steps:
        position = step.position
        assert position.variant == as_variant(variant)
        (right,) = (move for move in position.legal_moves if step.check(move))
        assert solve(position.after(right)).verdict == "winnable"
        wrong = set(position.legal_moves) - {right}
        assert len(wrong) >= 2
        assert not any(can_win(position.after(move)) for move in wrong)


def test_a_seed_keeps_its_meaning():
    """Teachers mark by making each student's puzzles again, perhaps with a later release."""
    (step,) = puzzles("beleaguered castle", 1, seed="Ada").steps
    assert " ".join(map(str, step.position.rows[0])) == "8C 8S TC QC"
    assert puzzles("beleaguered castle", 2, seed="Ada").steps[0] == step
    assert puzzles("beleaguered castle", 1, seed="Bob").steps[0] != step


@pytest.mark.parametrize(
    ("variant", "n", "seed", "words"),
    [
        ("citadel", 0, 1, "from 1 to 100"),
        ("citadel", 1, 1.5, "seed"),
        (Variant.named("citadel").replace(rows=16, top_rank=3), 1, 1, "Only 0 such puzzles"),
    ],
)
def test_what_cannot_be_made_is_refused(variant, n, seed, words):
    with pytest.raises(CastleError, match=words):
        puzzles(variant, n, seed=seed)
