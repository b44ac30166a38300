"""The students' copy of a lesson, and the saves that must not destroy a file."""

from copy import deepcopy
from pathlib import Path

import pytest

from castle_widget import CastleError, Lesson, Step
from tests.lessons.corrected_lesson import marked
from tests.lessons.small_games import DIG, ONLY_MOVE, SHUTTLE, small_lesson

SAMPLE = Path(__file__).parent / "samples" / "lesson_v4.toml"


def quiz(choice="B", number=12, secret="Because.", text="Which?"):
    old = Step("Was it?", choices=["A", "B"], answer=choice, explanation=secret)
    told = {"explanation": secret, "hints": "Think."}
    wrong = {"C": secret}
    return Lesson(
        "Quiz",
        [
            Step(
                text, choices=["A", "B", "C"], answer=choice, mistakes=wrong, formerly=old, **told
            ),
            Step("How many?", DIG, answer=number, mistakes={number + 1: secret}, id="n", **told),
            Step("Look.", SHUTTLE, goal="can this be won?", **told),
            Step("Play.", ONLY_MOVE, goal="only move", mistakes={"2-4": "No."}, formerly=old),
        ],
    )


@pytest.fixture
def copy(tmp_path):
    quiz().hand_out(tmp_path / "quiz.toml")
    return Lesson.load(tmp_path / "quiz.toml")


def test_neither_the_copy_nor_its_results_depend_on_the_answers(tmp_path):
    def files(lesson, name):
        lesson.hand_out(path := tmp_path / f"{name}.toml")
        theirs = Lesson.load(path).resume(results := tmp_path / f"{name}.json")
        marks = [theirs.submit(n, answer) for n, answer in enumerate(["A", 12, "no"], 1)]
        return path.read_text("utf-8"), results.read_text("utf-8"), marks, theirs.results.records

    assert files(quiz(), "one") == files(quiz("A", 7, "Another reason."), "other")


def test_a_copy_reads_as_it_was_frozen_and_survives_saving_and_copying(copy, tmp_path):
    copy.save(tmp_path / "again.toml")
    assert Lesson.load(SAMPLE) == Lesson.load(tmp_path / "again.toml") == copy != quiz()
    assert deepcopy(copy).submit(3, "no").outcome == "recorded"
    copy.validate()


@pytest.mark.parametrize(("number", "answers"), [(1, "AB"), (2, (11, 12)), (3, ("yes", "no"))])
def test_a_question_says_the_same_of_a_right_and_a_wrong_answer(copy, take, number, answers):
    step = copy.steps[number - 1]
    wrong, right = map(step.check, answers)
    assert wrong == right
    assert (right.outcome, bool(right), step.answer, step.hints) == (
        "recorded",
        False,
        None,
        ("Think.",),
    )
    with pytest.raises(CastleError, match="students' copy"):
        step.solution()
    learner, shown = take(copy, number - 1), []
    for answer in (*answers, answers[0]):
        learner.do("answer", reply=str(answer))
        shown.append((learner["feedback"], learner.done))
    assert shown[0] == shown[1] == shown[2]
    assert learner.done[number - 1]
    assert len(learner.record(number)["moves"]) == 3


def test_a_goal_on_the_table_is_marked_as_ever(copy):
    assert copy.submit(4, "2-4").reason.endswith("No.")
    assert copy.submit(4, "3-4").passed
    copy.submit(1, "B")
    assert repr(copy.results) == "<Results: 1 of 3 passed, 1 answer recorded>"


@pytest.mark.parametrize(("answers", "points"), [("AB", 1), ("BA", 0), ("BAB", 1)])
@pytest.mark.parametrize("saving", ["resume", "save"])
def test_the_last_answer_counts_across_kernels(copy, tmp_path, answers, points, saving):
    for answer in answers:
        lesson = Lesson.load(tmp_path / "quiz.toml")
        if saving == "resume":
            lesson.resume(tmp_path / "a.json")
        lesson.submit(1, answer)
        lesson.results.save(tmp_path / "a.json")
    progress = marked(quiz(), tmp_path / "a.json")
    assert (progress.score(0).points, progress.changes()) == (points, [])


def test_answering_again_once_the_answers_are_out_changes_nothing(copy, tmp_path):
    copy.resume(tmp_path / "a.json").submit(1, "A")
    quiz().resume(tmp_path / "a.json").submit(1, "B")
    assert marked(quiz(), tmp_path / "a.json").score(0).points == 0


def test_an_answer_to_a_changed_question_waits_for_formerly(copy, tmp_path):
    copy.resume(tmp_path / "a.json").submit(1, "B")
    progress = marked(quiz(text="Which not?"), tmp_path / "a.json")
    assert progress.score(0).mark is None
    (note,) = progress.changes()
    line = note[note.index("formerly=") : -1].replace("answer=...", "answer='B'")
    mended = eval(f"Step('Which not?', choices=['A', 'B', 'C'], answer='A', {line})")
    progress = marked(Lesson("Quiz", [mended]), tmp_path / "a.json")
    assert (progress.score(0).points, progress.changes()) == (1, [])


def test_no_save_replaces_a_file_of_another_kind(copy, tmp_path):
    whole, students, results = (tmp_path / name for name in ("all.toml", "quiz.toml", "a.json"))
    notes = tmp_path / "notes.txt"
    notes.write_text("Mine.")
    lesson = quiz().resume(results, student="ada")
    lesson.save(whole)
    bo = quiz()
    bo.results.student = "bo"
    for save, own in (
        (lesson.save, whole),
        (lesson.hand_out, students),
        (copy.save, students),
        (lesson.results.save, results),
        (bo.results.save, None),
    ):
        for path in whole, students, results, notes:
            before = path.read_bytes()
            if path == own:
                save(path)
            else:
                with pytest.raises(CastleError, match=path.name):
                    save(path)
            assert path.read_bytes() == before


def test_saved_results_join_those_in_the_file(take, tmp_path):
    path = tmp_path / "a.json"
    small_lesson().resume(path, student="ada").submit(2, "3-4")
    quiz().results.save(path)
    learner = take(small_lesson(), 3)
    for move in "2-3", "2-4":
        learner.play(move)
        learner.widget.lesson.results.save(path)
    assert learner.record(2)["attempts"] == 0
    results = small_lesson().resume(path).results
    assert results.student == "ada"
    assert [each["moves"] for each in results.records] == [("3-4",), (), ("2-3 2-4",)]
