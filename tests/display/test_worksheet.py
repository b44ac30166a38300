import html
import re

import pytest

from castle_widget import CastleError, Lesson, Step, Variant, course, puzzles, worksheet
from castle_widget.display.svg.position import position_svg
from castle_widget.model.rule_sentences import rule_sentences
from castle_widget.model.variants import VARIANTS
from tests.lessons.small_games import DIG, SHUTTLE, small_lesson


def test_the_answers_are_in_the_key_alone(tmp_path):
    worksheet(small_lesson(), tmp_path / "sheet.html", key=tmp_path / "key.html")
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("sheet.html", "key.html"))
    assert (sheet.count("<section"), key.count("<section")) == (4, 3)
    for secret in ">3-4<", "It frees the", "That frees nothing", "<p>no</p>":
        assert secret in key
        assert secret not in sheet


def test_a_teachers_html_stays_text(tmp_path):
    evil = "<script>x</script>"
    step = Step(
        evil, DIG, title=evil, chapter=evil, goal="win", explanation=evil, mistakes={"1-3": evil}
    )
    worksheet(Lesson(evil, [step]), tmp_path / "a.html", key=tmp_path / "b.html")
    for name in "a.html", "b.html":
        page = (tmp_path / name).read_text("utf-8")
        assert "<script" not in page
        assert "&lt;script&gt;" in page


def test_nothing_is_written_when_there_is_no_key_to_give(tmp_path):
    with pytest.raises(CastleError, match="Step 1: The goal cannot be met"):
        worksheet(Lesson("T", [Step("", SHUTTLE, goal="win")]), tmp_path / "a", key=tmp_path / "b")
    with pytest.raises(CastleError, match="file of its own"):
        worksheet(small_lesson(), tmp_path / "a", key=tmp_path / "a")
    assert not list(tmp_path.iterdir())


def test_only_an_earlier_worksheet_is_replaced(tmp_path):
    small_lesson().save(tmp_path / "week1.toml")
    with pytest.raises(CastleError, match="would be lost"):
        worksheet(small_lesson(), tmp_path / "sheet.html", key=tmp_path / "week1.toml")
    assert Lesson.load(tmp_path / "week1.toml") == small_lesson()
    assert not (tmp_path / "sheet.html").exists()
    assert "Before" in sheet_of(tmp_path, Step("Before"))
    assert "After" in sheet_of(tmp_path, Step("After"))


def test_code_and_formulas_are_printed(tmp_path):
    sheet = sheet_of(
        tmp_path, Step("Is $b^d$ so?\n\n    if a:\n        b()", choices=["> 1", "0"], answer="0")
    )
    for part in "<msup>", "<pre><code>if a:\n    b()", "<p>> 1</p>":
        assert part in sheet


@pytest.fixture
def printed(tmp_path):
    def printed(*steps):
        worksheet(Lesson("T", steps), tmp_path / "sheet.html", key=tmp_path / "key.html")
        return [(tmp_path / name).read_text("utf-8") for name in ("sheet.html", "key.html")]

    return printed


def exercise(variant):
    return Step("Play.", variant=variant, deal=2, goal="get stuck")


def sheet_of(tmp_path, *steps):
    worksheet(Lesson("T", steps), tmp_path / "sheet.html")
    return html.unescape((tmp_path / "sheet.html").read_text("utf-8"))


@pytest.mark.parametrize("games", [VARIANTS, VARIANTS[::-1]], ids=["in order", "reversed"])
def test_a_mixed_lesson_has_the_rules_of_every_game(tmp_path, games):
    sheet = sheet_of(tmp_path, *map(exercise, games))
    paragraphs = dict(re.findall(r"<strong>([^<]*)\. </strong>([^<]*)", sheet))
    assert list(paragraphs) == [game.name for game in games]
    for game in games:
        like = re.match(r"As (.*?), except", paragraphs[game.name])
        told = paragraphs[game.name] + (paragraphs[like[1]] if like else "")
        assert all(sentence in told for sentence in rule_sentences(game))
        assert ("free cell" in told) == bool(game.free_cells)


