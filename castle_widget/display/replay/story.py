"""What a replay tells. Each kind of subject becomes a game, with comments on its positions."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...coach.blockers import blockers_of
from ...coach.hints import hint_from
from ...coach.parts import Part, parts_of
from ...coach.plans import Plan
from ...coach.reviews import Review, beside_the_shortest
from ...model.deals import Deal
from ...model.errors import CastleError, quoted
from ...model.game import Game, history_of
from ...model.moves import Move
from ...model.position import Position
from ...model.tree import Node
from ...model.variants import Variant
from ...model.wording import counted
from ...solver import Analysis, Verdict
from ..review_overlay import key_moves, played_overlay, saving_overlay
from ..view_data import Json, transfer_data


@dataclass
class Story:
    """A game that nothing else refers to, and what is said about it."""

    game: Game
    summary: str = ""
    comments: dict[Node, str] = field(default_factory=dict)
    """Words of the coach's, which are shown after the player's own note on the position."""
    overlays: dict[Node, Json] = field(default_factory=dict)
    verdicts: dict[Node, Verdict] = field(default_factory=dict)
    in_parts: bool = False
    """Whether each comment is the aim of the moves that follow it, up to the next comment."""
    losing_move: Node | None = None
    why: str = ""
    """Why that move lost."""
    saving_moves: list[Node] = field(default_factory=list)
    """The start of the saving line, up to the move that makes its point."""

    @property
    def name(self) -> str:
        return game_name(self.game.variant, self.game.deal)

    def words_on(self, node: Node) -> str:
        """The player's note on a position and the coach's comment, or "" if it has neither."""
        return "\n".join(
            filter(None, [history_of(self.game).notes.get(node), self.comments.get(node)])
        )


def game_name(variant: Variant, deal: Deal | None) -> str:
    """The game and its deal number, which are all that it takes to deal it again."""
    return f"{variant}, {'from a given position' if deal is None else f'deal {deal}'}"


def story_of(subject: Game | Review | Plan | Analysis) -> Story:
    match subject:
        case Game():
            return Story(subject.copy())
        case Review():
            return _review_story(subject)
        case Plan():
            game = _game_from(subject.position, subject._deal)
            if not subject.parts:
                return Story(game, hint_from(subject).text)
            return _line_story(game, subject.parts)
        case Analysis():
            return _analysis_story(subject)
    raise CastleError(
        f"replay needs a Game, a Review, a plan or an Analysis, not {quoted(subject)}. For a "
        "board, pass board.game; for a position, Game.from_position(position)."
    )


def _game_from(position: Position, deal: Deal | None) -> Game:
    return Game.from_position(position) if deal is None else Game(position.variant, deal)


def _line_story(game: Game, parts: tuple[Part, ...]) -> Story:
    story = Story(game, in_parts=True)
    for number, part in enumerate(parts, 1):
        story.comments[history_of(game).node] = f"{number}. {part.text}"
        game.play(part.moves)
    story.summary = f"A win in {counted(game.ply, 'move')}, in {counted(len(parts), 'part')}."
    # Whoever downloads the game starts where the line does, and has its moves to redo.
    game.restart()
    return story


def _analysis_story(analysis: Analysis) -> Story:
    position = analysis.position
    game = _game_from(position, analysis._deal)
    if analysis.moves:
        return _line_story(game, tuple(parts_of(position, analysis.moves)))
    story = Story(game, f"{analysis.verdict.capitalize()}. {analysis.reason}")
    if blockers := blockers_of(position, analysis.proof) if analysis.proof else []:
        start = history_of(game).node
        story.comments[start] = " ".join(f"The {each.name} can never move." for each in blockers)
        lit = [{"pile": str(each.piece.pile), "index": each.piece.depth} for each in blockers]
        story.overlays[start] = {"highlights": lit}
    return story


def _review_story(review: Review) -> Story:
    if review._game is not None:
        game = review._game.copy()
        # The reviewed line is the main one, in whatever order the board had listed the lines.
        history_of(game).tree.order = ()
    else:
        game = Game.from_position(review.positions[0])
        game.play(review.moves)
    story = Story(game, f"{review.text} {beside_the_shortest(review)}".strip())
    played = history_of(game).node.path()
    story.verdicts.update(zip(played, review.verdicts, strict=True))
    for ply, move, found in review.only_moves:
        if found:
            story.comments[played[ply]] = "✓ The only move that kept the win."
            story.overlays[played[ply - 1]] = {"arrows": [transfer_data(move) | {"tone": "good"}]}
    if (shorter := review.shortest_line) and len(shorter) < len(review.moves):
        fork = next(node for node in _side_line(game, shorter) if node not in played)
        story.comments[fork] = f"A shorter win, in {counted(len(shorter), 'move')}."
    if (number := review.losing_move) is None:
        return story

    story.losing_move = played[number]
    story.comments[played[number]] = "✗ This move threw the win away."
    story.why = review.why
    for ply in number - 1, number:
        story.overlays[played[ply]] = played_overlay(review, ply)
    if review.saving_line:
        _add_saving_line(story, review, played[number - 1])
    return story


def _side_line(game: Game, moves: tuple[Move, ...]) -> list[Node]:
    """Add a line from the start, and return its nodes by their ply."""
    history_of(game).add_side_line(moves)
    leaf = next(leaf for leaf in history_of(game).leaves() if leaf.moves()[: len(moves)] == moves)
    return leaf.path()[: len(moves) + 1]


def _add_saving_line(story: Story, review: Review, fork: Node) -> None:
    line = _side_line(story.game, fork.moves() + review.saving_line)[fork.ply + 1 :]
    story.verdicts.update(dict.fromkeys(line, Verdict.WINNABLE))
    story.saving_moves = line[: len(key_moves(review))]
    for step, node in enumerate(story.saving_moves, 1):
        story.overlays[node] = saving_overlay(review, step)
    story.comments[line[0]] = "✓ The saving line, which keeps the win."
