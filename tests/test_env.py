import random
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from castle_widget import CastleError, CastleWidget, Game, Position, Variant, solve
from castle_widget.model.variants import VARIANTS

CASTLE = Variant.named("beleaguered castle")
HOUSE_RULES = [
    CASTLE.replace(take_back=True, free_cells=2, top_rank=5, rows=4),
    Variant.named("castle mount").replace(take_back=True, free_cells=1, top_rank=4, rows=6),
]
each_game = pytest.mark.parametrize("variant", [*VARIANTS, *HOUSE_RULES], ids=str)


def make(variant=CASTLE, **options):
    return gymnasium.make("castle_widget.env:Castle-v0", variant=variant, **options)


def action(env, text):
    return env.unwrapped.moves.index(
        next(move for move in env.unwrapped.game.legal_moves if str(move) == text)
    )


@each_game
@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_own_check(variant):
    check_env(make(variant).unwrapped)


@each_game
def test_the_mask_the_observation_and_the_reward_follow_the_game(variant):
    env, choose = make(variant), random.Random(1).choice
    game, moves = env.unwrapped.game, env.unwrapped.moves
    observation, info = env.reset(seed=1)
    for _ in range(150):
        position = game.position
        legal = np.flatnonzero(info["action_mask"])
        assert {moves[n] for n in legal} == set(position.legal_moves)
        assert np.array_equal(env.unwrapped.action_masks(), info["action_mask"])
        piles = [[card.code for card in position.cards_in(pile)] for pile in position.piles()]
        assert [[code for code in row if code] for row in observation.tolist()] == piles
        assert observation in env.observation_space
        # What an agent does to its own arrays must not reach the next step's.
        observation[:], info["action_mask"][:] = 0, 0
        observation, reward, terminated, truncated, info = env.step(chosen := choose(legal))
        assert game.position == position.after(moves[chosen])
        assert reward == sum(game.position.heights) - sum(position.heights)
        assert terminated == (game.status != "playing")
        if terminated or truncated:
            observation, info = env.reset()


def test_a_win_earns_a_point_for_each_card_and_a_board_follows_it():
    env = make()
    board = CastleWidget(env.unwrapped.game)
    env.reset(options={"deal": 99})
    line = solve(Game(deal=99), nodes=10**6).moves
    steps = [env.step(env.unwrapped.moves.index(move)) for move in line]
    assert sum(step[1] for step in steps) == 48
    assert [step[2] for step in steps] == [False] * (len(line) - 1) + [True]
    assert (steps[-1][4]["won"], steps[-1][4]["deal"], board.status) == (True, 99, "won")
    board.close()


def test_an_illegal_action_changes_nothing_until_the_episode_is_cut_short():
    env = make()
    first, info = env.reset(options={"deal": 99})
    illegal = int(np.flatnonzero(info["action_mask"] == 0)[0])
    steps = [env.step(illegal) for _ in range(2000)]
    assert np.array_equal(steps[-1][0], first)
    assert env.unwrapped.game.moves == ()
    assert [step[1:4] for step in steps] == [(0, False, False)] * 1999 + [(0, False, True)]


def test_a_loop_is_truncated_and_earns_nothing():
    env = make(CASTLE.replace(take_back=True))
    env.reset(options={"deal": 99})
    up = action(env, "4-f")
    steps = [env.step(up)]
    down = next(
        n for n in np.flatnonzero(steps[0][4]["action_mask"])
        if str(env.unwrapped.moves[n].source) == "f3"
    )  # fmt: skip
    steps.append(env.step(down))
    while not steps[-1][3]:
        steps += [env.step(env.unwrapped.moves.index(env.unwrapped.game.legal_moves[0]))]
        steps += [] if steps[-1][3] else [env.step(down)]
    assert [step[1] for step in steps[:2]] == [1, -1]
    assert (len(steps), sum(step[1] for step in steps), steps[-1][2]) == (39, 1, False)


