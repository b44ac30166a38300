import csv
import json
import shutil
from pathlib import Path

import pytest

from castle_widget import CastleError, Lesson, Step, Variant, gather_results, puzzles
from castle_widget.lessons.results import progress_of
from tests.lessons.small_games import DIG, small_lesson

SAMPLE = Path(__file__).parents[1] / "samples" / "results_v1.json"


def counts(lesson):
    keys = "title", "outcome", "attempts", "hints", "undos"
    return [tuple(record[key] for key in keys) for record in lesson.results.records]


def edited(path, **changes):
    path.write_text(json.dumps(json.loads(SAMPLE.read_text()) | changes))
    return path


@pytest.mark.parametrize(
    ("goal", "filed_under"),
    [
        (None, "df006021b903"),
        ("win", "3eaa19680bb2"),
        ("get 3C home", "1e558e2c7d03"),
        ("empty 2 rows", "83fadbd40640"),
        ("empty row 5", "c56356c86160"),
        ("keep the win for 3 moves", "d9a901113ee6"),
        ("find the only move", "1f1a419d5329"),
        ("get stuck", "80c7c5b06fca"),
        ("can this be won?", "63f4ac3c237a"),
        (lambda position: False, "60f52e776cca"),
    ],
)
def test_version_1_files_each_kind_of_goal_under_the_same_name(goal, filed_under, tmp_path):
    work = {"attempts": [], "hints": 0, "undos": 0, "read": True}
    lesson = Lesson("Week 1", [Step("Read."), Step("Play.", deal=99, goal=goal)])
    lesson.results.restore(edited(tmp_path / "a.json", steps={filed_under: work}))
    assert progress_of(lesson.results).total(1).read


def test_version_1_still_reads():
    lesson = small_lesson()
    lesson.results.restore(SAMPLE)
    assert lesson.results.student == "Ada"
    assert counts(lesson) == [
        ("Choose", "passed", 2, 1, 0),
        ("Think", "failed", 1, 0, 0),
        ("Dig", "unfinished", 1, 0, 2),
    ]
    assert lesson.results.records[0]["moves"] == ("2-4", "3-4")
    assert "1 of 3 passed" in lesson.results._repr_html_()


def test_marks_come_from_the_moves_alone(tmp_path):
    steps = json.loads(SAMPLE.read_text())["steps"]
    for work in steps.values():
        work.update(attempts=["9-9"], passed=True, read=True)
    lesson = small_lesson()
    lesson.results.restore(edited(tmp_path / "forged.json", steps=steps))
    assert {record["outcome"] for record in lesson.results.records} == {"failed"}


def test_results_outlive_changes_to_the_lesson(tmp_path):
    path = shutil.copy(SAMPLE, tmp_path)
    choose = small_lesson().steps[1]
    reworded = Step("New words.", choose.position, goal="only move", title="Pick")
    lesson = Lesson("Week 1b", [Step("", DIG, goal="win", title="New"), reworded]).resume(path)
    assert counts(lesson) == [("New", "not tried", 0, 0, 0), ("Pick", "passed", 2, 1, 0)]
    assert counts(small_lesson().resume(path))[2] == ("Dig", "unfinished", 1, 0, 2)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": "castle-widget game"}, "not a file of lesson results"),
        ({"version": 5}, "newer format"),
        ({"steps": []}, "damaged"),
        ({"contents": 5}, "damaged"),
        ({"steps": {"a": {"attempts": [1]}}}, "damaged"),
        ({"steps": {"a": {"attempts": [], "hints": -1}}}, "damaged"),
        (
            {
                "place": "a",
                "steps": {"a": {"attempts": ["1-2"], "hints": 0, "undos": 0, "read": False}},
            },
            "other steps",
        ),
        ({"student": None}, "damaged"),
        ({"student": "Bob"}, "results of 'Bob', not 'Ada'"),
    ],
)
def test_a_file_that_cannot_be_resumed_is_left_alone(changes, words, tmp_path):
    path = edited(tmp_path / "mine.json", **changes)
    before = path.read_bytes()
    lesson = small_lesson()
    with pytest.raises(CastleError, match=words):
        lesson.resume(path, student="Ada")
    lesson.results.student = "Ada"
    assert path.read_bytes() == before
    assert {record["outcome"] for record in lesson.results.records} == {"not tried"}


