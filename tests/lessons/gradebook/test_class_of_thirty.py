"""A class of 30, from the platform's zip to feedback, through two corrections.

The expected marks are worked out here from what each student did, without the package.
"""

import csv
import io
import zipfile
from itertools import cycle

import pytest

from castle_widget import Lesson, Step, gradebook
from tests.lessons.small_games import DIG, DIG_LINE, ONLY_MOVE, TINY, first_move

SIX_MOVES = "2-3 2-4 1-4 2-1 5-1 2-f"
LOGINS = [f"s{number}" for number in range(1, 31)]
ABSENT, ONLY_A_NOTEBOOK, CUT_SHORT, LAST_WEEKS = "s4", "s9", "s14", "s19"
TWICE, ZIPPED, RENAMED, ALSO_DAMAGED, SHOUTING, LATE = "s5", "s10", "s15", "s20", "s25", "s30"


def gives_up(position):
    return None


def week(corrections):
    """The first correction mends a typo and an answer. The second eases two goals and adds text."""
    first, second = corrections >= 1, corrections >= 2
    dig = Step("Get the 2♥ home.", DIG, title="Dig", goal="get 2H home", max_moves=5, points=2)
    steps = [
        Step(
            "What fills an empty row?",
            choices=["Only a King" if first else "Only a Knig", "Any card"],
            answer="Any card",
            mistakes={"Only a King" if first else "Only a Knig": "That is Klondike's rule."},
        ),
        Step("Rows are built by suit.", choices=["True", "False"], answer=str(not first)),
        Step("Only one move wins.", ONLY_MOVE, title="Choose", goal="only move", points=2),
        Step(dig.text, DIG, title="Dig", goal=dig.goal, max_moves=6, points=2, formerly=dig)
        if second
        else dig,
        Step(
            "Write a player.",
            title="A player",
            variant=TINY,
            goal="win 5 of deals 1-6",
            points=5,
            partial=second,
        ),
    ]
    return Lesson("Week 3", [Step("Read this first.")] * second + steps)


FILLS = ["Any card"], ["Only a Knig", "Any card"], ["any card"], []
SUITS = ["False"], ["True"], ["True", "False"]
CHOICES = ["3-4"], ["2-4", "3-4"], ["1-4"], ["2-4"], []
DIGS = [DIG_LINE], [SIX_MOVES], ["2-3 2-4"], [SIX_MOVES, DIG_LINE], ["5-3"], [], [SIX_MOVES]
PLAYERS = [first_move], ["solution"], [gives_up], [first_move, gives_up]
WORK = dict(
    zip(LOGINS, zip(*map(cycle, (FILLS, SUITS, CHOICES, DIGS, PLAYERS)), strict=True), strict=False)
)


def expected(login, corrections):
    if login in (ABSENT, ONLY_A_NOTEBOOK, CUT_SHORT, LAST_WEEKS):
        return None
    fill, suits, choice, dig, player = WORK[login]
    points = 1 if fill[:1] in (["Any card"], ["any card"]) else 0
    points += suits[0] == ("False" if corrections else "True")
    points += 2 * ("3-4" in choice)
    points += 2 * (DIG_LINE in dig or (corrections == 2 and SIX_MOVES in dig))
    if "solution" in player:
        return points + 5
    # `first_move` wins four of the five deals that are needed.
    return points + 4 * (corrections == 2 and first_move in player)


def make_download(folder):
    """The zip that Moodle gives."""
    handed_out = week(0).steps
    with zipfile.ZipFile(folder / "moodle.zip", "w", zipfile.ZIP_DEFLATED) as download:
        for number, login in enumerate(LOGINS, 1):
            path = folder / f"{login}.json"
            lesson = Lesson("Week 3", handed_out)
            if login == LAST_WEEKS:
                lesson = Lesson("Week 2", [Step("Aces?", choices=["True", "False"], answer="True")])
            lesson.resume(path, student=f"{login.upper()} " if login == SHOUTING else login)
            not_begun = path.read_bytes()
            for step, answers in enumerate([["False"]] if login == LAST_WEEKS else WORK[login], 1):
                if login == LATE and step == 3:
                    lesson = week(1).resume(path)
                for answer in answers:
                    lesson.submit(
                        step, handed_out[4].solution() if answer == "solution" else answer
                    )
            data, inner = path.read_bytes(), io.BytesIO()
            with zipfile.ZipFile(inner, "w") as archive:
                archive.writestr("week3/results.json", data)
            files = {
                ABSENT: {},
                ONLY_A_NOTEBOOK: {"week3.ipynb": "{}"},
                CUT_SHORT: {"results.json": data[:400]},
                TWICE: {"results.json": not_begun, "results (1).json": data},
                ZIPPED: {"week3.zip": inner.getvalue()},
                RENAMED: {"results.json.txt": data},
                ALSO_DAMAGED: {"results.json": data, f"{login}.json": b""},
            }.get(login, {"results.json": data})
            for name, content in files.items():
                download.writestr(f"{login}_{number}_assignsubmission_file/{name}", content)
    return folder / "moodle.zip"


@pytest.fixture(scope="module")
def download(tmp_path_factory):
    return make_download(tmp_path_factory.mktemp("class"))


@pytest.mark.parametrize("corrections", [0, 1, 2])
def test_the_csv_has_each_students_mark_once(download, corrections, tmp_path):
    gradebook(week(corrections), download, roster=LOGINS).save(tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    marks = [(row["Student"], float(row["points"]) if row["points"] else None) for row in rows]
    assert dict(marks) == {login: expected(login, corrections) for login in LOGINS}
    assert len(marks) == 30
    troubled = {ABSENT, ONLY_A_NOTEBOOK, CUT_SHORT, LAST_WEEKS, TWICE, ALSO_DAMAGED}
    as_text = {login for login in LOGINS if "solution" in WORK[login][4]}
    assert {row["Student"] for row in rows if row["note"]} == troubled | as_text


def test_each_student_gets_a_page_about_their_own_work(download, tmp_path):
    paths = gradebook(week(2), download, roster=LOGINS).feedback(tmp_path / "out")
    pages = {path.stem: path.read_text(encoding="utf-8") for path in paths}
    assert pages.keys() == set(LOGINS)
    for login, page in pages.items():
        points = expected(login, 2)
        assert ("Not marked." if points is None else f"{points} of 11 points") in page
        assert "http" not in page
        if points is not None:
            _, _, choice, _, player = WORK[login]
            assert ("loses the game" in page and "<img" in page) >= bool({"1-4", "2-4"} & {*choice})
            assert ("def first_move(position):" in page) == (first_move in player)
            assert ("handed in as text" in page) == ("solution" in player)
