import shutil

import pytest

from castle_widget import Lesson, LessonWidget, Step
from tests.lessons.small_games import DIG, DIG_LINE, ONLY_MOVE, first_move, lab_lesson, small_lesson
from tests.positions import layout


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
    shutil.rmtree(tmp_path)
    learner.play("3-4")
    assert not learner.snapshot.get("notice")
    assert "Cannot write" in learner["saveError"]
    assert learner.outcome == "passed"
    tmp_path.mkdir()
    learner.widget.close()
    assert small_lesson().resume(tmp_path / "me.json").results.records[0]["outcome"] == "passed"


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


@pytest.mark.parametrize(
    ("step", "passing", "bad"), [(1, "3-4", "2-4"), (3, DIG_LINE, "1-3"), (1, "3-4 3-f", "1-4")]
)
@pytest.mark.parametrize(
    "back", [lambda game: game.restart(), lambda game: game.undo(len(game.moves))]
)
def test_a_pass_outlives_what_a_cell_does_before_its_mark_comes(take, step, passing, bad, back):
    learner = take(small_lesson(), step)
    game = learner.widget.game
    game.play(passing)
    back(game)
    game.play(bad)
    assert (learner.record(step + 1)["outcome"], learner.record(step + 1)["attempts"]) == (
        "passed",
        2,
    )
    learner.settle()
    assert (learner.outcome, learner.done[step]) == ("failed", True)


@pytest.mark.parametrize(
    ("moves", "command", "left"),
    [
        ("2-3 2-4 5-4", "retry", ("2-3", "2-4")),
        ("2-3 2-4", "restart", ()),
        ("2-3 2-4", "undo", ("2-3",)),
    ],
)
def test_moves_taken_back_stay_so(take, tmp_path, moves, command, left):
    learner = take(small_lesson().resume(tmp_path / "me.json"), 3)
    learner.play(moves)
    learner.do(command)
    learner.do("go", step=0)
    learner.do("go", step=3)
    for view in learner, take(small_lesson().resume(tmp_path / "me.json")):
        assert (view.widget.moves, view.outcome, view.record(4)["moves"]) == (left, None, (moves,))


def test_the_teachers_hint_is_given_only_where_it_is_true(take):
    learner = take(Step("", DIG, goal="get 2H home", hints="Move the 3♥ to row 3."))
    learner.play("2-3")
    learner.do("hint")
    (hint,) = learner["hintsHtml"]
    assert "Look at" in hint
    learner.do("undo")
    learner.do("hint")
    (hint,) = learner["hintsHtml"]
    assert "to row 3" in hint


@pytest.mark.parametrize(
    ("hint", "given"),
    [
        ("Hearts come first.", True),
        ("Leave row 4 alone, and row 20.", True),
        ("The 3♥ must move.", False),
        ("Dig for the 2H.", False),
        ("Row 3 has room.", False),
        ("Try `2-3`.", False),
    ],
)
def test_a_hint_outlasts_moves_that_do_not_touch_what_it_names(take, hint, given):
    early, late = (take(Step("", DIG, goal="get 2H home", hints=[hint, "Dig."])) for _ in "12")
    early.do("hint")
    early.play("2-3")
    assert len(early["hintsHtml"]) == given
    late.play("2-3")
    late.do("hint")
    late.do("hint")
    shown = ["Dig." in html for html in late["hintsHtml"]]
    assert (shown, late.record(1)["hints"]) == ([not given, given], 2)


def test_rereading_hints_and_harmless_undos_do_not_count(take, tmp_path):
    for _ in range(2):
        learner = take(small_lesson().resume(tmp_path / "me.json"), 1)
        learner.do("hint")
        learner.do("hint")
    learner.play("3-4")
    learner.do("undo")
    learner.do("go", step=2)
    learner.play("3-2")
    learner.do("undo")
    assert [(learner.record(n)["hints"], learner.record(n)["undos"]) for n in (2, 3)] == [
        (2, 0),
        (0, 0),
    ]


