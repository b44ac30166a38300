"""A file resumes only for the player whose games it holds."""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from castle_widget import CastleError, Variant, survey
from castle_widget.surveys.players import greedy_player, look_ahead_player, random_player

SMALL = Variant.named("beleaguered castle").replace(top_rank=6, rows=5)


@pytest.fixture
def run(tmp_path):
    def run(player, deals=10, **options):
        out = tmp_path / "survey.csv"
        return survey(SMALL, deals, player=player, out=out, workers=1, nodes=10**5, **options)

    return run


class Looker:
    def __init__(self, depth):
        self.depth, self.games = depth, 0

    def __call__(self, position):
        self.games += 1
        while move := look_ahead_player(position, depth=self.depth):
            yield move
            position = position.after(move)


@pytest.mark.parametrize("threaded", [False, True])
def test_another_setting_is_refused_and_the_file_is_left_alone(run, tmp_path, threaded):
    first = run(Looker(1))
    kept = (tmp_path / "survey.csv").read_bytes()
    with ThreadPoolExecutor(1) as thread:
        options = {"executor": thread if threaded else None}
        with pytest.raises(CastleError, match=r"survey.csv.*another player: on deal 1 that one"):
            run(Looker(2), 12, **options)
        assert (tmp_path / "survey.csv").read_bytes() == kept
        assert run(Looker(1), 12, **options).records[:10] == first.records


def test_only_a_few_deals_are_played_again(run):
    run(Looker(1), 60)
    run(again := Looker(1), 60)
    assert 3 <= again.games <= 6


def test_a_limit_that_shows_only_in_the_longest_game_is_noticed(run):
    def player(position):
        return list(Looker(1)(position))[: settings["moves"]]

    settings = {"moves": 1000}
    records = run(player, 40).records
    settings["moves"] = max(record.played for record in records) - 1
    assert max(record.played for record in records[:3]) <= settings["moves"]
    with pytest.raises(CastleError, match="another player"):
        run(player, 40)


def test_a_seeded_player_resumes(run):
    assert run(random_player).records == run(random_player, 12).records[:10]


def test_a_player_that_does_not_repeat_itself_is_known_by_its_code(run):
    def player(position):
        for _ in range(chance.randrange(200)):
            position.after(position.legal_moves[0])
        return greedy_player(position)

    chance = random.Random(1)
    assert run(player).records == run(player, 12).records[:10]


def test_so_is_one_that_tries_fewer_moves_once_its_cache_is_full(run):
    player = cache(lambda position: look_ahead_player(position, depth=2))
    tried = [record.tried for record in run(player).records]
    assert [record.tried for record in run(player).records] == tried
