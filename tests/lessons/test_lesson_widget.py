import pytest

from castle_widget import Lesson, LessonWidget, Step
from tests.lessons.small_games import DIG, DIG_LINE, ONLY_MOVE, small_lesson
from tests.widget.fake_view import FakeView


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
            "castle_widget.widget.jobs.sys", type("sys", (), {"platform": "emscripten"})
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


def test_a_wrong_move_is_named_and_can_be_tried_again(take):
    learner = take(small_lesson(), 1)
    assert "it needs a 5" in learner.do("move", move="2-1")["error"]
    learner.play("2-4")
    assert learner.outcome == "failed"
    assert "loses the game. That frees nothing." in learner["feedback"]["html"]
    assert learner["overlay"]["highlights"] == [{"pile": "4", "index": 0, "tone": "bad"}]
    learner.do("retry")
    assert (learner.outcome, learner.widget.game.position) == (None, ONLY_MOVE)
    learner.play("3-4 3-f")
    assert learner.outcome == "passed"
    assert learner.done == [True, True, False, False]
    record = learner.record(2)
    assert (record["moves"], record["undos"]) == (("2-4", "3-4"), 0)


def test_trying_again_goes_back_only_to_the_wrong_move(take):
    learner = take(small_lesson(), 3)
    learner.play("2-3 2-4 5-4")
    assert learner.outcome == "failed"
    learner.do("retry")
    assert learner.widget.moves == ("2-3", "2-4")


def test_attempts_hints_and_undos_are_counted_apart(take):
    learner = take(Step("", DIG, goal="get 2H home"))
    learner.play("4-3")
    learner.do("undo")
    learner.play("2-3 2-4")
    learner.do("restart")
    learner.do("hint")
    learner.play(DIG_LINE)
    record = learner.record(1)
    assert record["moves"] == ("2-3 2-4", DIG_LINE)
    assert (record["attempts"], record["hints"], record["undos"]) == (2, 1, 1)


def test_hints_come_in_steps(take):
    learner = take(small_lesson(), 1)
    seen = []
    for _ in range(4):
        learner.do("hint")
        overlay = learner["overlay"]
        seen.append((len(learner["hintsHtml"]), len(overlay["highlights"]), len(overlay["arrows"])))
    assert seen == [(1, 0, 0), (2, 1, 0), (2, 1, 1), (2, 1, 1)]
    assert learner["overlay"]["arrows"][0]["text"] == "3-4"
    assert learner.record(2)["hints"] == 3


def test_arrows_follow_their_line(take):
    learner = take(small_lesson(), 3)
    shown = []
    for move in "2-3", "2-4", "1-4":
        shown.append([arrow["text"] for arrow in learner["overlay"]["arrows"]])
        learner.play(move)
    assert shown == [["2-3"], ["2-4"], []]


def test_a_question_may_be_explored_before_it_is_answered(take):
    learner = take(small_lesson(), 2)
    learner.play("3-2")
    for reply, outcome in ("yes", "failed"), ("yes", "failed"), ("no", "passed"), ("yes", "passed"):
        learner.do("answer", reply=reply)
        assert learner.outcome == outcome
    assert learner.record(3)["moves"] == ("yes", "no")


def test_unknown_is_shown_as_unknown(take, undecided):
    learner = take(Step("", deal=99, goal="keep the win"))
    learner.play("4-f")
    assert (learner.outcome, learner.done) == ("unknown", [False])


def test_a_step_left_before_its_mark_came_is_ticked_and_the_next_is_not(take):
    learner = take(small_lesson(), 1)
    learner.move("3-4")
    learner.do("go", step=3)
    assert (learner.outcome, learner.done) == (None, [True, True, False, False])


def test_a_new_kernel_takes_up_where_the_last_left_off(take, tmp_path):
    learner = take(small_lesson().resume(tmp_path / "me.json", student="Ada"), 1)
    learner.play("3-4")
    learner.do("go", step=3)
    learner.play("2-3 2-4")
    again = take(small_lesson().resume(tmp_path / "me.json"))
    assert (again["index"], again.done) == (3, [True, True, False, False])
    again.play("1-4 2-1 2-f")
    assert again.record(4)["moves"] == (DIG_LINE,)


def test_restoring_results_updates_a_board_on_show(take, tmp_path):
    first = take(small_lesson(), 1)
    first.play("3-4")
    first.widget.lesson.results.save(tmp_path / "me.json")
    second = take(small_lesson())
    second.widget.lesson.results.restore(tmp_path / "me.json")
    second.settle()
    assert (second["index"], second.outcome) == (1, "passed")


def test_a_failure_to_save_is_shown_and_play_goes_on(take, tmp_path):
    learner = take(small_lesson().resume(tmp_path / "me.json"), 1)
    (tmp_path / "me.json").unlink()
    tmp_path.rmdir()
    learner.play("3-4")
    assert "Cannot write" in learner.snapshot["notice"]["text"]
    assert learner.outcome == "passed"


def test_moves_from_a_cell_count_but_a_new_deal_does_not(take):
    learner = take(small_lesson(), 1)
    learner.widget.game.new_deal(5)
    assert learner.widget.game.position == ONLY_MOVE
    learner.widget.game.play("3-4")
    learner.settle()
    assert learner.outcome == "passed"


@pytest.mark.parametrize(
    ("command", "values"),
    [
        ("go", {"step": 4}),
        ("go", {"step": "1"}),
        ("answer", {"reply": "yes"}),
        ("retry", {}),
        ("hint", {}),
        ("redo", {}),
        ("go", {"step": 1, "revision": 0}),
    ],
)
def test_commands_that_make_no_sense_are_refused(take, command, values):
    learner = take(small_lesson())
    before = learner.snapshot["lesson"]
    reply = learner.do(command, **values)
    assert not reply["ok"]
    assert "went wrong" not in reply["error"]
    assert learner.snapshot["lesson"] == before


def test_a_lesson_shown_twice_is_one_board():
    lesson = Lesson("T", [Step("", DIG)])
    views = [lesson._repr_mimebundle_()[0] for _ in range(2)]
    lesson._widget.close()
    assert views[0] == views[1]
    assert lesson._repr_mimebundle_()[0] != views[0]
    lesson._widget.close()
