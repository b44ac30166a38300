"""What students and teachers stored with the first release. The samples were made with it."""

import json
from pathlib import Path

import pytest

from castle_widget import Lesson, Variant, course, puzzles

SAMPLES = Path(__file__).parent / "samples"
RESULTS = SAMPLES / "course_results_v1.json"


def puzzle_pins():
    for pin in json.loads((SAMPLES / "puzzles.json").read_text("utf-8")):
        name = f"{pin['game']} {pin['rules'] or ''} {pin['seed']}"
        yield pytest.param(pin, id=name, marks=() if pin["seed"] == "Ada" else pytest.mark.slow)


@pytest.mark.parametrize("pin", list(puzzle_pins()))
def test_a_seed_gives_the_same_puzzles(pin):
    boards = pin["boards"][: 1 if pin["seed"] == "Ada" else None]
    variant = Variant.named(pin["game"]).replace(**pin["rules"])
    lesson = puzzles(variant, len(boards), seed=pin["seed"])
    assert [str(step.position) for step in lesson.steps] == boards


@pytest.mark.parametrize(
    "opened", [course, lambda: Lesson.load(SAMPLES / "course_v1.toml")], ids=["now", "as it was"]
)
def test_a_finished_course_opens_whole(opened):
    lesson = opened()
    lesson.results.restore(RESULTS)
    tried = [record for record in lesson.results.records if record["attempts"]]
    saved = [
        work
        for work in json.loads(RESULTS.read_text("utf-8"))["steps"].values()
        if work["attempts"]
    ]
    assert lesson.results.student == "Ada"
    assert [record["outcome"] for record in tried] == ["passed"] * 31
    assert sorted((list(record["moves"]), record["hints"]) for record in tried) == sorted(
        (work["attempts"], work["hints"]) for work in saved
    )
