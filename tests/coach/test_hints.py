import random
import re

import pytest

from benchmarks.plans import aim_in
from castle_widget import CastleError, Game, Variant, hint, rate_moves, solve
from castle_widget.coach import memory as lines
from castle_widget.coach.coach import coached
from castle_widget.coach.hints import idea_of
from castle_widget.model.game import history_of
from castle_widget.model.lines import replay
from tests.coach.small_games import (
    SMALL_RULES,
    greedy_game,
    shuffled,
    true_verdict,
    wandered_games,
)
from tests.positions import layout, wander

NUMBERS = dict(
    zip(
        ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
        range(2, 11),
        strict=True,
    )
)
MOUNT = Variant.named("castle mount").replace(top_rank=7, rows=8)


def follow_hints(game):
    """Each position met on the way, with its hint. No position may come twice."""
    met = {}
    while (advice := hint(game)).move is not None:
        assert game.position.key() not in met
        met[game.position.key()] = game.position, advice
        game.play(advice.move)
    return list(met.values())


def assert_true_of_line(text, position, moves):
    """Read the words as a player would, and watch the line for what they promise."""
    if built := re.match(r"Builds up the (\w+)(?: and empties (.+))?\.", text):
        after = position.after(move := moves[0])
        assert after.cards_in(move.target)[-1].suit.name.lower() == built[1]
        assert move.target.kind == "foundation"
        assert built[2] == (None if after.cards_in(move.source) else after.pile_name(move.source))
        return
    verb, rest, count = re.fullmatch(r"(\w+)s (.+?)(?: in (\w+) moves)?(?:, .*)?\.", text).groups()
    count = 1 if count is None else NUMBERS.get(count) or int(count)
    is_met = aim_in(f"{verb.replace('ie', 'y')} {rest}", position, moves[:count])
    assert is_met(replay(position, moves[:count]).end)


@pytest.mark.parametrize(
    "variant", ["beleaguered castle", "streets and alleys", "citadel", MOUNT], ids=str
)
def test_hints_win_and_their_words_come_true(variant):
    kinds = set()
    for deal in range(1, 6):
        game = Game(variant, deal)
        verdict = solve(game).verdict
        hints = follow_hints(game)
        assert (game.status == "won") == (verdict == "winnable")
        for ply, (position, advice) in enumerate(hints):
            assert_true_of_line(advice.text, position, game.moves[ply:])
            kinds.add(advice.text.split()[0])
    assert kinds >= {"Builds", "Frees", "Empties"}


@pytest.mark.parametrize(
    ("rows", "line", "text"),
    [
        (["3C 4H 5S", "5H", "5C 4C"], "1-f 1-2 1-f", "Builds up the spades."),
        (["5S", "5C"], "1-f", "Builds up the spades and empties row 1."),
        (["3C 4H 4C", "5C", "5H", "5S 3H"], "1-2 1-3 1-f", "Frees the 3♣ in two moves."),
        (["4C", "3C 5C", "5H"], "1-3 2-1 2-f", "Empties row 1."),
        (["4C", "3C", "", "5C"], "1-3 2-f", ""),
    ],
)
def test_wording(rows, line, text):
    game = Game.from_position(layout("beleaguered castle", *rows, top_rank=5))
    game.play(line)
    assert idea_of(game.start, game.moves) == text


@pytest.mark.parametrize("variant", SMALL_RULES, ids=str)
def test_hints_are_sound_whatever_the_player_does(variant):
    rng = random.Random(1)
    for game in wandered_games(variant, 12, moves=0):
        for _ in range(10):
            match rng.choice(["stray", "stray", "undo", "redo", "follow", "rate"]):
                case "stray":
                    wander(game, rng, rng.randint(1, 3))
                case "undo":
                    game.undo(rng.randint(0, len(game.moves)))
                case "redo":
                    history_of(game).seek(len(history_of(game).moves))
                case "follow":
                    game.play(hint(game).move or [])
                case "rate":
                    rate_moves(game)
            assert hint(game).verdict is true_verdict(game.position)
        expected = true_verdict(game.position)
        follow_hints(game)
        assert (game.status == "won") == (expected == "winnable")


