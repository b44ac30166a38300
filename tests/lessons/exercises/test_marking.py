import itertools
import random

import pytest

from castle_widget import Card, CastleError, Game, Lesson, Step, Variant
from castle_widget.lessons.exercises.goals import read_goal
from tests.lessons.small_games import DIG, DIG_LINE, ONLY_MOVE, SHUTTLE, lab_lesson
from tests.oracle import can_win
from tests.positions import layout, wander


@pytest.mark.parametrize(
    ("position", "goal", "limit", "answer", "outcome", "bad_move", "words"),
    [
        (DIG, "get 2H home", None, DIG_LINE, "passed", None, "met"),
        (DIG, "get the 2♥ home.", 5, "3h-3 6h-7c 5c-6h 6d-7d 2h-f", "passed", None, "met"),
        (DIG, "get 2H home", 5, "2-3 2-4", "unfinished", None, "still can be"),
        (DIG, "get 2H home", 5, "", "unfinished", None, "still can be"),
        (DIG, "get 2H home", 5, "4-3", "failed", 1, "no way to meet the goal in 5 moves"),
        (DIG, "get 2H home", 5, "1-3", "failed", 1, "5♣ from row 1 into empty row 3, loses"),
        (DIG, "get 2H home", None, "2-3 1-5", "failed", 2, "it needs a 6 or an empty row"),
        (DIG, "get 2H home", None, "2-3 banana", "failed", 2, "is not a move"),
        (DIG, "get 2H home", None, "1-3 9-9", "failed", 1, "loses the game"),
        (DIG, "get 2H home", None, DIG_LINE + " 9-9", "failed", 6, "no row 9"),
        (DIG, "get 2H home", 4, "2-3", "failed", None, "the step is at fault"),
        (DIG, "empty row 2", None, DIG_LINE, "passed", None, "met"),
        (DIG, "empty row 1", None, DIG_LINE, "unfinished", None, "still can be"),
        (DIG, "get stuck", 1, "1-3", "passed", None, "met"),
        (DIG, "keep the win for 2 moves", None, "2-3", "unfinished", None, "still can be"),
        (DIG, "keep the win for 2 moves", None, "2-3 2-4", "passed", None, "kept"),
        (ONLY_MOVE, "find the only move", None, "3-4", "passed", None, "kept"),
        (ONLY_MOVE, "find the only move", None, "2-4", "failed", 1, "loses the game"),
        (ONLY_MOVE, "empty 2 columns", None, "1-4", "failed", 1, "loses the game"),
        (ONLY_MOVE, "can this be won?", None, "Yes", "passed", None, "can be won"),
        (ONLY_MOVE, "can this be won?", None, False, "failed", None, "can be won"),
        (SHUTTLE, "can this be won?", None, "no", "passed", None, "No line"),
        (SHUTTLE, "can this be won?", None, "3-2", "failed", None, '"yes" or "no"'),
        (SHUTTLE, "can this be won?", None, "", "unfinished", None, "not been answered"),
        (SHUTTLE, None, None, "", "passed", None, "only to be read"),
    ],
)
def test_answers_are_marked_by_outcome(position, goal, limit, answer, outcome, bad_move, words):
    mark = Step("", position, goal=goal, max_moves=limit).check(answer)
    assert (mark.outcome, mark.bad_move) == (outcome, bad_move)
    assert words in mark.reason
    assert mark.passed == bool(mark) == (outcome == "passed")


def test_the_first_bad_move_is_found_in_a_whole_deal():
    mark = Step("", deal=1698, goal="win").check("4-f 3-f 3-f 3-f 1-5")
    assert mark.bad_move == 4
    assert "5♣" in mark.reason


def test_a_win_in_fewer_moves_keeps_the_win():
    position = layout("citadel", "3H", "3S", top_rank=3)
    assert Step("", position, goal="keep the win for 5 moves").check("1-f 2-f").passed


def test_with_several_decks_one_more_copy_must_go_home():
    step = Step("", layout("castle mount", "3H", "3H 3S", top_rank=3), goal="get 3H home")
    assert not step.check("").passed
    assert step.check("1-f").passed


def test_a_comment_follows_its_mistake_into_any_empty_row():
    position = layout("citadel", "2H 3H", "3S", "", "", top_rank=3)
    step = Step("", position, goal="get 2H home", max_moves=2, mistakes={"2-3": "Why that?"})
    assert step.check("2-4").reason.endswith("Why that?")


def test_a_function_can_be_the_goal():
    step = Step("", DIG, goal=lambda position: Card(6, "H") in position.rows[3])
    assert step.solution() == "2-3 2-4"
    assert step.check("2-3 2-4").passed
    assert step.check("1-3").bad_move == 1
    with pytest.raises(CastleError, match="function raised ZeroDivisionError"):
        Step("", DIG, goal=lambda position: 1 / 0).check("")


