import pytest

from castle_widget import CastleError, Lesson, Step, worksheet
from tests.lessons.small_games import DIG, SHUTTLE, small_lesson


def test_the_answers_are_in_the_key_alone(tmp_path):
    worksheet(small_lesson(), tmp_path / "sheet.html", key=tmp_path / "key.html")
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("sheet.html", "key.html"))
    assert (sheet.count("<section"), key.count("<section")) == (4, 3)
    for secret in ">3-4<", "It frees the", "That frees nothing", "<p>No.</p>":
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