@pytest.mark.parametrize("game", [Game(deal=99), Game(MOUNT, 2)], ids=repr)
def test_the_line_holds_in_any_order_of_piles(game, solver):
    game, rng = game.copy(), random.Random(2)
    length = len(follow_hints(game))
    game.restart()
    for _ in range(length):
        history_of(game).reset(shuffled(game.position, rng), None)
        game.play(hint(game).move or [])
    assert game.status == "won"
    assert len(solver.searched) == 1


def test_rating_moves_between_hints_does_not_change_their_line():
    plain, rated = Game(deal=99), Game(deal=99)
    # A plan that is shortened against the clock can differ from run to run.
    for game in plain, rated:
        hint(game, nodes=100_000)
    follow_hints(plain)
    while (move := hint(rated).move) is not None:
        if len(rated.moves) < 12:
            rate_moves(rated)
        rated.play(move)
    assert rated.moves == plain.moves


def test_a_move_out_of_turn_needs_no_search(solver):
    game = Game.from_position(
        layout("beleaguered castle", "3C 4C", "5C", "3H 4H", "5H", "3S 4S", "5S", top_rank=5)
    )
    coached(game).coach.lines.add_line(
        game.position, _moves(game, "1-2 1-f 3-4 3-f 5-6 5-f 2-f 2-f 4-f 4-f 6-f 6-f")
    )
    game.play("5-6")
    assert hint(game).verdict == "winnable"
    assert solver.searched == []


def _moves(game, text):
    twin = game.copy()
    twin.play(text)
    return twin.moves


def test_nothing_after_a_loss_is_searched_but_what_came_before_is(solver):
    game = Game(deal=3)
    assert hint(game).verdict == "unwinnable"
    wander(game, random.Random(3), 9)
    assert hint(game).verdict == "unwinnable"
    assert len(solver.searched) == 1
    game.new_deal(99)
    wander(game, random.Random(3), 1)
    game.restart()
    assert hint(game).verdict == "winnable"

    game = greedy_game()
    assert hint(game).verdict == "unwinnable"
    game.undo()
    assert hint(game).verdict == "winnable"


def test_a_verdict_is_not_carried_to_other_rules():
    rules = Variant.named("beleaguered castle").replace(top_rank=6, rows=4)
    deal = next(
        deal
        for deal in range(1, 2000)
        if solve(Game(rules, deal)).verdict
        != solve(Game(rules.replace(take_back=True), deal)).verdict
    )
    game = Game(rules, deal)
    assert hint(game).verdict == "unwinnable"
    game.new_deal(deal, rules.replace(take_back=True))
    assert hint(game).verdict == "winnable"


def test_a_full_memory_is_cut_down_to_the_line(monkeypatch, solver):
    monkeypatch.setattr(lines, "MOST_POSITIONS", 10)
    game = Game(deal=99)
    rate_moves(game)
    follow_hints(game)
    assert game.status == "won"
    assert len(coached(game).coach.lines) <= len(game.moves)


@pytest.mark.parametrize(
    ("deal", "verdict", "words"),
    [
        (18, "unwinnable", "no legal move"),
        (3, "unwinnable", "cannot be won"),
        (99, "unknown", "no proof"),
    ],
)
def test_without_a_win_there_is_no_move(deal, verdict, words, solver):
    solver.too_hard = lambda position: deal == 99
    advice = hint(Game(deal=deal))
    assert (advice.move, advice.verdict) == (None, verdict)
    assert words in advice.text


def test_an_unknown_is_searched_again_only_with_more_to_spend(solver):
    game = Game(deal=99)
    assert hint(game, nodes=2).verdict == hint(game, nodes=2).verdict == "unknown"
    assert len(solver.searched) == 1
    assert hint(game).verdict == "winnable"


def test_bad_arguments_are_refused():
    with pytest.raises(CastleError, match=r"Game\.from_position"):
        hint(Game(deal=99).position)
    with pytest.raises(CastleError, match="seconds must be"):
        hint(Game(deal=18), seconds=-1)
