import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Code that runs outside any one test, such as a fixture that many share, gets this folder. It is
# never put back, because boards that are still open save their games while Python exits.
_SCRATCH = tempfile.TemporaryDirectory(prefix="castle-widget-tests-", ignore_cleanup_errors=True)
os.environ["CASTLE_WIDGET_HOME"] = str(Path(_SCRATCH.name, "shared"))


@pytest.fixture(autouse=True)
def user_folder():
    """The user's folder for this test, and for the processes that it starts. It is not yet made."""
    folder = Path(tempfile.mkdtemp(dir=_SCRATCH.name), "castle-widget")
    # A test may undo the `monkeypatch` fixture, so this has a patch of its own.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CASTLE_WIDGET_HOME", str(folder))
        yield folder


@pytest.fixture(autouse=True)
def brief_idling(monkeypatch):
    """A board that rates moves goes on measuring them, which only the tests of that wait for."""
    monkeypatch.setattr("castle_widget.widget.assist.ratings.IDLE_PATIENCE", 0.01)
