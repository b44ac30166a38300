"""A player's goal with limits on its lines and its effort, and what is kept of the player."""

from dataclasses import replace
from functools import cache, partial

import pytest

from castle_widget import CastleError, Game, Lesson, Step, Variant, gradebook, hint, solve
from castle_widget.lessons.exercises import player_games
from castle_widget.lessons.exercises.player_attempt import PlayerAttempt, SavedGame
from castle_widget.lessons.step import exercise_of
from castle_widget.players.source import source_of
from tests.lessons.corrected_lesson import marked

TINY = Variant.named("beleaguered castle").replace(top_rank=4, rows=3)
DEALS = range(1, 9)


def searching(start, end):
    """Breadth-first if `end` is 0, and depth-first if it is -1."""
    frontier, seen = [(start, ())], {start.key()}
    while frontier:
        position, line = frontier.pop(end)
        if position.won:
            return line
        for move in position.legal_moves:
            if (child := position.after(move)).key() not in seen:
                seen.add(child.key())
                frontier.append((child, (*line, move)))
    return None


breadth_first, depth_first = partial(searching, end=0), partial(searching, end=-1)


@cache
def lengths(search):
    lines = {deal: search(Game(TINY, deal).start) for deal in DEALS}
    return {deal: len(line) for deal, line in lines.items() if line}


def step(wins, ending="", deals="1-8", **limits):
    return Step("", variant=TINY, goal=f"win {wins} of deals {deals}{ending}", **limits)


def fewest(wins, **limits):
    return step(wins, " in the fewest moves", **limits)


def test_only_a_shortest_line_counts_as_the_fewest_moves():
    best, found = lengths(breadth_first), lengths(depth_first)
    longer = [deal for deal in best if found[deal] > best[deal]]
    exercise, deal, short = fewest(len(best)), longer[0], len(best) - len(longer)
    assert exercise.check(breadth_first).reason == f"Won {len(best)} of {len(best)}."
    mark = exercise.check(depth_first)
    assert (mark.outcome, mark.score) == ("failed", short / len(best))
    assert mark.reason.startswith(
        f"The player won {len(found)} of deals 1-8, but no win counts. The goal is {len(best)}. "
        f"On deal {deal} the line has {found[deal]} moves, and {best[deal]} are enough."
    )


def test_each_limit_allows_exactly_its_number():
    deal, length = next(iter(lengths(breadth_first).items()))
    one = partial(step, 1, deals=f"{deal}-{deal}")
    tried = PlayerAttempt.read(exercise_of(one()).attempt(breadth_first)).games[deal].tried
    assert one(max_moves=length, max_tried=tried).check(breadth_first)
    reasons = [
        one(**limit).check(breadth_first).reason
        for limit in ({"max_moves": length - 1}, {"max_tried": tried - 1})
    ]
    won = f"The player won 1 of deals {deal}-{deal}, but no win counts. The goal is 1."
    assert reasons == [
        f"{won} On deal {deal} the line has {length} moves, and the limit is {length - 1}.",
        f"{won} On deal {deal} the player tried {tried:,} moves, and the limit is {tried - 1:,}.",
    ]


def hangs(position):
    while True:
        pass


@pytest.mark.parametrize(
    ("player", "limits", "cause"),
    [
        (lambda position: position.rows[99], {}, "raised an error"),
        (hangs, {}, "took too long"),
        (depth_first, {"max_tried": 1}, "tried too many moves"),
        (depth_first, {"max_moves": 1}, "won by lines that were too long"),
        (lambda position: None, {}, "gave up"),
    ],
)
def test_a_saved_attempt_says_why_it_failed(player, limits, cause, monkeypatch, tmp_path):
    if player is hangs:
        monkeypatch.setattr(player_games, "MOVE_SECONDS", 0.02)
    lesson = Lesson("Lab", [step(1, **limits)]).resume(tmp_path / "a.json")
    mark = lesson.submit(1, player)
    (mistake,) = marked(lesson, tmp_path / "a.json").mistakes(0).values()
    assert mistake.did == f"wrote a player that {cause}"
    assert ("position.rows[99]" in mark.reason) == (cause == "raised an error")


