"""Marks after a teacher has corrected a lesson that was handed out."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from castle_widget import CastleError, Lesson, Step
from castle_widget.display.pages.marked_step import feedback_on
from castle_widget.lessons.parts import Words
from tests.lessons.corrected_lesson import POINTS, STEPS, TRUTH, do_the_work, marked, step, week
from tests.lessons.small_games import DIG, DIG_LINE, ONLY_MOVE, TINY, first_move
from tests.positions import layout

SAMPLES = Path(__file__).parents[1] / "samples"
ALL = tuple(STEPS)
# DIG, with two cards swapped that DIG_LINE never reaches.
DIG_MENDED = layout(
    "beleaguered castle", "7S 4C 7D 5C", "2H 6D 6H 3H", "", "7H 6C 4H 7C", "4D 5H 5D", top_rank=7
)
SLOW_LINE = "2-3 2-4 1-4 2-1 5-1 2-f"


@pytest.fixture(params=["corrected_v2.json", "corrected_v3.json", "corrected_v4.json"])
def handed_in(request, tmp_path):
    """What `do_the_work` saves, frozen in three versions of the file."""
    return Path(shutil.copy(SAMPLES / request.param, tmp_path / request.param))


def scores(lesson, path):
    progress = marked(lesson, path)
    return [progress.score(n).points for n in range(len(lesson.steps))], " ".join(
        progress.changes()
    )


def marks(path, names=ALL, **changes):
    points, note = scores(week(names, **changes), path)
    return dict(zip(names, points, strict=True)), note


def told(lesson, path, index=0):
    parts = feedback_on(lesson.steps[index], marked(lesson, path).score(index))
    return [f"{part.label} {part.text}".strip() for part in parts if isinstance(part, Words)]


def test_the_lesson_as_handed_out(handed_in, tmp_path):
    assert marks(handed_in) == marks(do_the_work(tmp_path / "now.json")) == (POINTS, "")


@pytest.mark.parametrize(
    "changes",
    [
        {"fill": {"choices": ["Only a King", "Any crad", "Nothing"]}},
        {"fill": {"choices": ["Nothing", "Any crad", "Only a Knig"]}},
        {name: {"title": name, "chapter": "One", "id": name} for name in ALL},
        {name: {"text": "Other words."} for name in ("choose", "dig", "player")},
        {"dig": {"goal": "get 2H home", "max_moves": 9}},
    ],
    ids=str,
)
def test_a_correction_that_changes_no_mark(handed_in, changes):
    points, note = marks(handed_in, **changes)
    assert points == POINTS
    # A version 2 file does not describe its steps, so a changed one is matched by its place.
    assert note == "" or ("v2" in handed_in.name and "check that it is" in note)


@pytest.mark.parametrize(
    "changes",
    [
        {"fill": {"text": "A row is empty. Which cards may go there?", "title": "Gaps"}},
        {"aces": {"text": "Play begins with four cards home."}},
        {"think": {"text": "Other words."}},
        {"player": {"goal": "win 4 of deals 1-9"}},
        {"dig": {"position": DIG_MENDED}},
    ],
    ids=str,
)
def test_a_correction_that_the_teacher_is_told_of(handed_in, changes):
    points, note = marks(handed_in, **changes)
    assert points == POINTS
    # Version 2 keeps no words, so new words cannot be noticed in it.
    assert f"Step {ALL.index(*changes) + 1} " in note or "v2" in handed_in.name


@pytest.mark.parametrize("version", [3, 4])
@pytest.mark.parametrize(
    "changes",
    [
        {"aces": {"text": "The Aces do not start on the foundations.", "answer": "False"}},
        {"suits": {"text": "Rows are built down in any suit.", "answer": "True"}},
        {"fill": {"choices": ["Only a King", "Any card", "Nothing"], "answer": "Any card"}},
        {"fill": {"choices": ["Up", "Down"], "answer": "Down"}},
        {"fill": {"choices": (), "answer": 3}},
        {"think": {"position": DIG}},
    ],
    ids=str,
)
def test_an_answer_to_a_changed_question_keeps_its_mark(version, changes):
    points, note = marks(SAMPLES / f"corrected_v{version}.json", **changes)
    assert points == POINTS
    assert "keep the marks that they had" in note


def test_mending_the_case_of_a_choice_changes_no_mark(handed_in):
    mended = {"choices": ["Only a Knig", "any crad", "Nothing"], "answer": "any crad"}
    assert marks(handed_in, fill=mended)[0] == POINTS


def test_a_respelt_choice_does_not_make_a_wrong_answer_right(tmp_path):
    def memory(first):
        return Lesson("T", [Step("Memory?", choices=[first, "O(bd)", "O(d)"], answer="O(bd)")])

    memory("O(bᵈ)").resume(tmp_path / "a.json").submit(1, "O(bᵈ)")
    assert scores(memory("O(b^d)"), tmp_path / "a.json") == ([0], "")


def test_formerly_with_the_old_words_and_the_right_key_marks_afresh(tmp_path):
    path = do_the_work(tmp_path / "a.json")
    for name, key, points in ("aces", "False", 0), ("suits", "True", 1):
        changes = {"text": "Other words.", "formerly": step(name, answer=key)}
        assert marks(path, **{name: changes}) == (POINTS | {name: points}, "")


def test_feedback_quotes_what_was_seen_and_says_what_is_right_now(tmp_path):
    path = do_the_work(tmp_path / "a.json", names=["fill"], fill=["Only a Knig"])
    mended = {"text": "And now?"}
    assert told(
        week(["fill"], fill=mended | {"answer": "Nothing", "explanation": "So."}), path
    ) == [
        "What fills an empty row?",
        "You answered: Only a Knig",
        "That was not the answer.",
        "This question has changed since you answered it, so your answer keeps its mark.",
        "The question is now: And now?",
        "The right answer: Nothing",
        "So.",
    ]


@settings(max_examples=15)
@given(st.permutations([*ALL, "new"]), st.sets(st.sampled_from(ALL), max_size=3))
def test_steps_may_be_moved_added_and_removed(order, removed):
    names = [name for name in order if name not in removed]
    new = {"text": "Kings can never move.", **TRUTH, "answer": "True"}
    points, note = marks(SAMPLES / "corrected_v3.json", names, new=new)
    # A new true-or-false question may be taken for it, with a note.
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
        ("player", {"goal": "win 1 of deals 11-16"}),
    ],
    ids=["moves", "player"],
)
def test_work_that_cannot_be_replayed_counts_only_through_formerly(handed_in, name, changes):
    points, note = marks(handed_in, **{name: changes})
    assert points == POINTS | {name: 0}
    assert "not counted" in note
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
    assert marks(path, names, **anew)[0] == POINTS
    points, note = marks(path, aces={"id": "other"}, suits={"id": "s"})
    assert points == POINTS | {"aces": 0}
    assert "Work on what was step 2 ('a') is not counted" in note


def test_ids_are_unique_and_saved(tmp_path):
    with pytest.raises(CastleError, match="Steps 1 and 3 both have the id 'x'"):
        week(fill={"id": "x"}, suits={"id": " x "})
    lesson = week(fill={"id": "fill"}, player={"max_moves": 20, "max_tried": 0, "partial": True})
    lesson.save(tmp_path / "week.toml")
    assert Lesson.load(tmp_path / "week.toml") == Lesson.load(SAMPLES / "lesson_v3.toml") == lesson


@pytest.mark.parametrize("shared", [(), ("choose", "dig", "aces")], ids=["alone", "revision"])
def test_other_lessons_in_a_file_are_no_concern(shared, tmp_path):
    path, last, names = tmp_path / "a.json", ("fill", *shared), ("suits", *shared)
    do_the_work(path, names=last)
    do_the_work(path, week(names, "Week 2"), ["suits"], suits=["False"])
    assert marks(path, names, title="Week 2") == (dict.fromkeys(shared, 0) | {"suits": 1}, "")
    assert marks(path, last) == (dict.fromkeys(last, 1), "")


def test_under_another_title_only_unchanged_steps_count(handed_in):
    points, note = marks(handed_in, title="Week one", dig={"position": DIG_MENDED})
    assert points == POINTS | {"dig": 0}
    assert "another title, 'Week 1'" in note


def test_a_student_who_goes_on_after_a_change_of_title_keeps_their_marks(handed_in):
    week(title="Week one").resume(handed_in).submit(4, "3-4")
    assert marks(handed_in, title="Week one")[0] == POINTS


def test_a_step_that_has_taken_anothers_place_is_taken_for_it_with_a_note(handed_in):
    points, note = marks(handed_in, dig={"text": "New.", "position": DIG_MENDED})
    assert points == POINTS
    assert "Step 6 stands where what was step 6" in note


def test_twin_questions_keep_their_answers_when_one_is_corrected(tmp_path):
    def quiz(*answers):
        return Lesson("T", [Step("And now?", **TRUTH, answer=answer) for answer in answers])

    taken = quiz("True", "False").resume(tmp_path / "a.json")
    taken.submit(1, "True")
    taken.submit(2, "False")
    assert scores(quiz("False", "False"), tmp_path / "a.json") == ([0, 1], "")


def test_last_weeks_answer_earns_nothing_this_week(tmp_path):
    path = do_the_work(tmp_path / "a.json", names=["aces"])
    this_week = week(["aces"], "Week 2", aces={"text": "Kings start at home."})
    with pytest.raises(CastleError, match="another lesson, called 'Week 1'"):
        marked(this_week, path)
    assert this_week.resume(path).results.records[0]["outcome"] == "not tried"
    assert scores(this_week, path) == ([0], "")


def test_a_lesson_of_one_step_can_be_corrected(tmp_path):
    def lab(deals):
        return Lesson("Lab", [Step("", variant=TINY, goal=f"win 4 of deals {deals}")])

    lab("1-6").resume(tmp_path / "a.json", student="ada").submit(1, first_move)
    assert scores(lab("1-25"), tmp_path / "a.json")[0] == [1]
    path = do_the_work(tmp_path / "b.json", names=["dig"])
    assert marks(path, ["dig"], dig={"position": DIG_MENDED})[0] == {"dig": 1}
    points, note = marks(path, ["dig"], dig={"position": ONLY_MOVE, "goal": "win"})
    assert (points, "is not counted" in note) == ({"dig": 0}, True)


def test_a_students_own_results_show_the_points_that_the_gradebook_gives(tmp_path):
    results = week().resume(do_the_work(tmp_path / "a.json")).results
    suits = results.records[2]
    assert (suits["outcome"], suits["points"], suits["out_of"]) == ("passed", 0, 1)
    assert repr(results) == "<Results: 7 of 7 passed, 6 of 7 points>"
    assert "right on a later try" in results._repr_html_()
    assert "Only the first answer" in results._repr_html_()
