"""A game as Python that rebuilds it."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from ...model.game import Game, history_of
from ...model.tree import Node
from ...model.variants import house_rules
from ..core.feature import Command, Feature


class Snippet(Feature):
    """The Copy game as Python button."""

    any_revision = frozenset({"snippet"})

    def commands(self) -> Mapping[str, Command]:
        return {"snippet": lambda request: python_for(self.session.game)}


def python_for(game: Game) -> str:
    """A cell that shows this game, with its side lines, notes and the moves that can be redone."""
    variant = game.variant
    names = ["CastleWidget", "Game"]
    rules = f'"{variant.name}"'
    if house_rules(variant):
        names.append("Variant")
        rules = repr(variant)
    if game.deal is None:
        names.append("read_board")
        lines = [
            f'start = """\n{game.start}"""',
            f"game = Game.from_position(read_board(start, {rules}))",
        ]
    else:
        lines = [f"game = Game({rules}, deal={game.deal!r})"]
    lines += _replaying(game)
    imports = f"from castle_widget import {', '.join(names)}"
    return "\n".join([imports, "", *lines, "CastleWidget(game)", ""])


def _replaying(game: Game) -> Iterator[str]:
    """The lines are played oldest first, which leaves them in the order that they have now."""
    leaves, unwritten = history_of(game).leaves(), dict(history_of(game).notes)
    path = leaves[0].path()[:1]
    if path[0] in unwritten:
        yield f"game.note = {unwritten.pop(path[0])!r}"
    for leaf in reversed(leaves):
        before, path = path, leaf.path()
        ply = sum(a is b for a, b in zip(before, path, strict=False))
        if undone := len(before) - ply:
            yield f"game.undo({undone})"
        for node in path[ply:]:
            if node is leaf or node in unwritten:
                yield _playing(path[ply : node.ply + 1])
                ply = node.ply + 1
                if node in unwritten:
                    yield f"game.note = {unwritten.pop(node)!r}"
    end, plies = path[-1].ply, history_of(game).plies
    if 0 < plies < end:
        # Playing a move again ends the redo tail there, and keeps the rest as part of the line.
        yield f"game.undo({end - plies + 1})"
        yield _playing([path[plies]])
        end = plies
    if undone := end - game.ply:
        yield f"game.undo({undone})"


def _playing(nodes: Sequence[Node]) -> str:
    text = " ".join(str(node.move) for node in nodes)
    wrapped = "\n".join(textwrap.wrap(text, 72, break_on_hyphens=False))
    return f'game.play("""\n{wrapped}\n""")' if "\n" in wrapped else f'game.play("{text}")'
