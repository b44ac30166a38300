"""A game as Python that rebuilds it."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping

from ..model.game import Game
from ..model.variants import house_rules
from .feature import Command, Feature


class Snippet(Feature):
    any_revision = frozenset({"snippet"})

    def commands(self) -> Mapping[str, Command]:
        return {"snippet": lambda request: python_for(self.session.game)}


def python_for(game: Game) -> str:
    """A cell that shows this game, with the moves that can be redone."""
    history, variant = game.history, game.variant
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
    if history.moves:
        text = " ".join(map(str, history.moves))
        wrapped = "\n".join(textwrap.wrap(text, 72, break_on_hyphens=False))
        lines.append(
            f'game.play("""\n{wrapped}\n""")' if "\n" in wrapped else f'game.play("{text}")'
        )
    if undone := len(history.moves) - history.ply:
        lines.append(f"game.undo({undone})")
    imports = f"from castle_widget import {', '.join(names)}"
    return "\n".join([imports, "", *lines, "CastleWidget(game)", ""])