@pytest.mark.parametrize(
    ("goal", "answer", "outcome"),
    [
        ("can this be won?", "yes", "unknown"),
        ("keep the win", None, "unknown"),
        ("win", None, "unfinished"),
    ],
)
def test_what_is_not_settled_is_called_unknown(goal, answer, outcome, undecided):
    step = Step("", deal=99, goal=goal)
    mark = step.check(answer or "4-f")
    assert (mark.outcome, mark.passed, mark.bad_move) == (outcome, False, None)
    assert "could not tell" in mark.reason
    with pytest.raises(CastleError, match="not settled"):
        step.solution()


def test_a_move_is_not_called_the_loser_when_the_position_before_is_unknown(undecided):
    undecided.unless = lambda position: len(position.foundations[0]) == 5
    mark = Step("", deal=1698, goal="win").check("4-f 3-f 3-f 3-f")
    assert mark.outcome == "failed"
    assert "loses" not in mark.reason
    assert "could not tell" in mark.reason


def distance(position, met, limit):
    """By breadth-first search, with no pruning and no merging of positions."""
    seen, layer = {position}, {position}
    for moves in range(limit + 1):
        if any(map(met, layer)):
            return moves
        layer = {each.after(move) for each in layer for move in each.legal_moves} - seen
        seen |= layer
    return None


@pytest.mark.parametrize(
    "variant",
    [
        Variant.named("beleaguered castle").replace(rows=3, top_rank=4),
        Variant.named("streets and alleys").replace(rows=3, top_rank=3, take_back=True),
        Variant.named("castle mount").replace(rows=3, top_rank=3, take_back=False),
        Variant.named("siegecraft").replace(rows=3, top_rank=4),
    ],
    ids=str,
)
def test_limits_agree_with_plain_search(variant):
    rng = random.Random(5)
    verdicts = set()
    for deal in range(1, 16):
        position = wander(Game(variant, deal), rng, rng.randrange(25)).position
        for goal in "win", "get 3H home", "empty 2 rows", "empty row 2", "get stuck":
            fewest = distance(position, read_goal(goal, position).met, 5)
            for limit in {5} if fewest is None else {fewest, fewest - 1} - {0, -1}:
                outcome = Step("", position, goal=goal, max_moves=limit).check("").outcome
                assert outcome == ("unfinished" if limit == fewest else "failed"), (deal, goal)
                verdicts.add(outcome)
    assert verdicts == {"unfinished", "failed"}


def test_the_bad_move_agrees_with_plain_search():
    rng = random.Random(7)
    variant = Variant.named("beleaguered castle").replace(rows=4, top_rank=6)
    found = 0
    for deal in range(1, 40):
        game = wander(Game(variant, deal), rng, 8)
        if can_win(game.start):
            mark = Step("", game.start, goal="win").check(game.moves)
            position, losing = game.start, None
            for number, move in enumerate(game.moves, 1):
                position = position.after(move)
                losing = losing or (None if can_win(position) else number)
            assert mark.bad_move == losing
            found += losing is not None
    assert found > 3


def test_an_endless_answer_is_refused():
    for goal in "win", "can this be won?":
        with pytest.raises(CastleError, match="the most is 10,000"):
            Step("", DIG, goal=goal).check(itertools.repeat(""))


@pytest.mark.parametrize(
    ("row", "heights", "solution"), [("2C 2C 2C", (1, 1, 2), "1-f3"), ("2C 2C", (1, 2, 1), "f1-f2")]
)
def test_a_function_may_tell_twin_foundations_apart(row, heights, solution):
    position = layout("castle mount", row, "", top_rank=2)
    step = Step("", position, goal=lambda at: at.heights[:3] == heights, max_moves=1)
    Lesson("T", [step]).validate()
    assert step.solution() == solution


@pytest.mark.parametrize(
    ("answer", "outcome", "words"),
    [
        ("Three", "passed", "the answer"),
        ("  three ", "passed", "the answer"),
        ("Two", "failed", "Count again."),
        (4, "failed", "not the answer"),
        ("Tree", "failed", '"Two", "Three" or "`4`", not \'Tree\''),
        ("", "unfinished", "not been answered"),
    ],
)
def test_a_choice_is_marked(answer, outcome, words):
    mark = lab_lesson().steps[1].check(answer)
    assert mark.outcome == outcome
    assert words in mark.reason


def test_the_coach_explains_a_losing_move_where_the_teacher_wrote_nothing():
    explained = Step("", deal=6, goal="keep the win").check("7-2")
    assert "loses the game. The 6♦" in explained.reason
    commented = Step("", deal=6, goal="keep the win", mistakes={"7-2": "No."}).check("7-2")
    assert commented.reason.endswith("loses the game. No.")