def test_a_goal_that_counts_moves_shows_how_far_it_has_come(take):
    learner = take(Step("", ONLY_MOVE, goal="keep the win for 3 moves"))
    shown = [learner["progress"]]
    for move in "3-4", "3-f", "3-f":
        learner.play(move)
        shown.append(learner["progress"])
    assert shown == ["", "1 of 3 moves made", "2 of 3 moves made", ""]


@pytest.mark.parametrize(("play", "words"), [("2-3", "Hearts."), ("4-3", "Good.")])
def test_closing_words_fit_the_play_that_passed(take, play, words):
    step = Step("", DIG, goal="keep the win", explanation="Good.", remarks={"2-3": "Hearts."})
    learner = take(step)
    learner.play(play)
    assert learner["feedback"]["html"] == f"<p>{words}</p>\n"


def test_results_say_which_file_they_are_in(tmp_path):
    lesson = small_lesson()
    assert ".resume(" in lesson.results._repr_html_()
    assert "kept in me.json" in lesson.resume(tmp_path / "me.json").results._repr_html_()


def test_an_open_lesson_shows_a_submission_at_once(take):
    lesson = lab_lesson()
    learner = take(lesson)
    assert not learner["hasCards"]
    for step, answer in (2, "Three"), (3, "3-4"), (4, first_move):
        lesson.submit(step, answer)
        assert (learner["index"], learner.outcome, learner.done[step - 1]) == (
            step - 1,
            "passed",
            True,
        )


def test_an_illegal_submission_can_be_tried_again_on_the_board(take):
    lesson = small_lesson()
    learner = take(lesson)
    lesson.submit(4, "2-3 9-9")
    assert (learner.outcome, learner.widget.moves) == ("failed", ("2-3",))
    learner.do("retry")
    learner.play(DIG_LINE.removeprefix("2-3"))
    assert learner.record(4)["moves"] == ("2-3 9-9", DIG_LINE)


def test_a_choice_is_made_on_the_board(take):
    learner = take(lab_lesson(), 1)
    assert not learner.do("answer", reply="yes")["ok"]
    learner.do("answer", reply="Two")
    assert "Count again." in learner["feedback"]["html"]
    learner.do("answer", reply="Three")
    assert [each["chosen"] for each in learner["choices"]] == [False, True, False]
    assert (learner.outcome, learner.record(2)["moves"]) == ("passed", ("Two", "Three"))


def test_a_steps_static_picture_has_its_arrows_and_highlights():
    def shown(**options):
        widget = LessonWidget(Step("Some *words*.", **options))
        data = widget._repr_mimebundle_()[0]
        widget.close()
        return data

    drawn = [shown(position=DIG, **each) for each in ({}, {"arrows": "2-3"}, {"highlights": "2H"})]
    assert (
        len({each["image/svg+xml"] for each in drawn})
        == len({each["text/html"] for each in drawn})
        == 3
    )
    assert "<em>words</em>" in shown()["text/html"]
    assert "image/svg+xml" not in shown()


def test_a_scripts_moves_are_saved_with_no_view_and_no_cell(tmp_path):
    def lesson():
        return Lesson("T", small_lesson().steps[1:]).resume(tmp_path / "me.json")

    widget = LessonWidget(lesson())
    widget.game.play("3-4")
    assert lesson().results.records[0]["outcome"] == "passed"
    widget.close()


def test_the_cards_of_an_explanation_are_lit(take):
    learner = take(Step("", deal=6, goal="keep the win"))
    learner.play("7-2")
    lit = [(each["pile"], each["index"]) for each in learner["overlay"]["highlights"]]
    assert lit == [("2", 6), ("5", 5), ("2", 5)]


def test_hints_lead_through_a_free_cell(take):
    position = layout("siegecraft", "2H 3H", "2S 3S", cells="-", top_rank=3)
    learner = take(Step("", position, goal="get 2H home", max_moves=2, highlights="c1"))
    assert learner["overlay"]["highlights"] == [{"pile": "c1"}]
    for _ in range(4):
        learner.do("hint")
        learner.do("hint")
        learner.play(learner["overlay"]["arrows"][0]["text"])
        if learner.outcome:
            break
    assert learner.outcome == "passed"
    assert "1-c" in learner.widget.moves
