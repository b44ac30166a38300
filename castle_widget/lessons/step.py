"""One step of a lesson: some words, usually a position and, if it is an exercise, a goal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Real
from types import MappingProxyType
from typing import Any, Protocol

from ..formats import read_board
from ..model.cards import Card
from ..model.deals import Deal
from ..model.errors import CastleError, prefixed, quoted, true_or_false, whole_number
from ..model.game import Game, as_position
from ..model.lines import Moves, list_moves, replay
from ..model.moves import Move, Pile
from ..model.overlays import Highlights, read_highlights
from ..model.position import Position
from ..model.variants import Variant, as_variant
from ..players.referee import Player
from ..solver import Budget, finish
from ..solver.budget import DEFAULT_SECONDS
from .checks import MAX_ITEMS, MAX_TITLE, checked_items, checked_text
from .exercise import Exercise, Mark
from .exercises.choosing import CanItBeWon, MultipleChoice
from .exercises.goals import MAX_ANSWER_MOVES, Condition, KeepWin, WinDeals, Winnable, read_goal
from .exercises.numbers import NumberQuestion
from .exercises.player_games import PlayerGames
from .exercises.plays import Play, move_text
from .exercises.questions import WITHHELD, Question, as_text

Answer = Moves | bool | float | Player

DEFAULT_GAME = "Beleaguered Castle"
MAX_POINTS = 1_000
ONLY_READ = Mark("passed", "This step is only to be read.")


class _Board(Protocol):
    @property
    def game(self) -> Game: ...


@dataclass(frozen=True, init=False, repr=False)
class Step:
    """One step of a lesson: text to read and, given a `goal` or an `answer`, an exercise.

    On the last line of a cell it shows itself. Each argument is also an attribute, except for
    `deal` and `moves`.

    Args:
        text: The words, in Markdown, with formulas between dollar signs. HTML stays text. Cards
            written as 7♥ are coloured, and named for screen readers.
        position: Board text, a `Position`, a `Game`, or a board as it now stands. With no position
            or deal, the words take the table's place.
        goal: What to achieve: words such as "win" or "get 3C home", or a function of a `Position`.
        max_moves: The goal must be met within this many moves. For a player it is the limit on
            each deal.
        variant: The rules for a deal, for board text or for a player's goal. Board text for a
            small game needs a variant with its `rows` and `top_rank`.
        deal: A deal number, in place of `position`.
        moves: Played first, to reach the position that the learner sees.
        title: The step's entry in the lesson's contents.
        chapter: The heading that the step comes under in the contents.
        hints: Texts that are shown one at a time. One that names a card, a row, a move, a free
            cell or an empty row ("5♣", "row 2", "2-3") is passed over while that pile differs from
            the start, since it may no longer be true. Others are given in any position.
        arrows: Lines of play. Each shows an arrow for its next move while the learner follows it.
        highlights: Cards and piles to light up, given as in "7H 3 f1".
        mistakes: Plain-text comments on wrong plays or wrong answers, as in `{"3-f": "Too soon."}`.
            A play runs from the start to its first bad move.
        explanation: What to say once the step is passed. It should be true of every play that
            passes.
        choices: The two or more answers that a question offers, each a number or written as `text`
            is.
        answer: The right choice. With no `choices` it is a number, which the learner types.
        points: What the exercise is worth in the gradebook, from 0 to 1,000.
        remarks: What to say in place of `explanation` after particular plays, as in
            `{"3-4": "Neat."}`. A remark applies if the play went through the position that its
            moves reach. If several do, the one that was reached last is shown.
        formerly: The step as it was before a correction, or a list of such steps. Work that was
            done on one of those is marked by it, as well as by this step, and gets the better mark.
        id: A name, unique in its lesson, under which work on the step is filed whatever else about
            the step changes. A step with another id is always taken for another step.
        max_tried: For a player's goal, the most moves that it may try on a deal for that deal to
            count.
        partial: Whether an attempt that falls short earns its `Mark.score` as a share of the
            points.

    Raises:
        CastleError: An argument is not valid. The message names it.
    """

    text: str
    position: Position | None
    variant: Variant | None
    goal: str | Condition | None
    max_moves: int | None
    max_tried: int | None
    partial: bool
    id: str | None
    choices: tuple[str, ...]
    answer: str | float | None
    points: float
    title: str
    chapter: str
    hints: tuple[str, ...]
    arrows: tuple[tuple[Move, ...], ...]
    highlights: tuple[Card | Pile, ...]
    mistakes: Mapping[str, str] = field(hash=False)
    explanation: str
    remarks: Mapping[str, str] = field(hash=False)
    formerly: tuple[Step, ...]

    _is_withheld: bool
    _exercise: Exercise | None = field(compare=False)
    _origin: tuple[Deal, tuple[Move, ...]] | None = field(compare=False)

    def __init__(
        self,
        text: str,
        position: str | Position | Game | _Board | None = None,
        *,
        goal: str | Condition | None = None,
        max_moves: int | None = None,
        variant: Variant | str | None = None,
        deal: Deal | None = None,
        moves: Moves = (),
        title: str = "",
        chapter: str = "",
        hints: str | Iterable[str] = (),
        arrows: str | Iterable[Moves] = (),
        highlights: Highlights = (),
        mistakes: Mapping[Any, str] | None = None,
        explanation: str = "",
        choices: Iterable[str | float] = (),
        answer: str | float | None = None,
        points: float = 1,
        remarks: Mapping[str, str] | None = None,
        formerly: Step | Iterable[Step] | None = (),
        id: str | None = None,
        max_tried: int | None = None,
        partial: bool = False,
    ) -> None:
        game = _game_at(position, variant, deal)
        with prefixed("moves"):
            if played := list_moves(moves, most=MAX_ANSWER_MOVES):
                _needed(game).play(played)
        start = None if game is None else game.position
        rules = None if game is None else game.variant
        if game is None and (goal is not None or variant is not None):
            rules = as_variant(DEFAULT_GAME if variant is None else variant)
        offered = _choices(choices, answer)
        if goal is not None and (offered or answer not in (None, WITHHELD)):
            raise CastleError("A step has a goal or choices and an answer, and not both.")
        comments = _comments("mistakes", mistakes)
        asked = _question(offered, answer, comments) if goal is None else None
        limit = (
            None if max_moves is None else whole_number("max_moves", max_moves, 1, MAX_ANSWER_MOVES)
        )
        self.__dict__.update(
            text=checked_text("text", text),
            position=start,
            variant=rules,
            goal=goal,
            max_moves=limit,
            max_tried=None
            if max_tried is None
            else whole_number("max_tried", max_tried, 0, 10**12),
            partial=true_or_false("partial", partial),
            id=_id(id),
            choices=offered,
            answer=None if asked is None else asked.value,
            points=_points(points),
            title=checked_text("title", title, MAX_TITLE),
            chapter=checked_text("chapter", chapter, MAX_TITLE),
            hints=tuple(checked_text("A hint", each) for each in checked_items("hints", hints)),
            arrows=tuple(_line("arrows", each, start) for each in checked_items("arrows", arrows)),
            highlights=_highlights(highlights, start),
            mistakes=asked.mistakes if asked else _by_play("mistakes", comments, start),
            explanation=checked_text("explanation", explanation),
            remarks=_by_play("remarks", _comments("remarks", remarks), start),
            formerly=_earlier_steps(formerly),
            _is_withheld=answer is WITHHELD,
            _origin=None if game is None or game.deal is None else (game.deal, game.moves),
        )
        self.__dict__.update(_exercise=_exercise(self, asked))

    def check(self, moves: Answer, *, seconds: float = DEFAULT_SECONDS) -> Mark:
        """Mark an answer, without recording it.

        Args:
            moves: Moves as `Game.play` takes them, "yes" or "no", a choice, a number, or a player.
            seconds: The limit on each search. What that does not settle is marked "unknown".

        Returns:
            A `Mark`, which is true only if the answer passed.
        """
        seconds = Budget(seconds).seconds
        if self._exercise is None:
            return ONLY_READ
        return finish(self._exercise.marking(self._exercise.attempt(moves), seconds))

    def solution(self, *, seconds: float = DEFAULT_SECONDS) -> str:
        """Find one answer that passes.

        Args:
            seconds: The limit on each search.

        Returns:
            Move text that follows any arrows, or the right answer. For a player's goal it is the
            solver's wins, a line such as "3: 4-f 7-4" for each deal. A step to read gives "".

        Raises:
            CastleError: The goal cannot be met, or no way to meet it was found in time, or the
                step is a question in a students' copy.
        """
        return "" if self._exercise is None else self._exercise.solution(Budget(seconds).seconds)

    def __deepcopy__(self, memo: object) -> Step:
        """A step cannot change, so it serves as its own copy."""
        return self

    def __repr__(self) -> str:
        goal = "to read" if self._exercise is None else self._exercise.words
        return f"<Step {quoted(self.title or self.text)}: {goal}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return board_for(self)._repr_mimebundle_(**options)


def exercise_of(step: Step) -> Exercise | None:
    """What marks the step. One that is only read has none."""
    return step._exercise


def is_withheld(step: Step) -> bool:
    """Whether the step is a question whose answer was left out of a students' copy."""
    return step._is_withheld


