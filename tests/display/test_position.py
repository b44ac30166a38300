import itertools
from base64 import b64decode
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given

from castle_widget import Card, Game, IllegalMoveError, Move, Pile, PileKind, Variant
from castle_widget.display.svg.geometry import CARD_HEIGHT, CARD_WIDTH, lay_out
from castle_widget.display.svg.position import position_html, position_in_words, position_svg
from tests.positions import games, layout

SVG = "{http://www.w3.org/2000/svg}"
DEAL_99 = Game(deal=99).position


def drawn(position, **options):
    return ElementTree.fromstring(position_svg(position, **options))


def indices(root):
    """Each index in a picture: its card, and the middle of its rank."""
    for group in root.iter(f"{SVG}g"):
        if [child.tag for child in group] == [f"{SVG}text", f"{SVG}use"]:
            rank, suit = group
            card = rank.text.replace("10", "T") + suit.get("href")[-1]
            yield card, float(rank.get("x")), float(rank.get("y")) - 6


def faces(root, kinds=("#cw-face", "#cw-lit")):
    uses = root.iter(f"{SVG}use")
    return [(float(use.get("x")), float(use.get("y"))) for use in uses if use.get("href") in kinds]


def covers(corner, x, y):
    return 0 <= x - corner[0] <= CARD_WIDTH and 0 <= y - corner[1] <= CARD_HEIGHT


@given(games)
def test_every_card_shows_its_index_where_no_other_card_lies_on_it(game):
    position = game.position
    root = drawn(position)
    in_sight = [
        *itertools.chain(*position.rows, *position.free_cells),
        *(f[-1] for f in position.foundations if f),
    ]
    assert Counter(card for card, _, _ in indices(root)) == Counter(map(str, in_sight))
    corners = faces(root)
    for number, (_, x, y) in enumerate(indices(root)):
        for point in (x - 8, y - 6), (x + 8, y + 6):
            assert covers(corners[number], *point)
            assert not any(covers(later, *point) for later in corners[number + 1 :])


@pytest.mark.parametrize("name", ["streets and alleys", "castle mount"])
@pytest.mark.parametrize("rows", range(1, 17))
def test_any_number_of_rows_fits_the_table(name, rows):
    position = Game(Variant.named(name).replace(rows=rows), 1).position
    table = lay_out(position)
    root = drawn(position)
    for x, y in faces(root):
        assert 0 < x < table.width - CARD_WIDTH
        assert 0 < y < table.height - CARD_HEIGHT
    labels = [text.text for text in root.find(f"{SVG}g")]
    assert labels[-rows:] == [str(number) for number in range(1, rows + 1)]


@pytest.mark.parametrize("name", ["streets and alleys", "castle mount"])
@pytest.mark.parametrize(("rows", "free_cells"), [(1, 4), (8, 1), (8, 4), (16, 2)])
def test_free_cells_have_a_place_of_their_own_at_the_top(name, rows, free_cells):
    game = Game(Variant.named(name).replace(rows=rows, free_cells=free_cells), 1)
    game.play(" ".join(["1-c"] * free_cells))
    table = lay_out(game.position)
    cells = [table.places["free cell", number + 1] for number in range(free_cells)]
    corners = faces(drawn(game.position))
    for cell in cells:
        assert 0 < cell.x < table.width - CARD_WIDTH
        near = [x for x, y in corners if abs(x - cell.x) < CARD_WIDTH and y < cell.y + CARD_HEIGHT]
        assert near == [pytest.approx(cell.x)]
    assert f"Free cells: {game.position.free_cells[0][0].label}" in position_in_words(game.position)


def test_wings_fan_outwards_from_the_foundations():
    across = {card: x for card, x, _ in indices(drawn(DEAL_99))}
    left, right = ([across[str(card)] for card in DEAL_99.rows[row]] for row in (0, 4))
    assert [*reversed(left), across["AC"], *right] == sorted([*left, across["AC"], *right])


def test_an_id_means_the_same_in_every_picture_and_nothing_leads_outside():
    pictures = [drawn(DEAL_99), drawn(Game("castle mount", 1).position, paper=True, width=99)]
    assert len({ElementTree.tostring(root.find(f"{SVG}defs")) for root in pictures}) == 1
    for root in pictures:
        defined = {f"#{shape.get('id')}" for shape in root.find(f"{SVG}defs")}
        assert {use.get("href") for use in root.iter(f"{SVG}use")} <= defined
        tags = {element.tag.removeprefix(SVG) for element in root.iter()}
        assert tags <= {"svg", "defs", "g", "path", "rect", "text", "use"}


def test_a_highlighted_card_is_lit_in_every_copy():
    position = Game("castle mount", 1).position
    root = drawn(position, highlights=[Card(5, "H")])
    cards = dict(zip(faces(root), (card for card, _, _ in indices(root)), strict=True))
    assert [cards[corner] for corner in faces(root, ["#cw-lit"])] == ["5H"] * 3


def test_a_highlighted_row_is_outlined_from_end_to_end():
    root = drawn(DEAL_99, highlights=[Pile(PileKind.ROW, 6)])
    outline = root.findall(f"{SVG}rect")[-1]
    x, y, width = (float(outline.get(key)) for key in ("x", "y", "width"))
    inside = [card for card, a, b in indices(root) if x < a < x + width and y < b < y + CARD_HEIGHT]
    assert inside == list(map(str, DEAL_99.rows[5]))


def test_an_arrow_runs_from_the_moving_card_to_its_target():
    root = drawn(DEAL_99, arrows=[Move(("row", 3), ("row", 2))])
    corners = dict(zip((card for card, _, _ in indices(root)), faces(root), strict=True))
    outline = root.find(f"{SVG}path").get("d")
    numbers = [float(word.strip("MQL")) for word in outline.split()[:-1]]
    assert covers(corners["9S"], *numbers[:2])
    assert covers(corners["TD"], *numbers[8:10])


@pytest.mark.parametrize("paper", [False, True])
def test_a_level_arrow_hides_no_row_number(paper):
    root = drawn(DEAL_99, arrows=[Move(("row", 8), ("row", 4))], paper=paper)
    order = list(root.iter())
    (names,) = (group for group in root.findall(f"{SVG}g") if group.get("font-size") == "12")
    assert order.index(names) > order.index(root.find(f"{SVG}path"))
    on_discs = [name.text for disc, name in itertools.pairwise(names) if disc.tag == f"{SVG}circle"]
    assert on_discs == ["4", "8"]


def test_an_arrow_to_a_pile_that_is_not_there_is_refused():
    with pytest.raises(IllegalMoveError, match="no row 9"):
        position_svg(DEAL_99, arrows=[Move(("row", 1), ("row", 9))])


def test_the_text_alternative_names_every_card():
    position = layout("beleaguered castle", "3C 2C", "", top_rank=3)
    assert position_in_words(position) == (
        "Beleaguered Castle (2 rows, up to rank 3), free cards last. "
        "Foundations: A♣, 3♠, 3♥, 3♦. Row 1: 3♣ 2♣. Row 2: empty."
    )
    assert drawn(position).get("aria-label") == position_in_words(position)


def test_html_carries_the_same_picture_as_an_image():
    image = ElementTree.fromstring(position_html(DEAL_99))
    assert image.get("alt") == position_in_words(DEAL_99)
    assert b64decode(image.get("src").partition(",")[2]).decode() == position_svg(DEAL_99)


def test_a_deal_is_a_small_picture():
    assert len(position_svg(DEAL_99).encode()) < 11_000
