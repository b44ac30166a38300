"""Finding every student in a download, and listing each of them once."""

import io
import json
import zipfile

import pytest

from castle_widget import CastleError, Lesson, Step, gather_results, gradebook, puzzles
from castle_widget.lessons.gradebook import downloads
from tests.lessons.small_games import TINY

NOTEBOOK = b'{"cells": []}'


def quiz():
    return Lesson("Quiz", [Step("What fills a row?", choices=["King", "Any"], answer="Any")])


@pytest.fixture
def results(tmp_path_factory):
    def results(student, answer="Any"):
        path = tmp_path_factory.mktemp("student") / "results.json"
        quiz().resume(path, student=student).submit(1, answer)
        return path.read_bytes()

    return results


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture(params=["zip", "folder", "folder in a folder"])
def download(request, tmp_path):
    def download(files):
        (tmp_path / "class.zip").write_bytes(zipped(files))
        if request.param == "zip":
            return tmp_path / "class.zip"
        inside = "class" if request.param == "folder" else "class/unzipped"
        with zipfile.ZipFile(tmp_path / "class.zip") as archive:
            archive.extractall(tmp_path / inside)
        return tmp_path / "class"

    return download


def rows(files, lesson=None, **options):
    """Those who have a mark, and then the others."""
    records = gradebook(lesson or quiz(), files, **options).records
    marks = [(each["student"], each["points"]) for each in records]
    return sorted(marks, key=lambda row: row[1] is None)


def notes(files, **options):
    return {each["student"]: each["note"] for each in gradebook(quiz(), files, **options).records}


def test_a_moodle_download(download, results):
    files = download(
        {
            "Ada Park_101_assignsubmission_file/results.json": results("apark"),
            "Ada Park_101_assignsubmission_file/images/board.png": b"\x89PNG",
            "Bo Lind_102_assignsubmission_file/w1.zip": zipped(
                {"w1/r.json": results("blind"), "__MACOSX/w1/._r.json": b"\0\5"}
            ),
            "Cy Ng_103_assignsubmission_file/week1.ipynb": NOTEBOOK,
            "Cy Ng_105_assignsubmission_file/": b"",
            "Di Roy_104_assignsubmission_file/my work.txt": results("droy")
            .decode()
            .encode("utf-16"),
            "Ed Wu_106_assignsubmission_file/results.json": results(None, "King"),
        }
    )
    assert rows(files) == [
        *(("apark", 1), ("blind", 1), ("droy", 1), ("Ed Wu", 0)),
        *(("Cy Ng (103)", None), ("Cy Ng (105)", None)),
    ]
    assert notes(files)["Cy Ng (103)"] == "No results file was handed in, only week1.ipynb."
    assert notes(files)["apark"] == ""
    assert len(gather_results(quiz(), files)) == 6


def test_a_canvas_download(download, results):
    files = download(
        {
            "parkada_111_901_results-1.json": results("apark"),
            "parkada_111_902_week1.ipynb": NOTEBOOK,
            "lindbo_LATE_112_903_results.json": results("blind"),
            "lindbo_LATE_112_904_results-1.json": results("blind")[:200],
            "ngcy_113_905_week1.ipynb": NOTEBOOK,
            "roydi_114_906_work.zip": zipped({"results.json": results("droy")})[:-30],
        }
    )
    assert rows(files) == [("apark", 1), ("blind", 1), ("ngcy", None), ("roydi", None)]
    assert "cut short" in notes(files)["blind"]
    assert notes(files)["roydi"] == "This zip is damaged or cut short."


def test_folders_with_no_results_are_students_and_parts_of_a_hand_in_are_not(download, results):
    files = download(
        {
            "monday/ada/r.json": results("ada"),
            "monday/ada/images/a.png": b"",
            "monday/bo/r.json": results("bo"),
            "monday/cy/notes/week1.ipynb": NOTEBOOK,
            "di/": b"",
            "ed.pdf": b"%PDF",
        }
    )
    assert rows(files) == [("ada", 1), ("bo", 1), ("di", None), ("monday/cy", None)]
    assert "passed over: ed.pdf" in gradebook(quiz(), files)._repr_html_()
    assert notes(files, roster=["ed"])["ed"] == "No results file was handed in, only ed.pdf."


