"""What must work in every host."""

from playwright.sync_api import expect

from tests.browser.board_view import BoardView

# An easy deal, so that the interpreted solver keeps within its time on a busy computer.
# The label is written by Python, so it shows what reached the kernel.
CELLS = [
    "from castle_widget import CastleWidget\nboard = CastleWidget(deal=97)\nboard",
    "import ipywidgets\n"
    "label = ipywidgets.Label()\n"
    "ipywidgets.dlink((board, 'moves'), (label, 'value'), lambda moves: f'Python saw {moves}')\n"
    "label",
]


def first_board(page):
    board = BoardView(page.locator(".cw").first)
    board.canvas.wait_for()
    board.scroll_into_view()
    board.rest()
    return board


def play_a_move(page):
    board = first_board(page)
    expect(page.get_by_text("Python saw ()")).to_be_attached()
    board.scroll_into_view()
    board.drag("8", "f3")
    assert board.piles()["f3"] == ["AH", "2H"]
    expect(page.get_by_text("Python saw ('8-f',)")).to_be_attached()
    return board


def ask_the_solver(board):
    """A hint, then a whole line, which is followed to its end."""
    board.button("Hint").click()
    expect(board.message).to_contain_text("Hint 1 of 3")
    board.scroll_into_view()
    assert board.out_of_view() == []
    board.button("Solve").click()
    board.root.get_by_role("slider", name="Place in the solution").press("End")
    expect(board.root.get_by_text("Won in").first).to_be_visible()
    board.rest()
    assert not any(board.rows())
    # With no work left, the board must stop asking for news.
    board.page.wait_for_function(
        "root => !root.board.channel.polling", arg=board.root.element_handle()
    )