def test_the_solution_meets_every_limit_and_validation_proves_that_one_can():
    best = sorted(lengths(breadth_first).values())
    for exercise in fewest(len(best), max_tried=1), step(2, max_moves=best[1]):
        Lesson("Lab", [exercise]).validate()
        assert exercise.check(exercise.solution())
    with pytest.raises(CastleError, match=f"only 0 of them can be won in {best[0] - 1} moves"):
        Lesson("Lab", [step(1, max_moves=best[0] - 1)]).validate()


def test_a_length_that_is_not_proved_is_unknown_and_fails_validation(monkeypatch):
    def unproved(*arguments, solving=player_games.solving, **options):
        return replace((yield from solving(*arguments, **options)), optimal=False)

    monkeypatch.setattr(player_games, "solving", unproved)
    monkeypatch.setattr(player_games.Win, "least_moves", lambda self, position: 0)
    mark = fewest(1).check(breadth_first)
    assert (mark.outcome, mark.score) == ("unknown", 0)
    assert "could not tell, in the time it had, whether fewer are enough" in mark.reason
    with pytest.raises(CastleError, match=r"The fewest moves for deals .* were not proved"):
        Lesson("Lab", [fewest(1)]).validate()


def test_games_with_no_counts_are_not_taken_to_be_within_a_limit():
    games = step(1).solution()
    mark = step(1, max_tried=10**6).check(games)
    assert (mark.outcome, mark.score) == ("unknown", 0)
    assert "the moves that were tried were not counted." in mark.reason


@pytest.mark.parametrize(
    ("corrected", "points"),
    [
        (lambda won: step(won, partial=True), lambda won: 1),
        (lambda won: step(won, max_tried=10**6), lambda won: 1),
        (lambda won: step(won, deals="1-12"), lambda won: 1),
        (lambda won: step(10, deals="1-12", partial=True), lambda won: won / 10),
        (lambda won: step(won, max_moves=1, partial=True), lambda won: 0),
    ],
)
def test_saved_games_are_marked_again_after_a_correction(corrected, points, tmp_path):
    won, path = len(lengths(depth_first)), tmp_path / "ada.json"
    lesson = Lesson("Lab", [step(8, max_tried=0)]).resume(path, student="Ada")
    assert not lesson.submit(1, depth_first)
    (row,) = gradebook(Lesson("Lab", [corrected(won)]), [path]).records
    assert row["points"] == pytest.approx(points(won))


def test_a_player_that_forgets_return_is_told_so():
    def player(position):
        depth_first(position)

    assert "Is a return missing?" in step(1).check(player).reason
    assert "return" not in step(8).check(depth_first).reason


def test_use_of_the_solver_and_games_as_text_are_noted():
    exercise = step(1)
    solver = ("The player called castle-widget's solver.",)
    assert exercise.check(depth_first).notes == ()
    assert exercise.check(lambda position: solve(position).moves).notes == solver
    assert exercise.check(lambda position: hint(Game.from_position(position)).move).notes == solver
    (note,) = exercise.check(exercise.solution()).notes
    assert "handed in as text" in note


def test_the_source_includes_the_students_functions_that_the_player_names():
    def player(position):
        return depth_first(position) or solve(position).moves

    source = source_of(player)
    assert source.startswith("def player(position):\n    return depth_first")
    assert source.count("def ") == 2
    assert "def searching(start, end):" in source
    assert source_of(eval("lambda position: None")) == source_of(print) == ""


def test_source_text_cannot_pass_for_games_or_counts(tmp_path):
    source = '"""\n1: 1-f\ntried: 2=0\ncalled the solver\n\n  | x\n"""'
    attempt = PlayerAttempt({2: SavedGame("1-2 2-f", "It broke # here", 7)}, source)
    assert PlayerAttempt.read(str(attempt)) == attempt
