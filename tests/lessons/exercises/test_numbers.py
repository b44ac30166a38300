import numpy as np
import pytest

from castle_widget import CastleError, Lesson, Step


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        (12, [12, 12.0, " 12 ", "+12", "012", "12.", "1.2e1", "۱۲", np.int64(12)]),
        (0, [0, "-0", "0.0"]),
        (-0.5, ["-.5", "\N{MINUS SIGN}0.50"]),
        (1e-07, ["0.0000001"]),
        (10**30, ["1e30"]),
    ],
)
def test_a_number_is_right_however_it_is_written(answer, typed, tmp_path):
    lesson = Lesson("T", [Step("How many?", answer=answer)])
    lesson.save(tmp_path / "t.toml")
    (step,) = Lesson.load(tmp_path / "t.toml").steps
    assert (step, step.answer) == (lesson.steps[0], answer)
    assert all(map(step.check, [*typed, step.solution()]))
    assert not step.check(13)


@pytest.mark.parametrize("typed", ["twelve", "1,200", "1 2", "nan", "1e999", "9" * 500, True, ""])
def test_what_is_no_number_is_not_recorded(typed):
    lesson = Lesson("T", [Step("How many?", answer=12)])
    assert not lesson.submit(1, typed)
    assert lesson.results.records[0]["attempts"] == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"answer": "12"}, "needs choices"),
        ({"answer": True}, "must be a number"),
        ({"answer": float("inf")}, "must be a number"),
        ({"answer": 1, "mistakes": {"one": "No."}}, "A mistake must be a number"),
        ({"answer": 1, "deal": 1, "goal": "win"}, "not both"),
    ],
)
def test_a_bad_question_is_refused(options, words):
    with pytest.raises(CastleError, match=words):
        Step("How many?", **options)


def test_a_number_is_typed_on_the_board(take):
    learner = take(Step("How many?", deal=1, answer=3, mistakes={2.0: "Look again."}))
    assert learner["control"] == "number"
    assert "is a number" in learner.do("answer", reply="two")["error"]
    learner.do("answer", reply="2")
    assert learner["feedback"] == {"outcome": "failed", "html": "<p>Look again.</p>"}
    learner.do("answer", reply="3.0")
    assert (learner.outcome, learner["given"], learner.record(1)["points"]) == ("passed", "3", 0)


def test_choices_may_be_numbers_and_a_step_is_named_by_its_id():
    lesson = Lesson("T", [Step("Read."), Step("Which?", choices=[2, 4, 8], answer=4, id="rows")])
    assert (lesson.steps[1].choices, lesson.steps[1].answer) == (("2", "4", "8"), "4")
    assert lesson.submit("rows", 4).passed
    with pytest.raises(CastleError, match="No step has the id '2'"):
        lesson.submit("2", 4)