def test_a_seed_fixes_the_deals_and_none_of_them_starts_stuck():
    def deals(seed):
        env = make()
        return [env.reset(seed=seed)[1]["deal"], *(env.reset()[1]["deal"] for _ in range(60))]

    assert deals(1) == deals(1) != deals(2)
    assert all(Game(deal=deal).status == "playing" for deal in deals(1))


def test_a_stuck_deal_that_is_asked_for_ends_at_its_first_step():
    env = make(render_mode="ansi")
    assert not env.reset(options={"deal": 18})[1]["action_mask"].any()
    assert env.step(0)[1:4] == (0, True, False)
    assert env.render() == str(Game(deal=18).start)


def test_an_episode_starts_from_a_position():
    env, position = make(), Game(deal=99).start.after("4-f")
    observation, info = env.reset(options={"position": position})
    assert np.array_equal(observation, position)
    assert (info["deal"], env.unwrapped.game.start) == (None, position)
    env.step(action(env, "7-4"))
    assert env.unwrapped.game.position == position.after("7-4")


@pytest.mark.parametrize("shape", [(), (1,), (1, 1)])
def test_an_action_may_be_an_array_of_one(shape):
    env = make()
    env.reset(options={"deal": 99})
    assert env.step(np.full(shape, action(env, "4-f")))[1] == 1


@pytest.mark.parametrize("deal", [10**20 - 1, "ms99"])
def test_a_vector_environment_holds_any_deal_beside_a_small_one(deal):
    envs = gymnasium.make_vec("castle_widget.env:Castle-v0", 2, vectorization_mode="sync")
    assert list(envs.reset(options={"deal": deal})[1]["deal"]) == [deal, deal]
    envs.envs[0].reset(options={"deal": 99})
    assert list(envs.step(np.zeros(2, int))[4]["deal"]) == [99, deal]


def test_every_frame_has_one_size_however_long_a_row_grows():
    env = make(CASTLE.replace(top_rank=3, rows=4), render_mode="rgb_array")
    env.reset(seed=1)
    first, start = env.render(), env.unwrapped.game.start
    heaped = Position(start.variant, [sum(start.rows, ()), (), (), ()], start.heights)
    env.reset(options={"position": heaped})
    second = env.render()
    assert (second.shape, second.dtype, first.shape[2]) == (first.shape, np.uint8, 3)
    assert not np.array_equal(first, second)


def test_only_drawing_a_frame_needs_the_pictures_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    env = make(render_mode="rgb_array")
    env.reset(seed=1)
    env.step(0)
    with pytest.raises(CastleError, match="pictures extra"):
        env.render()


def test_actions_keep_their_numbers():
    moves = make().unwrapped.moves
    assert (len(moves), *map(str, moves[6:8]), str(moves[-1])) == (88, "1-8", "1-f1", "8-f4")


def test_bad_input_is_named_and_changes_nothing():
    env = make().unwrapped
    env.reset(options={"deal": 99})
    for bad in -1, 88, 1.5, "7-4", None, np.array([1, 2]), np.array([1.5]), np.array([True]):
        with pytest.raises(CastleError, match="An action must be a whole number from 0 to 87"):
            env.step(bad)
    with pytest.raises(CastleError, match=r"option of reset is .* not .'Deal'"):
        env.reset(options={"Deal": 1})
    with pytest.raises(CastleError, match="option of reset is"):
        env.reset(options={"deal": 1, "position": env.game.start})
    with pytest.raises(CastleError, match="plays Beleaguered Castle, not Citadel"):
        env.reset(options={"position": Game("citadel", 1).start})
    with pytest.raises(CastleError, match="Position is needed"):
        env.reset(options={"position": 99})
    with pytest.raises(CastleError, match="deal"):
        env.reset(options={"deal": "nine"})
    assert env.game.position == Game(deal=99).start
    env.game.new_deal(1, "siegecraft")
    with pytest.raises(CastleError, match="no longer Beleaguered Castle"):
        env.step(0)
    assert env.reset()[0] in env.observation_space
