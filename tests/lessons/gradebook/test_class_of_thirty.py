"""A class of 30, from a students' copy to feedback, through each platform and three corrections.

The expected marks are worked out here from what each student did, without the package.
"""

import csv
import io
import re
import zipfile
from itertools import cycle

import pytest

from castle_widget import Lesson, Step, gradebook
from tests.lessons.small_games import DIG, DIG_LINE, ONLY_MOVE, TINY, first_move

SIX_MOVES = "2-3 2-4 1-4 2-1 5-1 2-f"
LOGINS = [f"s{number:02}" for number in range(1, 31)]
ABSENT, ONLY_A_NOTEBOOK, CUT_SHORT, LAST_WEEKS = "s04", "s09", "s14", "s19"
TWICE, ZIPPED, RENAMED, ALSO_DAMAGED, LATE = "s05", "s10", "s15", "s20", "s29"
TYPED = {"s25": "S25 ", "s26": "s62", "s27": "s01", "s28": None}
"""The names that some gave to `resume`: in capitals, mistyped, a classmate's, and none."""
UNMARKED = ABSENT, ONLY_A_NOTEBOOK, CUT_SHORT, LAST_WEEKS


def gives_up(position):
    return None


def raises(position):
    return position.legal_moves[99]


def fills(words, **options):
    choices = ["Only a King", "Any card"]
    return Step(words, choices=choices, answer="Any card", explanation="Kings wait.", **options)


def week(corrections):
    """The first correction mends a key, and the second rewords a question. The third lists the
    old question under `formerly`, eases two goals, and adds a step to read."""
    first, second, third = (corrections >= number for number in (1, 2, 3))
    old = fills("What fills a row?")
    dig = Step("Get the 2♥ home.", DIG, title="Dig", goal="get 2H home", max_moves=5, points=2)
    steps = [
        fills("What fills an empty row?", formerly=[old] * third) if second else old,
        Step("Rows are built by suit.", choices=["True", "False"], answer=str(not first)),
        Step("What is $2^3$?", answer=8),
        Step("Only one move wins.", ONLY_MOVE, title="Choose", goal="only move", points=2),
        Step(dig.text, DIG, title="Dig", goal=dig.goal, max_moves=6, points=2, formerly=dig)
        if third
        else dig,
        Step("Write a player.", variant=TINY, goal="win 5 of deals 1-6", points=5, partial=third),
    ]
    return Lesson("Week 3", [Step("Read this first.")] * third + steps)


FILLS = ["Any card"], ["Only a King", "Any card"], ["Any card", "Only a King"], []
SUITS = ["False"], ["True"], ["True", "False"]
POWERS = [8], [6], [6, "8"], [], [8], [8, 9]
CHOICES = ["3-4"], ["2-4", "3-4"], ["1-4"], ["2-4"], []
DIGS = [DIG_LINE], [SIX_MOVES], ["2-3 2-4"], [SIX_MOVES, DIG_LINE], ["5-3"], [], [SIX_MOVES]
PLAYERS = [first_move], ["solution"], [gives_up], [first_move, gives_up], [raises]
ANSWERS = zip(*map(cycle, (FILLS, SUITS, POWERS, CHOICES, DIGS, PLAYERS)), strict=True)
WORK = dict(zip(LOGINS, ANSWERS, strict=False))


def expected(login, corrections):
    fill, suits, power, choice, dig, player = WORK[login]
    # The late student saw only the new words, and the others only the old.
    is_known = corrections >= 2 if login == LATE else corrections != 2
    points = int(is_known and fill[-1:] == ["Any card"])
    points += suits[-1] == ("False" if corrections else "True")
    points += power[-1:] in ([8], ["8"])
    points += 2 * ("3-4" in choice)
    points += 2 * (DIG_LINE in dig or (corrections == 3 and SIX_MOVES in dig))
    if "solution" in player:
        return points + 5
    # `first_move` wins four of the five deals that are needed.
    return points + 4 * (corrections == 3 and first_move in player)


def files_of(login, folder):
    path = folder / f"{login}.json"
    lesson = Lesson.load(folder / ("corrected.toml" if login == LATE else "week3.toml"))
    if login == LAST_WEEKS:
        lesson = Lesson("Week 2", [Step("Aces?", choices=["True", "False"], answer="True")])
    lesson.resume(path, student=TYPED.get(login, login))
    not_begun = path.read_bytes()
    for step, answers in enumerate([["False"]] if login == LAST_WEEKS else WORK[login], 1):
        for answer in answers:
            lesson.submit(step, lesson.steps[5].solution() if answer == "solution" else answer)
    data, inner = path.read_bytes(), io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        archive.writestr("week3/results.json", data)
    return {
        ABSENT: {},
        ONLY_A_NOTEBOOK: {"week3.ipynb": "{}"},
        CUT_SHORT: {"results.json": data[:400]},
        TWICE: {"results.json": not_begun, "results (1).json": data},
        ZIPPED: {"week3.zip": inner.getvalue()},
        RENAMED: {"results.json.txt": data},
        ALSO_DAMAGED: {"results.json": data, "old.json": b""},
    }.get(login, {"results.json": data})


