"""Users' observers run on the thread that made the change, once the game's lock is released."""

import threading

import ipywidgets
import traitlets

from castle_widget import CastleWidget, solve
from castle_widget.model.lock import holds_a_lock
from tests.widget.fake_view import FakeView

PATIENCE = 60


def test_two_watched_boards_can_share_an_observer_that_reads_both():
    boards = [CastleWidget(deal=deal, assist=False) for deal in (99, 6)]
    lines = [solve(board.game).moves[:5] for board in boards]
    # Both threads are inside the observer before either reads the other's board.
    both_observing = threading.Barrier(2, timeout=PATIENCE)
    scores, finished = [], threading.Semaphore(0)

    def score(change):
        both_observing.wait()
        scores.append([len(board.moves) for board in boards])
        if change.new == 5:
            finished.release()

    # If the lock were held here, the boards would freeze, and so would closing them afterwards.
    boards[0].observe(lambda change: scores.append(holds_a_lock()), "ply")
    boards[0].game.play(lines[0][0])
    assert scores.pop() is False
    boards[0].unobserve_all("ply")
    boards[0].game.undo()

    for board, line in zip(boards, lines, strict=True):
        board.observe(score, "ply")
        board.watch(line, pace=0)
    assert finished.acquire(timeout=PATIENCE) and finished.acquire(timeout=PATIENCE)
    assert (len(scores), scores[-1]) == (10, [5, 5])


def test_no_observer_runs_under_the_lock_whatever_made_the_change():
    board, heard = CastleWidget(deal=99), []
    view = FakeView(board)
    board.observe(lambda change: heard.append((change.name, holds_a_lock())), traitlets.All)
    view.move("4-f")
    view.write(_seen=3)
    view.send("live", on=True)
    view.settle()
    board.game.undo()
    board.game = board.game.position
    assert {"ply", "verdict", "live_verdict", "_snapshot", "_seen"} <= {name for name, _ in heard}
    assert not any(locked for _, locked in heard)


def test_the_message_that_opens_a_board_holds_a_whole_snapshot(monkeypatch):
    opened, open_comm = [], CastleWidget.open

    def spy(board):
        opened.append(board.get_state()["_snapshot"])
        open_comm(board)

    monkeypatch.setattr(CastleWidget, "open", spy)
    board = CastleWidget(deal=99, arrows=["4-f"])
    assert opened == [FakeView(board).snapshot]
    assert {"dealing", "verdict", "games"} <= opened[0].keys() and opened[0]["drawing"]


def test_an_observer_that_a_subclass_declares_is_told():
    heard = []

    class Counting(CastleWidget):
        @traitlets.observe("ply")
        def _count(self, change):
            heard.append(change.new)

    board = Counting(deal=99)
    board.game.play("4-f")
    assert heard[-1] == 1


def test_the_private_hooks_of_ipywidgets_are_where_the_board_expects_them():
    """No public hook answers a message without firing IPython's execute events."""
    plain = ipywidgets.IntSlider()
    assert plain.comm._msg_callback == plain._handle_msg
    assert callable(type(plain.comm).handle_msg)
    assert hasattr(plain, "_repr_mimebundle_") or hasattr(plain, "_ipython_display_")
