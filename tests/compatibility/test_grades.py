"""Difficulty grades as the first release gave them. They must never move."""

import hashlib

import pytest

from castle_widget import Game, Variant, difficulty
from castle_widget.coach.deals import listed_grades
from castle_widget.coach.strategies import PATIENT, playing
from castle_widget.solver import finish

# Each deal has its grade, and the number of positions that the patient player tries before winning.
GRADES = [
    ("beleaguered castle", {}, {2: ("easy", 142), 4: ("medium", 430), 5: ("hard", None)}),
    ("streets and alleys", {}, {5001: ("hard", None), 5003: ("easy", 103), 5005: ("medium", 306)}),
    ("citadel", {}, {5001: ("medium", 330), 5002: ("easy", 53), 5005: ("easy", 172)}),
    (
        "beleaguered castle",
        {"take_back": True, "top_rank": 9, "rows": 6},
        {1: ("unwinnable", None), 2: ("medium", 149), 5: ("medium", 303), 7: ("medium", 439)},
    ),
    (
        "castle mount",
        {"top_rank": 6, "rows": 7},
        {1: ("easy", 73), 2: ("easy", 88), 3: ("unwinnable", None), 6: ("easy", 115)},
    ),
]
LISTS = {
    "Beleaguered Castle": (1600, "67f01e912710dd76"),
    "Streets and Alleys": (2100, "f566c4690b58fe55"),
    "Citadel": (1200, "959d4656bb7b26a4"),
    "Castle Mount": (240, "6569081565331b77"),
}


@pytest.mark.parametrize(("name", "house_rules", "grades"), GRADES)
def test_grades_and_the_play_behind_them_are_unchanged(name, house_rules, grades):
    for deal, expected in grades.items():
        game = Game(Variant.named(name).replace(**house_rules), deal)
        tried = finish(playing(game.position, PATIENT))
        assert (difficulty(game, nodes=500_000), tried) == expected


@pytest.mark.parametrize("name", LISTS)
def test_the_listed_grades_are_unchanged(name):
    count, digest = LISTS[name]
    letters = listed_grades(Variant.named(name))[:count]
    assert hashlib.sha256(letters.encode()).hexdigest()[:16] == digest
