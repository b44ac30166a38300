import pytest

from tests.coach.small_games import WatchedSolver


@pytest.fixture
def solver(monkeypatch):
    return WatchedSolver(monkeypatch)
