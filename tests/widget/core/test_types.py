"""What Python sends is what the JSDoc types in js/ promise, as TypeScript itself judges."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from castle_widget import CastleWidget, Lesson, LessonWidget, Step
from tests.positions import layout
from tests.widget.fake_view import FakeView

ROOT = Path(__file__).parents[3]
TYPES = {
    "snapshot": ("types.js", "Snapshot"),
    "tree": ("play/moves/index.js", "Tree"),
    "games": ("play/games/index.js", "GameList"),
}


def sent(view, *commands):
    """The kind and the value of each snapshot and typed reply that the commands bring."""
    for command, values in commands:
        reply = view.send(command, **values)
        assert reply["ok"], (command, reply)
        if command in TYPES:
            yield command, reply["result"]
        view.settle()
        yield "snapshot", view.snapshot


def samples(folder):
    board = CastleWidget(deal=488, autosave=folder / "game.json", one_tap=True, height=500)
    view = FakeView(board)
    yield from sent(view, *[("hint", {})] * 3, ("solve", {}), ("leave", {}))
    board.game.play("6-f 3-f 7-f")
    yield from sent(view, ("review", {}), ("leave", {}), ("undo", {}))
    yield from sent(view, ("live", {"on": True}), ("rate", {"on": True}), ("tree", {}))
    board.arrows, board.highlights = {"7-f": 1}, "7H 3"
    board.watch("7-f", pace=3600)
    yield from sent(view, ("watch_pause", {"paused": True}), ("rate", {"on": False}))
    yield from sent(view, ("deal", {"number": "99"}), ("games", {}), ("practise", {}))
    yield from sent(view, ("edit", {}))

    position = layout("siegecraft", "QS KS", "KD", cells="KH")
    steps = [
        Step("Win.", position, goal="win", highlights="QS"),
        Step("Pick.", choices=["a", "b"], answer="a"),
    ]
    view = FakeView(LessonWidget(Lesson("Both kinds", steps)))
    yield from sent(view, ("hint", {}), ("move", {"move": "2-f"}), ("go", {"step": 1}))


@pytest.mark.skipif(not shutil.which("node"), reason="TypeScript needs Node.js.")
def test_snapshots_and_replies_have_their_declared_types(tmp_path):
    def declared(kind):
        module, name = TYPES[kind]
        path = (ROOT / "js" / module).as_posix()
        return f"import({json.dumps(path)}).{name}"

    found = list(samples(tmp_path))
    # A literal must have each property of its type, and no other.
    values = [(declared(kind), value) for kind, value in found]
    sections = {name: 1 for kind, value in found if kind == "snapshot" for name in value}
    values.append((f"Record<keyof {declared('snapshot')}, 1>", sections))
    (tmp_path / "sent.ts").write_text(
        "".join(
            f"export const sample{number}: {kind} = {json.dumps(value)};\n"
            for number, (kind, value) in enumerate(values)
        )
    )
    config = {"extends": str(ROOT / "js" / "tsconfig.json"), "include": ["sent.ts"]}
    config["compilerOptions"] = {"types": []}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config))
    tsc = ["node", ROOT / "node_modules" / "typescript" / "bin" / "tsc", "-p", tmp_path]
    result = subprocess.run(tsc, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
