"""Options: as keywords, as traits, and from the board's menus."""

import ipywidgets
import pytest

from castle_widget import CastleError, CastleWidget
from tests.positions import layout
from tests.widget.fake_view import FakeView

CHOICES = {
    "four_colour": True,
    "large_indices": True,
    "animation": "off",
    "auto_play": True,
    "drag_sequences": True,
    "one_tap": True,
    "live_verdict": True,
    "rate_moves": True,
    "winnable_only": False,
    "difficulty": "hard",
    "height": 480,
}


@pytest.mark.parametrize(("name", "value"), CHOICES.items())
def test_each_option_is_a_keyword_and_a_trait_that_links(name, value):
    first, second = CastleWidget(layout("citadel", "KS", "")), CastleWidget(layout("citadel", "KS"))
    default, heard = getattr(first, name), []
    second.observe(lambda change: heard.append((change.old, change.new)), name)
    ipywidgets.link((first, name), (second, name))
    setattr(first, name, value)
    assert heard == [(default, value)]
    with pytest.raises(CastleError, match=name):
        setattr(first, name, "yes")
    assert getattr(first, name) == getattr(second, name) == value
    if name not in ("live_verdict", "rate_moves"):
        assert getattr(CastleWidget(**{name: value}), name) == value


def test_the_menu_and_the_traits_follow_each_other():
    view, heard = FakeView(CastleWidget(deal=99)), []
    view.widget.observe(lambda change: heard.append((change.name, change.new)))
    view.send("option", option="animation", value="fast")
    view.send("prefer", winnable_only=True, difficulty="easy")
    assert {("animation", "fast"), ("difficulty", "easy")} <= {*filter(_is_option, heard)}
    view.widget.one_tap, view.widget.winnable_only = True, False
    assert view.snapshot["options"]["one_tap"]
    assert (view.snapshot["dealing"]["winnable_only"], view.widget.difficulty) == (False, None)
    view.widget.difficulty = "hard"
    assert view.widget.winnable_only


def _is_option(change):
    return change[0] in CHOICES


@pytest.mark.parametrize("name", ["live_verdict", "rate_moves"])
def test_the_solvers_options_need_assist(name):
    with pytest.raises(CastleError, match="needs the solver"):
        setattr(CastleWidget(deal=99, assist=False), name, True)


def test_height_fits_the_pane_unless_it_is_chosen():
    assert FakeView(CastleWidget(deal=99)).snapshot["height"] is None
    assert FakeView(CastleWidget(deal=99, height=600)).snapshot["height"] == 600
    for height in (299, 4001, "600px", True):
        with pytest.raises(CastleError, match="in pixels, must be a whole number from 300 to 4000"):
            CastleWidget(height=height)


@pytest.mark.parametrize(
    ("position", "obvious"),
    [
        (layout("citadel", "KS QS", "KD", ""), ["1-f", "2-f"]),
        (layout("citadel", "JS QS", "KS", ""), ["1-2"]),
        (layout("citadel", "JS QS", "KS", "QD KD", "", ""), ["3-4"]),
        (layout("citadel", "QS", "KS", "", take_back=True), ["1-f"]),
        (layout("castle mount", "JS JS JS QS", "QS QS KS KS KS", "QD QD QD KD KD KD"), ["1-2"]),
    ],
    ids=["up first", "only card", "a choice; first empty row", "pointless", "same suit"],
)
def test_one_tap_offers_only_obvious_moves(position, obvious):
    view = FakeView(CastleWidget(position))
    assert view.snapshot["obvious"] == []
    view.send("option", option="one_tap", value=True)
    assert [move["text"] for move in view.snapshot["obvious"]] == obvious


def test_the_last_move_is_marked():
    view = FakeView(CastleWidget(deal=99))
    assert view.snapshot["last"] is None
    view.widget.game.play("4-f 7-4")
    view.send("undo")
    assert view.snapshot["last"] == {"from": "4", "to": "f3", "count": 1, "text": "4-f"}