def test_restoring_another_file_does_not_overwrite_the_one_resumed(tmp_path):
    lesson = small_lesson().resume(tmp_path / "mine.json", student="Bob")
    lesson.results.restore(SAMPLE)
    lesson.submit(2, "3-4")
    assert small_lesson().resume(tmp_path / "mine.json").results.student == "Bob"


def test_a_class_is_gathered_into_one_safe_csv(tmp_path):
    (tmp_path / ".ipynb_checkpoints").mkdir()
    edited(tmp_path / ".ipynb_checkpoints" / "a.json")
    edited(tmp_path / "a.json", student="=cmd(), Zoë")
    edited(tmp_path / "bob.json", student="", steps={})
    (tmp_path / "cut.json").write_text(SAMPLE.read_text()[:90])
    lesson = small_lesson()
    rows = gather_results(lesson, tmp_path, out=tmp_path / "marks.csv")
    assert rows == gather_results(lesson, [tmp_path / "*.json", tmp_path / "a.json"])
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    assert [(row["student"], row["outcome"]) for row in table] == [
        *(("'=cmd(), Zoë", outcome) for outcome in ("passed", "failed", "unfinished")),
        *[("bob", "not tried")] * 3,
        ("cut", "unreadable"),
    ]
    assert table[0]["moves"] == "[2-4] [3-4]"
    assert "cut short" in table[-1]["reason"]
    assert lesson.results.student == ""


def test_gathering_refuses_to_find_nothing_or_to_overwrite_results(tmp_path):
    with pytest.raises(CastleError, match="no results in"):
        gather_results(small_lesson(), tmp_path)
    path = edited(tmp_path / "a.json")
    with pytest.raises(CastleError, match="written as CSV"):
        gather_results(small_lesson(), tmp_path, out=path)


def test_each_student_is_marked_on_their_own_puzzles(tmp_path):
    def theirs(name):
        return puzzles(Variant.named("citadel").replace(rows=4, top_rank=6), 1, seed=name)

    for name in "Ada", "Bob":
        lesson = theirs(name).resume(tmp_path / f"{name}.json", student=name)
        lesson.submit(1, lesson.steps[0].solution())
    assert [row["outcome"] for row in gather_results(theirs, tmp_path)] == ["passed", "passed"]
    assert gather_results(theirs("Ada"), tmp_path)[1]["outcome"] == "unreadable"


def test_a_corrected_name_keeps_its_personal_puzzles(tmp_path):
    def theirs(name):
        game = Variant.named("citadel").replace(rows=4, top_rank=6)
        return Lesson("Homework", puzzles(game, 2, seed=f"{name} 1").steps)

    lesson = theirs("aprak").resume(tmp_path / "a.json", student="aprak")
    lesson.submit(1, lesson.steps[0].solution())
    with pytest.raises(CastleError, match="correct it once"):
        theirs("apark").resume(tmp_path / "a.json", student="apark")
    lesson.results.student = "apark"
    with pytest.raises(CastleError, match="use 'aprak'"):
        theirs("apark").resume(tmp_path / "a.json", student="apark")
    row = gather_results(theirs, tmp_path)[0]
    assert (row["student"], row["points"]) == ("apark", 1)


@pytest.mark.parametrize("word", ["می\u200cخواهم", "one\u2028two"])
def test_results_that_another_program_saved_again_mean_the_same(word, tmp_path):
    steps, path = [Step(word, choices=[word, "b"], answer=word)], tmp_path / "a.json"
    Lesson(word, steps).resume(path).submit(1, word)
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")), ensure_ascii=False), "utf-8")
    (record,) = Lesson(word, steps).resume(path).results.records
    assert (record["moves"], record["points"], record["note"]) == ((word,), 1, "")


@pytest.mark.parametrize(
    "changes",
    [{"kind": "Question"}, {"key": None}, {"number": -1}, {"choices": "ab"}, {"attempts": None}],
    ids=str,
)
def test_a_damaged_description_of_a_step_is_refused(changes, tmp_path):
    document = json.loads(SAMPLE.with_name("corrected_v3.json").read_text(encoding="utf-8"))
    document["lessons"][0]["steps"][0].update(changes)
    (tmp_path / "a.json").write_text(json.dumps(document), encoding="utf-8")
    with pytest.raises(CastleError, match="These results are damaged"):
        small_lesson().resume(tmp_path / "a.json")
