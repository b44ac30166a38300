"""Random commands of every kind, from a view that is sometimes behind, mixed with Python calls."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest
import traitlets

from castle_widget import CastleError, CastleWidget, Game, Variant, solve
from castle_widget.model.lock import holds_a_lock
from tests.widget.core.test_messages import AnyMessage
from tests.widget.fake_view import FakeView

SMALL = Variant.named("streets and alleys").replace(top_rank=5, rows=4)
ENTRIES = ["solve", "solve", "review", "review", "edit", "practise"]


@pytest.fixture(autouse=True)
def little_left_to_chance(monkeypatch):
    """New deals are seeded too, and a poll does only one slice of work."""
    for module in "model", "coach":
        monkeypatch.setattr(f"castle_widget.{module}.deals._UNSEEDED", random.Random(0))
    monkeypatch.setattr("castle_widget.widget.core.session.SLICE_SECONDS", 0)


def piles_shown(snapshot):
    rows = {str(n): list(row) for n, row in enumerate(snapshot["rows"], 1)}
    rows |= {f"c{n}": list(cell) for n, cell in enumerate(snapshot["cells"], 1)}
    return rows | {f"f{n}": list(pile) for n, pile in enumerate(snapshot["foundations"], 1)}


def piles_of(position):
    return {str(pile): list(map(str, position.cards_in(pile))) for pile in position.piles()}


def after(piles, move):
    moved = piles[move["from"]][-move["count"] :]
    left = piles[move["from"]][: -move["count"]]
    return piles | {move["from"]: left, move["to"]: piles[move["to"]] + moved}


class RestlessPlayer:
    """Presses anything. It checks each answer against the snapshot that it was looking at."""

    def __init__(self, seed, folder):
        self.rng = random.Random(seed)
        self.board = CastleWidget(SMALL, seed, autosave=folder / "game.json")
        self.board._session.jobs.threaded = False
        self.view = FakeView(self.board)
        self.seen = self.view.snapshot
        self.accepted = Counter()
        self.board.observe(lambda change: self.check_unlocked(), traitlets.All)

    def check_unlocked(self):
        assert not holds_a_lock()

    def act(self):
        rng = self.rng
        rng.choices(
            [self.press_anything, self.press_in_mode, self.move, self.enter, self.wait, self.call],
            [4, 5, 3, 3, 3, 1],
        )[0]()
        # One time in six, the next press is made before the new snapshot has been seen.
        self.send("poll")
        if rng.randrange(6):
            self.seen = self.view.snapshot
        self.check_snapshot()

    def press_anything(self):
        session = self.board._session
        offered = {name for feature in session.features for name in feature.commands()}
        self.send(self.rng.choice(sorted((offered | session.past_commands) - {"move"})))

    def press_in_mode(self):
        self.send(self.rng.choice(sorted(self.board._session.mode.commands()) or ["undo"]))

    def enter(self):
        self.send(self.rng.choice(ENTRIES))
        if self.rng.randrange(4):
            self.wait()

    def lose_and_review(self):
        """Chance alone seldom reviews a game that was thrown away, and so seldom saves one."""
        game = self.board.game
        if solve(game).moves:
            game.play([m for m in game.legal_moves if not solve(game.position.after(m)).moves][:1])
        for command in "review", "saving_line":
            self.seen = self.view.snapshot
            self.send(command, step=0)
            self.wait()

    def wait(self):
        while self.board._session.jobs.busy:
            self.send("poll")

    def move(self):
        if not self.seen["legal"]:
            return
        move = self.rng.choice(self.seen["legal"])
        up_to_date, before = self.seen is self.view.snapshot, self.board.game.position
        if self.send("move", move=move["text"]):
            assert piles_of(self.board.game.position) == after(piles_shown(self.seen), move)
        else:
            assert self.board.game.position == before
            assert self.seen["locked"] or not up_to_date

    def call(self):
        board, game, rng = self.board, self.board.game, self.rng
        moves = rng.sample(game.legal_moves, min(len(game.legal_moves), 1))
        calls = [
            lambda: game.play(moves),
            game.undo,
            game.redo,
            lambda: game.new_deal(rng.randint(1, 99), SMALL),
            lambda: game.switch(rng.randrange(len(game.lines))),
            lambda: game.discard(1),
            lambda: setattr(game, "note", "Look."),
            lambda: setattr(board, "game", Game(SMALL, rng.randint(1, 99))),
            lambda: setattr(board, "ply", rng.randrange(4)),
            lambda: setattr(board, "arrows", moves),
            lambda: setattr(board, "live_verdict", not board.live_verdict),
            lambda: setattr(board, "rate_moves", not board.rate_moves),
            lambda: board.watch(moves, pace=3600),
        ]
        with suppress(CastleError):
            rng.choice(calls)()

    def send(self, command, **values):
        rng, seen = self.rng, self.seen
        rows = [str(n) for n in range(1, SMALL.rows + 1)]
        sensible = {
            "serial": self.view.snapshot["serial"] if rng.randrange(2) else 0,
            "number": str(rng.randint(1, 99)) if rng.randrange(3) else None,
            "game": None,
            "from": rng.choice(rows),
            "to": rng.choice([*rows, "f1"]),
            "row": rng.choice(rows),
            "cards": rng.choice(["", "5S 4H", "2C"]),
            "text": str(Game(SMALL, rng.randint(1, 99)).position),
            "option": rng.choice(["four_colour", "one_tap"]),
        }
        if command == "edit_paste":
            sensible["layout"] = ""
        fixed = {"type": command, "id": str(rng.random()), "revision": seen["revision"]}
        choices = [0, 1, 2, 3], [0, 1, 2, 3], [True, False]
        mode = self.view.snapshot["mode"]["name"]
        reply = self.view.deliver(AnyMessage(rng, choices, **(sensible | fixed | values)))
        assert reply["id"] == fixed["id"]
        assert reply["serial"] == self.view.snapshot["serial"]
        assert "went wrong" not in json.dumps([reply.get("error"), self.view.snapshot["notice"]])
        assert reply["ok"] or command != "poll", reply
        if reply["ok"]:
            self.accepted[mode, command] += 1
            if command in ("take_over", "edit_accept"):
                assert piles_of(self.board.game.position) == piles_shown(seen)
                assert self.view.snapshot["mode"]["name"] == "playing"
        return reply["ok"]

    def check_snapshot(self):
        snapshot = self.view.snapshot
        if snapshot["mode"]["name"] == "playing":
            assert piles_shown(snapshot) == piles_of(self.board.game.position)
        hinted = snapshot["hint"]["overlay"].get("arrows", []) if snapshot["hint"] else []
        legal = {move["text"] for move in snapshot["legal"]}
        assert {move["text"] for move in (*hinted, *(snapshot["ratings"] or ()))} <= legal


def play(seeds, turns, folders):
    accepted = Counter()
    for seed in seeds:
        player = RestlessPlayer(seed, folders.mktemp("board"))
        player.lose_and_review()
        for _ in range(turns):
            player.act()
        player.board.close()
        accepted += player.accepted
    return accepted


def test_every_message_is_answered_and_acts_on_the_position_shown(tmp_path_factory):
    wanted = {
        *((mode, "move") for mode in ("playing", "solution", "review")),
        *((mode, "take_over") for mode in ("solution", "review")),
        *((mode, "solve") for mode in ("playing", "review", "editing")),
        ("editing", "edit_accept"),
        ("practice", "practice_message"),
    }
    accepted = play(range(1, 9), 250, tmp_path_factory)
    # Some work is sliced by the clock, so a seed does not always lead to the same presses.
    for seed in range(100, 120):
        if not wanted <= accepted.keys():
            accepted += play([seed], 250, tmp_path_factory)
    assert accepted.keys() >= wanted


@pytest.mark.slow
def test_the_same_holds_for_many_more_seeds(tmp_path_factory):
    assert ("review", "saving_line") in play(range(9, 49), 400, tmp_path_factory)
