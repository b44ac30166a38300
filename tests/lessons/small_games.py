"""Positions that the lesson tests share."""

from castle_widget import Lesson, Step, Variant
from tests.positions import layout

ONLY_MOVE = layout("beleaguered castle", "5H 3D 6S 6C", "5D 6H 4D", "5C 5S 6D", "", top_rank=6)
"""3-4 wins. 1-4 and 2-4 leave no move."""

DIG = layout(
    "beleaguered castle", "4C 7S 7D 5C", "2H 6D 6H 3H", "", "7H 6C 4H 7C", "4D 5H 5D", top_rank=7
)
"""The 2H goes home in five moves at best."""
DIG_LINE = "2-3 2-4 1-4 2-1 2-f"

SHUTTLE = layout("beleaguered castle", "5S 6H 6C", "2S 6S 4S", "5D 4C 3S", "5C 3C 6D", top_rank=6)
"""Lost, though never stuck."""


def small_lesson():
    return Lesson(
        "Week 1",
        [
            Step("Read *this*.", DIG, title="Read", chapter="One", highlights="2H 3"),
            Step(
                "Choose.",
                ONLY_MOVE,
                title="Choose",
                chapter="One",
                goal="find the only move",
                hints=["Look under the 6s."],
                mistakes={"2-4": "That frees nothing."},
                explanation="It frees the 5♠.",
            ),
            Step("Think.", SHUTTLE, title="Think", chapter="Two", goal="can this be won?"),
            Step("Dig.", DIG, title="Dig", goal="get 2H home", max_moves=5, arrows="2-3 2-4"),
        ],
    )


TINY = Variant.named("beleaguered castle").replace(rows=4, top_rank=4)


def first_move(position):
    """A player that wins some deals of TINY."""
    return position.legal_moves[0]


def lab_lesson():
    """It uses all that version 2 of lesson files added."""
    return Lesson(
        "Lab",
        [
            Step("Run this:\n\n```python\nif a < b:\n    play()\n```", title="Read"),
            Step(
                "How many?",
                title="Count",
                choices=["Two", "Three", "`4`"],
                answer="Three",
                points=2,
                mistakes={"Two": "Count again."},
            ),
            Step(
                "Choose.",
                ONLY_MOVE,
                title="Choose",
                goal="find the only move",
                points=0.5,
                remarks={"3-4": "That frees the 5♠."},
                formerly=Step("", DIG, goal="get 2H home", mistakes={"1-3": "No."}),
            ),
            Step("Write one.", title="Player", goal="win 2 of deals 1-6", variant=TINY, points=5),
        ],
    )
