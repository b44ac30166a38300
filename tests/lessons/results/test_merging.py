"""Several views of one results file lose none of each other's work."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from castle_widget import CastleError
from castle_widget.lessons.results import progress_of
from tests.lessons.small_games import DIG_LINE, small_lesson


def moves_of(path):
    return [record["moves"] for record in small_lesson().resume(path).results.records]


def test_a_stale_board_keeps_and_shows_the_passes_of_another(take, tmp_path):
    stale, fresh = (take(small_lesson().resume(tmp_path / "p.json")) for _ in range(2))
    fresh.do("go", step=1)
    fresh.play("3-4")
    fresh.do("go", step=2)
    fresh.do("answer", reply="no")
    stale.do("go", step=1)
    assert moves_of(tmp_path / "p.json") == [("3-4",), ("no",), ()]
    assert (stale.outcome, stale.done) == ("passed", [True, True, True, False])


def test_two_boards_at_one_step_keep_both_attempts(take, tmp_path):
    one, other = (take(small_lesson().resume(tmp_path / "p.json"), 3) for _ in range(2))
    other.play("2-3")
    for move in DIG_LINE.split():
        one.play(move)
        other.do("undo")
        other.play("4-3")
    (*_, attempts) = moves_of(tmp_path / "p.json")
    assert DIG_LINE in attempts
    assert set(attempts) == {DIG_LINE, "4-3"}
    assert one.record(4)["undos"] == 5


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["new", "go on", "sync"])), max_size=14)
)
def test_any_interleaving_keeps_every_attempt_once(tmp_path_factory, actions):
    path = tmp_path_factory.mktemp("views") / "p.json"
    views = [progress_of(small_lesson().resume(path).results) for _ in range(3)]
    made = [[] for _ in views]
    for number, (view, action) in enumerate(actions):
        if action == "sync":
            views[view].sync()
        else:
            before = made[view].pop() if action == "go on" and made[view] else None
            made[view].append(f"{before or ''} {number}".strip())
            views[view].add_attempt(1, made[view][-1], replacing=before)
    for view in views * 2:
        view.sync()
    for view in views:
        assert sorted(view[1].attempts) == sorted(each for own in made for each in own)


def test_kernels_that_save_at_once_lose_nothing(tmp_path):
    program = (
        "import sys; from tests.lessons.small_games import small_lesson\n"
        "lesson = small_lesson().resume(sys.argv[1]); print(flush=True); input()\n"
        "for n in range(30): lesson.submit(2, f'{sys.argv[2]}-{n + 9}')"
    )
    options = {
        "cwd": Path(__file__).parents[3],
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
    }
    command = [sys.executable, "-c", program, tmp_path / "p.json"]
    with (
        subprocess.Popen([*command, "1"], **options) as one,
        subprocess.Popen([*command, "2"], **options) as other,
    ):
        for kernel in one, other:
            kernel.stdout.readline()
        for kernel in one, other:
            kernel.stdin.write(b"\n")
            kernel.stdin.flush()
    assert len(set(moves_of(tmp_path / "p.json")[0])) == 60


@pytest.mark.parametrize(
    "damage", [Path.unlink, lambda path: shutil.copy(path.with_name("old"), path)]
)
def test_work_is_put_back_in_a_file_that_has_lost_it(damage, tmp_path):
    lesson = small_lesson().resume(tmp_path / "p.json")
    lesson.submit(2, "2-4")
    shutil.copy(tmp_path / "p.json", tmp_path / "old")
    lesson.submit(2, "3-4")
    damage(tmp_path / "p.json")
    lesson.submit(3, "no")
    assert moves_of(tmp_path / "p.json") == [("2-4", "3-4"), ("no",), ()]


@pytest.mark.parametrize("ada", ["Ada", None])
@pytest.mark.parametrize("bobs_file_exists", [False, True])
def test_bob_does_not_get_adas_passes(take, tmp_path, ada, bobs_file_exists):
    if bobs_file_exists:
        small_lesson().resume(tmp_path / "bob.json", student="Bob")
    lesson = small_lesson().resume(tmp_path / "ada.json", student=ada)
    learner = take(lesson, 1)
    learner.play("3-4")
    lesson.resume(tmp_path / "bob.json", student="Bob")
    learner.settle()
    assert (learner["index"], any(learner.done)) == (0, False)
    assert moves_of(tmp_path / "bob.json") == [(), (), ()]
    assert moves_of(tmp_path / "ada.json") == [("3-4",), (), ()]


def test_work_done_before_resuming_joins_the_files(tmp_path):
    small_lesson().resume(tmp_path / "p.json", student="Ada").submit(2, "3-4")
    lesson = small_lesson()
    lesson.submit(3, "no")
    for _ in range(2):
        lesson.resume(tmp_path / "p.json")
        lesson.results.restore(tmp_path / "p.json")
    assert moves_of(tmp_path / "p.json") == [("3-4",), ("no",), ()]
    assert lesson.results.student == "Ada"


def test_a_file_that_has_become_anothers_is_left_alone(tmp_path):
    ada = small_lesson().resume(tmp_path / "p.json", student="Ada")
    (tmp_path / "p.json").unlink()
    small_lesson().resume(tmp_path / "p.json", student="Bob")
    with pytest.raises(CastleError, match="results of 'Bob', not 'Ada'"):
        ada.submit(2, "3-4")
    assert moves_of(tmp_path / "p.json") == [(), (), ()]
    assert ada.results.records[0]["outcome"] == "passed"
