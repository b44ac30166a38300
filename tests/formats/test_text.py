"""Bytes become the text that was saved."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from castle_widget import Game
from castle_widget.formats.text import decode

BOARD = str(Game(deal=99).start)
PHRASES = ["Ã©", "Łódź", "Привет", "你好", "مرحبا", "नमस्ते", "🂡🎉", "♣♠", "é", "# coding: cp1252"]
any_script = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"))
prose = st.lists(any_script | st.sampled_from(PHRASES), max_size=6).map(" ".join)


@settings(max_examples=300)
@given(
    prose, st.sampled_from(["", BOARD]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"])
)
def test_any_script_survives(words, board, encoding):
    assert decode((words + board).encode(encoding)) == words + board


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize(
    "text",
    [
        "4-f",
        "4h 74 32\r\n",
        BOARD,
        BOARD.replace("H", "♥"),
        *(f"{each}\n{BOARD}" for each in PHRASES),
    ],
    ids=range(14),
)
def test_wide_text_needs_no_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["é", "Château – donne 99", "“Größe” à 5 €\n" + BOARD, "7–4 3–2."])
def test_windows_western(text):
    assert decode(text.encode("cp1252")) == text
