"""A seed's puzzles never change. test_lesson_pins.py has those of the first release."""

import json
from pathlib import Path

import pytest

from castle_widget import puzzles

PINS = json.loads((Path(__file__).parent / "samples" / "puzzle_levels.json").read_text("utf-8"))


def cases():
    for pin in PINS:
        name = f"{pin['game']}, level {pin['level']}"
        yield pytest.param(pin, 1, id=f"{name}, first")
        yield pytest.param(pin, len(pin["boards"]), id=f"{name}, all", marks=pytest.mark.slow)


@pytest.mark.parametrize(("pin", "n"), list(cases()))
def test_a_seed_gives_the_same_puzzles(pin, n):
    lesson = puzzles(pin["game"], n, seed=pin["seed"], level=pin["level"])
    assert [str(step.position) for step in lesson.steps] == pin["boards"][:n]