def test_a_pattern_does_not_hide_a_folder_that_lacks_the_file(tmp_path, results):
    for path in tmp_path / "ada" / "week1.json", tmp_path / "bo" / "week 1.json":
        path.parent.mkdir()
        path.write_bytes(results(path.parent.name))
    assert notes(tmp_path / "*" / "week1.json")["bo"] == "Nothing here matches 'week1.json'."


@pytest.mark.parametrize("name", ["ada.json", "ada/lab.json", "ADA/work/lab.json"])
@pytest.mark.parametrize("damaged", [True, False], ids=["damaged", "with no name"])
def test_a_file_named_after_a_student_is_not_a_second_row(name, damaged, download, results):
    other = results("ada")[:99] if damaged else results(None, "King")
    assert rows(download({"results.json": results("Ada"), name: other})) == [("Ada", 1)]


def test_work_stays_with_the_account_whatever_name_is_in_it(download, results):
    folder = "{}_assignsubmission_file/r.json".format
    files = download({folder("Ada_1"): results("ada", "King"), folder("Bo_2"): results("ada")})
    assert rows(files) == [("Ada", 0), ("Bo", 1)]
    assert rows(files, roster=["ada", "bo"]) == [("ada", 0), ("bo", 1)]
    assert notes(files)["Ada"] == ""
    assert "has the name 'ada'" in notes(files)["Bo"]


def test_a_name_that_two_accounts_claim_goes_to_neither(download, results):
    files = download({"parkada_1_901_r.json": results("ap"), "lindbo_2_902_r.json": results("ap")})
    assert rows(files, roster=["ap"]) == [("lindbo", 1), ("parkada", 1), ("ap", None)]


def test_a_students_zip_cannot_name_another_account(download, results):
    inner = zipped({"parkada_1_903_r.json": results("bo")})
    files = download({"parkada_1_901_r.json": results("ada", "King"), "bo_2_902_w.zip": inner})
    assert rows(files) == [("ada", 0), ("bo", 1)]


@pytest.mark.parametrize("given", ["CS_101_2026_FALL-Week 1-4711.zip", "", "*.zip"])
def test_the_name_of_moodles_zip_is_no_account(given, tmp_path, results):
    files = {
        f"{name}_{n}_assignsubmission_file/r.json": results(None) for n, name in enumerate("AB")
    }
    (tmp_path / "CS_101_2026_FALL-Week 1-4711.zip").write_bytes(zipped(files))
    assert rows(tmp_path / given) == [("A", 1), ("B", 1)]


def test_names_that_share_a_number_are_not_canvass(download, results):
    files = download({f"lab_1_2026_{name}.json": results(name) for name in ("ada", "bo")})
    assert rows(files) == [("ada", 1), ("bo", 1)]


def test_every_form_of_canvass_names_is_an_account(download, results, tmp_path):
    files = download(
        {
            "de_la_cruz_LATE_1_901_r.json": results(None),
            "de_la_cruz_LATE_1_text.html": b"Sorry!",
            "ng_2_link.html": b"",
            "LATE_anon_x7Yq2_902_r.json": results("bo"),
        }
    )
    assert rows(files) == [("bo", 1), ("de_la_cruz", 1), ("ng", None)]
    book = gradebook(quiz(), files)
    pages = [page.name.removesuffix("feedback.html") for page in book.feedback(tmp_path / "out")]
    assert pages == ["LATE_anon_x7Yq2_902_", "de_la_cruz_LATE_1_901_", "ng_2_"]
    book.save(tmp_path / "marks.csv")
    lines = (tmp_path / "marks.csv").read_text(encoding="utf-8").splitlines()
    assert [line.split(",")[1] for line in lines] == ["ID", '""', '"1"']


def test_moodles_export_of_grades_finds_accounts_by_full_name(download, results, tmp_path):
    people = "Ada,Park,ap@x.org", "Cy,Ng,c1@x.org", "Cy,Ng,c2@x.org", "Di,Roy,dr@x.org"
    (roster := tmp_path / "r.csv").write_text("\n".join(["First name,Last name,Email", *people]))
    files = {
        "Ada Park_1_assignsubmission_file/r.json": results("dr@x.org"),
        "Cy Ng_2_assignsubmission_file/r.json": results("c2@x.org", "King"),
        "Cy Ng_3_assignsubmission_file/r.json": results("cy"),
        "Di Roy_4_assignsubmission_file/lab.ipynb": NOTEBOOK,
    }
    assert rows(download(files), roster=roster) == [
        *(("ap@x.org", 1), ("c2@x.org", 0), ("cy", 1)),
        *(("c1@x.org", None), ("dr@x.org", None)),
    ]


