import random
import time
from pathlib import Path

import pytest

from castle_widget import CastleError, Lesson, Step, survey
from castle_widget.lessons.results import progress_of
from tests.lessons.small_games import DIG_LINE, TINY, first_move, lab_lesson

SAMPLE = Path(__file__).parent / "samples" / "results_v2.json"


def outcomes(lesson):
    return [(record["outcome"], record["attempts"]) for record in lesson.results.records]


def test_running_every_cell_hands_in_the_work_once(tmp_path):
    for _ in range(2):
        lesson = lab_lesson().resume(tmp_path / "me.json")
        answers = None, "three", ["6D-4"], first_move
        assert all(lesson.submit(step, answer) for step, answer in enumerate(answers, 1))
    again = lab_lesson().resume(tmp_path / "me.json")
    assert outcomes(again) == [("passed", 1)] * 3
    assert [record["moves"] for record in again.results.records[:2]] == [("Three",), ("3-4",)]


def test_a_saved_lab_still_reads():
    lesson = lab_lesson()
    lesson.results.restore(SAMPLE)
    assert outcomes(lesson) == [("passed", 2), ("failed", 1), ("passed", 1)]
    assert progress_of(lesson.results)[2].ply == 0


@pytest.mark.parametrize(
    ("step", "answer", "words"),
    [
        (0, "3-4", "from 1 to 4"),
        (2, None, "Step 2 .*The answer is"),
        (3, None, "None was given"),
        (3, "\0", "cannot be shown"),
        (4, "3-4", "A player is a function"),
    ],
)
def test_a_bad_submission_is_refused_and_not_recorded(step, answer, words):
    lesson = lab_lesson()
    with pytest.raises(CastleError, match=words):
        lesson.submit(step, answer)
    assert outcomes(lesson) == [("not tried", 0)] * 3


def test_a_blank_or_mistyped_choice_does_not_use_up_the_first_answer():
    lesson = lab_lesson()
    assert not any([lesson.submit(2, ""), lesson.submit(2, "Tree"), lesson.submit(3, "")])
    assert outcomes(lesson) == [("not tried", 0)] * 3


def test_a_player_scores_as_it_does_in_a_survey():
    def player(position):
        return random.choice(position.legal_moves[:2])

    won = survey(TINY, range(1, 13), player=player, workers=1).records
    wins = sum(record.outcome == "won" for record in won)
    assert 0 < wins < 12
    marks = [
        Step("", variant=TINY, goal=f"win {n} of deals 1–12").check(player)
        for n in (wins, wins + 1)
    ]
    assert [mark.outcome for mark in marks] == ["passed", "failed"]
    assert f"won {wins} of deals 1-12" in marks[0].reason


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda position: 1 / 0, "deal 1: Move 1 raised ZeroDivisionError"),
        (lambda position: "9-9", "deal 1: Move 1 ('9-9'): There is no row 9"),
        (lambda position: exec("raise ValueError('a\\n2: b # c')"), "deals 2, 3, 4, 5 and 6."),
    ],
)
def test_a_faulty_player_is_reported_with_its_deal(player, words, tmp_path):
    mark = lab_lesson().resume(tmp_path / "me.json").submit(4, player)
    assert mark.outcome == "failed"
    assert words in mark.reason
    assert lab_lesson().resume(tmp_path / "me.json").results.records[2]["reason"] == mark.reason


def test_a_players_wins_are_replayed_and_never_trusted(tmp_path):
    step = lab_lesson().steps[3]
    games = step.solution().splitlines()
    assert step.check("\n".join(games))
    assert not step.check("\n".join([games[0]] * 2))
    assert not step.check("\n".join([games[0], games[1].rsplit(" ", 1)[0]]))
    assert "cannot be played" in step.check("1: 9-9").reason


def test_work_on_an_earlier_form_of_a_step_counts(tmp_path):
    path = tmp_path / "me.json"
    Lesson("Lab", lab_lesson().steps[2].formerly).resume(path).submit(1, DIG_LINE)
    lesson = lab_lesson().resume(path)
    assert (outcomes(lesson)[1], progress_of(lesson.results).place) == (("passed", 1), 2)
    assert not lesson.submit(3, DIG_LINE)


def test_a_tighter_limit_keeps_old_passes_and_binds_new_plays(tmp_path):
    old = Step("", deal=1698, goal="get 2C home")
    new = Step("", deal=1698, goal="get 2C home", max_moves=1, formerly=old)
    assert Lesson("T", [old]).resume(tmp_path / "me.json").submit(1, "2-7 4-f")
    assert outcomes(Lesson("T", [new]).resume(tmp_path / "me.json")) == [("passed", 1)]
    newcomer = Lesson("T", [new])
    newcomer.submit(1, "2-7 4-f")
    assert outcomes(newcomer) == [("failed", 1)]


def test_questions_with_the_same_choices_keep_their_own_answers(tmp_path):
    first, second = (Step(text, choices=["True", "False"], answer="True") for text in "AB")
    Lesson("T", [first, second]).resume(tmp_path / "me.json").submit(1, True)
    reordered = Lesson("T", [second, first]).resume(tmp_path / "me.json")
    assert outcomes(reordered) == [("not tried", 0), ("passed", 1)]


def test_a_player_that_hangs_is_not_waited_for_on_every_deal(monkeypatch):
    monkeypatch.setattr("castle_widget.lessons.exercises.player_games.MOVE_SECONDS", 0.05)
    reason = lab_lesson().submit(4, lambda position: time.sleep(60)).reason
    assert "deal 1: Move 1 slept or waited" in reason
    assert reason.endswith("It left 4 deals unplayed.")


def test_a_fault_in_an_edited_file_cannot_flood_the_marks():
    assert len(lab_lesson().steps[3].check("1: # " + "x" * 10**6).reason) < 500


def test_a_number_is_not_taken_for_moves_at_a_question():
    with pytest.raises(CastleError, match='The answer is "yes" or "no", not 1'):
        Step("", deal=1, goal="can this be won?").check(1)


@pytest.mark.parametrize("deal", [None, 1])
@pytest.mark.parametrize("goal", ["win 10 of deals 1..20", "win all of deals 1-3"])
def test_a_miswritten_goal_for_a_player_is_named_as_that(goal, deal):
    with pytest.raises(CastleError, match=r"is not a goal.*win 10 of deals 1-20"):
        Step("", deal=deal, goal=goal)
