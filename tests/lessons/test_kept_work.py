"""A lesson with no file of its own keeps what is done by hand in the user's folder."""

import threading

from castle_widget import Lesson, Step
from castle_widget.lessons.results import progress
from castle_widget.model.game import history_of
from tests.lessons.small_games import DIG, lab_lesson, small_lesson


def attempts(learner):
    return [record["moves"] for record in learner.widget.lesson.results.records]


def test_work_is_offered_and_never_taken_up_unasked(take):
    first = take(small_lesson(), 1)
    assert not first["canCarryOn"]
    first.play("3-4")
    first.do("go", step=3)
    first.play("2-3")
    assert not take(lab_lesson())["canCarryOn"]

    again = take(small_lesson())
    assert (again["canCarryOn"], again["index"], any(again.done)) == (True, 0, False)
    again.do("go", step=2)
    again.do("answer", reply="no")
    assert attempts(again) == [(), ("no",), ()]
    again.do("carry_on")
    assert (again["canCarryOn"], again["index"], again.widget.moves) == (False, 3, ("2-3",))
    again.play("2-4")

    third = take(small_lesson())
    third.do("carry_on")
    assert attempts(third) == attempts(again) == [("3-4",), ("no",), ("2-3 2-4",)]
    assert third.done == [True, True, True, False]


def test_code_and_resumed_lessons_leave_nothing_in_the_folder(take, user_folder, tmp_path):
    scripted = take(small_lesson())
    scripted.widget.lesson.submit(4, "2-3")
    scripted.widget.game.play("2-4")
    scripted.settle()
    take(small_lesson().resume(tmp_path / "a.json"), 1).play("3-4")
    assert not user_folder.exists()
    take(small_lesson(), 1).play("3-4")
    assert not take(small_lesson().resume(tmp_path / "b.json"))["canCarryOn"]


def test_single_steps_are_kept_apart(take):
    take(Step("Dig.", DIG, goal="get 2H home")).play("2-3")
    assert take(Step("Dig.", DIG, goal="get 2H home"))["canCarryOn"]
    assert not take(Step("Dig.", DIG, goal="win"))["canCarryOn"]


def test_a_web_app_keeps_and_offers_nothing(take, user_folder, monkeypatch):
    take(small_lesson(), 1).play("3-4")
    (path,) = user_folder.glob("lessons/*.json")
    before = path.read_bytes()
    monkeypatch.setenv("VOILA_PREHEAT", "False")
    visitor = take(small_lesson(), 3)
    visitor.play("2-3")
    assert (visitor["canCarryOn"], visitor["unsaved"], path.read_bytes()) == (False, False, before)


def test_a_folder_that_cannot_be_written_is_mentioned_once(take, user_folder):
    user_folder.parent.mkdir(exist_ok=True)
    user_folder.write_text("A file is in the way.")
    learner = take(small_lesson(), 1)
    notice = learner.snapshot["notice"]
    assert "progress is not being kept" in notice["text"]
    learner.play("3-4")
    assert learner.snapshot.get("notice") in (notice, None)
    assert (learner.outcome, learner["unsaved"]) == ("passed", True)


def test_only_the_latest_lessons_are_kept(take, user_folder, monkeypatch):
    monkeypatch.setattr("castle_widget.widget.lesson.kept_work._MOST_LESSONS", 2)
    for title in "ABC":
        take(Lesson(title, small_lesson().steps), 1)
    assert len(list(user_folder.glob("lessons/*.json"))) == 2


def test_a_board_is_not_held_up_while_results_are_written(take, tmp_path, monkeypatch):
    lesson = small_lesson().resume(tmp_path / "a.json")
    learner, write = take(lesson, 3), progress.write_saved
    writing, moved, in_time = threading.Event(), threading.Event(), []

    def slowly(saved, path):
        if not writing.is_set():
            writing.set()
            in_time.append(moved.wait(10))
        write(saved, path)

    monkeypatch.setattr(progress, "write_saved", slowly)
    saver = threading.Thread(target=lesson.results.save, args=[tmp_path / "a.json"])
    saver.start()
    writing.wait(10)
    with history_of(learner.widget.game).lock:
        learner.widget.game.play("2-3")
        moved.set()
    saver.join()
    learner.settle()
    assert in_time == [True]
    assert small_lesson().resume(tmp_path / "a.json").results.records[2]["moves"] == ("2-3",)
