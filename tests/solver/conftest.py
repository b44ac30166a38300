import pytest

from castle_widget.solver import finish
from castle_widget.solver.engine import LOADER


@pytest.fixture(autouse=True, scope="session")
def compiled_solver():
    """Tests of clocks and memory need the engine that stays, not its stand-in."""
    finish(LOADER.loading())
