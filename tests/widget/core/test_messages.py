"""Every command that a board offers, sent with whatever values it reads, right or wrong."""

import json
import math
import random

import pytest

from castle_widget import CastleWidget, Game, Lesson, LessonWidget, Step, Variant
from castle_widget.formats.saved_games import game_text
from tests.widget.fake_view import FakeView

SMALL = Variant.named("siegecraft").replace(top_rank=5, rows=4)
START = Game(SMALL, 1).position
JUNK = [
    *(None, True, False, -1, 0, 1, 2, 3, 10**30, 0.5, math.nan, math.inf, [], [[1]], {}, {"a": 1}),
    *("", " ", "0", "1", "2", "f1", "c1", "c9", "1-f", "1-c", "1-2x9", "yes", "easy", "rows", "2H"),
    *("one_tap", "animation", "off", "<b>", "\ud800", "\0", "٣", "9" * 5000, str(START)),
]


class AnyMessage(dict):
    """Makes up each value as it is read, so it needs no list of any command's values."""

    def __init__(self, rng, choices, **fixed):
        super().__init__(fixed)
        self.rng, self.choices = rng, choices

    def get(self, name, default=None):
        if name not in self:
            self[name] = self.rng.choice(self.rng.choice(self.choices))
        return self[name]


def castle_widget(folder):
    return CastleWidget(SMALL, 1, winnable_only=False, autosave=folder / "game.json")


def lesson_widget(folder):
    steps = [
        Step("Win.", START, goal="win", hints=["Look."]),
        Step("Pick.", choices=["a", "b"], answer="a"),
        Step("Can it be won?", START, goal="can this be won?"),
        Step("Read."),
    ]
    return LessonWidget(Lesson("All kinds", steps))


@pytest.mark.parametrize("make", [castle_widget, lesson_widget])
def test_a_command_is_carried_out_or_refused_in_a_sentence_and_changes_nothing(make, tmp_path):
    rng, view = random.Random(0), FakeView(make(tmp_path))
    board, session = view.widget, view.widget._session
    session.jobs.threaded = False
    offered = ["poll", *(name for feature in session.features for name in feature.commands())]
    assert len(set(offered)) == len(offered), "two features have a command of one name"
    accepted = set()
    for number, command in enumerate(rng.sample(offered * 25, len(offered) * 25)):
        moves = [move["text"] for move in view.snapshot["legal"]] or [""]
        choices = JUNK, JUNK, moves, [0, 1, 2], [True, False]
        fixed = {"type": command, "id": str(number), "revision": view.snapshot["revision"]}
        message, before = AnyMessage(rng, choices, **fixed), game_text(board.game)
        reply = view.deliver(message)
        words = json.dumps([reply.get("error"), view.snapshot["notice"]])
        assert "went wrong" not in words, message
        if reply["ok"]:
            accepted.add(command)
        else:
            assert game_text(board.game) == before, message
    assert {"move", "undo", "hint"} <= accepted


@pytest.mark.parametrize("command", ["close", "__init__", "", None, ["move"]])
def test_what_is_no_command_is_refused(command):
    assert "went wrong" not in FakeView(CastleWidget(START)).send(command)["error"]


def test_what_is_no_message_is_not_answered():
    view = FakeView(CastleWidget(START))
    for junk in JUNK:
        assert view.deliver(junk) is None