def origin_of(step: Step) -> tuple[Deal, tuple[Move, ...]] | None:
    """The deal and moves that the step's position was given as, if it was."""
    return step._origin


def board_for(lesson: Any) -> Any:
    """A new board that shows a lesson or a step.

    This is the one import that runs against the layers. It waits until a board is wanted, because
    the widget's libraries are slow to load.
    """
    from ..widget.lesson import LessonWidget

    return LessonWidget(lesson)


def _exercise(step: Step, asked: Question | None) -> Exercise | None:
    start = step.position
    goal = None if step.goal is None else read_goal(step.goal, start)
    if is_withheld(step) and not isinstance(goal, Winnable | None):
        raise CastleError("Only a question has an answer to withhold.")
    if isinstance(goal, WinDeals) and step.variant is not None:
        if step.remarks or step.mistakes:
            raise CastleError("mistakes and remarks need a goal that is met by playing moves.")
        return PlayerGames(goal, step.variant, max_moves=step.max_moves, max_tried=step.max_tried)
    if step.max_tried is not None:
        raise CastleError('max_tried needs a player\'s goal, such as "win 10 of deals 1-20".')
    if start is not None and goal is not None and not isinstance(goal, Winnable | WinDeals):
        if isinstance(goal, KeepWin) and (step.max_moves or goal.moves) < goal.moves:
            raise CastleError(
                f"The goal takes {goal.moves} moves, but max_moves is {step.max_moves}."
            )
        advice = {"mistakes": step.mistakes, "remarks": step.remarks}
        return Play(start, goal, step.max_moves, arrows=step.arrows, **advice)
    if step.max_moves or step.remarks or (step.mistakes and asked is None):
        raise CastleError(
            "max_moves, mistakes and remarks need a goal that is met by playing moves."
        )
    if isinstance(goal, Winnable) and start is not None:
        return CanItBeWon(start, is_withheld=is_withheld(step))
    if not asked and (step.hints or step.explanation or step.partial or step.points not in (0, 1)):
        raise CastleError(
            "A step with no goal or answer is only read: it has no hints, explanation or points."
        )
    return asked


