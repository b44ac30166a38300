from types import SimpleNamespace

import pytest

from castle_widget.lessons import judge


@pytest.fixture
def undecided(monkeypatch):
    """A solver with too small a budget to settle anything, `unless` the position is picked out."""
    control = SimpleNamespace(unless=lambda position: False)
    solving = judge.solving

    def starved(position, **options):
        return solving(position, **options, nodes=None if control.unless(position) else 1)

    monkeypatch.setattr(judge, "solving", starved)
    return control
