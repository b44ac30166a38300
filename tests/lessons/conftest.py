from types import SimpleNamespace

import pytest

from castle_widget import LessonWidget
from castle_widget.lessons.exercises import judge
from castle_widget.solver import Budget
from tests.widget.fake_view import FakeView


@pytest.fixture
def undecided(monkeypatch):
    """A solver with too small a budget to settle anything, `unless` the position is picked out."""
    control = SimpleNamespace(unless=lambda position: False)
    solving = judge.solving

    def starved(position, budget, **options):
        return solving(position, budget if control.unless(position) else Budget(nodes=1), **options)

    monkeypatch.setattr(judge, "solving", starved)
    return control


class Learner(FakeView):
    def do(self, command, **values):
        reply = self.send(command, **values)
        self.settle()
        return reply

    def play(self, moves):
        for move in moves.split():
            assert self.do("move", move=move)["ok"]

    def __getitem__(self, key):
        return self.snapshot["lesson"][key]

    @property
    def outcome(self):
        return self["feedback"] and self["feedback"]["outcome"]

    @property
    def done(self):
        return [done for _, _, done in self["contents"]]

    def record(self, step):
        return next(each for each in self.widget.lesson.results.records if each["step"] == step)


@pytest.fixture(params=["threads", "no threads"])
def take(request, monkeypatch):
    if request.param == "no threads":
        monkeypatch.setattr(
            "castle_widget.widget.core.jobs.sys", type("sys", (), {"platform": "emscripten"})
        )
    learners = []

    def take(lesson, step=None):
        learners.append(learner := Learner(LessonWidget(lesson)))
        learner.settle()
        if step is not None:
            learner.do("go", step=step)
        return learner

    yield take
    for learner in learners:
        learner.widget.close()
