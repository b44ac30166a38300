"""A roster as a list, and as each platform exports it."""

import pytest

from castle_widget import CastleError
from castle_widget.lessons.gradebook.roster import read_roster

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Lab (1)
,,,,,Manual Posting
    Points Possible,,,,,10
"Park, Ada",11,020417,004217,S1,
"Student, Test",99,,8f3a,S1,
"""


@pytest.mark.parametrize(
    ("text", "student", "account", "other_name"),
    [
        (CANVAS, "004217", ("Canvas", "11"), "020417"),
        (
            "Marks\n\n" + CANVAS.replace(",", ";").replace("; ", ", "),
            "004217",
            ("Canvas", "11"),
            "020417",
        ),
        (
            'Identifier,"Full name","Email address"\n"Participant 7",Ada Park,a@x.org',
            "a@x.org",
            ("Moodle", "7"),
            "ada park",
        ),
        (
            "First name\tSurname\tEmail address\tUsername\nAda\tPark\ta@x.org\tap",
            "ap",
            ("", ""),
            "Ada Park",
        ),
        ("ID,Email\n5,a@x.org", "a@x.org", ("", ""), "A@x.org"),
    ],
    ids=["Canvas", "saved again", "Moodle's worksheet", "Moodle's grades", "a teacher's own"],
)
def test_an_export_is_read_as_text(text, student, account, other_name, tmp_path):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8-sig")
    roster = read_roster(tmp_path / "class.csv")
    (row,) = roster.students.values()
    assert (row.student, (row.platform, row.number)) == (student, account)
    assert roster.find(other_name) == row


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Vorname,Nachname\nAda,Park", "needs a column"),
        ("Username,Email", "No student"),
        (CANVAS.replace("11", "1.1E+1"), "The ID of"),
    ],
)
def test_an_export_that_cannot_be_used_says_why(text, words, tmp_path):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    with pytest.raises(CastleError, match=f"class.csv: .*{words}"):
        read_roster(str(tmp_path / "class.csv"))


def test_a_list_may_have_empty_cells_and_numbers():
    roster = read_roster([None, float("nan"), "", 1001.0, 1002, "nan"])
    assert list(roster.students) == ["1001", "1002", "nan"]


@pytest.mark.parametrize("roster", ["roster.csv", 5, [1.5]])
def test_anything_else_is_refused(roster):
    with pytest.raises(CastleError, match="roster"):
        read_roster(roster)
