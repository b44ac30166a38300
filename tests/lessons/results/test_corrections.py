"""Marks after a teacher has corrected a lesson that was handed out."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from castle_widget import CastleError, Lesson, Step, gather_results, gradebook
from tests.lessons.corrected_lesson import POINTS, STEPS, TRUTH, do_the_work, step, week
from tests.lessons.small_games import DIG, DIG_LINE, ONLY_MOVE, TINY, first_move
from tests.positions import layout

SAMPLES = Path(__file__).parents[1] / "samples"
ALL = tuple(STEPS)
# DIG, with two cards swapped that DIG_LINE never reaches.
DIG_MENDED = layout(
    "beleaguered castle", "7S 4C 7D 5C", "2H 6D 6H 3H", "", "7H 6C 4H 7C", "4D 5H 5D", top_rank=7
)
SLOW_LINE = "2-3 2-4 1-4 2-1 5-1 2-f"


@pytest.fixture(params=["corrected_v2.json", "corrected_v3.json"])
def handed_in(request, tmp_path):
    """What `do_the_work` saves, frozen in two versions of the file."""
    return Path(shutil.copy(SAMPLES / request.param, tmp_path / request.param))


def marks(path, names=ALL, **changes):
    (record,) = gradebook(week(names, **changes), path).records
    return {name: record[f"step {n}"] for n, name in enumerate(names, 1)}, record["note"]


def test_the_lesson_as_handed_out(handed_in, tmp_path):
    assert marks(handed_in) == marks(do_the_work(tmp_path / "now.json")) == (POINTS, "")


@pytest.mark.parametrize(
    "changes",
    [
        {"fill": {"choices": ["Only a King", "Any crad", "Nothing"]}},
        {"fill": {"choices": ["Nothing", "Any card", "Only a King"], "answer": "Any card"}},
        {"fill": {"text": "A row is empty. Which cards may go there?", "title": "Gaps"}},
        {"aces": {"text": "The Aces start on their foundations."}},
        {name: {"title": name, "chapter": "One", "id": name} for name in ALL},
        {name: {"text": "Other words."} for name in ("choose", "think", "dig", "player")},
        {"player": {"goal": "win 4 of deals 1-9"}},
        {"dig": {"position": DIG_MENDED}},
        {"dig": {"goal": "get 2H home", "max_moves": 9}},
    ],
    ids=str,
)
def test_a_correction_that_changes_no_mark(handed_in, changes):
    points, note = marks(handed_in, **changes)
    assert points == POINTS
    # A version 2 file does not describe its steps, so a changed one is matched by its place.
    assert note == "" or ("v2" in handed_in.name and "check that it is" in note)


def test_new_words_for_a_true_or_false_question_keep_its_mark_with_a_note(handed_in):
    points, note = marks(handed_in, aces={"text": "Play begins with four cards home."})
    assert (points, note[:18]) == (POINTS, "Step 2 has changed")


def test_a_wholly_reworded_right_choice_keeps_its_mark_with_a_note(tmp_path):
    choices = {"choices": ["Only a Knig", "Whatever is free", "Nothing"]}
    path = do_the_work(tmp_path / "a.json")
    points, note = marks(path, fill=choices | {"answer": "Whatever is free"})
    assert points == POINTS
    assert "'Any crad', which is counted as 'Whatever is free'" in note


def test_a_wrong_choice_that_is_replaced_by_the_right_one_does_not_become_right(tmp_path):
    def sum_of(*choices):
        return Lesson("T", [Step("How many rows?", choices=choices, answer=choices[-1])])

    sum_of("6 rows", "9 rows", "7 rows").resume(tmp_path / "a.json").submit(1, "9 rows")
    (record,) = gradebook(sum_of("6 rows", "7 rows", "8 rows"), tmp_path).records
    assert record["points"] == 0
    assert "'9 rows', which is no longer a choice" in record["note"]


@settings(max_examples=15)
@given(st.permutations([*ALL, "new"]), st.sets(st.sampled_from(ALL), max_size=3))
def test_steps_may_be_moved_added_and_removed(order, removed):
    names = [name for name in order if name not in removed]
    new = {"text": "Kings can never move.", **TRUTH, "answer": "True"}
    points, note = marks(SAMPLES / "corrected_v3.json", names, new=new)
    # A new true-or-false question in a removed one's very place may be taken for it, with a note.
    assert points.pop("new") == 0 or f"Step {names.index('new') + 1} has changed" in note
    assert points == {name: POINTS[name] for name in points}
    assert bool(note) == bool(removed)


@pytest.mark.parametrize("names", [ALL[::-1], (*ALL[:2], *ALL[3:]), ("fill", *ALL[2:])], ids=str)
def test_old_files_too_outlive_the_moving_and_removing_of_steps(handed_in, names):
    points, note = marks(handed_in, names)
    assert points == {name: POINTS[name] for name in names}
    assert ("is not counted" in note) == (len(names) < len(ALL))


@pytest.mark.parametrize(
    ("name", "changes", "alone", "with_formerly"),
    [
        ("aces", {"answer": "False"}, 0, 1),
        ("suits", {"answer": "True"}, 1, 1),
        ("dig", {"max_moves": 4}, 0, 1),
        ("dig", {"goal": "empty a row", "max_moves": None}, 1, 1),
        ("dig", {"goal": "win", "max_moves": None}, 0, 1),
        ("player", {"goal": "win 5 of deals 1-6"}, 0, 1),
        ("player", {"goal": "win 5 of deals 1-6", "partial": True}, 0.8, 1),
        ("player", {"max_moves": 12}, 0, 1),
    ],
    ids=str,
)
def test_saved_attempts_are_marked_by_the_corrected_step(
    handed_in, name, changes, alone, with_formerly
):
    assert marks(handed_in, **{name: changes})[0] == POINTS | {name: alone}
    softened = changes | {"formerly": step(name)}
    assert marks(handed_in, **{name: softened}) == (POINTS | {name: with_formerly}, "")


@pytest.mark.parametrize("formerly", [None, step("dig")], ids=["alone", "formerly"])
def test_relaxing_a_limit_raises_a_mark(formerly, tmp_path):
    path = do_the_work(tmp_path / "a.json", dig=[SLOW_LINE])
    assert marks(path)[0]["dig"] == 0
    assert marks(path, dig={"max_moves": 9, "formerly": formerly}) == (POINTS, "")


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("dig", {"position": None, "deal": 1698, "goal": "get 3C home"}),
        ("think", {"position": DIG}),
        ("player", {"goal": "win 1 of deals 11-16"}),
        ("fill", {"choices": ["Up", "Down"], "answer": "Down"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_work_that_cannot_be_replayed_counts_only_through_formerly(handed_in, name, changes):
    points, note = marks(handed_in, **{name: changes})
    assert points == POINTS | {name: 0}
    assert "not counted" in note
    rows = gather_results(week(**{name: changes}), handed_in)
    assert "not counted" in rows[ALL.index(name)]["note"]
    assert marks(handed_in, **{name: changes | {"formerly": step(name)}}) == (POINTS, "")


def test_work_after_a_correction_is_marked_by_the_corrected_step_alone(tmp_path):
    changes = {"aces": {"answer": "False", "formerly": step("aces")}}
    path = do_the_work(tmp_path / "a.json", week(**changes))
    assert marks(path, **changes) == (POINTS | {"aces": 0}, "")


def test_a_student_carries_on_in_the_corrected_lesson(handed_in, take):
    changes = {"suits": {"text": "Rows are built down in suit."}, "dig": {"text": "Dig deep."}}
    lesson = week(**changes).resume(handed_in)
    assert [each["points"] for each in lesson.results.records] == list(POINTS.values())
    assert take(lesson, 5).widget.moves == tuple(DIG_LINE.split())
    if "v2" not in handed_in.name:
        # Running the notebook again gives no second first answer, and is no new attempt.
        lesson.submit(3, "False")
        assert lesson.results.records[2]["moves"] == ("True", "False")
    assert marks(handed_in, **changes)[0] == marks(handed_in)[0] == POINTS


def test_two_kernels_on_two_editions_share_one_file(tmp_path):
    path = tmp_path / "a.json"
    old, new = week().resume(path, student="ada"), week(dig={"text": "Dig deep."}).resume(path)
    for lesson, number, answer in (
        (old, 4, "2-4"),
        (new, 2, "True"),
        (old, 4, "3-4"),
        (new, 5, "no"),
    ):
        lesson.submit(number, answer)
    for lesson in old, new:
        moves = [record["moves"] for record in lesson.results.records]
        assert moves == [(), ("True",), (), ("2-4", "3-4"), ("no",), (), ()]


def test_an_id_outlives_any_change_and_a_new_id_is_a_new_step(tmp_path):
    path = do_the_work(tmp_path / "a.json", week(aces={"id": "a"}, suits={"id": "s"}))
    names = "suits", "aces", "fill", *ALL[3:]
    anew = {"aces": {"id": "a", "text": "Is it so?"}, "suits": {"id": "s", "text": "And this?"}}
    assert marks(path, names, **anew) == (POINTS, "")
    points, note = marks(path, aces={"id": "other"}, suits={"id": "s"})
    assert points == POINTS | {"aces": 0}
    assert "Work on what was step 2 ('a') is not counted" in note


def test_ids_are_unique_and_saved(tmp_path):
    with pytest.raises(CastleError, match="Steps 1 and 3 both have the id 'x'"):
        week(fill={"id": "x"}, suits={"id": " x "})
    lesson = week(fill={"id": "fill"}, player={"max_moves": 20, "max_tried": 0, "partial": True})
    lesson.save(tmp_path / "week.toml")
    assert Lesson.load(tmp_path / "week.toml") == Lesson.load(SAMPLES / "lesson_v3.toml") == lesson


@pytest.mark.parametrize("this_week", ["Week 2", "Week 1"], ids=["new title", "same title"])
@pytest.mark.parametrize("shared", [(), ("choose", "dig", "player")], ids=["alone", "revision"])
def test_last_weeks_answer_is_not_this_weeks_first(this_week, shared, tmp_path):
    path, last = tmp_path / "a.json", ("aces", *shared)
    do_the_work(path, names=last)
    names = "suits", *shared
    do_the_work(path, week(names, this_week), names, suits=["False"])
    assert marks(path, names, title=this_week)[0]["suits"] == 1
    assert marks(path, last)[0]["aces"] == 1


@pytest.mark.parametrize("choices", [["Agree", "Disagree"], ["It can be won", "It is lost"]])
def test_a_new_question_does_not_inherit_the_answers_to_one_with_its_choices(choices, tmp_path):
    def quiz(title, *texts):
        return Lesson(title, [Step(text, choices=choices, answer=choices[0]) for text in texts])

    path = tmp_path / "a.json"
    first = quiz("Week 1", "Deal 6?", "With four empty rows?").resume(path, student="ada")
    first.submit(1, choices[0])
    first.submit(2, choices[1])
    (record,) = gradebook(quiz("Week 1", "With four empty rows?", "A full pack?"), path).records
    assert (record["points"], "what was step 1" in record["note"]) == (0, True)
    second = quiz("Week 2", "Deal 7?", "No Kings?").resume(path)
    second.submit(2, choices[0])
    assert [each["points"] for each in second.results.records] == [0, 1]


def test_twin_questions_keep_their_answers_when_one_is_corrected(tmp_path):
    def quiz(*answers):
        return Lesson("T", [Step("And now?", **TRUTH, answer=answer) for answer in answers])

    taken = quiz("True", "False").resume(tmp_path / "a.json")
    taken.submit(1, "True")
    taken.submit(2, "False")
    (record,) = gradebook(quiz("False", "False"), tmp_path).records
    assert (record["step 1"], record["step 2"]) == (0, 1)


def test_last_weeks_answer_earns_nothing_this_week(tmp_path):
    path = do_the_work(tmp_path / "a.json", names=["aces"])
    this_week = week(["aces"], "Week 2", aces={"text": "Kings start at home."})
    assert gradebook(this_week, path).records[0]["points"] is None
    assert this_week.resume(path).results.records[0]["outcome"] == "not tried"
    (record,) = gradebook(this_week, path).records
    assert record["points"] == 0
    assert "also has work on other steps, from 'Week 1'" in record["note"]


def test_a_lesson_of_one_step_can_be_corrected(tmp_path):
    def lab(deals):
        return Lesson("Lab", [Step("", variant=TINY, goal=f"win 4 of deals {deals}")])

    lab("1-6").resume(tmp_path / "a.json", student="ada").submit(1, first_move)
    assert gradebook(lab("1-25"), tmp_path).records[0]["points"] == 1
    path = do_the_work(tmp_path / "b.json", names=["dig"])
    assert marks(path, ["dig"], dig={"position": DIG_MENDED}) == ({"dig": 1}, "")
    points, note = marks(path, ["dig"], dig={"position": ONLY_MOVE, "goal": "win"})
    assert (points, note[:33]) == ({"dig": None}, "These results are for other steps")


def test_a_students_own_results_show_the_points_that_the_gradebook_gives(tmp_path):
    results = week().resume(do_the_work(tmp_path / "a.json")).results
    suits = results.records[2]
    assert (suits["outcome"], suits["points"], suits["out_of"]) == ("passed", 0, 1)
    assert repr(results) == "<Results: 7 of 7 passed, 6 of 7 points>"
    assert "right on a later try" in results._repr_html_()
    assert "Only the first answer" in results._repr_html_()
