import csv
import os
import shutil
from pathlib import Path

import pytest

from castle_widget import CastleError, Lesson, Step, gather_results, gradebook
from tests.lessons.small_games import TINY, first_move, lab_lesson, small_lesson


def hand_in(path, student, *answers, lesson=lab_lesson):
    path.parent.mkdir(exist_ok=True)
    taken = lesson().resume(path, student=student)
    for step, answer in answers:
        taken.submit(step, answer)


def table(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **dialect))


def test_a_class_is_marked_drawn_and_saved(tmp_path):
    hand_in(
        tmp_path / "1.json",
        "Zoë <b>",
        (2, "Three"),
        (3, "1-4"),
        (3, "2-4"),
        (3, "3-4"),
        (4, first_move),
    )
    hand_in(tmp_path / "2.json", "Bob", (2, "Two"), (2, "Three"), (3, "2-4"))
    hand_in(tmp_path / "3.json", "ada", (3, "1-4"), (3, "1-4 9-9"), (3, "1-4"), (3, "2-4"))
    book = gradebook(lab_lesson(), tmp_path)
    book.save(tmp_path / "marks.csv")
    assert [row[5:12] for row in table(tmp_path / "marks.csv")] == [
        ["student", "points", "out_of", "step 2", "step 3", "step 4", "note"],
        ["ada", "0", "7.5", "0", "0", "0", ""],
        ["Bob", "0", "7.5", "0", "0", "0", ""],
        ["Zoë <b>", "7.5", "7.5", "2", "0.5", "5", ""],
    ]
    assert [record["points"] for record in book.records] == [0, 0, 7.5]
    html = book._repr_html_()
    assert "3 students played 2-4" in html
    assert "1 student answered “Two”" in html
    assert (html.count("<img"), html.count("<b>")) == (1, 0)
    with pytest.raises(CastleError, match="written as CSV"):
        book.save(tmp_path / "1.json")


