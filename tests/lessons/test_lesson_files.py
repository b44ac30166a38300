from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from castle_widget import CastleError, Game, Lesson, Step, course
from castle_widget.lessons.lesson_file import _STEP_KEYS, lesson_text, read_lesson
from tests.lessons.small_games import DIG, lab_lesson, small_lesson

SAMPLE = Path(__file__).parent / "samples" / "lesson_v1.toml"
HEAD = 'version = 1\ntitle = "T"\n'


def load_text(tmp_path, text):
    path = tmp_path / "lesson.toml"
    path.write_text(text, encoding="utf-8")
    return Lesson.load(path)


def test_version_1_still_reads():
    assert Lesson.load(SAMPLE) == small_lesson()


def test_version_2_still_reads():
    assert Lesson.load(SAMPLE.with_name("lesson_v2.toml")) == lab_lesson()


@pytest.mark.parametrize(
    "steps",
    [
        small_lesson().steps,
        *([step] for step in lab_lesson().steps),
        [Step("", deal=1, variant="siegecraft", goal="win", highlights="c1", arrows="1-c")],
        [Step("", Game("private lane", 1).position.after("1-c2"))],
        [Step("\n- one\n  - two", DIG), Step("How?\n\n    code()")],
    ],
)
def test_a_file_reads_back_the_same(steps):
    text = lesson_text("T", steps)
    assert text.startswith("version = 4\n")
    assert read_lesson(text) == ("T", list(steps))


def test_the_course_survives_saving(tmp_path):
    course().save(tmp_path / "course.toml")
    assert Lesson.load(tmp_path / "course.toml") == course()


@pytest.mark.parametrize("deal", [10**20 - 1, "ms5"])
def test_a_deal_is_saved_as_a_deal(deal, tmp_path):
    lesson = Lesson("T", [Step("", deal=deal, variant="castle mount")])
    lesson.save(tmp_path / "a.toml")
    assert f'deal = "{deal}"' in (tmp_path / "a.toml").read_text()
    assert Lesson.load(tmp_path / "a.toml") == lesson


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from('\n\t"\\ ')))
def test_any_text_survives_saving(text):
    step = Step(text, DIG, goal="win", hints=text, mistakes={"1-3": text})
    assert read_lesson(lesson_text("T", [step])) == ("T", [step])


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_files_from_other_editors_read_alike(encoding, line_end, tmp_path):
    text = SAMPLE.read_text(encoding="utf-8").replace("\n", line_end)
    (tmp_path / "a.toml").write_bytes(text.encode(encoding))
    assert Lesson.load(tmp_path / "a.toml") == small_lesson()


