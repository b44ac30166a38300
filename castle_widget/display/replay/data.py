"""A story written out for js/replay/, which knows no rule and so is told what each move does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...coach.narration import describe_move
from ...formats.saved_games import game_text
from ...model.game import Game, history_of
from ...model.tree import Node, own_nodes
from ..move_tree import tree_rows
from ..view_data import Json, cards_data, table_data
from .story import Story


class Run(NamedTuple):
    """Positions of one line that are listed together, before a side line interrupts them."""

    line: int
    depth: int
    nodes: list[Node]


def runs_of(game: Game) -> Iterator[Run]:
    """Every position of the game once, in the order of the board's Moves tab."""
    leaves = history_of(game).laid_out()
    lines = [{node.ply: node for node in own} for _, own in own_nodes(leaves)]
    for row in tree_rows(history_of(game), leaves, whole=True):
        nodes = lines[row["line"]]
        yield Run(row["line"], row["depth"], [nodes[move["ply"]] for move in row["moves"]])


def story_data(story: Story, title: str) -> Json:
    """All that a replay shows. js/replay/story.js describes it."""
    game = story.game
    runs = list(runs_of(game))
    nodes = [node for run in runs for node in run.nodes]
    numbers = {node: number for number, node in enumerate(nodes)}
    return {
        "title": title,
        "name": story.name,
        "summary": story.summary,
        **table_data(game.start),
        # No row can grow beyond what these moves make of it, so the cards may be sized for that.
        "depth": max(len(row) for node in nodes for row in node.position.rows),
        **cards_data(game.start),
        "runs": [[run.line, run.depth, len(run.nodes)] for run in runs],
        "moves": [_move_data(node, numbers) for node in nodes[1:]],
        "notes": {numbers[node]: words for node in nodes if (words := story.words_on(node))},
        "overlays": {numbers[node]: overlay for node, overlay in story.overlays.items()},
        "verdicts": {numbers[node]: verdict.value for node, verdict in story.verdicts.items()},
        "endings": {
            numbers[leaf]: leaf.position.status
            for leaf in history_of(game).leaves()
            if leaf.position.status != "playing"
        },
        "inParts": story.in_parts,
        "losingMove": story.losing_move and numbers[story.losing_move],
        "why": story.why,
        "savingMoves": [numbers[node] for node in story.saving_moves],
        "file": {"name": file_name(game), "text": game_text(game)},
    }


def file_name(game: Game) -> str:
    """What the saved game is called when it is downloaded."""
    return "-".join([*game.variant.name.lower().split(), str(game.deal or "game")]) + ".json"


def _move_data(node: Node, numbers: dict[Node, int]) -> list[str | int]:
    """This is a list and not a mapping, since names would double the size of a long game."""
    parent, move = node.parent, node.move
    assert parent is not None and move is not None
    transfer: list[str | int] = [str(move.source), str(move.target), move.count]
    return [numbers[parent], *transfer, str(move), describe_move(parent.position, move)]