def test_the_csv_begins_as_canvas_requires(tmp_path):
    hand_in(tmp_path / "a.json", "20417", (2, "Three"))
    gradebook(lab_lesson(), tmp_path).save(tmp_path / "marks.csv")
    header, row = (tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()
    assert header.startswith("\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,student,points,")
    assert row.startswith('"20417","","20417","20417","","20417",2,')


def test_one_students_file_of_another_title_is_noted_in_their_row(tmp_path):
    steps = small_lesson().steps
    hand_in(tmp_path / "a.json", "Ada", (1, "3-4"), lesson=lambda: Lesson("Week 2", steps[1:2]))
    hand_in(tmp_path / "b.json", "Bob", (2, "3-4"), lesson=small_lesson)
    book = gradebook(small_lesson(), tmp_path)
    ada, bob = book.records
    assert (ada["points"], bob["points"], bob["note"], book.notes) == (1, 1, "", ())
    assert "'Week 2'" in ada["note"]


def test_the_students_copy_cannot_mark_a_class(tmp_path):
    lab_lesson().hand_out(tmp_path / "lab.toml")
    hand_in(tmp_path / "a.json", "Ada", (2, "Three"))
    for lesson in Lesson.load(tmp_path / "lab.toml"), lambda _: Lesson.load(tmp_path / "lab.toml"):
        with pytest.raises(CastleError, match="students' copy"):
            gradebook(lesson, tmp_path)


def test_a_note_that_every_student_has_is_given_once(tmp_path):
    for name in "ada", "bob":
        hand_in(tmp_path / f"{name}.json", None, (2, "Three"))
    book = gradebook(lab_lesson(), tmp_path)
    assert book.notes == ("Every student: The file holds no student's name.",)
    assert [record["note"] for record in book.records] == ["", ""]


def test_a_file_that_holds_several_lessons_flags_nobody(tmp_path):
    hand_in(tmp_path / "a.json", "Ada", (2, "3-4"), lesson=small_lesson)
    hand_in(tmp_path / "a.json", "Ada", (2, "Three"))
    book = gradebook(lab_lesson(), tmp_path)
    assert [(each["points"], each["note"], book.notes) for each in book.records] == [(2, "", ())]


def test_a_wrong_yes_is_not_mended_by_a_no(tmp_path):
    hand_in(tmp_path / "a.json", "Ada", (3, "yes"), (3, "no"), lesson=small_lesson)
    hand_in(tmp_path / "b.json", "Bob", (3, False), (3, "yes"), lesson=small_lesson)
    assert [record["points"] for record in gradebook(small_lesson(), tmp_path).records] == [0, 1]


def test_two_files_from_one_student_are_flagged_and_counted_once(tmp_path):
    hand_in(tmp_path / "ada (1).json", "ada  lovelace", (2, "Three"), (3, "2-4"))
    hand_in(tmp_path / "ada.json", "Ada Lovelace", (3, "2-4"))
    book = gradebook(lab_lesson(), tmp_path)
    (record,) = book.records
    assert record["points"] == 2
    assert "has 2 files" in record["note"]
    assert "1 student played 2-4" in book._repr_html_()


def test_files_with_no_name_are_told_apart_by_their_folders(tmp_path):
    for folder in "ada", "bob":
        hand_in(tmp_path / folder / "lab.json", None)
    records = gradebook(lab_lesson(), tmp_path / "*" / "lab.json").records
    assert [record["student"] for record in records] == ["ada", "bob"]


def test_a_file_from_another_lesson_is_named_as_that(tmp_path):
    def other():
        return Lesson("Week 2", [small_lesson().steps[1], Step("", deal=5, goal="win")])

    hand_in(tmp_path / "a.json", "Ada", (2, "1-f"), lesson=other)
    (record,) = gradebook(small_lesson(), tmp_path).records
    assert (record["student"], record["points"]) == ("Ada", None)
    assert "another lesson, called 'Week 2'" in record["note"]
    assert [row["outcome"] for row in gather_results(small_lesson(), tmp_path)] == ["unreadable"]


def test_a_new_title_does_not_make_another_lesson():
    sample = Path(__file__).parents[1] / "samples" / "results_v1.json"
    (record,) = gradebook(Lesson("Week one", small_lesson().steps), sample).records
    assert record["points"] == 1


def test_homework_that_was_resumed_with_no_name_says_so(tmp_path):
    def homework(student):
        return Lesson("Homework", [Step("", variant=TINY, deal=len(student), goal="win")])

    hers = homework("Grace").resume(tmp_path / "hw.json")
    hers.submit(1, hers.steps[0].solution())
    (record,) = gradebook(homework, tmp_path).records
    assert "resumed with no student=" in record["note"]
    (tmp_path / "hw.json").rename(tmp_path / "Grace.json")
    assert gradebook(homework, tmp_path).records[0]["points"] == 1


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="It needs a pipe, and a name in Latin-1.")
@pytest.mark.parametrize("pattern", ["", "*/*.json"])
def test_what_cannot_be_read_is_one_row(pattern, tmp_path, monkeypatch):
    hand_in(tmp_path / "ada" / "a.json", "Ada", (2, "Three"))
    shutil.copy(tmp_path / "ada" / "a.json", tmp_path / "ada" / os.fsdecode(b"caf\xe9.json"))
    os.mkfifo(tmp_path / "ada" / "pipe.json")
    (tmp_path / "locked").mkdir()
    scandir = os.scandir

    def refusing(path):
        # Permissions do not stop root, which CI may be.
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", str(path))
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    rows = gather_results(lab_lesson(), tmp_path / pattern, out=tmp_path / "rows.csv")
    unreadable = [row["student"] for row in rows if row["outcome"] == "unreadable"]
    assert (unreadable, len(rows)) == (["ada", "locked"], 8)
    book = gradebook(lab_lesson(), tmp_path / pattern)
    book.save(tmp_path / "marks.csv")
    assert [row[6] for row in table(tmp_path / "marks.csv")[1:]] == ["2"]
    assert book._repr_html_().encode().count(b"not marked") == 1
    assert "caf\ufffd.json (2 of 7.5)" in book.records[0]["note"]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_no_name_becomes_a_formula(separator, tmp_path):
    for name in "a;=1+1", "b\t@x", "=2":
        # Windows allows no tab in a file's name.
        hand_in(tmp_path / f"{name}.json".replace("\t", ";"), name)
    gather_results(lab_lesson(), tmp_path, out=tmp_path / "rows.csv")
    gradebook(lab_lesson(), tmp_path).save(tmp_path / "marks.csv")
    for name in "rows.csv", "marks.csv":
        rows = table(tmp_path / name, delimiter=separator)
        assert [cell for row in rows for cell in row if cell.startswith(("=", "@"))] == []
    assert [row[0] for row in table(tmp_path / "marks.csv")[1:]] == ["'=2", "a;=1+1", "b\t@x"]
