import pytest

from benchmarks.plans import idle_moves
from castle_widget import CastleError, Game, Variant, hint, plan, solve
from castle_widget.coach.parts import parts_of
from tests.coach.small_games import SMALL_RULES, wandered_games
from tests.positions import layout

MOUNT = Variant.named("castle mount").replace(top_rank=7, rows=8)


def idle_in(start, parts):
    """Also checks that each part's words come true, and that the parts win."""
    game, idle = Game.from_position(start), 0
    for part in parts:
        idle += idle_moves(part.text, game.position, part.moves)
        assert all(move in position.legal_moves for position, move in playing(game, part.moves))
    assert game.status == "won"
    return idle


def playing(game, moves):
    for move in moves:
        yield game.position, move
        game.play(move)


@pytest.mark.parametrize("variant", ["beleaguered castle", "private lane", MOUNT], ids=str)
def test_parts_join_up_to_a_win_and_have_few_idle_moves(variant):
    idle = moves = 0
    for deal in range(1, 7):
        game = Game(variant, deal)
        made, found = plan(game, nodes=100_000), solve(game, nodes=100_000)
        assert made.verdict is found.verdict
        if made.verdict == "winnable":
            assert made.moves == tuple(move for part in made.parts for move in part.moves)
            assert len(made.moves) <= len(found.moves)
            idle += idle_in(game.position, made.parts)
            moves += len(made.moves)
            spells = "".join("up "[not part.text.startswith("Play")] for part in made.parts)
            assert "uu" not in spells
    assert idle <= 0.03 * moves > 0


@pytest.mark.parametrize("variant", SMALL_RULES, ids=str)
def test_even_a_wandering_line_is_told_truly(variant):
    checked = 0
    for game in wandered_games(variant, 30):
        if (moves := solve(game).moves) is not None:
            game.play(moves)
            idle_in(game.start, parts_of(game.start, game.moves))
            checked += 1
    assert checked


def texts(position, line):
    game = Game.from_position(position)
    game.play(line)
    return [(part.text, " ".join(map(str, part.moves))) for part in parts_of(position, game.moves)]


def test_unrelated_work_is_taken_apart():
    position = layout("citadel", "3C 4H 4C", "5C", "5H", "4S 5S", "", top_rank=5)
    assert texts(position, "1-2 4-5 1-f 1-f 4-f 2-f 2-f 3-f 5-f") == [
        ("Free the 4♥", "1-2"),
        ("Play up 5 cards, starting with the 4♥", "1-f 1-f 2-f 2-f 3-f"),
        ("Free the 4♠", "4-5"),
        ("Play every card up", "4-f 5-f"),
    ]


def test_a_sequence_carried_through_an_empty_row_is_one_idea():
    position = layout("citadel", "3C 5C 4C", "6C", "", top_rank=6)
    assert texts(position, "1-3 1-2 3-2 1-f 2-f 2-f 2-f")[0] == (
        "Carry the 5♣–4♣ sequence onto the 6♣, which frees the 3♣",
        "1-3 1-2 3-2",
    )


def test_joining_a_run_is_an_aim_in_castle_mount():
    made = plan(Game(MOUNT.replace(top_rank=9), 2), nodes=100_000)
    assert any(part.text.startswith("Join the") for part in made.parts)


def test_hints_follow_the_plan_and_the_plan_follows_the_game():
    game = Game(deal=99)
    made = plan(game, nodes=100_000)
    for ply, move in enumerate(made.moves):
        assert hint(game).move == move
        rest = plan(game)
        assert rest.moves == made.moves[ply:]
        idle_moves(rest.parts[0].text, game.position, rest.parts[0].moves)
        game.play(move)
    assert (plan(game).verdict, plan(game).moves, plan(game).parts) == ("winnable", (), ())


def test_without_a_win_there_are_no_moves():
    lost, unknown = plan(Game(deal=3).position), plan(Game(deal=99), nodes=1)
    assert (lost.verdict, lost.moves, lost.parts) == ("unwinnable", None, ())
    assert (unknown.verdict, unknown.moves, unknown.parts) == ("unknown", None, ())
    assert "cannot be won" in lost._repr_html_()


def test_a_plan_draws_every_part():
    made = plan(Game(deal=99), nodes=100_000)
    html = made._repr_html_()
    assert all(part.text in html for part in made.parts)


def test_bad_arguments_are_refused():
    with pytest.raises(CastleError, match="A Game or a Position"):
        plan("99")
    with pytest.raises(CastleError, match="seconds must be"):
        plan(Game(deal=18), seconds=-1)
