import itertools
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageColor, ImageStat

from castle_widget import CastleError, Game, Variant, picture, solve
from castle_widget.display.palette import CARD_HIGHLIGHT, FELT
from castle_widget.pictures import export

SVG = "{http://www.w3.org/2000/svg}"
TINY = Variant.named("siegecraft").replace(top_rank=3, rows=2)


def won(variant, deal):
    game = Game(variant, deal)
    game.play(solve(game, nodes=10**7).moves)
    return game


def saved(drawing, path):
    drawing.save(path)
    with Image.open(path) as image:
        return image.convert("RGB")


def pixels_of(colour, image):
    wanted = ImageColor.getrgb(colour)
    counts = image.getcolors(10**6)
    return sum(n for n, found in counts if sum(map(abs, map(int.__sub__, found, wanted))) < 45)


def test_an_svg_has_the_arrows_labels_and_highlights_as_text(tmp_path):
    drawing = picture(Game(deal=99), arrows={"4-f": "<b>&", "3-2": 0.5}, highlights="7H 3")
    drawing.save(tmp_path / "a.SVG")
    root = ElementTree.parse(tmp_path / "a.SVG").getroot()
    assert len(root.findall(f"{SVG}path")) == 2
    assert {"<b>&", "0.5"} <= {text.text for text in root.iter(f"{SVG}text")}
    words = "Arrows: 4-f (<b>&), 3-2 (0.5). Highlighted: 7♥, row 3."
    assert root.get("aria-label").endswith(words)
    assert ElementTree.fromstring(drawing._repr_html_()).get("alt").endswith(words)


def test_a_picture_does_not_follow_its_game():
    game = Game(deal=99)
    drawing = picture(game)
    game.play("4-f")
    assert drawing._repr_svg_() == picture(game.start)._repr_svg_() == game.start._repr_svg_()


@pytest.mark.parametrize("name", ["beleaguered castle", "private lane", "castle mount"])
def test_the_labels_of_every_legal_move_are_apart_and_in_the_picture(name):
    position = Game(name, 1).position
    labels = {move: 100 + number for number, move in enumerate(position.legal_moves)}
    root = ElementTree.fromstring(picture(position, arrows=labels)._repr_svg_())
    _, _, width, height = map(float, root.get("viewBox").split())
    boxes = [
        [float(rect.get(key)) for key in ("x", "y", "width", "height")]
        for rect in root.findall(f"{SVG}g/{SVG}rect")
    ]
    assert len(boxes) == len(labels) > 0
    assert all(0 <= x <= width - w and 0 <= y <= height - h for x, y, w, h in boxes)
    for (x, y, w, h), (other_x, other_y, _, _) in itertools.combinations(boxes, 2):
        assert abs(x - other_x) >= w or abs(y - other_y) >= h


def test_a_png_has_its_lettering_with_none_of_the_systems_fonts(tmp_path, monkeypatch):
    import resvg_py

    render = resvg_py.svg_to_bytes
    monkeypatch.setattr(
        resvg_py,
        "svg_to_bytes",
        lambda svg, **how: render(svg, **how | {"skip_system_fonts": True}),
    )
    game = Game(TINY, 1)
    plain = saved(picture(game), tmp_path / "plain.png")
    one, other = (
        saved(picture(game, arrows={"1-c": label}, highlights="2H"), tmp_path / "a.png")
        for label in ("Ж1", "Ж8")
    )
    assert ImageChops.difference(one, other).getbbox()
    assert pixels_of(FELT.ink, plain) > 50
    assert pixels_of(CARD_HIGHLIGHT, plain) == 0 < pixels_of(CARD_HIGHLIGHT, one)


def test_a_gif_has_a_frame_for_each_move_and_ends_with_the_picture(tmp_path):
    game = won(TINY, 1)
    picture(game, highlights="3H").save(tmp_path / "game.gif")
    with Image.open(tmp_path / "game.gif") as gif:
        assert (gif.n_frames, gif.info["loop"]) == (len(game.moves) + 1, 0)
        first = gif.convert("RGB")
        gif.seek(gif.n_frames - 1)
        last = gif.convert("RGB")
    assert pixels_of(FELT.accent, first) > 50
    assert pixels_of(CARD_HIGHLIGHT, last) > 1000 > pixels_of(CARD_HIGHLIGHT, first)


def test_a_gif_of_a_position_is_one_frame_like_its_png(tmp_path):
    drawing = picture(Game(TINY, 1).position, arrows="1-c")
    gif, png = (saved(drawing, tmp_path / name) for name in ("a.gif", "a.png"))
    assert max(ImageStat.Stat(ImageChops.difference(gif, png.resize(gif.size))).mean) < 4


@pytest.mark.slow
@pytest.mark.parametrize(("name", "deal"), [("beleaguered castle", 99), ("castle mount", 1)])
def test_a_whole_deal_is_fit_for_a_readme(name, deal, tmp_path):
    picture(won(name, deal)).save(tmp_path / "game.gif")
    assert (tmp_path / "game.gif").stat().st_size < 3_000_000


def test_a_refusal_names_its_cause_and_writes_nothing(tmp_path, monkeypatch):
    drawing = picture(won(TINY, 1))
    monkeypatch.setattr(export, "MAX_GIF_MOVES", 2)
    for name, message in [("a.jpg", "saved as .svg, .png"), ("a.gif", "at most 2 moves")]:
        with pytest.raises(CastleError, match=message):
            drawing.save(tmp_path / name)
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(CastleError, match=r'pip install "\.\[pictures\]"'):
        drawing.save(tmp_path / "a.png")
    with pytest.raises(CastleError, match="A Game or a Position is needed"):
        picture("citadel")
    assert list(tmp_path.iterdir()) == []