def test_rules_at_the_top_hold_until_a_step_names_its_game(tmp_path):
    steps = (
        '[[step]]\ndeal = 1\n[[step]]\ndeal = 1\nrows = 5\n[[step]]\ndeal = 1\nvariant = "citadel"'
    )
    lesson = load_text(tmp_path, HEAD + "rows = 4\n" + steps)
    assert [step.position.variant.rows for step in lesson.steps] == [4, 5, 8]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "begins with the line version = 1"),
        ("version = 5", "newer format"),
        ("version = true", "damaged"),
        ("version = 1\ntitle = “T”", "line 2.*straight quotes"),
        (HEAD, r"\[\[step\]\]"),
        (HEAD + "[[steps]]", 'Did you mean "step"'),
        (HEAD + "[[step]]\ndeal = 1\nhint = 'x'", 'Step 1: .*Did you mean "hints"'),
        (HEAD + "[[step]]\ndeal = 1\ngoal = '__import__(\"os\")'", "is not a goal"),
        (HEAD + "[[step]]\ntitle = 'A'\ndeal = 0", r"Step 1 \('A'\): There is no deal 0"),
        (HEAD + "[[step]]\nposition = 3", "board text"),
        (HEAD + "[[step]]\n" * 1001, "too many steps"),
        (HEAD + "a = " + "[" * 5000, "nested too deeply"),
        (HEAD + "a." * 50_000 + "a = 1", "nested too deeply"),
        (HEAD + "x = {" + "a." * 50_000 + "a = 1}", "nested too deeply"),
        (HEAD + "a = " + "9" * 5000, "number too long"),
        (HEAD + "a = [0x" + "f" * 5000 + "]", "number too long"),
        ("version =\xa01", "no-break space"),
        ("```toml\nversion = 1", "The line is '```toml'"),
        (HEAD + "#" * 2_000_000, "at most 2,000,000"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused_with_the_cause(text, words, tmp_path):
    with pytest.raises(CastleError, match=rf"lesson\.toml: .*{words}"):
        load_text(tmp_path, text)


VALUES = [
    '"win"',
    '""',
    "0",
    "-1",
    "1.5",
    "nan",
    "true",
    "[]",
    "[[1]]",
    "{}",
    "{a = 1}",
    "2026-01-01",
    '["4-f"]',
]


@pytest.mark.parametrize("key", _STEP_KEYS)
def test_a_value_of_any_type_gives_a_lesson_or_a_refusal(key):
    refused = 0
    for value in VALUES:
        table = {"deal": "99", "goal": '"win"', key: value}
        try:
            read_lesson(HEAD + "[[step]]\n" + "\n".join(map(" = ".join, table.items())))
        except CastleError as error:
            assert str(error).startswith("Step 1")
            refused += 1
    assert refused > len(VALUES) / 2


@given(st.integers(0, 1500), st.integers(0, 30), st.text(max_size=5))
def test_a_damaged_file_gives_a_lesson_or_a_refusal(at, cut, noise):
    text = SAMPLE.read_text(encoding="utf-8")
    try:
        assert Lesson(*read_lesson(text[:at] + noise + text[at + cut :])).steps
    except CastleError as error:
        assert str(error)


def test_a_function_cannot_be_saved_and_the_old_file_stays(tmp_path):
    path = tmp_path / "a.toml"
    small_lesson().save(path)
    with pytest.raises(CastleError, match=r"Step 1: .*holds no code"):
        Lesson("T", [Step("", DIG, goal=bool)]).save(path)
    assert Lesson.load(path) == small_lesson()


@pytest.mark.parametrize(
    "typed",
    [
        "Połóż kartę".encode("cp1250"),
        "Начните с треф".encode("cp1251"),
        "从梅花开始".encode("gbk"),
        "5♣ ".encode() + b"caf\xe9",
    ],
)
def test_a_file_in_a_code_page_gets_a_warning(typed, tmp_path):
    path = tmp_path / "a.toml"
    path.write_bytes(b'version = 2\ntitle = "W1"\n[[step]]\ntext = "' + typed + b'"\n')
    with pytest.warns(UserWarning, match="line 4 was read as .*Save it as UTF-8") as caught:
        Lesson.load(path)
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_in_unicode_gets_no_warning(encoding, tmp_path):
    path = tmp_path / "a.toml"
    path.write_text('version = 2\ntitle = "W1"\n[[step]]\ntext = "Połóż 5♣"\n', encoding=encoding)
    assert Lesson.load(path).steps[0].text == "Połóż 5♣"


@pytest.mark.parametrize(
    ("rest", "line"),
    [
        ('text = """\nRead “this” first.\n”””\n', 6),
        ('text = """\nRead this.”""\n[[step]]\ntext = """\nThen this.\n"""\n', 5),
        ("text = '''Read this.’’’\n", 4),
        ('text = \'Read this.’\ntitle = "One"\n', 4),
        ('text = "Read this.”\n', 4),
        ('title = """“One”"""\ntext = "Read this.”', 5),
    ],
)
def test_a_curly_closing_quote_gets_its_line_number(rest, line, tmp_path):
    path = tmp_path / "a.toml"
    path.write_text(f'version = 2\ntitle = "W1"\n[[step]]\n{rest}', encoding="utf-8")
    with pytest.raises(CastleError, match=f"line {line},.*straight quotes"):
        Lesson.load(path)


@pytest.mark.parametrize(
    "formula", [r"$b \times d$", r"$$\frac{a}{b}$$", r"$a \le b$", r"$\upsilon$"]
)
def test_a_backslash_between_double_quotes_is_named(formula):
    def text_of(value):
        return read_lesson(f'version = 1\ntitle = "T" # It\'s "$\\to$"\n[[step]]\ntext = {value}')[
            1
        ][0].text

    for quotes in '"', '"""':
        with pytest.raises(CastleError, match=r"(?i)line 4.*backslash.*single quotes"):
            text_of(f"{quotes}Is it {formula}?{quotes}")
    doubled = formula.replace("\\", "\\\\")
    assert text_of(f"'{formula}'") == text_of(f'"{doubled}"') == formula
    assert text_of(r'"It costs $5.\nOr $6."') == "It costs $5.\nOr $6."
