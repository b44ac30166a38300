"""Survey files that version 0.1.0 wrote."""

import shutil
import sys
from pathlib import Path

import pandas as pd
import pytest

from castle_widget import Variant, survey
from castle_widget.surveys import players

STORED = Path(__file__).parent / "surveys"
SMALL = Variant.named("beleaguered castle").replace(top_rank=6, rows=5)

each_player = pytest.mark.parametrize("name", players.__all__)


def played(name, deals=12, **options):
    player = getattr(players, name)
    return survey(SMALL, deals, nodes=10**5, player=player, seed=3, workers=1, **options)


@each_player
def test_an_example_player_plays_the_same_games(name):
    columns = ["deal", "verdict", "outcome", "played"]
    assert pd.DataFrame(played(name).records)[columns].equals(
        pd.read_csv(STORED / f"{name}.csv")[columns]
    )


@each_player
@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the digest is of 3.11's bytecode")
def test_an_example_players_file_resumes(name, tmp_path):
    out = Path(shutil.copy(STORED / f"{name}.csv", tmp_path))
    kept = pd.read_csv(out).drop(columns="version")
    assert len(played(name, 13, out=out).records) == 13
    # The file gains the columns of the latest version, and keeps every value that it had.
    resumed = pd.read_csv(out)
    pd.testing.assert_frame_equal(resumed[:12][kept.columns], kept, check_exact=True)
    assert list(resumed.home.notna()) == [False] * 12 + [True]