def test_zeros_that_the_roster_lost_are_named(download, results):
    assert "leading zeros" in notes(download({"a.json": results("0042")}), roster=[42])["0042"]


def test_a_file_too_deep_in_a_zip_gets_a_note(download, results):
    files = download({"ada.json": results("ada"), "bo.zip": zipped({"a/" * 2000 + "r.json": b""})})
    assert notes(files) == {"ada": "", "bo": "This is over 50 folders deep."}


def test_a_roster_has_one_row_for_each_name(download, results):
    files = download({"a.json": results("jose\u0301  RUIZ"), "b.json": results("stranger")})
    roster = ["José Ruiz\n", 20417, "", "josé ruiz"]
    assert rows(files, roster=iter(roster)) == [("José Ruiz", 1), ("stranger", 1), ("20417", None)]
    assert list(notes(files, roster=roster).values()) == [
        "Nothing was handed in under this name.",
        "",
        "This name is not on the roster.",
    ]


def test_one_students_zip_past_a_limit_stops_no_other(download, results, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_IN_STUDENTS_ZIP", 2_000_000)
    nested = zipped({"r.json": results("deep")})
    for _ in range(3):
        nested = zipped({"in.zip": nested})
    found = notes(
        download(
            {
                "ada.json": results("ada"),
                "big.zip": zipped({"r.json": bytes(2_000_001)}),
                "deep.zip": nested,
                "odd.zip": zipped({"r.json": results("odd")}, zipfile.ZIP_BZIP2),
            }
        )
    )
    assert (found["ada"], found["big"]) == ("", "This zip holds more than 2 MB. Unzip it first.")
    assert "only 3 deep" in found["deep"]
    assert "unusual way" in found["odd"]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.json": bytes(2_000_001)}, "holds more than 2 MB"),
        ({f"{n}.zip": zipped({"a": bytes(900_000)}) for n in range(3)}, "too much"),
        ({f"{n}.json": b"" for n in range(51)}, "limits are 50 files"),
        ({}, "no results in"),
    ],
    ids=["large", "large inside", "many", "empty"],
)
def test_a_download_past_a_limit_is_refused(files, words, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_UNPACKED", 2_000_000)
    monkeypatch.setattr(downloads, "MOST_FILES", 50)
    (tmp_path / "class.zip").write_bytes(zipped(files))
    with pytest.raises(CastleError, match=words):
        gradebook(quiz(), tmp_path / "class.zip")


def test_marks_are_saved_in_the_format_that_the_name_promises(tmp_path, results):
    (tmp_path / "class.zip").write_bytes(zipped({"a.json": results("ada")}))
    book = gradebook(quiz(), tmp_path / "class.zip")
    book.save(tmp_path / "marks.HTML")
    assert (tmp_path / "marks.HTML").read_text(encoding="utf-8").startswith("<!DOCTYPE html>")
    for name, words in ("marks.xlsx", 'ends in ".csv"'), ("class.zip", "csv"):
        with pytest.raises(CastleError, match=words):
            book.save(tmp_path / name)


def test_feedback_pages_stay_in_their_folder_and_are_not_taken_for_hand_ins(tmp_path, results):
    for number, name in enumerate(["../a", "a/b", "a:b", "con", "<script>", "रीमा"]):
        (tmp_path / f"{number}.json").write_bytes(results(name))
    book = gradebook(quiz(), tmp_path)
    pages = book.feedback(tmp_path / "feedback")
    assert [page.stem for page in pages] == ["_a", "_script_", "a_b", "a_b (2)", "_con", "रीमा"]
    assert sorted(pages) == sorted((tmp_path / "feedback").iterdir())
    assert "<script>" not in pages[1].read_text(encoding="utf-8")
    assert gradebook(quiz(), tmp_path).records == book.records


def test_no_save_replaces_a_file_of_another_kind(tmp_path, results):
    theirs = {"ada.json": results("ada"), "bo.json": results("bo"), "bo.html": b"<p>Bo's own"}
    theirs["grades.csv"] = b"Student,ID,SIS User ID,SIS Login ID,Section,Lab (1)\n"
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    book = gradebook(quiz(), tmp_path)

    def gather(path):
        gather_results(quiz(), tmp_path / "*.json", out=path)

    for save in book.save, gather:
        for name in theirs:
            with pytest.raises(CastleError, match=r"would be lost|written as CSV"):
                save(tmp_path / name)
    with pytest.raises(CastleError, match=r"bo\.html.*would be lost"):
        book.feedback(tmp_path)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == theirs
    for _ in range(2):
        book.save(tmp_path / "marks.csv")
        book.save(tmp_path / "marks.html")
        book.feedback(tmp_path / "feedback")
        gather(tmp_path / "rows.csv")
    with pytest.raises(CastleError, match="would be lost"):
        gather(tmp_path / "marks.csv")


@pytest.mark.parametrize(
    ("first", "later"), [("Jose\u0301", "José"), ("APark", "apark"), ("A  B", "a\xa0b\u200b")]
)
def test_resume_takes_for_one_student_what_the_gradebook_does(first, later, tmp_path):
    quiz().resume(tmp_path / "a.json", student=first).submit(1, "Any")
    assert quiz().resume(tmp_path / "a.json", student=later).results.records[0]["points"] == 1
    quiz().resume(tmp_path / "b.json", student=first)
    assert len(rows(tmp_path)) == 1


def test_a_refusal_for_another_name_says_how_to_correct_it(tmp_path):
    path = tmp_path / "a.json"
    quiz().resume(path, student="Aad").submit(1, "Any")
    with pytest.raises(CastleError, match=r"\.resume\(path\)\.results\.student = 'Ada'"):
        quiz().resume(path, student="Ada")
    quiz().resume(path).results.student = "Ada"
    assert quiz().resume(path, student="Ada").results.records[0]["points"] == 1


def homework(student):
    return puzzles(TINY.replace(top_rank=6), 1, seed=student)


@pytest.mark.parametrize("typed", ["Grace ", " grace  hopper\t"])
def test_personal_puzzles_are_made_again_from_the_name_as_it_was_typed(typed, tmp_path):
    path = tmp_path / "g.json"
    hers = homework(typed).resume(path, student=typed)
    hers.submit(1, hers.steps[0].solution())
    assert rows(path, homework) == [(typed.strip(), 1)]
    with pytest.raises(CastleError, match="made from your name"):
        homework(typed.strip()).resume(path, student=typed.strip())


@pytest.mark.parametrize("typed", ["Grace ", " Grace"])
def test_a_file_with_no_spellings_finds_puzzles_made_from_a_pasted_space(typed, tmp_path):
    hers = homework(typed).resume(path := tmp_path / "g.json", student=typed)
    hers.submit(1, hers.steps[0].solution())
    # Versions 1 and 2 keep only the trimmed name.
    document = json.loads(path.read_text(encoding="utf-8")) | {"spellings": []}
    path.write_text(json.dumps(document), encoding="utf-8")
    assert rows(path, homework) == [("Grace", 1)]


def test_renaming_a_classmates_file_does_not_borrow_their_puzzles(tmp_path):
    hers = homework("Grace").resume(path := tmp_path / "g.json", student="Grace")
    hers.submit(1, hers.steps[0].solution())
    document = json.loads(path.read_text(encoding="utf-8")) | {"student": "Bob"}
    path.write_text(json.dumps(document), encoding="utf-8")
    assert rows(path, homework, roster=["Bob", "Grace"]) == [("Bob", None), ("Grace", None)]
    (page, _) = gradebook(homework, path, roster=["Bob", "Grace"]).feedback(tmp_path / "out")
    assert "Grace" not in page.read_text(encoding="utf-8")


def test_correcting_a_name_keeps_the_marks_for_personal_puzzles(tmp_path):
    hers = homework("Garce").resume(path := tmp_path / "g.json", student="Garce")
    hers.submit(1, hers.steps[0].solution())
    hers.results.student = "Grace"
    (record,) = gradebook(homework, path).records
    assert (record["student"], record["points"]) == ("Grace", 1)
    assert "made for 'Garce'" in record["note"]