def test_one_game_at_several_sizes_has_its_rules_once(tmp_path):
    citadel = Variant.named("citadel")
    small = citadel.replace(rows=4, top_rank=5)
    sheet = sheet_of(tmp_path, exercise(citadel), exercise(small))
    assert (sheet.count("Win by building"), sheet.count("a small pack")) == (1, 2)
    assert "from Ace to 5" in sheet_of(tmp_path, exercise(small))


@pytest.mark.parametrize(
    ("step", "forms"),
    [
        (exercise("citadel"), {"3-f"}),
        (exercise(Variant.named("citadel").replace(take_back=True)), {"3-f", "f2-3"}),
        (exercise("castle mount"), {"3-f", "f2-3", "3-1x2"}),
        (exercise("siegecraft"), {"3-f", "3-c"}),
        (Step("Look.", deal=2, goal="can this be won?"), set()),
    ],
)
def test_only_the_notation_that_is_needed_is_explained(tmp_path, step, forms):
    sheet = sheet_of(tmp_path, step)
    assert {form for form in ("3-f", "f2-3", "3-1x2", "3-c") if f"{form} for" in sheet} == forms


@pytest.mark.parametrize(
    ("arrows", "labels"),
    [
        (["4-f"], {"4-f": ""}),
        (["4-f 3-f 3-f 7-3"], {"4-f": "1", "3-f": "2, 3", "7-3": "4"}),
        (["4-f 3-f", "8-7"], {"4-f": "A1", "3-f": "A2", "8-7": "B1"}),
    ],
)
def test_every_arrow_of_a_line_is_drawn_with_its_turn(tmp_path, monkeypatch, arrows, labels):
    drawn = []
    monkeypatch.setattr(
        "castle_widget.display.pages.worksheet.position_svg",
        lambda position, **options: drawn.append(options["arrows"]) or position_svg(position),
    )
    sheet_of(tmp_path, Step("Follow.", deal=1698, arrows=arrows))
    assert [{str(move): label for move, label in each.items()} for each in drawn] == [labels]


def test_choices_points_code_and_players_are_printed(printed):
    sheet, key = printed(
        Step("Only words."),
        Step(
            "What is printed?\n\n```python\nif 1 < 2:\n    print(3)\n```",
            choices=["`3`", "Nothing <at all>"],
            answer="`3`",
            mistakes={"Nothing <at all>": "One is less than two."},
            points=2.5,
        ),
        Step("Write one.", goal="win 2 of deals 1-5", variant="citadel"),
    )
    assert (sheet.count("<section"), sheet.count("<img"), sheet.count("☐")) == (3, 0, 2)
    for words in "Only words.", "of 3.5", "lesson.submit(3, my_player)", "<strong>Citadel. ":
        assert words in sheet
    for page in sheet, key:
        assert "<pre><code>if 1 &lt; 2:\n    print(3)\n</code></pre>" in page
        for words in ">2.5 points<", ">1 point<", "Nothing &lt;at all&gt;", "Win 2 of deals 1-5":
            assert words in page
    for secret in "Answer:", "One is less than two.", "These can be won":
        assert secret in key
        assert secret not in sheet


def test_points_are_left_out_where_the_teacher_gave_none(printed):
    assert not any("point" in page.lower() for page in printed(*small_lesson().steps))


def test_the_key_has_the_words_for_its_own_answer(printed):
    step = next(step for step in course().steps if step.title == "Saving the row for a King")
    assert "uncovered only another 6" in printed(step)[1]


@pytest.mark.parametrize(
    ("seed", "student", "on_sheet", "on_key"),
    [
        ("Ada <L>", None, "Name: <strong>Ada &lt;L&gt;<", "worksheet of <strong>Ada &lt;L&gt;<"),
        ("week 1", "Bob", "Name: <strong>Bob<", "worksheet of <strong>Bob<"),
        (7, None, "seed 7</h1><p>Name: ___", "seed 7: answer key</h1>"),
    ],
)
def test_personal_pages_say_whose_they_are(tmp_path, seed, student, on_sheet, on_key):
    sheet, key = tmp_path / "sheet.html", tmp_path / "key.html"
    worksheet(puzzles("beleaguered castle", 1, seed=seed), sheet, key=key, student=student)
    assert on_sheet in sheet.read_text("utf-8")
    assert on_key in key.read_text("utf-8")
