"""Exercises that are done by moving cards. A play is marked by what it achieves."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from math import ceil
from typing import Any

from ...coach.bisection import TurningPoint, bisecting
from ...coach.coach import Coach
from ...coach.explanations import Explanation, explaining, instead
from ...coach.hints import HintStep, hint_steps, hinting, idea_of
from ...coach.narration import describe_line, describe_move, listed
from ...coach.only_moves import judging_choices
from ...coach.transfers import Piece
from ...model.errors import CastleError
from ...model.lines import list_moves, replay
from ...model.moves import FOUNDATION, Move
from ...model.notation import split_moves
from ...model.position import Position
from ...model.wording import counted
from ...solver import Budget, Verdict, Work, finish
from ...solver.budget import DEFAULT_SECONDS
from ..exercise import UNSETTLED, AnswerKey, Exercise, Mark, Mistake
from ..parts import Diagram, Lines, Part, Words
from .goals import MAX_ANSWER_MOVES, KeepWin, PositionGoal, Win
from .judge import Judge

ON_COURSE = "The goal is not met yet, but it still can be."

_EXPLAINING_SECONDS = 2.0
_MOST_MOVES_IN_WORDS = 8
_MOVES_TO_A_LINE = 12
_MOST_LINES = 8


class Play(Exercise):
    """An exercise whose answer is moves.

    `mistakes` and `remarks` hold the teacher's words on plays that fail and on plays that pass.
    """

    kind = control = "moves"
    takes_moves = gives_hints = True

    def __init__(
        self,
        start: Position,
        goal: PositionGoal | KeepWin,
        max_moves: int | None,
        *,
        arrows: Sequence[tuple[Move, ...]],
        mistakes: Mapping[str, str],
        remarks: Mapping[str, str],
    ) -> None:
        self.start, self.goal, self.signature = start, goal, goal.signature
        self.move_limit = goal.moves if isinstance(goal, KeepWin) else max_moves
        """The number of moves after which a play is decided, one way or the other."""
        self.words = goal.words(start.variant)
        if max_moves is not None and isinstance(goal, PositionGoal):
            self.words += f" in {'at most ' * (max_moves > 1)}{counted(max_moves, 'move')}"
        self._max_moves, self._arrows = max_moves, arrows
        self._mistakes, self._remarks = mistakes, remarks
        self._coach = Coach()
        self._explanations: dict[tuple[Position, Move], Explanation | None] = {}
        self._judge = self._win_judge = Judge(Win(), self._coach.lines)
        if not isinstance(goal, Win | KeepWin):
            self._judge = Judge(goal)

    def attempt(self, answer: Any) -> str:
        """The moves as text: in standard form while they are legal, and then as given."""
        given = list_moves(answer, most=MAX_ANSWER_MOVES)
        moves, _, _ = self.legal_part(given)
        return move_text([*moves, *given[len(moves) :]])

    def legal_part(
        self, answer: str | Sequence[Move | str]
    ) -> tuple[list[Move], list[Position], Mark | None]:
        """The moves up to the first that cannot be played, their positions, and its mark."""
        moves: list[Move] = []
        positions = [self.start]
        for move in split_moves(answer)[:MAX_ANSWER_MOVES] if isinstance(answer, str) else answer:
            try:
                line = replay(positions[-1], [move])
            except CastleError as refusal:
                number = len(positions)
                mark = Mark("failed", f"Move {number} is not allowed. {refusal}", number)
                return moves, positions, mark
            moves += line.moves
            positions.append(line.end)
        return moves, positions, None

    def can_replay(self, attempt: str) -> bool:
        return self.legal_part(attempt)[2] is None

    def ends_at(self, position: Position, ply: int) -> bool:
        """Whether later moves can make no difference to the mark. It needs no search."""
        return ply == self.move_limit or self._met(position)

    def moves_so_far(self, ply: int) -> str:
        """How far a play has come, where the goal counts moves."""
        if self.move_limit is None or self.move_limit == 1 or not 0 < ply < self.move_limit:
            return ""
        verb = "made" if isinstance(self.goal, KeepWin) else "used"
        return f"{ply} of {self.move_limit} moves {verb}"

    def remark_on(self, attempt: str) -> str | None:
        """The teacher's words for the last position of a play that has any."""
        positions = reversed(self.legal_part(attempt)[1]) if self._remarks else ()
        remarks = (self._words_for(position, self._remarks) for position in positions)
        return next((remark for remark in remarks if remark is not None), None)

    def judging(self, position: Position, ply: int, seconds: float) -> Work[Verdict]:
        """Whether the goal can be met from a position that was reached in `ply` moves."""
        left = None if isinstance(self.goal, KeepWin) else self._moves_left(ply)
        return self._judge.judging(position, left, seconds)

    def marking(self, attempt: str, seconds: float) -> Work[Mark]:
        """Mark moves by whether they meet the goal, or else still leave it within reach."""
        moves, positions, illegal = self.legal_part(attempt)
        last = len(moves) if self.move_limit is None else min(len(moves), self.move_limit)
        if isinstance(self.goal, PositionGoal) and any(map(self.goal.met, positions[: last + 1])):
            return Mark("passed", "The goal is met.") if illegal is None else illegal

        verdict = yield from self.judging(positions[last], last, seconds)
        if verdict is Verdict.UNWINNABLE:
            return (yield from self._marking_failure(moves[:last], positions, seconds))
        if illegal is not None:
            return illegal
        if verdict is Verdict.WINNABLE:
            if self.ends_at(positions[last], last):
                return Mark("passed", "The win is kept.")
            return Mark("unfinished", ON_COURSE)
        if last == self.move_limit:
            return Mark("unknown", f"{UNSETTLED} the game can still be won.")
        return Mark("unfinished", f"The goal is not met yet. {UNSETTLED} it still can be.")

    def hinting(self, position: Position, ply: int, seconds: float) -> Work[list[HintStep]]:
        """Hints towards the goal within its limit. They follow the step's arrows where they can."""
        verdict = yield from self.judging(position, ply, seconds)
        if verdict is Verdict.UNWINNABLE:
            return [HintStep("The goal cannot be met from here. Go back and try another way.")]
        if verdict is Verdict.UNKNOWN:
            return [HintStep("No way to the goal was found in time, though there may be one.")]
        if not (line := self._line(position, ply)):
            return [HintStep("The goal is met already.")]
        move, idea = line[0], ""
        if arrow := (yield from self._following_arrows(position, ply, seconds)):
            move = arrow
        elif isinstance(self.goal, Win) and self.move_limit is None:
            hint = yield from hinting(self._coach, position, Budget(seconds))
            move, idea = (hint.move, hint.text) if hint.move else (move, "")
        elif isinstance(self.goal, Win):
            idea = idea_of(position, line)
        # The idea of playing a card up would tell no more than the card does.
        return hint_steps(position, move, "" if move.target.kind is FOUNDATION else idea)

    def solution(self, seconds: float) -> str:
        """Moves that pass. They begin with the first of the step's arrows that leads to a pass."""
        for beginning in (*self._arrows, ()):
            end, ply = replay(self.start, beginning).end, len(beginning)
            verdict = finish(self.judging(end, ply, seconds))
            if verdict is Verdict.WINNABLE:
                attempt = move_text(beginning + self._line(end, ply))
                if finish(self.marking(attempt, seconds)):
                    return attempt
        if verdict is Verdict.UNWINNABLE:
            raise CastleError(f"The goal cannot be met: {self.words}.")
        raise CastleError(self.unsettled(seconds))

    def faults(self, seconds: float) -> Iterator[str]:
        """What is wrong with the goal, or with the teacher's arrows, mistakes and remarks."""
        verdict = finish(self.judging(self.start, 0, seconds))
        if verdict is Verdict.UNKNOWN:
            yield self.unsettled(seconds)
        elif verdict is Verdict.UNWINNABLE:
            yield f'The goal "{self.words}" cannot be met.'
        elif self._met(self.start):
            yield f'The goal "{self.words}" is met before any move.'
        else:
            if isinstance(self.goal, KeepWin) and self.goal.only_move:
                yield from self._only_move_faults(seconds)
            yield from self._advice_faults(seconds)

    def mistakes_in(self, attempt: str, mark: Mark) -> dict[Hashable, Mistake]:
        """The legal move that failed the attempt, if one did."""
        moves, positions, _ = self.legal_part(attempt)
        if not (ply := mark.bad_move) or ply > len(moves):
            return {}
        before, move = positions[ply - 1], moves[ply - 1]
        # Which empty row was used makes no difference to a mistake.
        key = before.key(), positions[ply].key()
        return {key: Mistake(f"played {move}", mark.reason, before, move)}

    def as_given(self, attempt: str) -> Iterator[Part]:
        yield Words(attempt, "You played:", "code")

    def details(self, attempt: str, mark: Mark) -> Iterator[Part]:
        for _, _, position, move in self.mistakes_in(attempt, mark).values():
            if position and move:
                yield Diagram(position, (move,), f"The arrow is move {mark.bad_move}.")

    def room(self, lesson_name: str, number: int) -> Iterator[Part]:
        moves = self.move_limit or 2 * sum(map(len, self.start.rows))
        yield Lines(min(_MOST_LINES, max(1, ceil(moves / _MOVES_TO_A_LINE))))

    def answer_key(self, explanation: str) -> AnswerKey:
        solution = self.solution(DEFAULT_SECONDS)
        moves = tuple(replay(self.start, solution).moves)
        is_short = len(moves) <= _MOST_MOVES_IN_WORDS
        is_only = isinstance(self.goal, KeepWin) and self.goal.only_move
        parts: list[Part] = [Words(solution, "Answer:" if is_only else "One answer:", "code")]
        if is_short:
            in_words = enumerate(describe_line(self.start, moves), 1)
            parts.append(Words("\n".join(f"{n}. {move}" for n, move in in_words), form="markdown"))
        parts.append(Words(self.remark_on(solution) or explanation, form="markdown"))
        for wrong, comment in self._mistakes.items():
            parts.append(Words(f"A likely mistake is {wrong}. {comment}", form="aside"))
        return AnswerKey(parts, moves if is_short else moves[:1])

    def _met(self, position: Position) -> bool:
        return self.goal.met(position) if isinstance(self.goal, PositionGoal) else position.won

    def _moves_left(self, ply: int) -> int | None:
        return None if self.move_limit is None else max(0, self.move_limit - ply)

    def _line(self, position: Position, ply: int) -> tuple[Move, ...]:
        """The known way to the goal from a position that has just been judged to have one."""
        return self._judge.lines.line(position)[: self._moves_left(ply)]

    def _marking_failure(
        self, moves: Sequence[Move], positions: Sequence[Position], seconds: float
    ) -> Work[Mark]:
        """Mark a failed play, naming the move that put the goal out of reach.

        A goal that is out of reach stays so, which lets that move be found by bisection.
        """
        last_fine, ply = yield from bisecting(
            len(moves) + 1,
            lambda ply, _: self.judging(positions[ply], ply, seconds),
            Budget(seconds),
            TurningPoint(-1, len(moves)),
        )
        if ply == 0:
            return Mark("failed", "The goal cannot be met from the start: the step is at fault.")
        before, move, after = positions[ply - 1], moves[ply - 1], positions[ply]
        comment = self._words_for(after, self._mistakes)
        pieces: tuple[Piece, ...] = ()
        if last_fine != ply - 1:
            harm = f"leaves the goal out of reach. {UNSETTLED} it was so already"
        elif (yield from self._throwing_away_a_win(before, after, seconds)):
            harm = "loses the game"
            if not comment and (why := (yield from self._explaining(before, move, seconds))):
                comment, pieces = (
                    (yield from self._advising(why, before, ply - 1, seconds)),
                    why.pieces,
                )
        elif self._max_moves is None:
            harm = "puts the goal out of reach"
        else:
            harm = f"leaves no way to meet the goal in {counted(self._max_moves, 'move')}"
        reason = f"Move {ply}, {describe_move(before, move)}, {harm}. {comment or ''}"
        return Mark("failed", reason.strip(), ply, pieces)

    def _advising(
        self, why: Explanation, position: Position, ply: int, seconds: float
    ) -> Work[str]:
        """The explanation of a loss, with advice that leads to this step's goal within its limit.

        The coach advises on winning the game. That may take longer than the step allows, or lead
        away from its goal, and the step's own arrows may point another way.
        """
        advised = why.saving_line[: why.key_moves]
        arrow = yield from self._following_arrows(position, ply, seconds)
        if arrow in (None, advised[0]) and (
            yield from self._staying_on_course(position, ply, advised, seconds)
        ):
            return why.text
        move = arrow or next(iter(self._line(position, ply)), None)
        return why.cause if move is None else f"{why.cause} {instead(position, move)}"

    def _following_arrows(self, position: Position, ply: int, seconds: float) -> Work[Move | None]:
        """The next move of an arrow that the play has followed so far, if it leads to the goal."""
        for arrow in self._arrows:
            is_on_it = ply < len(arrow) and replay(self.start, arrow[:ply]).end == position
            if is_on_it and (
                yield from self._staying_on_course(position, ply, arrow[ply:], seconds)
            ):
                return arrow[ply]
        return None

    def _staying_on_course(
        self, position: Position, ply: int, moves: Sequence[Move], seconds: float
    ) -> Work[bool]:
        """Whether these further moves are known to meet the goal, or to leave it within reach."""
        for move in moves:
            if self.ends_at(position, ply):
                break
            position, ply = position.after(move), ply + 1
        return (yield from self.judging(position, ply, seconds)) is Verdict.WINNABLE

    def _explaining(self, before: Position, move: Move, seconds: float) -> Work[Explanation | None]:
        # A class makes the same few mistakes, and marking meets each of them many times.
        if (before, move) not in self._explanations:
            budget = Budget(min(seconds, _EXPLAINING_SECONDS))
            why = yield from explaining(self._coach, before, move, budget)
            self._explanations[before, move] = why
        return self._explanations[before, move]

    def _throwing_away_a_win(self, before: Position, after: Position, seconds: float) -> Work[bool]:
        """Whether a move lost a game that could be won, in a step that a win would pass."""
        if isinstance(self.goal, PositionGoal) and not self.goal.met_by_winning:
            return False
        judging = self._win_judge.judging
        if (yield from judging(after, None, seconds)) is not Verdict.UNWINNABLE:
            return False
        return (yield from judging(before, None, seconds)) is Verdict.WINNABLE

    def _words_for(self, position: Position, by_play: Mapping[str, str]) -> str | None:
        """The teacher's words for whichever of their plays ends in this position, if one does."""
        ends = {replay(self.start, play).end: words for play, words in by_play.items()}
        # Which empty row was used makes no difference, unless the teacher wrote about each.
        alike = (words for end, words in ends.items() if end.key() == position.key())
        return ends.get(position) or next(alike, None)

    def _only_move_faults(self, seconds: float) -> Iterator[str]:
        choices = finish(
            judging_choices(
                self.start, self._coach.lines, lambda after: self.judging(after, 1, seconds)
            )
        )
        winning, undecided = ([str(move) for move in moves] for moves in choices)
        if len(winning) > 1:
            yield f"There is no only move: {listed(winning)} each keep the win."
        elif undecided:
            yield f"Whether {listed(undecided, 'or')} wins was not settled in {seconds:g} s."
        elif not choices.only_move:
            yield "There is no other move to choose."

    def _advice_faults(self, seconds: float) -> Iterator[str]:
        # A comment on a mistake is shown only when its last move is the first bad one.
        for play in self._mistakes:
            mark = finish(self.marking(play, seconds))
            if mark.bad_move is None:
                yield f"{play} is listed as a mistake, but is not shown to be one. {mark.reason}"
            elif mark.bad_move < len(play.split()):
                yield f"The mistake {play} should end at move {mark.bad_move}, its first bad one."
        followed = [("The arrows", move_text(line)) for line in self._arrows]
        for what, play in followed + [("The remark's moves", play) for play in self._remarks]:
            mark = finish(self.marking(play, seconds))
            if not mark.passed and mark.reason != ON_COURSE:
                yield f"{what} {play} are not shown to lead to the goal. {mark.reason}"


def move_text(moves: Iterable[Move | str]) -> str:
    """Moves as one line of text, such as "7-4 4-f"."""
    return " ".join(map(str, moves))