PLATFORMS = {
    "Canvas": (
        "submissions.zip",
        "lee_sam_{n}_{n}0{file}0_",
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 3 (77)\n    Points Possible,,,,,12.00\n",
        '"Lee, Sam",{n},00{n},{login},CS101,\n',
    ),
    "Moodle": (
        "CS_101_2026_FALL-Week 3-4711.zip",
        "Sam O'Lee_{n}_assignsubmission_file/",
        'Identifier,"Full name","Email address",Status,Grade\n',
        '"Participant {n}","Sam O\'Lee",{login}@example.org,Submitted,\n',
    ),
}
"""The zip's name, how a file's name begins, and the export's head and row. All have one name."""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    week(0).hand_out(folder / "week3.toml")
    week(2).hand_out(folder / "corrected.toml")
    files = {login: files_of(login, folder) for login in LOGINS}
    for platform, (name, prefix, head, row) in PLATFORMS.items():
        with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as download:
            for n, login in enumerate(LOGINS, 101):
                head += row.format(n=n, login=login)
                for file, (path, content) in enumerate(files[login].items()):
                    download.writestr(prefix.format(n=n, file=file) + path, content)
        (folder / f"{platform}.csv").write_text(head, encoding="utf-8")
    return folder


def marked(folder, platform, corrections):
    download, roster = folder / PLATFORMS[platform][0], folder / f"{platform}.csv"
    return gradebook(week(corrections), download, roster=roster)


@pytest.mark.parametrize("corrections", range(4))
@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_csv_has_each_students_mark_once(folder, platform, corrections, tmp_path):
    book = marked(folder, platform, corrections)
    book.save(tmp_path / "marks.csv")
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["student"], row["ID"], float(row["points"])) for row in csv.DictReader(file)]
    ending, has_ids = ("", True) if platform == "Canvas" else ("@example.org", False)
    assert rows == [
        (login + ending, str(number) * has_ids, expected(login, corrections))
        for number, login in enumerate(LOGINS, 101)
        if login not in UNMARKED
    ]
    assert [each["student"][:3] for each in book.records if each["points"] is None] == [*UNMARKED]


def test_only_those_who_need_it_have_a_note_of_their_own(folder):
    book = marked(folder, "Canvas", 3)
    as_text = {login for login in LOGINS if "solution" in WORK[login][5]}
    noted = {record["student"] for record in book.records if record["note"]}
    assert noted == {*UNMARKED, TWICE, ALSO_DAMAGED, "s27"} | as_text
    assert book.notes == ()


def test_a_reworded_question_is_noted_once_with_its_remedy(folder):
    (note,) = marked(folder, "Canvas", 2).notes
    assert "formerly" in note


def test_the_programming_step_has_its_mistakes_by_cause(folder):
    html = marked(folder, "Canvas", 3)._repr_html_()
    count = sum(raises in WORK[login][5] for login in LOGINS if login not in UNMARKED)
    assert f"{count} students wrote a player that raised" in html
    assert re.search("[0-9]+ students wrote a player that gave up", html)


@pytest.mark.parametrize(
    ("platform", "name"),
    [
        ("Canvas", "lee_sam_([0-9]{3})_[0-9]{6}_feedback.html"),
        ("Moodle", "Sam O'Lee_([0-9]{3})_assignsubmission_file_feedback.html"),
    ],
)
def test_each_account_gets_a_page_about_its_own_work(folder, platform, name, tmp_path):
    matches = [
        (re.fullmatch(name, p.name), p) for p in marked(folder, platform, 3).feedback(tmp_path)
    ]
    pages = {LOGINS[int(m[1]) - 101]: path.read_text(encoding="utf-8") for m, path in matches if m}
    assert pages.keys() == set(LOGINS) - {ABSENT}
    for login, page in pages.items():
        words = re.sub("<[^>]*>", " ", page)
        assert set(re.findall(r"\bs[0-9]{2}\b", words)) == {login}
        assert not any(each in page for each in ("http", "formerly", "handed in as text"))
        if login in UNMARKED:
            assert "Not marked." in page
            continue
        fill, _, _, choice, _, player = WORK[login]
        assert f"{expected(login, 3)} of 12 points" in page
        assert "<msup>" in page
        assert ("loses the game" in page and "<img" in page) >= bool({"1-4", "2-4"} & {*choice})
        assert ("def first_move(position):" in page) == (first_move in player)
        assert ("Kings wait." in page) >= (fill[-1:] == ["Only a King"])
