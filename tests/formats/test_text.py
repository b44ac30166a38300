"""Bytes become the text that was saved."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from castle_widget import Game
from castle_widget.formats.text import as_text, card_text

BOARD = str(Game(deal=99).start)
PHRASES = ["Ã©", "Łódź", "Привет", "你好", "مرحبا", "नमस्ते", "🂡🎉", "♣♠", "é", "# coding: cp1252"]
any_script = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"))
prose = st.lists(any_script | st.sampled_from(PHRASES), max_size=6).map(" ".join)


@settings(max_examples=300)
@given(
    prose, st.sampled_from(["", BOARD]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"])
)
def test_any_script_survives(words, board, encoding):
    assert as_text((words + board).encode(encoding)) == as_text(words + board)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize(
    "text",
    [
        "4h 74 32\n",
        BOARD,
        BOARD.replace("H", "♥"),
        *(f"{each}\n{BOARD}" for each in PHRASES),
    ],
    ids=range(13),
)
def test_wide_text_needs_no_mark(text, encoding):
    assert as_text(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["é", "Château – donne 99", "“Größe” à 5 €\n" + BOARD, "7–4 3–2."])
def test_windows_western(text):
    assert as_text(text.encode("cp1252")) == text


def test_joiners_and_separators_are_dropped_from_cards_alone():
    text = "می\u200cخواهم\u2028\x85"
    assert as_text(text.encode()) == text
    assert card_text("4\u200c-f\u20287-4".encode()) == "4-f\n7-4"


def test_a_letter_at_the_end_of_a_long_file_decides_its_encoding():
    text = BOARD * 5_000 + "Łódź"
    assert as_text(text.encode()) == text