def _question(
    choices: tuple[str, ...], answer: object, mistakes: Mapping[object, str]
) -> Question | None:
    """The kind of question that the teacher's answer calls for."""
    if choices:
        return MultipleChoice(choices, answer, mistakes)
    return None if answer is None else NumberQuestion(answer, mistakes)


def _game_at(position: Any, variant: Variant | str | None, deal: Deal | None) -> Game | None:
    if position is None:
        return None if deal is None else Game(DEFAULT_GAME if variant is None else variant, deal)
    if deal is not None:
        raise CastleError("A step takes either a position or a deal, and not both.")
    if isinstance(position, str):
        with prefixed("position"):
            return Game.from_position(read_board(position, variant))
    start = as_position(getattr(position, "game", position))
    if variant is not None and as_variant(variant) != start.variant:
        raise CastleError(f"The position is of {start.variant}, not of {as_variant(variant)}.")
    return Game.from_position(start)


def _needed(cards: Any) -> Any:
    """A step's game or position, for an argument that means nothing without one."""
    if cards is None:
        raise CastleError("These need either a position or a deal, and the step has neither.")
    return cards


def _line(name: str, moves: Any, start: Position | None) -> tuple[Move, ...]:
    with prefixed(name):
        line = replay(_needed(start), list_moves(moves, most=MAX_ANSWER_MOVES)).moves
        if not line:
            raise CastleError("No move is given.")
    return tuple(line)


def _highlights(highlights: Highlights, start: Position | None) -> tuple[Card | Pile, ...]:
    if start is None and highlights in ((), [], ""):
        return ()
    with prefixed("highlights"):
        position = _needed(start)
    return read_highlights(highlights, position)


def _choices(choices: object, answer: object) -> tuple[str, ...]:
    offered = tuple(as_text("A choice", each) for each in checked_items("choices", choices))
    if not offered:
        return ()
    if len(offered) < 2 or len(set(offered) - {""}) < len(offered):
        raise CastleError(
            "choices must be a list of two or more texts, all different and none empty, "
            f"not {quoted(list(offered))}."
        )
    if answer is None:
        raise CastleError("A question with choices needs answer=, the text of the right one.")
    return offered


def _id(name: object) -> str | None:
    if name is None:
        return None
    if not (text := checked_text("id", name, MAX_TITLE)):
        raise CastleError('id cannot be empty. Leave it out, or give a name such as "kings".')
    return text


def _points(points: Any) -> float:
    is_number = isinstance(points, Real) and not isinstance(points, bool)
    if is_number and 0 <= points <= MAX_POINTS:
        return int(number) if (number := float(points)).is_integer() else number
    raise CastleError(f"points must be a number from 0 to {MAX_POINTS:,}, not {quoted(points)}.")


def _comments(name: str, comments: object) -> dict[object, str]:
    """The teacher's words, by the answer or the play that each is about."""
    comments = {} if comments is None else comments
    if not isinstance(comments, Mapping) or len(comments) > MAX_ITEMS:
        raise CastleError(
            f'{name} pairs up to {MAX_ITEMS} plays with comments, as in {{"3-5": "Too soon."}}, '
            f"not {quoted(comments)}."
        )
    return {key: checked_text(f"A comment in {name}", text) for key, text in comments.items()}


def _by_play(name: str, words: Mapping[object, str], start: Position | None) -> Mapping[str, str]:
    return MappingProxyType({move_text(_line(name, play, start)): words[play] for play in words})


def _earlier_steps(formerly: object) -> tuple[Step, ...]:
    steps: list[Step] = []
    for step in checked_items("earlier steps", () if formerly is None else formerly):
        if not isinstance(step, Step) or step.formerly:
            raise CastleError(
                f"formerly lists Steps that have no formerly of their own, not {quoted(step)}."
            )
        steps.append(step)
    return tuple(steps)
